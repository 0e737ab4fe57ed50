// The reader's question: the input's first rows, and the answers. Columns can be pointed at.

import { chip, html, put, set } from "../common/dom.js";
import { counted, withCommas } from "../common/format.js";

// `roles` names what is already known. With `onTick`, each column that has no role can be ticked.
export function firstRows({ columns, rows, hiddenColumns }, roles, onTick) {
  const marked = ({ title, role }) => ({ "data-column": title, class: role === "ignore" ? null : "known" });
  const heading = (column) => {
    const title = html("b", { title: column.title }, column.title);
    const box = html("input", { type: "checkbox", value: column.title, onchange: onTick });
    const isFree = column.role === "ignore";
    const contents = onTick && isFree ? html("label", box, title) : title;
    return html(
      "th",
      { scope: "col", ...marked(column) },
      !isFree && html("small", roles[column.role]),
      contents,
    );
  };
  const line = (_, at) =>
    html(
      "tr",
      columns.map((column) => html("td", { ...marked(column), title: column.cells[at] }, column.cells[at])),
    );
  const shown = columns[0].cells.length;
  const table = html(
    "table",
    html("thead", html("tr", columns.map(heading))),
    html("tbody", columns[0].cells.map(line)),
  );
  const remarks = [
    shown < rows && `The first ${shown} of ${counted(rows, "row")}.`,
    hiddenColumns > 0 && `${withCommas(hiddenColumns)} middle columns are not shown.`,
  ].filter(Boolean);
  return [
    html("div.scrolls.first-rows", { role: "region", tabindex: 0, "aria-label": "First rows" }, table),
    remarks.length > 0 && html("p.caption", remarks.join(" ")),
  ];
}

export function question({ preview, roles, answers, isPointable, isYesOrNo }, python) {
  const element = html("div.stack.question");
  const ticked = () => [...element.querySelectorAll("input:checked")].map((box) => box.value);
  const useTicked = chip("", () => python.send({ do: "point", columns: ticked() }), {
    class: "chip primary",
  });

  function light(titles) {
    for (const cell of element.querySelectorAll("[data-column]"))
      cell.classList.toggle("lit", titles.includes(cell.dataset.column));
  }

  function showTicked() {
    const titles = ticked();
    put(useTicked, titles.length > 1 ? `Use these ${titles.length} columns` : `Use “${titles[0]}”`);
    useTicked.hidden = !titles.length;
    light(titles);
  }

  const answer = ({ label, columns }, index) =>
    set(
      chip(label, () => python.send({ do: "answer", index })),
      {
        class: "chip answer",
        onpointerenter: () => light(columns),
        onfocus: () => light(columns),
        onpointerleave: showTicked,
        onblur: showTicked,
      },
    );
  const no = chip("No, discard it", () => python.send({ do: "discard" }), { class: "chip answer" });
  put(
    element,
    html("div.row", answers.map(answer), isYesOrNo && no),
    isPointable && html("div.row.pointing", html("span.caption", "Or tick the columns yourself."), useTicked),
    preview && firstRows(preview, roles, isPointable ? showTicked : null),
  );
  showTicked();
  return element;
}
