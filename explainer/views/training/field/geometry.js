// A line is [weight of width, weight of height, bias]. It runs through the points whose logit is 0.

export const WEIGHT_NAMES = ["width’s weight", "height’s weight", "bias"];

export const logitAt = ([first, second, bias], [x, y]) => first * x + second * y + bias;
const steepness = ([first, second]) => Math.hypot(first, second);
export const between = (from, to, fraction) =>
  from.map((value, axis) => value + fraction * (to[axis] - value));

// The ends of `count` equal pieces.
export const evenlySpaced = (low, high, count) =>
  Array.from({ length: count + 1 }, (_, at) => low + ((high - low) * at) / count);

export const distanceBetween = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);

// Part of the way through a list of rows: 2.5 is half way from the third to the fourth.
export const partWay = (rows, position) =>
  between(rows[Math.floor(position)], rows[Math.ceil(position)], position % 1);

// From a point, across the line towards the side of human.
export const across = (line, [x, y], distance) => [
  x + (distance * line[0]) / steepness(line),
  y + (distance * line[1]) / steepness(line),
];

export const distanceFrom = (line, point) => logitAt(line, point) / steepness(line);

// The same weights, with the bias that takes the line through a point.
export const through = ([first, second], point) => [first, second, -logitAt([first, second, 0], point)];

export function turned([first, second], angle, pivot) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return through([first * cos - second * sin, first * sin + second * cos], pivot);
}

// Where the logit passes 0 on the way round these corners, given the logit at each.
function crossings(corners, logits) {
  return corners.flatMap((from, at) => {
    const next = (at + 1) % corners.length;
    const [start, end] = [logits[at], logits[next]];
    if (start > 0 === end > 0) return [];
    return [{ point: between(from, corners[next], start / (start - end)), rises: end > start }];
  });
}

const cornersOf = ({ left, right, bottom, top }) => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];

// Where the line enters and leaves the plane, or null if it misses it.
export function ends(line, bounds) {
  const corners = cornersOf(bounds);
  const found = crossings(
    corners,
    corners.map((corner) => logitAt(line, corner)),
  );
  // Sorting keeps each end the same end as the line turns past a corner.
  return found.length ? found.sort((a, b) => a.rises - b.rises).map(({ point }) => point) : null;
}

// A function of the plane, worked out on a square grid whose first row is at the top.
export function sampled(valueAt, { left, right, bottom, top }, count) {
  const [xs, ys] = [evenlySpaced(left, right, count - 1), evenlySpaced(top, bottom, count - 1)];
  return { xs, ys, values: ys.map((y) => xs.map((x) => valueAt([x, y]))) };
}

// The curve on which sampled logits are 0, as a short straight piece for each cell that it crosses.
export function zeroCurve({ xs, ys, values }) {
  const pieces = [];
  for (let row = 1; row < ys.length; row++) {
    for (let column = 1; column < xs.length; column++) {
      const [above, below] = [values[row - 1], values[row]];
      const logits = [below[column - 1], below[column], above[column], above[column - 1]];
      if (logits.every((logit) => logit > 0 === logits[0] > 0)) continue;
      const cell = { left: xs[column - 1], right: xs[column], bottom: ys[row], top: ys[row - 1] };
      const points = crossings(cornersOf(cell), logits).map(({ point }) => point);
      while (points.length) pieces.push(points.splice(0, 2));
    }
  }
  return pieces;
}
