// Accuracy's relatives on one shared scale from 0 to 1, and the accuracy by class.

import { html, put } from "../common/dom.js";
import { withCommas } from "../common/format.js";

const comparison = ({ name, low, high, working, why }) =>
  html(
    "li",
    html("span", html("b", name), html("small", why)),
    html(
      "span.worked",
      working,
      html("span.scale", { "aria-hidden": "true" }, html("i", { style: `--low: ${low}; --high: ${high}` })),
    ),
  );

const classBar = ({ name, correct, rows, decimal }) =>
  html(
    "li",
    html("b", { title: name }, name),
    html("span", rows ? `${withCommas(correct)} / ${withCommas(rows)} = ${decimal}` : "no rows"),
    html(
      "span",
      { class: rows ? "bar wrong" : "bar", "aria-hidden": "true" },
      html("i", { style: `width: ${(100 * correct) / (rows || 1)}%` }),
    ),
  );

export function mount(root) {
  return (data) => {
    const key = html("p.caption", "Each line runs from 0 to 1, and its tick marks the accuracy.");
    const comparisons = html("div", html("ul.comparisons", data.comparisons.map(comparison)), key);
    const bars = html("ul.by-class", data.classes.map(classBar));
    const byClass = html("div.card", html("p.caption", data.classesTitle), bars);
    put(root, html("div.sides", { style: `--accuracy: ${data.accuracy}` }, comparisons, byClass));
  };
}
