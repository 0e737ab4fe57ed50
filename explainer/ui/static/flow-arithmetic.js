// The browser's preview of altering, preparing and weighing a picture.

import { sigmoid } from "./decision.js";

export const FULL = 300;
const MID_GREY = 128;

const clamp = (place) => Math.min(Math.max(place, 0), FULL - 1);

// RGB bytes in, RGBA out, ready for a canvas.
export function alter(pixels, { shift_x, shift_y, mirror, brightness, blank }) {
  const altered = new Uint8ClampedArray(FULL * FULL * 4).fill(255);
  const [left, top, right, bottom] = blank ?? [0, 0, 0, 0];
  for (let y = 0; y < FULL; y++) {
    for (let x = 0; x < FULL; x++) {
      const column = mirror ? FULL - 1 - clamp(x - shift_x) : clamp(x - shift_x);
      const from = 3 * (clamp(y - shift_y) * FULL + column);
      const isBlank = x >= left && x < right && y >= top && y < bottom;
      for (let channel = 0; channel < 3; channel++) {
        altered[4 * (y * FULL + x) + channel] = isBlank ? MID_GREY : pixels[from + channel] + brightness;
      }
    }
  }
  return altered;
}

// Every number between the picture and its logit. Flat arrays run in row, column, channel order.
export function weigh(altered, weights, side, bias) {
  const block = FULL / side;
  const means = new Float64Array(side * side * 3);
  for (let y = 0; y < FULL; y++) {
    for (let x = 0; x < FULL; x++) {
      const to = 3 * (Math.floor(y / block) * side + Math.floor(x / block));
      for (let channel = 0; channel < 3; channel++) means[to + channel] += altered[4 * (y * FULL + x) + channel];
    }
  }
  const inputs = new Float32Array(means.length);
  const products = new Float64Array(means.length);
  let evidence = 0;
  for (let index = 0; index < means.length; index++) {
    inputs[index] = Math.fround(means[index] / (127.5 * block * block)) - 1; // float32, as in Python
    means[index] /= block * block;
    products[index] = inputs[index] * weights[index];
    evidence += products[index];
  }
  const logit = evidence + bias;
  const answer = { evidence, bias, logit, human_share: sigmoid(logit), label: logit > 0 ? "human" : "horse" };
  return { side, altered, means, inputs, weights, products, answer };
}

export function sumOfChannels(values) {
  const sums = new Float64Array(values.length / 3);
  for (let at = 0; at < sums.length; at++) sums[at] = values[3 * at] + values[3 * at + 1] + values[3 * at + 2];
  return sums;
}

export const largestSize = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
