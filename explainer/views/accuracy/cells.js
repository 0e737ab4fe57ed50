// What the editor, the list and the tabs share: the cells of a row.

import { html } from "../common/dom.js";
import { withMinus } from "../common/format.js";

export const toneOf = (row) => (row.lacks ? "unfinished" : { true: "right", false: "wrong" }[row.right]);
export const heading = (text, attributes) => html("th", { scope: "col", ...attributes }, text);
export const hiddenText = (text) => html("span.screen-reader-only", text);
export const rankOf = (row, index) =>
  row.predicted === index ? "winner" : row.tied?.includes(index) ? "level" : "";

export function oneHotCells(oneHot) {
  if (!oneHot) return null;
  const bits = oneHot.map((bit) => html("span", { class: bit ? "hot" : null }, bit));
  return html("span.cells", { role: "img", "aria-label": `[${oneHot.join(", ")}]` }, bits);
}

export const scoreBoxes = (row) =>
  row.scores.map(({ index, name, text }) =>
    html(
      "span",
      { class: `box ${rankOf(row, index)}`, title: name },
      html("small", name),
      " ",
      withMinus(text),
    ),
  );

export function outcome(row, predictedClass) {
  if (row.lacks) return html("small.left-out", html("b", "left out"), html("span", `: ${row.lacks}`));
  if (!row.tied) return null;
  return html(
    "span.result",
    html("span.sign", { role: "img", "aria-label": toneOf(row) }, row.right ? "✓" : "✕"),
    html("b", { title: predictedClass }, predictedClass),
    row.tied.length > 1 &&
      html("small.tied.sign", { title: "The first tied class wins" }, "=", html("span", " tie")),
  );
}

export function scoresLink(href, title) {
  const words = `Open row ${title} on Scores`;
  return href && html("a.go.control", { href, title: words, "aria-label": words }, "↗");
}

// Unlike document.activeElement, this also sees into the shadow root of a notebook's cell.
export const focusedIn = (element) => {
  const focused = element.getRootNode().activeElement;
  return element.contains(focused) ? focused : null;
};

// Keeps the focus on the control with the same data-id when `draw` rebuilds it.
export function keepingFocus(root, draw) {
  const id = focusedIn(root)?.dataset.id;
  draw();
  if (id) root.querySelector(`[data-id="${CSS.escape(id)}"]`)?.focus({ preventScroll: true });
}
