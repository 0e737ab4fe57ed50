// The two-number model: drag its line, or let steps move it, and the mistakes and the loss follow.

import { html, put, rewrite, set } from "../../common/dom.js";
import { fixed } from "../../common/format.js";
import { term } from "../../common/glossary.js";
import { widthAndHeight } from "../field/field.js";
import { ends, partWay } from "../field/geometry.js";
import { lineOn } from "../field/line.js";
import { picturesOn, withSize } from "../field/pictures.js";
import { afterStep, mistakesIn, previewOfLine } from "../field/preview.js";
import { playingView } from "../field/stepping.js";
import { closeUp, lineSliders } from "./working.js";

export function mount(root, host) {
  let data;
  const preview = (change) => {
    data = { ...data, ...change };
    data.answer &&= previewOfLine(data.line, data.figures, data.rate);
    draw();
  };
  const playTo = (position) => preview({ line: partWay(data.linesToCome, position) });
  const { player, python, stepButtons, restartButton } = playingView(root, host, "plane", {
    course: () => ({ step: 0, last: data.linesToCome.length - 1, seconds: 4 }),
    move: playTo,
    easing: 2,
  });

  const plane = widthAndHeight();
  const drawPictures = picturesOn(plane, python, {
    pick: (index) => python.send({ do: "pick", index }),
    resize: (index, size) => preview({ figures: withSize(data, index, size), point: index }),
  });
  const drawLine = lineOn(plane, python, (line) => preview({ line }));
  const [picture, sliders] = [closeUp(), lineSliders(python, (line) => preview({ line }))];

  const introduction = html(
    "p.lead.prose.page-only",
    html("b", "Drag the line to part the horses from the humans. "),
    html(
      "span.aside",
      "With only two numbers a picture, this is the whole model: ",
      term("logistic regression"),
      ".",
    ),
  );
  const stepping = html("div.controls.control", stepButtons, restartButton);
  const [mistakes, loss] = [html("span.sign"), html("span")];
  const [lossNow, lossNext] = [html("b", { "data-number": "loss" }), html("span")];
  put(loss, "The mean ", term("loss"), " is ", lossNow, ".", lossNext);
  const verdict = html("p", { role: "status" }, mistakes, " ", loss);
  const beside = html("div.beside", picture.element, sliders.element, stepping, verdict);
  put(root, introduction, html("div.layout", plane.element, beside));

  function drawVerdict({ parts, answer, line, bounds }) {
    const [counts, weighs] = [parts.includes("mistakes"), parts.includes("loss")];
    set(verdict, { hidden: !counts && !weighs, "aria-busy": player.isPlaying() && "true" });
    if (verdict.hidden) return;
    const [wrong, all] = [mistakesIn(answer), answer.areRight.length];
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
    const step = ends(afterStep(line, answer), bounds) ? "A step, to the dotted line," : "A step";
    put(lossNext, weighs && parts.includes("step") && ` ${step} makes it ${fixed(answer.lossAfter, 3)}.`);
  }

  function draw() {
    const has = (part) => data.parts.includes(part);
    set(introduction, { hidden: !has("introduction") });
    set(stepping, { hidden: !has("step") });
    plane.setBounds(data.bounds);
    drawPictures(data, has("mistakes") ? data.answer.areRight : null);
    drawLine(has("line") ? data.line : null, {
      nextLine: has("step") ? afterStep(data.line, data.answer) : null,
      guessedLine: data.guess,
    });
    for (const part of [picture, sliders]) part.draw(data);
    drawVerdict(data);
  }

  return (newData) => {
    data = newData;
    if (!data.linesToCome) player.stop();
    if (player.isPlaying()) playTo(player.position());
    else draw();
  };
}
