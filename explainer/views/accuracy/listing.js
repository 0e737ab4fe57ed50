// A table that is not edited: a page of its rows, and filters.

import { chip, html, put, set } from "../common/dom.js";
import { counted, withCommas } from "../common/format.js";
import { term } from "../common/glossary.js";
import { clamp } from "../common/maths.js";
import {
  heading,
  hiddenText,
  keepingFocus,
  oneHotCells,
  outcome,
  scoreBoxes,
  scoresLink,
  toneOf,
} from "./cells.js";

const FILTERS = { all: "All", mistakes: "✕ Mistakes", ties: "= Ties" };

export function listing(python, fraction) {
  let filter;
  const scroller = html("div.scroller", { tabindex: 0, role: "region", "aria-label": "Rows" });
  const remark = html("p.caption");
  const range = html("p.caption.figure-only");
  const tools = html("div.row.tools.control");

  function send(changes) {
    filter = { ...filter, ...changes };
    python.send({ do: "filter", ...filter });
  }

  const line = (row) =>
    html(
      "tr",
      { class: toneOf(row), onpointerenter: () => fraction.mark(row.index) },
      html("th.index", { scope: "row", title: row.title }, row.title),
      html("td.truth", { title: row.trueClass }, row.trueClass),
      row.oneHot && html("td.one-hot", oneHotCells(row.oneHot)),
      html("td.score", html("span.boxes", scoreBoxes(row))),
      html("td.outcome", outcome(row, row.predictedClass)),
      html("td.actions", scoresLink(row.link, row.title)),
    );

  function drawRows({ rows, scoresTitle }) {
    if (!rows.length) return put(scroller, html("p.notice", "There are no such rows."));
    scroller.classList.toggle("wide", rows[0].oneHot?.length > 4);
    const headings = [
      heading("row", { class: "index" }),
      heading(term("true class"), { class: "truth" }),
      rows[0].oneHot && heading(term("one-hot"), { class: "one-hot" }),
      heading(scoresTitle || hiddenText("no scores"), { class: "scores" }),
      heading(term("predicted class"), { class: "outcome" }),
      heading(hiddenText("actions"), { class: "actions" }),
    ];
    put(scroller, html("table", html("thead", html("tr", headings)), html("tbody", rows.map(line))));
  }

  function pager(pages) {
    const turnTo = (page) => send({ page: clamp(page, 1, pages) });
    const number = html("input.field", { type: "number", min: 1, max: pages, value: filter.page });
    set(number, { "aria-label": "Page", "data-id": "page" });
    set(number, { onchange: () => turnTo(Math.round(number.valueAsNumber || 1)) });
    const arrow = (sign, name, step, end) => {
      const attributes = {
        "aria-label": name,
        "data-id": name,
        "data-repeats": true,
        disabled: filter.page === end,
      };
      return chip(sign, () => turnTo(filter.page + step), attributes);
    };
    const [back, on] = [arrow("‹", "Previous page", -1, 1), arrow("›", "Next page", 1, pages)];
    return html("span.row.pager", back, number, `of ${withCommas(pages)}`, on);
  }

  function drawTools({ counts, cellTitle, matching, pages, editing }) {
    const choice = (text, only, isChosen) =>
      chip(text, () => send({ only, cell: null, page: 1 }), {
        "data-id": text,
        "aria-pressed": String(isChosen),
      });
    const filters = Object.entries(FILTERS).map(([only, name]) =>
      choice(`${name} ${withCommas(counts[only])}`, only, !cellTitle && filter.only === only),
    );
    const cell = cellTitle && choice(`${cellTitle} ${withCommas(matching)} ×`, "all", true);
    put(
      tools,
      filters,
      cell,
      editing && chip(editing, () => python.send({ do: "edit-a-copy" })),
      pager(pages),
    );
  }

  function drawFraction({ fraction: numbers, dots }) {
    const { correct, total } = numbers;
    if (dots) {
      const eachRow = dots.map((right, row) => ({ tone: toneOf({ right }), row }));
      return fraction.draw(numbers, eachRow, "A dot for each row.");
    }
    // Rounding must not hide the only mistakes, or the only right rows.
    const [least, most] = [correct ? 1 : 0, correct < total ? 99 : 100];
    const rightDots = clamp(Math.round((100 * correct) / total), least, most);
    const hundred = Array.from({ length: 100 }, (_, at) => ({ tone: toneOf({ right: at < rightDots }) }));
    fraction.draw(numbers, hundred, `A dot is 1%: about ${counted(Math.round(total / 100), "row")}.`);
  }

  function update(data) {
    filter = data.filter;
    drawRows(data);
    // A figure has no buttons, so it says in words which rows these are.
    const which = data.cellTitle ?? { all: "rows", mistakes: "mistakes", ties: "ties" }[filter.only];
    put(range, `Page ${withCommas(filter.page)} of ${withCommas(data.pages)}: ${which}.`);
    put(remark, data.remark);
    keepingFocus(tools, () => drawTools(data));
    drawFraction(data);
  }

  return { element: html("div.rows.listing.folds", scroller, range, remark, tools), update };
}
