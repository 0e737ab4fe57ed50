// Each unit's number, and a place for it on the unit's line where it hides no other.

import { html } from "../../common/dom.js";
import { between, distanceBetween, evenlySpaced } from "../field/geometry.js";

export const badge = (unit) => html("b.badge", unit + 1);

const TRIES = evenlySpaced(0.97, 0.03, 100);

// A span is the two ends of a line, or null. Trained units often share a line, and then their badges queue along it.
export function badgePlaces(spans, gap) {
  const places = [];
  for (const span of spans) {
    const room = (place) =>
      Math.min(gap, ...places.filter(Boolean).map((other) => distanceBetween(place, other)));
    // The first choice is the end that is further up and to the right.
    const upwards = span?.toSorted((a, b) => a[0] + a[1] - b[0] - b[1]);
    const tries = span && TRIES.map((fraction) => between(...upwards, fraction));
    places.push(span && tries.reduce((best, place) => (room(place) > room(best) ? place : best)));
  }
  return places;
}
