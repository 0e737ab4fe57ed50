// The confusion matrix: a row for each true class, and a column for each predicted class.

import { html, put, set } from "../common/dom.js";
import { CLASSES, cellName } from "./counting.js";

export function confusionMatrix(choose) {
  const cells = [];
  const cell = (truth, predicted) => {
    const [name, number] = [cellName(truth, predicted), html("b")];
    const [tone, sign] = truth === predicted ? ["right", "✓"] : ["wrong", "✕"];
    const attributes = { class: tone, type: "button", "data-cell": name, onclick: () => choose(name) };
    const button = html("button", attributes, html("span.sign", sign), number);
    cells.push({ truth, predicted, name, number, button });
    return html("td", button);
  };
  const heading = (scope, name, text) => html("th", { scope, class: name }, text);
  const rows = CLASSES.map((name, truth) =>
    html("tr", heading("row", name, `true ${name}`), cell(truth, 0), cell(truth, 1)),
  );
  const columns = html(
    "tr",
    html("td.caption", "predicted"),
    CLASSES.map((name) => heading("col", name, name)),
  );
  const hint = html("span.caption.control", "Pick a cell.");
  const caption = html("figcaption", html("b", "Confusion matrix"), hint);
  return {
    element: html("figure.matrix", caption, html("table", columns, rows)),
    // With `chosen` null there are no pictures to show, so the cells only count.
    draw(confusion, chosen) {
      set(hint, { hidden: !chosen });
      for (const { truth, predicted, name, number, button } of cells) {
        put(number, confusion[truth][predicted]);
        set(button, {
          disabled: !chosen,
          "aria-pressed": chosen && String(chosen === name),
          "aria-label": `${confusion[truth][predicted]} ${CLASSES[truth]}s predicted as ${CLASSES[predicted]}`,
        });
      }
    },
  };
}
