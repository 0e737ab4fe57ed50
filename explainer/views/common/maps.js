// Pictures of signed numbers: orange pushes toward horse, blue toward human, and zero is clear.

import { html } from "./dom.js";

const HORSE = [217, 119, 26];
const HUMAN = [47, 128, 208];

export function paint(canvas, rgba, side) {
  if (canvas.width !== side || canvas.height !== side) canvas.width = canvas.height = side;
  canvas.getContext("2d").putImageData(new ImageData(rgba, side, side), 0, 0);
}

// `values` holds side × side numbers, row by row. Full colour is at ±limit.
export function paintSigned(canvas, values, side, limit, [positive, negative] = [HUMAN, HORSE]) {
  const bytes = new Uint8ClampedArray(side * side * 4);
  const opacity = limit > 0 ? 255 / limit : 0;
  for (let index = 0; index < side * side; index++) {
    const colour = values[index] > 0 ? positive : negative;
    for (let channel = 0; channel < 3; channel++) bytes[4 * index + channel] = colour[channel];
    bytes[4 * index + 3] = opacity * Math.abs(values[index]);
  }
  paint(canvas, bytes, side);
}

// What such a map's two colours mean.
export const colourKey = (orange, blue) => [
  html("b.swatch.horse", orange),
  "\u2002", // a wide space
  html("b.swatch.human", blue),
];

// For a picture of weights that stands alone, with no evidence beside it.
export const pixelWeightsKey = () =>
  ["horse", "human"].map((name, at) => [
    at > 0 && html("br"),
    html("span", { class: `swatch ${name}` }),
    "light here suggests ",
    html("b", { class: name }, name),
  ]);
