// The browser's preview of altering, preparing and weighing a picture.

import { sigmoid } from "./decision.js";

export const FULL = 300;
const MID_GREY = 128;

const clamp = (place) => Math.min(Math.max(place, 0), FULL - 1);

// RGB bytes in, RGBA out, ready for a canvas.
export function alter(pixels, { shift_x, shift_y, mirror, brightness, blank }) {
  const altered = new Uint8ClampedArray(FULL * FULL * 4);
  const columns = Int32Array.from({ length: FULL }, (_, x) => (mirror ? FULL - 1 - clamp(x - shift_x) : clamp(x - shift_x)));
  for (let y = 0, to = 0; y < FULL; y++) {
    const row = clamp(y - shift_y) * FULL;
    for (let x = 0; x < FULL; x++, to += 4) {
      const from = 3 * (row + columns[x]);
      altered[to] = pixels[from] + brightness;
      altered[to + 1] = pixels[from + 1] + brightness;
      altered[to + 2] = pixels[from + 2] + brightness;
      altered[to + 3] = 255;
    }
  }
  const [left, top, right, bottom] = blank ?? [0, 0, 0, 0];
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const to = 4 * (y * FULL + x);
      altered[to] = altered[to + 1] = altered[to + 2] = MID_GREY;
    }
  }
  return altered;
}

// Every number between the picture and its logit. Flat arrays run in row, column, channel order.
export function weigh(altered, weights, side, bias) {
  const block = FULL / side;
  const means = new Float64Array(side * side * 3);
  for (let y = 0, from = 0; y < FULL; y++) {
    for (let column = 0, to = 3 * side * Math.floor(y / block); column < side; column++, to += 3) {
      let red = 0, green = 0, blue = 0;
      for (const end = from + 4 * block; from < end; from += 4) {
        red += altered[from];
        green += altered[from + 1];
        blue += altered[from + 2];
      }
      means[to] += red;
      means[to + 1] += green;
      means[to + 2] += blue;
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
