// The browser's preview of altering, preparing and weighing a picture.

import { binaryWinner } from "../common/decision.js";
import { clamp, sigmoid } from "../common/maths.js";

export const FULL = 300;
export const PLACES = 4;
export const UNALTERED = { shift_x: 0, shift_y: 0, mirror: false, brightness: 0, blank: null };
const MID_GREY = 128;

export const isAltered = (alteration) =>
  Object.keys(UNALTERED).some((key) => alteration[key] !== UNALTERED[key]);

export const rounded = (value, places = PLACES) => Number(value.toFixed(places));

// For a picture's caption, so that a change never goes unsaid.
export function changesIn({ shift_x, shift_y, mirror, brightness, blank }) {
  const changes = [
    mirror && "mirrored",
    (shift_x || shift_y) && "moved",
    brightness && (brightness > 0 ? "brightened" : "darkened"),
    blank && "partly blanked",
  ];
  return changes.map((change) => (change ? `, ${change}` : "")).join("");
}

// RGB or RGBA bytes in, RGBA out, ready for a canvas.
export function alter(pixels, alteration) {
  const channels = pixels.length / FULL ** 2;
  if (channels === 4 && !isAltered(alteration)) return pixels;
  const { shift_x, shift_y, mirror, brightness, blank } = alteration;
  const altered = new Uint8ClampedArray(FULL * FULL * 4);
  const columns = Int32Array.from({ length: FULL }, (_, x) => {
    const column = clamp(x - shift_x, 0, FULL - 1);
    return mirror ? FULL - 1 - column : column;
  });
  for (let y = 0, to = 0; y < FULL; y++) {
    const row = clamp(y - shift_y, 0, FULL - 1) * FULL;
    for (let x = 0; x < FULL; x++, to += 4) {
      const from = channels * (row + columns[x]);
      altered[to] = pixels[from] + brightness;
      altered[to + 1] = pixels[from + 1] + brightness;
      altered[to + 2] = pixels[from + 2] + brightness;
      altered[to + 3] = 255;
    }
  }
  const [left, top, right, bottom] = blank ?? [0, 0, 0, 0];
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) altered.fill(MID_GREY, 4 * (y * FULL + x), 4 * (y * FULL + x) + 3);
  }
  return altered;
}

// Each block's mean colour and the inputs made from it, flat, in row, column, channel order.
export function shrink(altered, side) {
  const block = FULL / side;
  const means = new Float64Array(side * side * 3);
  for (let y = 0, from = 0; y < FULL; y++) {
    for (let column = 0, to = 3 * side * Math.floor(y / block); column < side; column++, to += 3) {
      for (const end = from + 4 * block; from < end; from += 4) {
        means[to] += altered[from];
        means[to + 1] += altered[from + 1];
        means[to + 2] += altered[from + 2];
      }
    }
  }
  const inputs = new Float32Array(means.length);
  for (let index = 0; index < means.length; index++) {
    inputs[index] = Math.fround(means[index] / (127.5 * block * block)) - 1; // float32, as in Python
    means[index] /= block * block;
  }
  return { side, means, inputs };
}

// What each pixel adds to the logit, and the answer as weighing.py gives it.
export function weigh(inputs, { weights, bias, threshold }) {
  const places = new Float64Array(inputs.length / 3);
  let logit = bias;
  for (let pixel = 0, at = 0; pixel < places.length; pixel++, at += 3) {
    places[pixel] =
      inputs[at] * weights[at] + inputs[at + 1] * weights[at + 1] + inputs[at + 2] * weights[at + 2];
    logit += places[pixel];
  }
  const answer = {
    evidence: rounded(logit) - rounded(bias),
    bias: rounded(bias),
    logit,
    human_share: sigmoid(logit),
    predicted: binaryWinner(logit, threshold) ? "human" : "horse",
  };
  return { places, answer };
}
