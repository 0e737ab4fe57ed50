// What the editor and the list share: a row's one-hot cells, argmaxes and result, and the fraction.

import { html, put, set } from "./dom.js";
import { withCommas } from "./format.js";

const NARROW_REM = 58;

export const rowsText = (number) => `${withCommas(number)} ${number === 1 ? "row" : "rows"}`;
export const toneOf = (row) => (row.lacks ? "unfinished" : row.right ? "right" : "wrong");
export const heading = (text, attributes) => html("th", { scope: "col", ...attributes }, text);
export const hiddenText = (text) => html("span", { class: "screen-reader-only" }, text);

export const oneHotCells = (oneHot) =>
  oneHot && html("span", { class: "cells", role: "img", "aria-label": `[${oneHot.join(", ")}]` }, oneHot.map((bit) => html("span", { class: bit ? "hot" : null }, bit)));

export const argmaxes = (truth, row) =>
  !row.lacks && html("span", { class: "pair result" }, html("b", { class: "of-truth" }, truth), html("span", {}, row.right ? " = " : " ≠ "), html("b", { class: "of-scores" }, row.predicted));

export function outcome(row) {
  if (row.lacks) return html("span", { class: "left-out" }, html("b", {}, "left out"), " ", html("small", {}, row.lacks));
  return html(
    "span",
    { class: "result" },
    html("span", { class: "sign" }, row.right ? "✓ right" : "✕ wrong"),
    row.tied.length > 1 && [" ", html("small", { class: "tied sign", title: "The first of the tied classes wins" }, "= tie")],
  );
}

export const scoresLink = (link, title) =>
  link && html("a", { class: "go", href: link, title: "Open this row on Scores", "aria-label": `Open row ${title} on Scores` }, "↗");

// Keeps the focus on the control with the same data-id when `draw` rebuilds it.
export function keepingFocus(root, draw) {
  const id = root.contains(document.activeElement) && document.activeElement.dataset.id;
  draw();
  if (id) root.querySelector(`[data-id="${CSS.escape(id)}"]`)?.focus({ preventScroll: true });
}

// Returns `fit`, which moves the fraction above the rows when they would not fit beside it.
export function stacking(root, scroller, signal) {
  const overflows = () => scroller.scrollWidth > scroller.clientWidth + 1;
  function fit() {
    const { scrollLeft, scrollTop } = scroller;
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    root.toggleAttribute("data-stacked", false);
    root.toggleAttribute("data-stacked", root.clientWidth < NARROW_REM * rem || overflows());
    root.toggleAttribute("data-scrolls", overflows());
    scroller.scrollTo(scrollLeft, scrollTop);
  }
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  observer.observe(root);
  signal.addEventListener("abort", () => observer.disconnect());
  return fit;
}

// The fraction, with the dots that it counts: each dot is {tone, row}.
export function fractionPanel(onPoint = () => {}) {
  const part = (name) => ({ number: html("b", { class: `number ${name}` }), words: html("span", { class: "words" }), dots: html("span", { class: "dots" }) });
  const [above, below] = [part("right sign"), part("all")];
  const decimal = html("b", { class: "decimal" });
  const status = html("p", { class: "screen-reader-only", role: "status" });
  const remark = html("p", { class: "caption remark" });
  const line = ({ number, words, dots }, name) => html("div", { class: `part ${name}` }, number, html("span", { class: "counted" }, words, dots));
  const element = html(
    "div",
    { class: "fraction result" },
    status,
    html("div", { class: "formula", "aria-hidden": "true" }, html("span", { class: "title" }, "accuracy ="), html("div", { class: "ratio" }, line(above, "above"), line(below, "below")), html("span", { class: "equals" }, "= ", decimal)),
    remark,
  );
  const dot = ({ tone, row }) => html("i", { class: `dot ${tone}`, "data-row": row, onpointerenter: () => onPoint(row) });

  function draw({ correct, total, decimal: text }, dots, note) {
    const right = dots.filter(({ tone }) => tone === "right");
    put(above.number, withCommas(correct));
    put(below.number, withCommas(total));
    put(above.words, "right rows");
    put(below.words, "all rows");
    put(above.dots, right.map(dot));
    put(below.dots, dots.map(dot));
    put(decimal, text ?? "?");
    put(remark, note);
    const sentence = total ? `Accuracy: ${withCommas(correct)} / ${withCommas(total)} = ${text}` : "No finished row, so no accuracy yet";
    if (status.textContent !== sentence) put(status, sentence);
    set(element, { "data-dots": dots.length <= 12 ? "few" : dots.length <= 40 ? "some" : dots.length <= 100 ? "many" : "crowd", "data-long": total >= 1000 });
  }

  const mark = (rows) => element.querySelectorAll(".dot").forEach((each) => each.classList.toggle("pointed", rows.includes(Number(each.dataset.row))));
  return { element, draw, mark };
}
