// The few features that pushed the verdict most: where each fires, and the patches that excite it most.

import { html, put, set } from "../common/dom.js";
import { drawGlow } from "./glow.js";
import { panel } from "./panel.js";
import { FULL } from "./preview.js";

const BETWEEN_TILES = 4;

function featurePanel(name, sign) {
  const [made, below] = [panel(name, sign, { isPixelated: false }), html("span.patches")];
  made.caption.before(below);
  const context = set(made.canvas, { width: FULL, height: FULL }).getContext("2d");
  return { ...made, below, context };
}

function pushCaption(how, { push, toward }) {
  const direction = toward && ` → ${toward}`;
  return [html("span.factors", how), html("b", { class: toward }, `≈ ${push}`, direction)];
}

export function strongestFeatures() {
  const few = ["→", "+", "+"].map((sign) => featurePanel("feature", sign));
  const rest = featurePanel("feature others", "+");

  function showOne(each, feature, picture) {
    const { number, map, patches, average, weight } = feature;
    const caption = pushCaption([`average ${average} `, html("span", `× weight ${weight}`)], feature);
    each.describe(`feature ${number}`, caption, `Where feature ${number} fires`);
    drawGlow(each.context, picture, map, [0, 0, FULL, FULL]);
    const images = patches.map(({ file, title }, at) =>
      set(each.below.children[at] ?? html("img"), { src: file.url, alt: `A patch of ${title}`, title }),
    );
    put(each.below, images);
  }

  function showOthers(others, picture) {
    const { count, maps } = others;
    rest.describe(
      `${count} others`,
      pushCaption("their pushes, added up", others),
      "Where some more features fire",
    );
    put(rest.below, html("span.note", `${maps.length} are shown`));
    const across = Math.sqrt(maps.length);
    const step = (FULL + BETWEEN_TILES) / across;
    for (const [at, map] of maps.entries()) {
      const corner = [(at % across) * step, Math.floor(at / across) * step];
      drawGlow(rest.context, picture, map, [...corner, step - BETWEEN_TILES, step - BETWEEN_TILES]);
    }
  }

  // `picture` is the canvas that holds what the network saw.
  function show({ shown, others }, picture) {
    for (const [at, feature] of shown.entries()) showOne(few[at], feature, picture);
    showOthers(others, picture);
  }

  return { figures: [...few, rest].map(({ figure }) => figure), show };
}
