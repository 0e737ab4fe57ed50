// The same pictures, placed by what the hidden units say of them. Here the last layer is a straight line.

import { html, rewrite } from "../../common/dom.js";
import { fixed } from "../../common/format.js";
import { sum } from "../../common/maths.js";
import { drawing } from "../field/chart.js";
import { field } from "../field/field.js";
import { distanceFrom } from "../field/geometry.js";
import { lineOn } from "../field/line.js";
import { picturesOn } from "../field/pictures.js";
import { badge } from "./badges.js";
import { drawByClass, pathsByClass } from "./by-class.js";
import { featuresOf } from "./preview.js";
import { spread } from "./spreading.js";

const MARGIN = 0.08; // around the square from 0 to 1, for the half of a thumbnail that overhangs it
const BOUNDS = { left: -MARGIN, right: 1 + MARGIN, bottom: -MARGIN, top: 1 + MARGIN };
const GAP = 0.125; // between the middles of two thumbnails
const TRAIL_POINTS = 24;

// With one or two units, each has an axis.
function axesOfUnits(count) {
  const ticks = [0, 0.5, 1].map((value) => [value, String(value)]);
  const title = (unit) => [html("b", "feature ", badge(unit)), ` what unit ${unit + 1} says`];
  return {
    ticks: [ticks, count === 2 ? ticks : []],
    titles: [title(0), count === 2 ? title(1) : "one unit, so one number"],
    place: (_network, [first, second = 0.5]) => [first, second],
    line: ({ units, bias }) => [units[0].weightOut, units[1]?.weightOut ?? 0, bias],
  };
}

// A page has only two directions, so with more units each axis holds half of the logit's sum.
// The line is still exact. Both axes cover all that the run will reach.
function axesOfHalves(count, moments) {
  const half = Math.ceil(count / 2);
  const sums = ({ units }, features) => {
    const products = features.map((feature, at) => feature * units[at].weightOut);
    return [sum(products.slice(0, half)), sum(products.slice(half))];
  };
  const reached = moments.flatMap(({ network, features }) => features.map((each) => sums(network, each)));
  const ranges = [0, 1].map((axis) => {
    const values = reached.map((point) => point[axis]);
    const low = Math.floor(Math.min(...values));
    return { low, length: Math.max(Math.ceil(Math.max(...values)) - low, 1) };
  });
  const title = (first, last) => [
    html(
      "b",
      first === last
        ? ["feature ", badge(first)]
        : ["features ", badge(first), last - first > 1 ? " to " : " and ", badge(last)],
    ),
    first === last ? " × weight" : " × weights",
  ];
  return {
    ticks: ranges.map(({ low, length }) => [0, 1].map((end) => [end, fixed(low + end * length, 0)])),
    titles: [title(0, half - 1), title(half, count - 1)],
    place: (network, features) =>
      sums(network, features).map((value, axis) => (value - ranges[axis].low) / ranges[axis].length),
    line: ({ bias }) => [ranges[0].length, ranges[1].length, bias + ranges[0].low + ranges[1].low],
  };
}

export function featurePlane(python) {
  let axes, moments;
  const plane = field();
  const trails = pathsByClass("trail");
  plane.area.append(drawing("", trails));
  const drawPictures = picturesOn(plane, python, { pick: (index) => python.send({ do: "pick", index }) });
  const drawLine = lineOn(plane, python);

  return {
    element: plane.element,
    // Once for each run.
    prepare({ units, figures, lastStep }, networkAt) {
      moments = Array.from({ length: TRAIL_POINTS + 1 }, (_, at) => {
        const position = lastStep * (at / TRAIL_POINTS) ** 2;
        const network = networkAt(position);
        return { position, network, features: figures.map(({ inputs }) => featuresOf(network, inputs)) };
      });
      axes = units > 2 ? axesOfHalves(units, moments) : axesOfUnits(units);
      for (const moment of moments)
        moment.places = moment.features.map((each) => axes.place(moment.network, each));
      plane.setAxes(BOUNDS, ...axes.ticks);
      rewrite(plane.titles.across, axes.titles[0]);
      rewrite(plane.titles.up, axes.titles[1]);
    },
    draw(data, areRight) {
      const { network, answer, figures, position, point } = data;
      const [line, places] = [axes.line(network), answer.features.map((each) => axes.place(network, each))];
      const spots = spread(places, { line, gap: GAP, pinned: point });
      const passed = moments.filter((moment) => moment.position < position);
      drawByClass(trails, plane.scale, figures, (_, at) => [
        ...passed.map((each) => each.places[at]),
        places[at],
      ]);
      drawPictures(data, areRight, spots);
      // The sides are named once the pictures have left room along the line.
      const isClear = spots.every((spot) => Math.abs(distanceFrom(line, spot)) > GAP);
      drawLine(line, { namesAt: isClear ? 0.5 : null });
    },
  };
}
