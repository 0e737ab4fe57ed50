// A plane: two axes, shading for what is predicted where, and layers for pictures and lines.

import { html, put, redrawer, set, svg } from "../../common/dom.js";
import { signed } from "../../common/format.js";
import { clamp } from "../../common/maths.js";
import { sampled } from "./geometry.js";
import { byClass, shading } from "./shading.js";

const SAMPLES = 40;

// Its coordinates are percentages, like those of the elements around it.
export const drawing = (name, ...children) =>
  svg(
    "svg",
    { class: name, viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
    children,
  );

// Turns points within `bounds` into places on an element, and back.
export function scaleOf(element, bounds) {
  const { left, right, bottom, top } = bounds;
  const percent = ([x, y]) =>
    [(x - left) / (right - left), (top - y) / (top - bottom)].map((part) => (100 * part).toFixed(2));
  return {
    bounds,
    style: (point) => `left: ${percent(point)[0]}%; top: ${percent(point)[1]}%`,
    // Each stroke is a list of points.
    path: (...strokes) => strokes.map((points) => `M${points.map(percent).join("L")}`).join("") || null,
    pointOf({ clientX, clientY }) {
      const box = element.getBoundingClientRect();
      const within = (fraction) => clamp(fraction, 0.02, 0.98);
      return [
        left + (right - left) * within((clientX - box.x) / box.width),
        top - (top - bottom) * within((clientY - box.y) / box.height),
      ];
    },
  };
}

// Grid lines, from [value, text] pairs.
export function gridLines(scale, acrossTicks, upTicks) {
  const tick = (axis, value, text, point) =>
    html(
      "span",
      { class: `tick ${axis}${value ? "" : " zero"}`, style: scale.style(point) },
      html("span", text),
    );
  return [
    acrossTicks.map(([value, text]) => tick("across", value, text, [value, scale.bounds.bottom])),
    upTicks.map(([value, text]) => tick("up", value, text, [scale.bounds.left, value])),
  ];
}

export const panel = (name, title, caption, ...content) =>
  html("figure", { class: `panel of-${name}` }, html("figcaption", html("b", title), caption), content);

export function field() {
  const [area, ticks] = [html("div.area"), html("div", { "aria-hidden": "true" })];
  const [up, across] = [html("p.axis.up"), html("p.axis.across")];
  const shade = shading(byClass);
  const drawTicks = redrawer(ticks, (_bounds, ...values) => gridLines(self.scale, ...values));
  const self = {
    element: html("div.chart-area", up, put(area, shade.element, ticks), across),
    area,
    titles: { up, across },
    scale: null,
    setAxes(bounds, acrossTicks, upTicks) {
      self.scale = scaleOf(area, bounds);
      set(area, { style: `aspect-ratio: ${(bounds.right - bounds.left) / (bounds.top - bounds.bottom)}` });
      drawTicks(bounds, acrossTicks, upTicks);
    },
    // Returns the logits that it worked out. With no function, the plane is left blank.
    shade(logitAt) {
      set(shade.element, { hidden: !logitAt });
      const logits = logitAt && sampled(logitAt, self.scale.bounds, SAMPLES);
      if (logits) shade.draw(logits);
      return logits;
    },
  };
  return self;
}

export function widthAndHeight() {
  const plane = field();
  put(plane.titles.up, "short ← ", html("b", "height"), " → tall");
  put(plane.titles.across, "narrow ← ", html("b", "width"), " → wide");
  const ticks = [-1, -0.5, 0, 0.5].map((value) => [value, value ? signed(value, 1) : "0"]);
  return Object.assign(plane, { setBounds: (bounds) => plane.setAxes(bounds, ticks, ticks) });
}
