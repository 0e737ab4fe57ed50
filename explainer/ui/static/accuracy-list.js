// A table that is not edited: a page of its rows, filters, and the fraction.

import { argmaxes, fractionPanel, heading, hiddenText, keepingFocus, oneHotCells, outcome, rowsText, scoresLink, stacking, toneOf } from "./accuracy-parts.js";
import { chip, html, put } from "./dom.js";
import { withCommas, withMinus } from "./format.js";

const FILTERS = { all: "All", mistakes: "✕ Mistakes", ties: "= Ties" };

export function mount(root, python) {
  let filter;
  const fraction = fractionPanel();
  const scroller = html("div", { class: "scroller", tabindex: 0, role: "region", "aria-label": "Rows" });
  const tools = html("div", { class: "row tools" });
  const fit = stacking(root, scroller, python.signal);
  root.classList.add("accuracy");
  put(root, html("div", { class: "card" }, html("div", { class: "rows" }, scroller, tools), html("div", { class: "total" }, fraction.element)));

  const send = (changes) => python.send((filter = { ...filter, ...changes }));

  function line(row, hasOneHot) {
    const score = ({ index, label, text }) => {
      const rank = index === row.predicted ? "winner" : row.tied.includes(index) ? "level" : "";
      return html("span", { class: `given ${rank}`, title: label }, html("small", {}, label), " ", withMinus(text));
    };
    return html(
      "tr",
      { class: toneOf(row), onpointerenter: () => fraction.mark([row.index]) },
      html("th", { scope: "row", class: "index", title: row.title }, row.title),
      html("td", { class: "truth", title: row.label }, row.label),
      html("td", { class: "class-number" }, html("b", {}, row.truth)),
      hasOneHot && html("td", { class: "one-hot" }, oneHotCells(row.oneHot)),
      html("td", { class: "score" }, html("span", { class: "givens" }, row.scores.map(score))),
      html("td", { class: "argmax" }, argmaxes(row.truth, row)),
      html("td", { class: "outcome" }, outcome(row)),
      html("td", { class: "actions" }, scoresLink(row.link, row.title)),
    );
  }

  function drawRows({ rows, scoresTitle }) {
    if (!rows.length) return put(scroller, html("p", { class: "notice" }, "There are no such rows."));
    const hasOneHot = rows[0].oneHot !== null;
    root.dataset.classes = !hasOneHot || rows[0].oneHot.length > 4 ? "many" : rows[0].oneHot.length;
    const headings = [
      heading("row", { class: "index" }),
      heading("true class", { class: "truth" }),
      heading("number", { class: "class-number" }),
      hasOneHot && heading("one-hot", { class: "one-hot" }),
      heading(scoresTitle, { class: "score" }),
      heading("argmax", { class: "argmax" }),
      heading(hiddenText("result"), { class: "outcome" }),
      heading(hiddenText("actions"), { class: "actions" }),
    ];
    put(scroller, html("table", {}, html("thead", {}, html("tr", {}, headings)), html("tbody", {}, rows.map((row) => line(row, hasOneHot)))));
  }

  function drawTools({ counts, cellTitle, matching, pages, editing }) {
    const turn = (page) => send({ page: Math.min(Math.max(page, 0), pages - 1) });
    const page = html("input", { class: "field", type: "number", min: 1, max: pages, value: filter.page + 1, "aria-label": "Page", "data-id": "page", onchange: () => turn(Math.round(page.valueAsNumber || 1) - 1) });
    put(
      tools,
      Object.entries(FILTERS).map(([only, name]) =>
        chip(`${name} ${withCommas(counts[only])}`, () => send({ only, cell: null, page: 0 }), { "data-id": only, "aria-pressed": String(!cellTitle && filter.only === only) }),
      ),
      cellTitle && chip(`${cellTitle} ${withCommas(matching)} ×`, () => send({ cell: null, page: 0 }), { "aria-pressed": "true" }),
      editing && chip(editing, () => python.send({ ...filter, edit: true })),
      html(
        "span",
        { class: "row pager" },
        chip("‹", () => turn(filter.page - 1), { "aria-label": "Previous page", "data-id": "previous", disabled: filter.page === 0 }),
        page,
        `of ${withCommas(pages)}`,
        chip("›", () => turn(filter.page + 1), { "aria-label": "Next page", "data-id": "next", disabled: filter.page === pages - 1 }),
      ),
    );
  }

  function drawFraction({ fraction: numbers, dots }) {
    const { correct, total } = numbers;
    if (dots) return fraction.draw(numbers, dots.map((right, row) => ({ tone: right ? "right" : "wrong", row })), "A dot for each row.");
    // Rounding must not hide the only mistakes, or the only right rows.
    const right = Math.min(Math.max(Math.round((100 * correct) / total), correct ? 1 : 0), correct < total ? 99 : 100);
    const hundred = Array.from({ length: 100 }, (_, at) => ({ tone: at < right ? "right" : "wrong" }));
    fraction.draw(numbers, hundred, `A dot is 1%: about ${rowsText(Math.round(total / 100))}.`);
  }

  return (data) => {
    filter = data.filter;
    drawRows(data);
    keepingFocus(root, () => drawTools(data));
    drawFraction(data);
    fit();
  };
}
