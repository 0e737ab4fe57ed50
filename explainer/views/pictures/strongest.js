// The few features that pushed the verdict most: where each fires, and the patches that excite it most.

import { html, put, set } from "../common/dom.js";
import { paint } from "../common/maps.js";
import { largestSize, panel } from "./panel.js";

const SIGNS = ["→", "+", "+"];
const [SHADE, GLOW] = [
  [12, 18, 30],
  [40, 235, 175],
];

export function strongestFeatures() {
  const all = SIGNS.map((sign) => {
    const [made, patches] = [panel("feature", sign, { isPixelated: false }), html("span.patches")];
    made.caption.before(patches);
    return { ...made, patches, tint: html("canvas") };
  });

  // `picture` is the canvas that holds what the network saw.
  function show(shown, picture) {
    for (const [at, { number, map, patches, average, weight, push, toward }] of shown.entries()) {
      const each = all[at];
      const product = [
        html("span.factors", `average ${average} × weight ${weight}`),
        html("b", { class: toward }, `≈ ${push} for ${toward}`),
      ];
      each.describe(`feature ${number}`, product, `Where feature ${number} fires`);
      spotlight(each, picture, map);
      const images = patches.map(({ file, title }, place) =>
        set(each.patches.children[place] ?? html("img"), {
          src: file.url,
          alt: `A patch of ${title}`,
          title,
        }),
      );
      put(each.patches, images);
    }
  }

  return { figures: all.map(({ figure }) => figure), show };
}

// The picture, in shade except where the feature fires. The glow shows that on a dark figure too.
function spotlight({ canvas, tint }, picture, map) {
  const { width, height } = picture;
  const context = set(canvas, { width, height }).getContext("2d");
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0);
  const strongest = largestSize(map) || 1;
  const cover = (colour, opacityAt) => {
    const bytes = map.flatMap((value) => [...colour, 255 * opacityAt(value / strongest)]);
    paint(tint, Uint8ClampedArray.from(bytes), Math.sqrt(map.length));
    context.drawImage(tint, 0, 0, width, height);
  };
  cover(SHADE, (strength) => 0.78 * (1 - strength));
  cover(GLOW, (strength) => 0.62 * strength);
}
