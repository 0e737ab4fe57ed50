// A number is rounded to fit its box, and never cut.

import { typedScore } from "./preview.js";

const MOST_DIGITS = 6;

// Whether a text fits this input, even in bold. An input that is not laid out yet has room for anything.
export function measurer(input) {
  const { fontSize, fontFamily } = getComputedStyle(input);
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  pen.font = `700 ${fontSize} ${fontFamily}`;
  const room = input.clientWidth || Infinity;
  return (text) => pen.measureText(text.replace(/\d/g, "0")).width <= room;
}

// The text itself if it fits, or else its number with as many digits as do.
export function fitted(text, fits) {
  const value = typedScore(text);
  if (fits(text) || !Number.isFinite(value)) return text;
  for (let digits = MOST_DIGITS; digits > 0; digits--) {
    // Zeros at the end stay, so that 1.000 shows that it was rounded.
    const [plain, exponential] = [value.toPrecision(digits), value.toExponential(Math.min(digits - 1, 2))];
    const rounded = value !== 0 && Math.abs(value) < 0.001 ? exponential : plain;
    if (fits(rounded)) return rounded;
  }
  return value.toExponential(0);
}
