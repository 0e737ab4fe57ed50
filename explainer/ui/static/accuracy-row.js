// One editable row, and its working in words.

import { argmaxes, oneHotCells, outcome, scoresLink, toneOf } from "./accuracy-parts.js";
import { typedScore } from "./accuracy-preview.js";
import { html, put, set } from "./dom.js";
import { listed, withMinus } from "./format.js";

const STEP = 0.1;

export function showUnlessFocused(input, text) {
  if (document.activeElement !== input) input.value = text;
}

// `table` has change(edit), point(index), removeRow(index) and focusScore(row, column).
export function editableRow(index, classCount, table, longestText) {
  const number = index + 1;
  const change = (edit) => table.change((draft) => edit(draft.rows[index]));
  const field = (attributes) => html("input", { class: "field", maxlength: longestText, autocomplete: "off", spellcheck: "false", ...attributes });
  const name = field({ "aria-label": `Row ${number} name`, placeholder: "name", oninput: () => change((row) => (row.name = name.value)) });
  const truth = html("select", { class: "field", "aria-label": `Row ${number} true class`, onchange: () => change((row) => (row.truth = truth.value ? Number(truth.value) : null)) });
  const scores = Array.from({ length: classCount }, (_, column) => {
    const store = () => change((row) => (row.scores[column] = input.value));
    const input = field({
      oninput: store,
      onkeydown: (event) => {
        const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
        if (event.key === "Enter") table.focusScore(index + (event.shiftKey ? -1 : 1), column);
        if (!direction) return;
        event.preventDefault();
        const value = typedScore(input.value);
        input.value = Number(((Number.isFinite(value) ? value : 0) + direction * STEP).toFixed(10));
        store();
      },
    });
    return input;
  });
  const [classNumber, oneHot, pair, result] = ["class-number", "one-hot", "argmax", "outcome"].map((kind) => html("td", { class: kind }));
  const link = html("span", { class: "open" });
  const remove = html("button", { class: "plain", type: "button", "aria-label": `Delete row ${number}`, title: "Delete this row", onclick: () => table.removeRow(index) }, "×");
  const element = html(
    "tr",
    { onpointerenter: () => table.point(index), onfocusin: () => table.point(index) },
    html("th", { scope: "row", class: "index" }, number),
    html("td", { class: "name" }, name),
    html("td", { class: "truth" }, truth),
    classNumber,
    oneHot,
    scores.map((input) => html("td", { class: "score" }, input)),
    pair,
    result,
    html("td", { class: "actions" }, link, remove),
  );

  let drawn;
  function draw(row, judged, classes) {
    const now = JSON.stringify([row, judged, classes]);
    if (now === drawn) return;
    drawn = now;
    element.className = toneOf(judged);
    showUnlessFocused(name, row.name);
    if (truth.dataset.classes !== JSON.stringify(classes)) {
      truth.dataset.classes = JSON.stringify(classes);
      put(truth, html("option", { value: "", hidden: true }, "choose"), classes.map((label, at) => html("option", { value: at }, label)));
    }
    truth.value = row.truth ?? "";
    set(truth, { "aria-invalid": row.truth === null && "true" });
    put(classNumber, row.truth !== null && html("b", {}, row.truth));
    put(oneHot, oneHotCells(judged.oneHot));
    scores.forEach((input, column) => {
      if (input.value !== row.scores[column]) input.value = row.scores[column];
      const rank = judged.predicted === column ? "winner" : judged.tied?.includes(column) ? "level" : "";
      set(input, { class: `field ${rank}`, "aria-label": `Row ${number} score for ${classes[column]}`, "aria-invalid": Number.isNaN(typedScore(row.scores[column])) && "true" });
    });
    put(pair, argmaxes(row.truth, judged));
    put(result, outcome(judged));
    if ((link.firstChild?.getAttribute("href") ?? null) !== (judged.link ?? null)) put(link, scoresLink(judged.link, number));
  }

  return { element, draw, truth, scores, remove };
}

export function workingOf(index, row, judged, classes) {
  const opening = html("b", { class: "sign" }, `Row ${index + 1}. `);
  if (judged.lacks) return [opening, `It is left out of the count until it is finished: ${judged.lacks}.`];
  const best = withMinus(row.scores[judged.predicted].trim());
  const winner = judged.tied.length > 1
    ? `Positions ${listed(judged.tied.map(String))} tie at ${best}, and the first wins`
    : `The largest score, ${best}, is at position ${judged.predicted}`;
  return [
    opening,
    html("b", {}, classes[row.truth]),
    ` is class ${row.truth}, so its one-hot row has the 1 at position ${row.truth}. ${winner}: `,
    html("b", { class: "sign" }, judged.right ? "✓ right." : "✕ wrong."),
  ];
}
