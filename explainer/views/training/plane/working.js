// Beside the plane: one picture's two numbers and its logit, and the model's three numbers as sliders.

import { html, put, rewrite, set } from "../../common/dom.js";
import { fixed, percent, signed } from "../../common/format.js";
import { bracketed, equalsSign, named, operator } from "../../common/formula.js";
import { term } from "../../common/glossary.js";
import { whileSliding } from "../../common/sliders.js";
import { WEIGHT_NAMES } from "../field/geometry.js";
import { drawFigure } from "../field/pictures.js";
import { roundedLine } from "../field/preview.js";

const REACH = 10; // a slider spans at least this far each side of 0

export function closeUp() {
  let pointInFile, lastFile;
  const [image, box] = [html("img"), html("i.box")];
  const [measures, formula, outcome] = [html("div.measures"), html("p.formula"), html("p")];
  const element = html(
    "div.close-up",
    html("div.frame", image, box),
    html("div.sums", measures, formula, outcome),
  );

  function draw({ parts, figures, point, closeUp: file, scale, line, answer }) {
    const { name, inputs, size } = figures[point];
    if (file !== lastFile) [pointInFile, lastFile] = [point, file];
    // Until Python sends the close-up of a picture that is being dragged, its thumbnail stands in.
    drawFigure(image, figures[point], point === pointInFile ? file.url : undefined);
    set(image, { alt: `A ${name}, with a box around it` });
    const [across, up] = size.map((pixels) => (100 * pixels) / scale.side);
    set(box, { style: `width: ${across}%; height: ${up}%` });
    const measure = (length, at) =>
      html(
        "p",
        html("b", length),
        ` (${size[at]} px − ${scale.middle}) ÷ ${scale.unit} = `,
        html("b", fixed(inputs[at])),
      );
    const hint = parts.includes("move") ? " Drag a picture to stretch it." : "";
    const why = `−${scale.middle} and ÷${scale.unit} just keep the inputs near 0.${hint}`;
    rewrite(measures, ["width", "height"].map(measure), html("p.caption.prose", why));
    for (const part of [formula, outcome]) set(part, { hidden: !parts.includes("formula") });
    element.classList.toggle("alone", !parts.includes("formula"));
    if (!parts.includes("formula")) return;
    const [first, second, bias] = line.map((value) => fixed(value, answer.places));
    const [width, height] = inputs.map((value) => bracketed(fixed(value)));
    rewrite(
      formula,
      [named(first, "weight"), operator("×"), named(width, "width"), operator("+")],
      [named(bracketed(second), "weight"), operator("×"), named(height, "height"), operator("+")],
      [named(bracketed(bias), "bias"), operator(equalsSign(answer))],
      named(fixed(answer.logits[point]), "logit", { "data-number": "logit" }),
    );
    const predicted = answer.logits[point] > 0 ? "human" : "horse";
    const isRight = answer.areRight[point];
    rewrite(
      outcome,
      ["Share of human ", html("b", { "data-number": "share" }, percent(answer.shares[point]))],
      [": it predicts ", html("b", { class: predicted }, predicted), ". "],
      parts.includes("mistakes") &&
        html("span", { class: `sign ${isRight ? "right" : "wrong"}` }, isRight ? "✓ Right" : "✕ Wrong"),
    );
  }

  return { element, draw };
}

// `preview(line)` redraws the view.
export function lineSliders(python, preview) {
  let shown;
  const rows = WEIGHT_NAMES.map((name, which) => {
    const slider = html("input", { type: "range", step: 0.1, "aria-label": name });
    whileSliding(
      slider,
      python,
      () => preview(roundedLine(shown.with(which, slider.valueAsNumber))),
      () => ({ do: "line", line: shown }),
    );
    const [value, change] = [
      html("b", { "data-number": "value" }),
      html("span.change", { "data-number": "change" }),
    ];
    return { slider, value, change, cells: [html("span", name), slider, value, change] };
  });
  const heading = html("span.heading", "a step adds");
  const bias = html(
    "p.caption.prose",
    "The weights turn the line. The ",
    term("bias"),
    ", added to every logit, slides it.",
  );
  const rule = html("p.caption.prose");
  const element = html(
    "div.sliders",
    html(
      "div.rows",
      heading,
      rows.map(({ cells }) => cells),
    ),
    bias,
    rule,
  );

  function draw({ parts, line, answer, rate, figures }) {
    shown = line;
    set(element, { hidden: !parts.includes("formula") });
    if (element.hidden) return;
    const showsStep = parts.includes("step");
    const reach = Math.max(REACH, ...line.map((value) => REACH * Math.ceil(Math.abs(value) / REACH)));
    for (const each of [heading, rule]) set(each, { hidden: !showsStep });
    put(
      rule,
      `A step adds error × rate × input, averaged over all ${figures.length} pictures. The rate is ${rate}.`,
    );
    for (const [which, { slider, value, change }] of rows.entries()) {
      // The scale holds still under a drag.
      if (!python.isEditing()) set(slider, { min: -reach, max: reach });
      set(slider, { "aria-valuetext": fixed(line[which]) }).value = line[which];
      const places = showsStep ? answer.stepPlaces?.[which] : answer.places;
      put(value, fixed(line[which], places));
      put(change, showsStep && signed(answer.changes[which], places));
    }
  }

  return { element, draw };
}
