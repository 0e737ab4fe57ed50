// The editable table: type a score or pick a class, and the row's working and the fraction follow at once.

import { chip, html, press, put, set } from "../common/dom.js";
import { counted, percent } from "../common/format.js";
import { focusedIn, toneOf } from "./cells.js";
import { editorHead } from "./editor-head.js";
import { editableRow, workingOf } from "./editor-row.js";
import { measurer } from "./fitting.js";
import { preview, without } from "./preview.js";

const TYPING = { delay: 250 };

const detail = (name, value) => html("div", html("dt", name), html("dd", value));
const classDetail = ({ name, correct, rows }) =>
  detail(name, rows ? `${correct} / ${rows} = ${percent(correct / rows)}` : "no rows");

export function editor(python, fraction) {
  let data, parts, isReshaping, head, pointed, afterAnswer;
  let rows = [];

  const body = html("tbody");
  const grid = html("table", { "aria-label": "Rows to score" });
  const scroller = html("div.scroller", grid);
  const addRow = chip("+ row", () => reshape({ do: "add-row" }, () => rows.at(-1)?.truth.focus()));
  const addClass = chip("+ class", () =>
    reshape({ do: "add-class" }, () => head.classes.at(-1).input.select()),
  );
  set(addRow, { "data-repeats": true });
  const toggle = chip("Edit rows and classes", () => {
    isReshaping = !isReshaping;
    draw();
    python.send({ do: "open", editing: isReshaping });
  });
  const unfilter = chip("", () => python.send({ do: "filter" }), { "aria-pressed": "true" });
  const tools = html("div.row.tools.control", toggle, html("span.adding", addRow, " ", addClass), unfilter);
  const remark = html("p.caption");
  const element = html("div.rows.editor", scroller, remark, tools);
  const details = html("dl.details");
  const working = html("p");

  const table = {
    point,
    fits: () => true,
    setScore(row, column, text) {
      data.draft.rows[row].scores[column] = text;
      send({ do: "score", index: `${row},${column}`, row, column, text }, TYPING);
    },
    setTrueClass(index, truth) {
      data.draft.rows[index].truth = truth;
      send({ do: "true-class", index, class: truth });
    },
    nameRow(index, name) {
      data.draft.rows[index].name = name;
      send({ do: "name-row", index, name }, TYPING);
    },
    focusScore: (row, column) => rows[row]?.scores[column].input.select(),
    remove(kind, index) {
      data.draft = without(kind, index, data.draft);
      data.answer.rows = []; // their links were for the old positions
      send({ do: `remove-${kind}`, index });
      const nextRow = kind === "row" && rows[Math.min(index, rows.length - 1)]?.remove;
      (nextRow || toggle).focus();
    },
  };

  // Every score's box is as wide as the first.
  const sizes = new ResizeObserver(([{ target }]) => {
    table.fits = measurer(target);
    for (const row of rows) for (const score of row.scores) score.show();
  });
  python.signal.addEventListener("abort", () => sizes.disconnect());

  function send(message, options) {
    data.answer = preview(data.draft, data.answer);
    draw();
    python.send(message, options);
  }

  function reshape(message, moveFocus) {
    afterAnswer = moveFocus;
    python.send(message);
  }

  function judged(index) {
    const { lacks, oneHot } = data.answer.rows[index];
    return parts.includes("predicted") ? data.answer.rows[index] : { lacks, oneHot };
  }

  function point(index) {
    pointed = Math.max(Math.min(index, rows.length - 1), 0);
    for (const [at, row] of rows.entries()) set(row.element, { "data-pointed": at === pointed });
    fraction.mark(pointed);
    const row = data.draft.rows[pointed];
    set(working, { class: `verdict ${(row && toneOf(judged(pointed))) ?? ""}` });
    put(
      working,
      row ? workingOf(pointed, row, judged(pointed), data.draft) : "The table is empty. Add a row.",
    );
  }

  function drawRows({ draft, answer, filter, rules }) {
    if (head?.classes.length !== draft.classes.length) {
      head = editorHead(draft.classes.length, table, python);
      put(grid, head.element, put(body));
      rows = [];
    }
    head.draw(draft, rules);
    while (rows.length > draft.rows.length) rows.pop().element.remove();
    while (rows.length < draft.rows.length) {
      rows.push(editableRow(rows.length, draft.classes.length, table));
      body.append(rows.at(-1).element);
    }
    for (const [index, row] of rows.entries()) {
      row.draw(draft.rows[index], judged(index), draft.classes);
      const isInCell =
        String([draft.rows[index].truth, answer.rows[index].predicted]) === String(filter?.cell);
      row.element.hidden = Boolean(filter) && !isInCell && !focusedIn(row.element);
    }
  }

  function draw() {
    const { draft, answer, filter, rules } = data;
    drawRows(data);
    press(toggle, element.classList.toggle("reshaping", isReshaping));
    const isNamed = element.classList.toggle(
      "named",
      draft.rows.some(({ name }) => name),
    );
    element.classList.toggle("folds", isNamed || isReshaping || draft.classes.length > 3);
    element.classList.toggle("wide", draft.classes.length > 4);
    const unfinished = answer.rows.filter((row) => row.lacks).length;
    const dots = answer.rows.map((each, row) => ({ tone: toneOf(each), row }));
    fraction.draw(
      answer.fraction,
      dots,
      unfinished ? `${counted(unfinished, "row")} unfinished, and left out.` : "",
    );
    const loss = parts.includes("loss") && detail("mean loss", answer.loss ?? "–");
    put(details, loss, parts.includes("by-class") && answer.byClass.map(classDetail));
    const isCut = scroller.scrollWidth > scroller.clientWidth + 1;
    put(
      remark,
      filter && html("span.figure-only", `Only the rows with ${filter.title}. `),
      data.remark,
      isCut && " Scroll sideways for the other classes →",
    );
    set(put(unfilter, filter && `Only ${filter.title} ×`), { hidden: !filter });
    set(addRow, { disabled: rows.length >= rules.mostRows });
    set(addClass, { disabled: draft.classes.length >= rules.mostClasses });
    point(rows[pointed]?.element.hidden ? rows.findIndex((row) => !row.element.hidden) : pointed);
  }

  function update(newData, page) {
    [data, parts, isReshaping] = [structuredClone(newData), page.parts, page.isReshaping];
    // A lesson is about the first mistake, if there is one.
    pointed ??= parts.includes("tools") ? 0 : data.answer.rows.findIndex((row) => row.right === false);
    table.longestText = data.rules.longestText;
    set(tools, { hidden: !parts.includes("tools") });
    draw();
    sizes.disconnect();
    const first = rows.find((row) => !row.element.hidden);
    if (first) sizes.observe(first.scores[0].input);
    afterAnswer?.();
    afterAnswer = null;
  }

  return { element, details, working, update };
}
