// One editable row, and its working in words.

import { html, options, put, redrawer, set } from "../common/dom.js";
import { listed, withMinus } from "../common/format.js";
import { focusedIn, oneHotCells, outcome, rankOf, scoresLink, toneOf } from "./cells.js";
import { fitted } from "./fitting.js";
import { typedScore } from "./preview.js";

const STEP = 0.1;

export const textField = (attributes) =>
  html("input", { class: "field", autocomplete: "off", spellcheck: "false", ...attributes });

export const removeButton = (words, onclick) =>
  html("button.remove", { type: "button", "aria-label": words, title: words, onclick }, "×");

// Writing the same text again would move the caret.
export function showText(input, text) {
  if (input.value !== text) input.value = text;
}

function scoreBox(row, column, table) {
  const store = () => table.setScore(row, column, input.value);
  const onkeydown = (event) => {
    if (event.key === "Enter") table.focusScore(row + (event.shiftKey ? -1 : 1), column);
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const value = typedScore(input.value.trim() || "0");
    if (!direction || Number.isNaN(value)) return;
    event.preventDefault();
    input.value = Number(((Number.isFinite(value) ? value : 0) + direction * STEP).toFixed(10));
    store();
  };
  const input = textField({ class: null, maxlength: table.longestText, oninput: store, onkeydown });
  const name = html("small", { "aria-hidden": "true" });
  // The whole number is there to edit. At rest it is rounded to fit.
  let whole = "";
  function show(text = whole) {
    whole = text;
    const shown = focusedIn(input) ? text : fitted(text, table.fits);
    showText(set(input, { title: shown !== text && text }), shown);
  }
  function showWhole() {
    if (input.value === whole) return;
    show();
    input.select();
  }
  set(input, { onfocus: showWhole, onblur: () => show() });
  return { input, name, show, box: html("label", name, input) };
}

// `table` is what editor.js lets a row do.
export function editableRow(index, classCount, table) {
  const number = index + 1;
  const name = textField({
    "aria-label": `Row ${number} name`,
    placeholder: "name",
    maxlength: table.longestText,
  });
  set(name, { oninput: () => table.nameRow(index, name.value) });
  const truth = html("select.field", { "aria-label": `Row ${number} true class` });
  set(truth, { onchange: () => table.setTrueClass(index, Number(truth.value)) });
  const unchosen = html("option", { value: "", hidden: true }, "choose");
  const drawClasses = redrawer(truth, (classes) => [unchosen, options(classes.entries())]);
  const scores = Array.from({ length: classCount }, (_, column) => scoreBox(index, column, table));
  const [oneHot, result] = ["one-hot", "outcome"].map((kind) => html("td", { class: kind }));
  const link = html("span.open");
  const remove = removeButton(`Delete row ${number}`, () => table.remove("row", index));
  const element = html(
    "tr",
    { onpointerenter: () => table.point(index), onfocusin: () => table.point(index) },
    html("th.index", { scope: "row" }, number),
    html("td.name", name),
    html("td.truth", truth),
    oneHot,
    scores.map(({ box }) => html("td.score", box)),
    result,
    html("td.actions", link, remove),
  );

  let drawn;
  function draw(row, judged, classes) {
    const now = JSON.stringify([row, judged, classes]);
    if (now === drawn) return;
    drawn = now;
    set(element, { class: toneOf(judged) });
    showText(name, row.name);
    drawClasses(classes);
    set(truth, { "aria-invalid": row.truth === null && "true" }).value = row.truth ?? "";
    put(oneHot, oneHotCells(judged.oneHot));
    for (const [column, { input, name, show, box }] of scores.entries()) {
      const isUnread = Number.isNaN(typedScore(row.scores[column]));
      show(row.scores[column]);
      set(input, {
        "aria-label": `Row ${number} score for ${classes[column]}`,
        "aria-invalid": isUnread && "true",
      });
      set(box, { class: `box ${isUnread ? "unread" : rankOf(judged, column)}` });
      put(name, classes[column]);
    }
    put(result, outcome(judged, classes[judged.predicted]));
    // One link serves throughout, since replacing it between press and release would swallow the click.
    if (link.firstChild && judged.link) set(link.firstChild, { href: judged.link });
    else put(link, scoresLink(judged.link, number));
  }

  return { element, draw, truth, scores, remove };
}

export function workingOf(index, row, judged, { classes, scale }) {
  const opening = html("b.sign", `Row ${index + 1}. `);
  if (judged.lacks) return [opening, `It is left out of the count: ${judged.lacks}.`];
  const truth = ["The true class, ", html("b", classes[row.truth]), `, has its 1 at position ${row.truth}. `];
  if (!judged.tied) return [opening, truth];
  const best = withMinus(fitted(row.scores[judged.predicted].trim(), (text) => text.length <= 9));
  const winner =
    judged.tied.length > 1
      ? `Positions ${listed(judged.tied.map(String))} tie at ${best}, and the first wins: `
      : `The largest ${scale === "logits" ? "logit" : "score"}, ${best}, is at position ${judged.predicted}: `;
  return [opening, truth, winner, html("b.sign", judged.right ? "✓ right." : "✕ wrong.")];
}
