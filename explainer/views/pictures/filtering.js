// The browser's preview of pictures/resizing.py and features/filters.py.

import { FULL } from "./preview.js";

export const NETWORK_SIDE = 224;
export const PATCH_SIDE = 7;
export const STRIDE = 2;
export const MAP_SIDE = NETWORK_SIDE / STRIDE;
const MARGIN = (PATCH_SIDE - 1) / 2;
const PADDED_SIDE = NETWORK_SIDE + 2 * MARGIN;
const PRECISION_BITS = 22;

// RGBA in and out. Each pass shortens the rows and turns them into columns, so two passes do both ways.
export const resize = (rgba, mixture) => mixRows(mixRows(rgba, mixture), mixture);

function mixRows(rgba, { sources, amounts }) {
  const [rows, few] = [rgba.length / (4 * FULL), sources.length / NETWORK_SIDE];
  const turned = new Uint8ClampedArray(4 * rows * NETWORK_SIDE);
  const half = 1 << (PRECISION_BITS - 1);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < NETWORK_SIDE; column++) {
      let red = half;
      let green = half;
      let blue = half;
      for (let at = column * few; at < (column + 1) * few; at++) {
        const from = 4 * (row * FULL + sources[at]);
        red += rgba[from] * amounts[at];
        green += rgba[from + 1] * amounts[at];
        blue += rgba[from + 2] * amounts[at];
      }
      const to = 4 * (column * rows + row);
      turned[to] = red >> PRECISION_BITS;
      turned[to + 1] = green >> PRECISION_BITS;
      turned[to + 2] = blue >> PRECISION_BITS;
    }
  }
  return turned;
}

// The network's inputs, with a margin of zeros round them.
export function paddedInputs(resized, { mean, spread }) {
  const inputs = new Float64Array(3 * PADDED_SIDE ** 2);
  for (let y = 0, from = 0; y < NETWORK_SIDE; y++) {
    for (let x = 0, to = 3 * ((y + MARGIN) * PADDED_SIDE + MARGIN); x < NETWORK_SIDE; x++, from += 4) {
      for (let channel = 0; channel < 3; channel++) {
        inputs[to++] = (resized[from + channel] / 255 - mean[channel]) / spread[channel];
      }
    }
  }
  return inputs;
}

const patchStart = (row, column, y) => 3 * ((STRIDE * row + y) * PADDED_SIDE + STRIDE * column);

// The 7 × 7 × 3 inputs around one place.
export const patchAt = (inputs, [row, column]) =>
  Array.from({ length: PATCH_SIDE }, (_, y) => patchStart(row, column, y)).flatMap((start) => [
    ...inputs.subarray(start, start + 3 * PATCH_SIDE),
  ]);

// patch × weights + bias at each place, row by row.
export function sums(inputs, { weights, bias }) {
  const totals = new Float64Array(MAP_SIDE ** 2);
  for (let place = 0; place < totals.length; place++) {
    let total = bias;
    for (let y = 0, at = 0; y < PATCH_SIDE; y++) {
      const start = patchStart(Math.floor(place / MAP_SIDE), place % MAP_SIDE, y);
      for (let from = start; from < start + 3 * PATCH_SIDE; from++) total += inputs[from] * weights[at++];
    }
    totals[place] = total;
  }
  return totals;
}

export const averageOf = (totals) =>
  totals.reduce((all, total) => all + Math.max(total, 0), 0) / totals.length;
