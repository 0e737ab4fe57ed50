// The loss against one weight: the point, its tangent, and where the step lands.

import { html, put, redrawer, set, svg } from "../../common/dom.js";
import { fixed } from "../../common/format.js";
import { clamp } from "../../common/maths.js";
import { whileSliding } from "../../common/sliders.js";
import { drawing, gridLines, scaleOf, withAxes } from "../field/chart.js";
import { evenlySpaced, WEIGHT_NAMES } from "../field/geometry.js";
import { afterStep, lossOfLine, roundedLine } from "../field/preview.js";
import { beside, ticksUpTo, weightTicks, withDirection } from "./labels.js";

const SAMPLES = 80;
const TOO_SHORT = 0.02; // of the chart: such a step lands behind the point
const LABELS_PX = 72; // under a point, for the names of the slope and the step
const NAME_REACH = 0.2; // of the chart, each side of the middle of the next valley's name
const TANGENT_REACH = 0.17; // of the chart, each side of the point

// `preview(line)` redraws the view.
export function valleyChart(python, preview) {
  let data, scale;
  const [ground, curve, tangent, drops, route, shift] = [
    "ground",
    "curve",
    "tangent",
    "drops",
    "route",
    "shift",
  ].map((name) => svg("path", { class: name }));
  const [nextCurve, nextName] = [svg("path.next-curve"), html("span.label.of-next", "the valley afterwards")];
  const [ball, ring, arrow] = [html("i.ball"), html("i.ring"), html("i.arrow")];
  const [slopeName, ringName] = [html("span.label.of-slope"), html("span.label.of-ring")];
  const stepName = html("span.label.of-step");
  const ticks = html("div", { "aria-hidden": "true" });
  const drawTicks = redrawer(ticks, ({ low, high, top }) =>
    gridLines(scale, weightTicks(low, high), ticksUpTo(top)),
  );
  // It is unseen, and covers the chart, so the point follows a drag anywhere.
  const slider = html("input.control", { type: "range", step: 0.1 });
  whileSliding(
    slider,
    python,
    () => preview(roundedLine(data.line.with(data.which, slider.valueAsNumber))),
    () => ({ do: "line", line: data.line }),
  );
  const landing = html(
    "div.landing",
    drawing("", drops, route, shift),
    nextName,
    arrow,
    ring,
    ringName,
    stepName,
  );
  const area = html(
    "div.area",
    ticks,
    drawing("", ground, nextCurve, curve, tangent),
    landing,
    slopeName,
    ball,
    slider,
  );
  const name = html("b");
  const element = withAxes(area, html("b", "loss"), name);

  const valleyOf = (line, { low, high }) =>
    evenlySpaced(low, high, SAMPLES).map((weight) => [
      weight,
      lossOfLine(line.with(data.which, weight), data.figures),
    ]);
  const within = ([x, y]) => [clamp(x, scale.bounds.left, scale.bounds.right), Math.min(y, scale.bounds.top)];
  const fractionAcross = (x) => (x - scale.bounds.left) / (scale.bounds.right - scale.bounds.left);

  function drawCurve({ low, high }) {
    const points = valleyOf(data.line, { low, high });
    set(curve, { d: scale.path(points) });
    set(ground, { d: scale.path([[low, 0], ...points, [high, 0]]) });
  }

  function drawTangent([weight, loss], slope, { low, high, top }) {
    const reach = TANGENT_REACH / Math.hypot(1 / (high - low), slope / top);
    set(tangent, { d: scale.path([-reach, reach].map((run) => [weight + run, loss + slope * run])) });
    // The name goes under the curve, on its uphill side.
    put(slopeName, `slope ${withDirection(slope, data.answer.slopePlaces ?? 3)}`);
    set(slopeName, beside(scale, within([weight, loss]), slope));
  }

  // The other two numbers step too, so the point lands in a slightly different valley.
  function drawNextCurve(line, nextLine, axes) {
    const points = valleyOf(nextLine, axes);
    set(nextCurve, { d: scale.path(points) });
    // Its name goes under its lowest part that is clear of this valley, the edges and both points.
    const isFree = ([weight, loss]) =>
      loss < axes.top &&
      [axes.low, axes.high, line[data.which], nextLine[data.which]].every(
        (other) => Math.abs(weight - other) > NAME_REACH * (axes.high - axes.low),
      );
    const rise = ([weight, loss]) => loss - lossOfLine(line.with(data.which, weight), data.figures);
    const [place] = points
      .filter((point) => isFree(point) && rise(point) > 0.15 * axes.top)
      .sort((a, b) => a[1] - b[1]);
    set(nextName, { hidden: !place, style: place && scale.style(place) });
  }

  function drawLanding(from, { line, which, answer, axes }) {
    const [change, { top }] = [answer.changes[which], axes];
    const to = within([line[which] + change, answer.lossAfter]);
    drawNextCurve(line, afterStep(line, answer), axes);
    const [start, end] = [from[0], to[0]].map(fractionAcross);
    const length = Math.abs(end - start);
    // The way runs along this valley, and then up or down to the next.
    const way = valleyOf(line, { low: from[0], high: to[0] });
    set(route, { d: scale.path(way) });
    set(shift, { d: scale.path([way.at(-1), to]) });
    // The arrow lies along the floor, or along the ceiling when the points leave it no room.
    const roomNeeded = Math.max(0.27, LABELS_PX / area.clientHeight);
    const isLow = Math.min(from[1], to[1]) < roomNeeded * top && Math.max(from[1], to[1]) < 0.7 * top;
    set(landing, { "data-overhead": isLow });
    set(drops, { d: scale.path(...[from, to].map((point) => [point, [point[0], isLow ? top : 0]])) });
    set(ring, { style: scale.style(to) });
    put(ringName, length < TOO_SHORT ? "barely moves" : "lands here", `\nloss ${fixed(answer.lossAfter, 3)}`);
    set(ringName, beside(scale, within([to[0], Math.max(to[1], way.at(-1)[1])]), change));
    set(arrow, {
      style: `left: ${100 * Math.min(start, end)}%; width: ${100 * length}%; scale: ${Math.sign(change)} 1`,
    });
    set(put(stepName, `step ${withDirection(change, data.answer.places ?? 2)}`), {
      style: `left: ${clamp(50 * (start + end), 14, 86)}%`,
    });
  }

  function draw(newData) {
    data = newData;
    const { line, which, answer, parts, axes } = data;
    const point = [line[which], answer.loss];
    scale = scaleOf(area, { left: axes.low, right: axes.high, bottom: 0, top: axes.top });
    put(name, WEIGHT_NAMES[which]);
    set(slider, {
      min: axes.low,
      max: axes.high,
      "aria-label": WEIGHT_NAMES[which],
      "aria-valuetext": `${fixed(point[0])}, where the loss is ${fixed(answer.loss, 3)}`,
    }).value = point[0];
    drawTicks(axes);
    drawCurve(axes);
    set(ball, { style: scale.style(within(point)) });
    set(slopeName, { hidden: !parts.includes("tangent") });
    if (parts.includes("tangent")) drawTangent(point, answer.slopes[which], axes);
    else set(tangent, { d: null });
    set(landing, { hidden: !parts.includes("landing") });
    if (parts.includes("landing")) drawLanding(within(point), data);
    else set(nextCurve, { d: null });
  }

  return { element, draw };
}
