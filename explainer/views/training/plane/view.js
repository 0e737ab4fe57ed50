// The two-number model: drag its line, or let a step move it, and the mistakes and the loss follow.

import { chip, html, put, rewrite, set } from "../../common/dom.js";
import { fixed } from "../../common/format.js";
import { stepButton } from "../../common/formula.js";
import { term } from "../../common/glossary.js";
import { AFTER_KEYS } from "../../common/sliders.js";
import { planeField } from "./field.js";
import { preview } from "./preview.js";
import { closeUp, lineSliders } from "./working.js";

export function mount(root, python) {
  let data;
  const send = (message, options) => python.send({ part: "plane", ...message }, options);
  const model = {
    line: () => data.line,
    // Two decimals, so that the numbers on screen are the whole of the line.
    move(exact) {
      const line = exact.map((value) => Number(value.toFixed(2)) + 0);
      draw({ ...data, line, answer: preview(line, data) });
    },
    message: () => ({ part: "plane", do: "line", line: data.line }),
    commit: () => send(model.message(), AFTER_KEYS),
    pick: (index) => send({ do: "pick", index }),
  };
  const [field, picture, sliders] = [planeField(python, model), closeUp(), lineSliders(python, model)];

  const introduction = html("p.lead.prose", html("b", "Drag the line to part the horses from the humans. "), [
    "With only two numbers a picture, this is the whole model: ",
    term("logistic regression"),
    ".",
  ]);
  const rule = html("p.caption.prose");
  const stepping = html(
    "div.stepping",
    stepButton(() => send({ do: "step" })),
    chip("Start again", () => send({ do: "restart" })),
    rule,
  );
  const [mistakes, loss] = [html("span.sign"), html("span")];
  const [lossNow, lossNext] = [html("b", { "data-number": "loss" }), html("span")];
  put(loss, "The mean ", term("loss"), " is ", lossNow, ".", lossNext);
  const verdict = html("p", { role: "status" }, mistakes, " ", loss);
  const beside = html("div.beside", picture.element, sliders.element, stepping, verdict);
  put(root, introduction, html("div.layout", field.element, beside));

  function drawVerdict({ parts, answer }) {
    const [counts, weighs] = [parts.includes("mistakes"), parts.includes("loss")];
    set(verdict, { hidden: !counts && !weighs });
    if (verdict.hidden) return;
    const [wrong, all] = [answer.areRight.filter((isRight) => !isRight).length, answer.areRight.length];
    set(verdict, { class: `verdict sticks ${counts ? (wrong ? "wrong" : "right") : ""}` });
    rewrite(
      mistakes,
      counts &&
        (wrong
          ? `✕ ${wrong} of ${all} ${wrong === 1 ? "is" : "are"} on the wrong side.`
          : `✓ All ${all} are on the right side.`),
    );
    set(loss, { hidden: !weighs });
    put(lossNow, weighs && fixed(answer.loss, 3));
    rewrite(
      lossNext,
      weighs &&
        parts.includes("step") &&
        ` A step, to the dotted line, makes it ${fixed(answer.lossAfter, 3)}.`,
    );
  }

  function draw(newData) {
    data = newData;
    set(introduction, { hidden: !data.parts.includes("introduction") });
    set(stepping, { hidden: !data.parts.includes("step") });
    put(
      rule,
      `It adds error × rate × input, averaged over all ${data.figures.length} pictures. The rate is ${data.rate}, and the bias’s input is 1.`,
    );
    for (const part of [field, picture, sliders]) part.draw(data);
    drawVerdict(data);
  }

  return draw;
}
