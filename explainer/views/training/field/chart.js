// What the planes and the slope's charts share: a scale, grid lines, axes, and a captioned panel.

import { html, svg } from "../../common/dom.js";
import { clamp } from "../../common/maths.js";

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

export const withAxes = (area, up, across) =>
  html("div.chart-area", html("p.axis.up", up), area, html("p.axis.across", across));
