// The line on a plane: its shading, the names of its sides, and the ways to move it.

import { html, put, set, svg } from "../../common/dom.js";
import { fixed } from "../../common/format.js";
import { AFTER_KEYS, whileDragging } from "../../common/sliders.js";
import { drawing } from "./chart.js";
import { across, between, distanceBetween, ends, logitAt, through, turned } from "./geometry.js";
import { roundedLine } from "./preview.js";

const KNOBS = [0.12, 0.88]; // how far along the line each one sits
const SHORTEST_NAMED = 0.45; // of the plane. The names of a shorter line would stick out
const KEY_TURNS = { ArrowLeft: 1, ArrowRight: -1 };
const KEY_SLIDES = { ArrowUp: 1, ArrowDown: -1 };
const [KEY_ANGLE, KEY_DISTANCE] = [Math.PI / 36, 0.04];

// With `preview(line)`, which redraws the view, the line has handles.
export function lineOn(plane, python, preview) {
  let line;
  const spanOf = (each) => each && ends(each, plane.scale.bounds);
  const [edge, stroke, next, guess, grip] = ["edge", "stroke", "next", "guess", "grip"].map((name) =>
    svg("path", { class: name }),
  );
  const sides = ["horse", "human"].map((name) => html("span", { class: `side ${name}` }, `predicts ${name}`));
  const guessName = html("span.side", "your line");
  const absence = html("span.side.absence");
  const knobs = KNOBS.map(() => html("i.knob.control"));
  const middle = html("button.knob.middle.control", { type: "button", onkeydown });
  const strokes = drawing("", next, guess, edge, stroke, preview && grip);
  plane.area.append(put(html("div.line"), strokes, sides, guessName, absence, preview && [knobs, middle]));

  const move = (exact) => preview(roundedLine(exact));
  const message = () => ({ do: "line", line });

  // `moved(start, from, to)` gives the line once a drag has gone from one point to another.
  function draggable(element, moved) {
    let start, from;
    element.addEventListener("pointerdown", (event) => {
      [start, from] = [line, plane.scale.pointOf(event)];
    });
    whileDragging(element, python, {
      move: (event) => move(moved(start, from, plane.scale.pointOf(event))),
      message,
    });
  }

  // Sliding changes the bias alone.
  for (const element of [grip, middle]) {
    draggable(element, (start, from, to) =>
      start.with(2, start[2] + logitAt(start, from) - logitAt(start, to)),
    );
  }
  for (const knob of knobs) {
    draggable(knob, (start, from, to) => {
      const pivot = between(...spanOf(start), 0.5);
      const angleOf = ([x, y]) => Math.atan2(y - pivot[1], x - pivot[0]);
      return turned(start, angleOf(to) - angleOf(from), pivot);
    });
  }

  function onkeydown(event) {
    const pivot = between(...spanOf(line), 0.5);
    if (event.key in KEY_TURNS) move(turned(line, KEY_ANGLE * KEY_TURNS[event.key], pivot));
    else if (event.key in KEY_SLIDES) {
      const upwards = line[1] < 0 ? -1 : 1;
      move(through(line, across(line, pivot, KEY_DISTANCE * upwards * KEY_SLIDES[event.key])));
    } else return;
    event.preventDefault();
    python.send(message(), AFTER_KEYS);
  }

  // The names lie along the line, one on each side.
  function nameSides(span, fraction) {
    const [low, high] = span.toSorted((a, b) => a[1] - b[1]);
    const angle = -Math.atan((high[1] - low[1]) / (high[0] - low[0]));
    const isHumanAbove = line[1] > 0;
    for (const [at, side] of sides.entries()) {
      const lift = Boolean(at) === isHumanAbove ? "-0.85em" : "0.85em";
      const place = plane.scale.style(between(low, high, fraction));
      set(side, { style: `${place}; transform: rotate(${angle}rad) translateY(${lift})` });
    }
  }

  // Any of the three lines may be null, and so may `namesAt`, how far along the line its sides are named.
  return function draw(newLine, { nextLine = null, guessedLine = null, namesAt = 0.3 } = {}) {
    line = newLine;
    const { style, path } = plane.scale;
    const [span, nextSpan, guessedSpan] = [line, nextLine, guessedLine].map(spanOf);
    plane.shade(line && ((point) => logitAt(line, point)));
    for (const element of [edge, stroke, grip]) set(element, { d: span && path(span) });
    set(next, { d: nextSpan && path(nextSpan) });
    set(guess, { d: guessedSpan && path(guessedSpan) });
    set(guessName, { hidden: !guessedSpan, style: guessedSpan && style(between(...guessedSpan, 0.7)) });
    for (const element of [...knobs, middle]) set(element, { hidden: !span });
    const { left, right } = plane.scale.bounds;
    const hasRoom = span && distanceBetween(...span) > SHORTEST_NAMED * (right - left);
    for (const side of sides) set(side, { hidden: !hasRoom || namesAt === null });
    set(absence, { hidden: !preview || !line || Boolean(span) });
    if (line && !span)
      put(absence, line[0] || line[1] ? "The line is off the edge." : "Weights of 0 make no line.");
    if (!span) return;
    nameSides(span, namesAt);
    for (const [at, knob] of knobs.entries()) set(knob, { style: style(between(...span, KNOBS[at])) });
    const [first, second, bias] = line.map((value) => fixed(value));
    set(middle, {
      style: style(between(...span, 0.5)),
      "aria-label": `The line: weights ${first} and ${second}, bias ${bias}. Left and right arrows turn it; up and down slide it.`,
    });
  };
}
