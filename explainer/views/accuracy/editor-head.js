// The editor's headings, in which classes are renamed and deleted.

import { html, put, set } from "../common/dom.js";
import { term } from "../common/glossary.js";
import { focusedIn, heading, hiddenText } from "./cells.js";
import { removeButton, showText, textField } from "./editor-row.js";

const COLOURED = { __proto__: null, horse: "horse", human: "human" };

function classHeading(index, table, python) {
  const position = html("small", index);
  const name = html("b.class-name");
  const input = textField({ "aria-label": `Name of class ${index}`, maxlength: table.longestText });
  set(input, { onchange: () => python.send({ do: "name-class", index, name: input.value }) });
  const remove = removeButton(`Delete class ${index}`, () => table.remove("class", index));
  const element = heading(html("span", position, name, input, remove), {
    class: "score",
  });

  function draw(text, isRemovable) {
    // An answer about something else must not wipe a name that is half typed.
    if (!focusedIn(input) || text !== name.textContent) showText(input, text);
    set(put(name, text), { title: text, class: `class-name ${COLOURED[text] ?? ""}` });
    set(position, { hidden: text === String(index) });
    set(remove, { hidden: !isRemovable });
  }
  return { element, input, draw };
}

export function editorHead(classCount, table, python) {
  const classes = Array.from({ length: classCount }, (_, index) => classHeading(index, table, python));
  const options = ["logits", "probabilities"].map((name) => html("option", name));
  const scale = html("select.field", { "aria-label": "What the scores are" }, options);
  set(scale, { onchange: () => python.send({ do: "scale", scale: scale.value }) });
  const scaleName = term("logit");
  const tall = (kind, ...words) => heading(words, { class: kind, rowspan: 2 });
  const headings = [
    tall("index", hiddenText("row")),
    tall("name", hiddenText("name")),
    tall("truth", term("true class")),
    tall("one-hot", term("one-hot")),
    heading([scaleName, scale], { scope: "colgroup", class: "scores", colspan: classCount }),
    tall("outcome", html("span.words", term("predicted class"), html("br"), "(argmax)")),
    tall("actions", hiddenText("actions")),
  ];
  const names = classes.map(({ element }) => element);

  function draw(draft, rules) {
    for (const [index, each] of classes.entries())
      each.draw(draft.classes[index], classCount > rules.fewestClasses);
    scale.value = draft.scale;
    set(put(scaleName, draft.scale), { "data-term": draft.scale === "logits" ? "logit" : "share" });
  }
  return { element: html("thead", html("tr", headings), html("tr", names)), classes, draw };
}
