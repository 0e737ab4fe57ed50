// How an import was read, or why it was refused, with the controls that correct it.

import { keepingFocus } from "./accuracy-parts.js";
import { chip, html, put } from "./dom.js";
import { withCommas } from "./format.js";

const BANNERS = {
  read: { class: "notice right", role: "status" },
  waiting: { class: "notice", role: "status" },
  refused: { class: "notice problem", role: "alert" },
};

export function mount(root, python) {
  const remedy = (action) => chip(action, () => python.send({ remedy: action }), { class: "chip primary" });
  const labelled = (text, control, kind) => html("label", { class: kind }, html("span", { title: text }, text), control);

  function select(id, options, chosen, edit) {
    const choices = Object.entries(options).map(([value, text]) => html("option", { value, selected: value === (chosen ?? "") }, text));
    return html("select", { class: "field", "data-id": id, onchange: ({ target }) => python.send(edit(target.value)) }, choices);
  }

  function tick(name, text, checked) {
    const box = html("input", { type: "checkbox", checked, "data-id": name, onchange: () => python.send({ [name]: box.checked }) });
    return html("label", { class: "row" }, box, text);
  }

  function corrections({ columns, hiddenColumns, roles, sheets, choices }) {
    const names = html("input", { class: "field", value: choices.classes.join(", "), placeholder: "cat, dog, bird", "data-id": "classes", onchange: () => python.send({ classes: names.value }) });
    const sheetNames = Object.fromEntries([["", "work it out"], ...sheets.map((name) => [name, name])]);
    return html(
      "fieldset",
      { class: "card" },
      html("legend", {}, "Correct the reading"),
      html("div", { class: "columns" }, columns.map(({ title, role }, at) => labelled(title, select(`column ${at}`, roles, role, (chosen) => ({ column: title, role: chosen }))))),
      hiddenColumns > 0 && html("p", { class: "caption" }, `${withCommas(hiddenColumns)} columns in the middle are not shown.`),
      html(
        "div",
        { class: "columns others" },
        labelled("The scores are", select("scale", { "": "work it out", logits: "logits", probabilities: "probabilities" }, choices.scale, (scale) => ({ scale }))),
        labelled("Class names, in order", names, "wide"),
        sheets.length > 1 && labelled("Sheet", select("sheet", sheetNames, choices.sheet, (sheet) => ({ sheet }))),
      ),
      html("div", { class: "row ticks" }, tick("fromOne", "Labels count from 1", choices.first_class === 1), tick("swap", "Truth and predictions are swapped", choices.swap), chip("Start again", () => python.send({}), { "data-id": "again" })),
    );
  }

  const note = ({ text, doubtful, remedy: action }) =>
    html("li", { class: doubtful ? "notice tied" : null }, doubtful && html("b", { class: "sign" }, "Check: "), text, " ", action && chip(action, () => python.send({ remedy: action })));

  let drawn;
  return (data) => {
    if (drawn === JSON.stringify(data)) return;
    drawn = JSON.stringify(data);
    keepingFocus(root, () =>
      put(
        root,
        html("p", BANNERS[data.outcome], data.outcome === "read" && html("b", { class: "sign" }, "✓ "), data.message),
        data.remedies.length > 0 && html("div", { class: "row" }, data.remedies.map(remedy)),
        data.notes.length > 0 && html("ul", { "aria-label": "How it was read" }, data.notes.map(note)),
        data.columns.length > 0 && corrections(data),
      ),
    );
  };
}
