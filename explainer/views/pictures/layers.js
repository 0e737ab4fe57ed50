// From a filter to a feature: the deeper the layer, the more of the picture one place sees.

import { html, put } from "../common/dom.js";
import { term } from "../common/glossary.js";
import { drawGlow } from "./glow.js";

const LEAD =
  " Each layer slides its filters over all the maps of the layer before. So a place in a later map sees more of the picture, and can answer to a larger shape.";
const HEADINGS = ["", "one of its maps", "what the place at the dot sees"];

export function mount(root) {
  const lead = html("p.lead.prose.page-only", html("b", "From a filter to a feature."), LEAD);
  const headings = html(
    "div.depth.headings",
    HEADINGS.map((text) => html("span", text)),
  );
  const [depths, ending] = [html("div.depths"), html("p.ending")];
  put(root, html("div.card", lead, depths, ending));
  let shown;

  return async (data) => {
    if (data.picture === shown) return;
    shown = data.picture;
    const picture = html("img", { src: shown.url });
    await picture.decode();
    put(
      depths,
      headings,
      data.depths.map((depth) => oneDepth(depth, picture)),
    );
    put(
      ending,
      ["The average of each map of the last layer is a ", term("features", "feature"), ". "],
      [`For this horse (${data.title}), the last map above gives `, html("b", data.feature), "."],
    );
  };
}

function oneDepth({ layer, mapCount, glow, dot, box, sees }, picture) {
  const [left, top, width, height] = box;
  const map = canvas(picture, `One map of layer ${layer}`);
  const context = map.getContext("2d");
  drawGlow(context, picture, new Uint8Array(glow.bytes), [0, 0, picture.width, picture.height]);
  Object.assign(context, { strokeStyle: "white", fillStyle: "white", lineWidth: 2 });
  context.strokeRect(left, top, width, height);
  context.arc(...dot, 3.5, 0, 2 * Math.PI);
  context.fill();

  const seen = canvas({ width, height }, `One place of layer ${layer} sees ${sees}`);
  seen.getContext("2d").drawImage(picture, -left, -top);
  return html(
    "div.depth",
    html("p", html("b", `layer ${layer}`), html("span.caption", `${mapCount} maps`)),
    html("div.onward", map),
    html("p", seen, html("span.caption", sees)),
  );
}

const canvas = ({ width, height }, description) =>
  html("canvas", { width, height, role: "img", "aria-label": description });
