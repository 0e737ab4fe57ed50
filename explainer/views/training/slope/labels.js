// The writing on the slope's two charts.

import { fixed, signed, withMinus } from "../../common/format.js";
import { evenlySpaced } from "../field/geometry.js";

const asTick = (value) => [value, withMinus(value)];

export const ticksUpTo = (last) => evenlySpaced(0, last, 3).map(asTick);

// At most six round numbers, which include 0.
export function weightTicks(low, high) {
  const apart = 4 * Math.ceil((high - low) / 20);
  const [first, last] = [Math.ceil(low / apart), Math.floor(high / apart)];
  return evenlySpaced(first * apart, last * apart, last - first).map(asTick);
}

// A slope or a step that rounds to nothing has no direction.
export const withDirection = (value, places) =>
  Number(value.toFixed(places)) ? signed(value, places) : fixed(0, places);

// Attributes for a label that lies to the right of a point if `lean` is above 0, and else to its left.
export function beside({ bounds: { left, right, top } }, [x, y], lean) {
  return {
    style: `--down: ${100 * (1 - y / top)}%; --across: ${(x - left) / (right - left)}`,
    "data-side": lean > 0 ? "right" : "left",
  };
}
