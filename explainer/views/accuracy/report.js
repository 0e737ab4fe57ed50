// How an import was read, the reader's question or its refusal, and the controls that correct it.

import { chip, html, options, set } from "../common/dom.js";
import { withCommas } from "../common/format.js";
import { firstRows, question } from "./question.js";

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

// The choices that are typed as lists: a title and an example of each.
const LISTS = {
  classes: ["Class names, in order", "cat, dog, bird"],
  rename: ["Renamings, as predicted=true", "cats=cat, dogs=dog"],
};

export function report(data, python) {
  const isRead = data.kind === "read";
  const action = (text, message) => chip(text, () => python.send(message), { "data-id": text });
  const banner = html(
    "p",
    { ...BANNERS[data.kind], tabindex: -1 },
    isRead && html("b.sign", "✓ "),
    data.message,
  );
  const hasChoices = Object.keys(data.choices).length > 0;
  const again = hasChoices && action("Start again", { do: "start-again" });
  const discard = action("Discard this import", { do: "discard" });
  if (data.answers.length) {
    const isTyped = data.about in LISTS && !data.isYesOrNo;
    return [
      banner,
      question(data, python),
      isTyped && listField(data.about, data.choices, python, "Or type the "),
      html("div.row", again, !data.isYesOrNo && discard),
    ];
  }
  return [
    banner,
    isRead && !data.isOnScreen && action("Show this table again", { do: "choose", name: data.name }),
    data.preview && firstRows(data.preview, data.roles),
    titledList("Left out", data.leftOut),
    titledList("How it was read", data.notes),
    (data.columns.length > 0 || hasChoices) && corrections(data, python),
    html("div.row", again, discard),
  ];
}

function titledList(title, sentences) {
  const items = sentences.map((text) => html("li", text));
  return items.length > 0 && html("div", html("b", title), html("ul", { "aria-label": title }, items));
}

function listField(choice, choices, python, opening = "") {
  const [title, placeholder] = LISTS[choice];
  const field = html("input.field", { value: choices[choice]?.join(", "), placeholder, "data-id": choice });
  const entries = () => field.value.split(",").flatMap((entry) => entry.trim() || []);
  set(field, { onchange: () => python.send({ do: "correct", choice, value: entries() }) });
  return labelled(opening ? opening + title.toLowerCase() : title, field);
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
  const sheetNames = Object.fromEntries([["", "work it out"], ...sheets.map((name) => [name, name])]);
  const hasScores = columns.some(({ role }) => role === "score") || choices.scale;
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
      hasScores && select("The scores are", SCALES, choices.scale, correct("scale")),
      listField("classes", choices, python),
      choices.rename && listField("rename", choices, python),
      sheets.length > 1 && select("Sheet", sheetNames, choices.sheet, correct("sheet")),
    ),
    html(
      "div.row",
      tick("Classes count from 1", "first_class", 1),
      tick("Truth and predictions are swapped", "swap", true),
    ),
  );
}
