// How an import was read, the reader's question or its refusal, and the controls that correct it.

import { chip, html, options, set } from "../common/dom.js";
import { counted, withCommas } from "../common/format.js";
import { heading, scoreBoxes } from "./cells.js";

const BANNERS = {
  read: { class: "notice right", role: "status" },
  waiting: { class: "notice tied", role: "status" },
  refused: { class: "notice problem", role: "alert" },
};
const SCALES = {
  "": "work it out",
  logits: "logits",
  probabilities: "probabilities",
  percentages: "percentages",
  distances: "distances",
};

export function report(data, python) {
  const isRead = data.kind === "read";
  const action = (text, message) => chip(text, () => python.send(message), { "data-id": text });
  const answers = data.answers.map((answer, index) => answerCard(answer, index, python));
  return [
    html("p", BANNERS[data.kind], isRead && html("b.sign", "✓ "), data.message),
    isRead && !data.isOnScreen && action("Show this table again", { do: "choose", name: data.name }),
    answers,
    titledList("Left out", data.leftOut),
    titledList("How it was read", data.notes),
    (data.columns.length > 0 || Object.keys(data.choices).length > 0) && corrections(data, python),
    action("Discard this import", { do: isRead ? "remove-import" : "discard" }),
  ];
}

function titledList(title, sentences) {
  const items = sentences.map((text) => html("li", text));
  return items.length > 0 && html("div", html("b", title), html("ul", { "aria-label": title }, items));
}

function answerCard({ label, rows, total }, index, python) {
  const headings = ["row", "true class", "scores", "predicted class"].map((text) => heading(text));
  const lines = rows.map((row) => {
    const cells = [row.trueClass, scoreBoxes(row), row.predictedClass].map((cell) => html("td", cell));
    return html("tr", html("th", { scope: "row" }, row.title), cells);
  });
  const table = html("table", html("thead", html("tr", headings)), html("tbody", lines));
  const choose = chip(label, () => python.send({ do: "answer", index }), { class: "chip primary" });
  return html(
    "div.card.answer",
    html("div.row", choose, html("span.caption", `${counted(total, "row")}, beginning:`)),
    html("div.scrolls", { role: "region", tabindex: 0, "aria-label": `First rows: ${label}` }, table),
  );
}

function select(title, texts, chosen, onChoose) {
  const control = html("select.field", { "data-id": title }, options(Object.entries(texts)));
  set(control, { onchange: () => onChoose(control.value || null) }).value = chosen ?? "";
  return labelled(title, control);
}

const labelled = (title, control) => html("label", html("span.caption", { title }, title), control);

function corrections({ columns, hiddenColumns, roles, sheets, choices }, python) {
  const correct = (choice) => (value) => python.send({ do: "correct", choice, value });
  const tick = (text, choice, value) => {
    const box = html("input", { type: "checkbox", checked: choices[choice] === value, "data-id": choice });
    set(box, { onchange: () => correct(choice)(box.checked ? value : null) });
    return html("label.row", box, text);
  };
  const names = html("input.field", { value: choices.classes?.join(", "), "data-id": "classes" });
  const typedNames = () => names.value.split(",").flatMap((name) => name.trim() || []);
  set(names, { placeholder: "cat, dog, bird", onchange: () => correct("classes")(typedNames()) });
  const sheetNames = Object.fromEntries([["", "work it out"], ...sheets.map((name) => [name, name])]);
  const columnRoles = columns.map(({ title, role }) =>
    select(title, roles, role, (chosen) => python.send({ do: "role", column: title, role: chosen })),
  );
  return html(
    "fieldset.card.stack",
    html("legend", "Correct the reading"),
    html("div.fields", columnRoles),
    hiddenColumns > 0 && html("p.caption", `${withCommas(hiddenColumns)} middle columns are not shown.`),
    html(
      "div.fields",
      select("The scores are", SCALES, choices.scale, correct("scale")),
      labelled("Class names, in order", names),
      sheets.length > 1 && select("Sheet", sheetNames, choices.sheet, correct("sheet")),
    ),
    html(
      "div.row",
      tick("Classes count from 1", "first_class", 1),
      tick("Truth and predictions are swapped", "swap", true),
      chip("Start again", () => python.send({ do: "start-again" }), { "data-id": "again" }),
    ),
  );
}
