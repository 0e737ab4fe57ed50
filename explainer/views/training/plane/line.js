// The line on the plane: its shading, its handles, and the ways to move it.

import { html, put, set, svg } from "../../common/dom.js";
import { fixed } from "../../common/format.js";
import { clamp, sigmoid } from "../../common/maths.js";
import { whileDragging } from "../../common/sliders.js";
import { across, BOUNDS, between, ends, logitAt, nearestOn, steepness, through, turned } from "./geometry.js";

const { left, right, bottom, top } = BOUNDS;
const KNOBS = [0.12, 0.88]; // how far along the line each one sits
const SHADED_LOGITS = [-6, -3, -2, -1, 0, 1, 2, 3, 6];
const KEY_TURNS = { ArrowLeft: 1, ArrowRight: -1 };
const KEY_SLIDES = { ArrowUp: 1, ArrowDown: -1 };
const [KEY_ANGLE, KEY_DISTANCE] = [Math.PI / 36, 0.04];
let gradients = 0;

// Where a point of the plane is, as a style for an element on it.
export const placed = ([x, y]) =>
  `left: ${(100 * (x - left)) / (right - left)}%; top: ${(100 * (top - y)) / (top - bottom)}%`;

// SVG's y grows downwards, so the drawing is turned over.
const layer = (...children) =>
  svg(
    "svg",
    { viewBox: `${left} ${-top} ${right - left} ${top - bottom}`, "aria-hidden": "true" },
    svg("g", { transform: "scale(1 -1)" }, children),
  );

function stretch(element, line) {
  const [from, to] = (line && ends(line)) ?? [];
  set(element, { d: from ? `M${from} L${to}` : null });
}

// `model` offers line(), move(line), message() and commit().
export function lineOn(field, python, model) {
  const gradient = svg("linearGradient", {
    id: `plane-shading-${gradients++}`,
    gradientUnits: "userSpaceOnUse",
  });
  for (const logit of SHADED_LOGITS) {
    const [colour, opacity] = [logit > 0 ? "human" : "horse", 0.6 * Math.abs(sigmoid(logit) - 0.5)];
    gradient.append(
      svg("stop", {
        offset: (logit + 6) / 12,
        style: `stop-color: var(--${colour}); stop-opacity: ${opacity}`,
      }),
    );
  }
  const shade = svg("rect", {
    x: left,
    y: bottom,
    width: right - left,
    height: top - bottom,
    fill: `url(#${gradient.id})`,
  });
  const [stroke, next, guess, grip] = ["stroke", "next", "guess", "grip"].map((name) =>
    svg("path", { class: name }),
  );
  const sides = ["horse", "human"].map((name) => html("span", { class: `side ${name}` }, `predicts ${name}`));
  const guessName = html("span.side", "your line");
  const knobs = KNOBS.map(() => html("i.knob"));
  const middle = html("button.knob.middle", { type: "button", onkeydown });

  function pointOf({ clientX, clientY }) {
    const box = field.getBoundingClientRect();
    const within = (fraction) => clamp(fraction, 0.02, 0.98);
    return [
      left + (right - left) * within((clientX - box.x) / box.width),
      top - (top - bottom) * within((clientY - box.y) / box.height),
    ];
  }

  // `moved(start, from, to)` gives the line once a drag has gone from one point to another.
  function draggable(element, moved) {
    let start, from;
    element.addEventListener("pointerdown", (event) => {
      [start, from] = [model.line(), pointOf(event)];
    });
    whileDragging(element, python, {
      move: (event) => model.move(moved(start, from, pointOf(event))),
      message: model.message,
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
      const pivot = between(...ends(start), 0.5);
      const angleOf = ([x, y]) => Math.atan2(y - pivot[1], x - pivot[0]);
      return turned(start, angleOf(to) - angleOf(from), pivot);
    });
  }

  function onkeydown(event) {
    const line = model.line();
    const pivot = between(...ends(line), 0.5);
    if (event.key in KEY_TURNS) model.move(turned(line, KEY_ANGLE * KEY_TURNS[event.key], pivot));
    else if (event.key in KEY_SLIDES) {
      const upwards = line[1] < 0 ? -1 : 1;
      model.move(through(line, across(line, pivot, KEY_DISTANCE * upwards * KEY_SLIDES[event.key])));
    } else return;
    event.preventDefault();
    model.commit();
  }

  function drawShading(line) {
    set(shade, { visibility: line && steepness(line) > 0 ? null : "hidden" });
    if (!line || steepness(line) === 0) return;
    const [[x1, y1], [x2, y2]] = [-6, 6].map((logit) =>
      across(line, nearestOn(line, [0, 0]), logit / steepness(line)),
    );
    set(gradient, { x1, y1, x2, y2 });
  }

  // Any of the three lines may be null.
  function draw(line, nextLine, guessedLine) {
    drawShading(line);
    for (const element of [stroke, grip]) stretch(element, line);
    stretch(next, nextLine);
    stretch(guess, guessedLine);
    const [span, guessedSpan] = [line, guessedLine].map((each) => each && ends(each));
    set(guessName, { hidden: !guessedSpan, style: guessedSpan && placed(between(...guessedSpan, 0.7)) });
    for (const element of [...knobs, middle, ...sides]) set(element, { hidden: !span });
    if (!span) return;
    for (const [at, knob] of knobs.entries()) set(knob, { style: placed(between(...span, KNOBS[at])) });
    const [first, second, bias] = line.map((value) => fixed(value));
    set(middle, {
      style: placed(between(...span, 0.5)),
      "aria-label": `The line: weights ${first} and ${second}, bias ${bias}. Left and right arrows turn it; up and down slide it.`,
    });
    // The names lie along the line, one on each side, near its lower end.
    const [low, high] = span.toSorted((a, b) => a[1] - b[1]);
    const angle = -Math.atan((high[1] - low[1]) / (high[0] - low[0]));
    for (const [at, side] of sides.entries()) {
      set(side, {
        style: `${placed(across(line, between(low, high, 0.3), at ? 0.07 : -0.07))}; rotate: ${angle}rad`,
      });
    }
  }

  const under = layer(gradient, shade);
  const over = put(html("div.line"), layer(next, guess, stroke, grip), sides, guessName, knobs, middle);
  return { under, over, draw };
}
