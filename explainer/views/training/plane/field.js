// The plane itself: two axes, a thumbnail for each picture, and the line among them.

import { html, put, set } from "../../common/dom.js";
import { signed } from "../../common/format.js";
import { BOUNDS } from "./geometry.js";
import { lineOn, placed } from "./line.js";

const TICKS = [-1, -0.5, 0, 0.5];
let groups = 0;

export function planeField(python, model) {
  const field = html("div.field-of-pictures");
  const line = lineOn(field, python, model);
  const points = html("div", { role: "radiogroup", "aria-label": "Pictures on the plane" });
  const group = `plane-point-${groups++}`;
  const tick = (axis, value, point) =>
    html(
      "span",
      { class: `tick ${axis}${value ? "" : " zero"}`, style: placed(point), "aria-hidden": "true" },
      html("span", value ? signed(value, 1) : "0"),
    );
  const ticks = TICKS.map((value) => [
    tick("across", value, [value, BOUNDS.bottom]),
    tick("up", value, [BOUNDS.left, value]),
  ]);
  put(field, line.under, ticks, points, line.over);
  const element = html(
    "div.chart-area",
    html("p.axis.up", "short ← ", html("b", "height"), " → tall"),
    field,
    html("p.axis.across", "narrow ← ", html("b", "width"), " → wide"),
  );

  const thumbnail = ({ file, name, inputs }, index) =>
    html(
      "label",
      { class: `point ${name}`, style: placed(inputs) },
      html("input.screen-reader-only", { type: "radio", name: group, onchange: () => model.pick(index) }),
      html("img", { src: file.url, alt: "" }),
      html("span.mark", { "aria-hidden": "true" }, "✕"),
    );

  function draw({ parts, figures, point, line: shown, answer, guess }) {
    if (!points.children.length) put(points, figures.map(thumbnail));
    for (const [index, { name, box }] of figures.entries()) {
      const [radio, , mark] = points.children[index].children;
      const isWrong = parts.includes("mistakes") && !answer.areRight[index];
      radio.checked = index === point;
      set(radio, {
        "aria-label": `A ${name}, ${box.width} wide and ${box.height} tall${isWrong ? ", on the wrong side" : ""}`,
      });
      set(mark, { hidden: !isWrong });
    }
    const next = parts.includes("step") ? shown.map((value, which) => value + answer.changes[which]) : null;
    line.draw(parts.includes("line") ? shown : null, next, guess ?? null);
  }

  return { element, draw };
}
