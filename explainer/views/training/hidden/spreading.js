// Thumbnails that would hide each other are nudged apart within the square from 0 to 1, but never across the line.

import { clamp } from "../../common/maths.js";
import { across, distanceBetween, distanceFrom } from "../field/geometry.js";

const ROUNDS = 40;
const GOLDEN_ANGLE = 2.4;

// The place at `pinned` stays exactly where it is. `gap` is how far apart the others try to be.
export function spread(places, { line, gap, pinned }) {
  const distances = places.map((place) => distanceFrom(line, place));
  // Each sets off in a direction of its own, so that a pile fans out the same way in every frame.
  let spots = places.map(([x, y], at) => {
    const crowding = places.filter((other) => distanceBetween(other, [x, y]) < gap).length - 1;
    const reach = at === pinned ? 0 : 0.1 * gap * Math.sqrt(crowding);
    // It also leans to the middle, or it could be trapped in a corner behind the pinned one.
    const [right, up] = [
      Math.cos(at * GOLDEN_ANGLE) + 4 * (0.5 - x),
      Math.sin(at * GOLDEN_ANGLE) + 4 * (0.5 - y),
    ];
    return [x + reach * right, y + reach * up];
  });

  function nudged([x, y], at) {
    if (at === pinned) return [x, y];
    const spot = [x + 0.05 * (places[at][0] - x), y + 0.05 * (places[at][1] - y)];
    for (const other of spots) {
      const [right, up] = [x - other[0], y - other[1]];
      const apart = Math.sqrt(right * right + up * up);
      if (apart === 0 || apart >= gap) continue;
      spot[0] += (0.4 * right * (gap - apart)) / apart;
      spot[1] += (0.4 * up * (gap - apart)) / apart;
    }
    return onItsSide(
      spot.map((value) => clamp(value, 0, 1)),
      distances[at],
    );
  }

  // No nearer to the line than it truly is, or than keeps a thumbnail clear of it.
  function onItsSide(spot, trueDistance) {
    const side = trueDistance > 0 ? 1 : -1;
    const shortfall = Math.min(Math.abs(trueDistance), 0.5 * gap) - side * distanceFrom(line, spot);
    return shortfall > 0 ? across(line, spot, side * shortfall) : spot;
  }

  for (let round = 0; round < ROUNDS; round++) spots = spots.map(nudged);
  return spots;
}
