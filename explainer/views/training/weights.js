// The weights as a picture, at any epoch of a film from weight_film.py.

import { html } from "../common/dom.js";
import { paintSigned, pixelWeightsKey } from "../common/maps.js";

export function weightPicture(title, description) {
  let painted = [];
  const canvas = html("canvas.pixelated", { role: "img", "aria-label": description });
  const key = html("p.caption.key", pixelWeightsKey());
  return {
    element: html("figure.weights", html("figcaption", html("b", title)), canvas, key),
    draw(film, epoch) {
      if (painted[0] === film.layers && painted[1] === film.amounts && painted[2] === epoch) return;
      painted = [film.layers, film.amounts, epoch];
      paintSigned(canvas, weightsAt(film, epoch), film.side, film.fullColour);
    },
  };
}

function weightsAt(film, epoch) {
  const [layers, amounts] = [new Int8Array(film.layers.bytes), new Float32Array(film.amounts.bytes)];
  const values = new Float32Array(film.side ** 2);
  const layerCount = layers.length / values.length;
  for (let layer = 0; layer < layerCount; layer++) {
    const amount = amounts[epoch * layerCount + layer];
    const pixels = layers.subarray(layer * values.length);
    for (let pixel = 0; pixel < values.length; pixel++) values[pixel] += amount * pixels[pixel];
  }
  return values;
}
