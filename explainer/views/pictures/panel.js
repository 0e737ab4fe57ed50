// One square of the computation, with its title, its caption and the sign that leads to it.

import { html, put, set } from "../common/dom.js";

export function panel(name, sign, { isPixelated = true } = {}) {
  const canvas = html("canvas", { class: isPixelated && "pixelated", role: "img" });
  const [title, caption] = [html("b"), html("span.caption")];
  const numbers = html("span.numbers", { "aria-hidden": "true" });
  const frame = html("div.frame", canvas, numbers);
  const operator = html("span.operator", { "aria-hidden": "true" }, sign);
  const square = html("div.square", frame, operator);
  return {
    canvas,
    frame,
    square,
    caption,
    figure: html("figure", { class: name }, title, square, caption),
    describe(titleText, captionText, alternative) {
      put(title, titleText);
      put(caption, captionText);
      set(canvas, { "aria-label": alternative });
    },
    // Writes on each of side × side cells.
    number(side, textAt) {
      const cell = (_, at) => put(numbers.children[at] ?? html("span"), textAt(at));
      set(put(numbers, Array.from({ length: side * side }, cell)), { style: `--across: ${side}` });
    },
  };
}

export const sumOfChannels = (values) =>
  Float64Array.from(
    { length: values.length / 3 },
    (_, at) => values[3 * at] + values[3 * at + 1] + values[3 * at + 2],
  );

export const largestSize = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
