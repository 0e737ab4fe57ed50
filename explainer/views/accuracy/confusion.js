// The confusion matrix, or the worst confusions where it would be too large. A cell filters the rows.

import { html, put } from "../common/dom.js";
import { counted, withCommas } from "../common/format.js";
import { heading, keepingFocus } from "./cells.js";

const rowLink = ({ title, link }) =>
  html("li", html("a", { class: link && "go", href: link }, `row ${title}`));

export function mount(root, python) {
  function cellButton(data, cell, ...children) {
    const place = [cell.true, cell.predicted];
    const isChosen = String(data.chosen?.cell) === String(place);
    const [truth, predicted] = place.map((index) => data.classes[index]);
    // Mistakes have a scale of their own, or a good model's would all look alike.
    const mostMistaken = Math.max(
      ...data.cells.map((each) => (each.true === each.predicted ? 1 : each.rows)),
    );
    return html(
      "button",
      {
        type: "button",
        class: cell.true === cell.predicted ? "right" : "wrong",
        style: `--part: ${cell.rows / (cell.true === cell.predicted ? truth.rows || 1 : mostMistaken)}`,
        disabled: !cell.rows,
        "data-id": String(place),
        "aria-pressed": String(isChosen),
        "aria-label": `${truth.name} taken for ${predicted.name}: ${counted(cell.rows, "row")}`,
        onclick: () => python.send({ do: "filter", cell: isChosen ? null : String(place) }),
      },
      children,
    );
  }

  function matrix(data) {
    const classes = Object.values(data.classes);
    const square = (truth, predicted) => {
      const cell = data.cells.find((each) => each.true === truth && each.predicted === predicted) ?? {
        true: truth,
        predicted,
        rows: 0,
      };
      return html(
        "td",
        cellButton(
          data,
          cell,
          withCommas(cell.rows),
          cell.rows > 0 && classes.length < 6 && html("small", truth === predicted ? "✓" : "✕"),
        ),
      );
    };
    const name = (each) => html("span", { title: each.name }, each.name);
    const above = html("th.caption", { scope: "colgroup", colspan: classes.length }, "predicted class");
    const names = [heading("true class", { class: "caption" }), classes.map((each) => heading(name(each)))];
    const line = (each, truth) => {
      const squares = classes.map((_, predicted) => square(truth, predicted));
      return html("tr", html("th", { scope: "row" }, name(each)), squares);
    };
    return html(
      "table",
      { "aria-label": "Confusion matrix", "data-size": classes.length < 6 ? "small" : "large" },
      html("thead", html("tr", html("td"), above), html("tr", names)),
      html("tbody", classes.map(line)),
    );
  }

  function worst(data) {
    const bar = (cell) =>
      cellButton(
        data,
        cell,
        html(
          "span",
          html("b", data.classes[cell.true].name),
          " taken for ",
          html("b", data.classes[cell.predicted].name),
        ),
        html("i", { style: `width: ${(100 * cell.rows) / data.cells[0].rows}%` }),
        `${withCommas(cell.rows)} of ${withCommas(data.classes[cell.true].rows)}`,
      );
    const title = data.cells.length
      ? `The worst confusions among ${withCommas(data.classCount)} classes`
      : "No class is ever taken for another.";
    return html("div.worst", html("p", html("b", title)), data.cells.map(bar));
  }

  function chosenRows({ chosen, isMatrix }) {
    if (!chosen) {
      const reading = isMatrix
        ? "Each cell counts the rows with one true class and one predicted class. The diagonal is right; everything else is a mistake."
        : "A matrix of this many classes would be nearly all zeros, so these are its fullest wrong cells.";
      return [html("p", html("b", "Choose a cell"), " to see only its rows."), html("p.prose", reading)];
    }
    return [
      html(
        "p",
        html("b", chosen.title),
        `: ${counted(chosen.count, "row")}. The table above now shows only these.`,
      ),
      html("ul", chosen.rows.map(rowLink), chosen.count > chosen.rows.length && html("li", "…")),
    ];
  }

  return (data) => {
    const cells = html("div.scrolls", data.isMatrix ? matrix(data) : worst(data));
    const chosen = html("div.chosen", chosenRows(data));
    keepingFocus(root, () => put(root, html("div.sides", cells, chosen)));
  };
}
