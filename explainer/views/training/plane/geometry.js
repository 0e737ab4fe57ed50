// A line is [weight of width, weight of height, bias]. It runs through the points whose logit is 0.

export const BOUNDS = { left: -1.45, right: 0.85, bottom: -1.0, top: 0.8 };

export const logitAt = ([first, second, bias], [x, y]) => first * x + second * y + bias;
export const steepness = ([first, second]) => Math.hypot(first, second);
export const between = (from, to, fraction) =>
  from.map((value, axis) => value + fraction * (to[axis] - value));

// From a point, across the line towards the side of human.
export const across = (line, [x, y], distance) => [
  x + (distance * line[0]) / steepness(line),
  y + (distance * line[1]) / steepness(line),
];

export const nearestOn = (line, point) => across(line, point, -logitAt(line, point) / steepness(line));

// The same weights, with the bias that takes the line through a point.
export const through = ([first, second], point) => [first, second, -logitAt([first, second, 0], point)];

export function turned([first, second], angle, pivot) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return through([first * cos - second * sin, first * sin + second * cos], pivot);
}

// Where the line enters and leaves the plane, or null if it misses it.
export function ends(line) {
  const { left, right, bottom, top } = BOUNDS;
  const corners = [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
  const crossings = corners.flatMap((from, at) => {
    const to = corners[(at + 1) % corners.length];
    const [start, end] = [logitAt(line, from), logitAt(line, to)];
    return start > 0 === end > 0
      ? []
      : [{ point: between(from, to, start / (start - end)), rises: end > start }];
  });
  // Sorting keeps each end the same end as the line turns past a corner.
  return crossings.length ? crossings.sort((a, b) => a.rises - b.rises).map(({ point }) => point) : null;
}
