// The first screen of Accuracy: a choice of tables, the chosen one's rows, and the fraction.

import { blockDrawer } from "../common/blocks.js";
import { chip, html, put, set } from "../common/dom.js";
import { editor } from "./editor.js";
import { fractionPanel } from "./fraction.js";
import { listing } from "./listing.js";

function openImportTab() {
  const tab = document.querySelector('[role="tab"]');
  tab.focus();
  if (tab.getAttribute("aria-selected") !== "true") tab.click();
}

function optionGroup([label, titles]) {
  const options = Object.entries(titles).map(([value, title]) => html("option", { value }, title));
  return html("optgroup", { label }, options);
}

export function mount(root, python) {
  const fraction = fractionPanel();
  const [editable, listed] = [editor(python, fraction), listing(python, fraction)];
  const chooser = html("select", { class: "field", "aria-label": "Table" });
  set(chooser, { onchange: () => python.send({ do: "choose", name: chooser.value }) });
  const point = html("p", { class: "lead" });
  const bring = chip("Bring your own ↓", openImportTab, { class: "chip prose" });
  const opening = html("div", { class: "opening" }, chooser, point, bring);
  const notices = html("div", { class: "stack" });
  const drawNotices = blockDrawer(notices, python);
  const total = html("div", { class: "total sticks" }, fraction.element, editable.details);
  const card = html("div", { class: "card" }, total, editable.element, listed.element);
  put(root, opening, notices, card, editable.working);

  let choices;
  return (data) => {
    const has = (part) => data.parts.includes(part);
    if (choices !== JSON.stringify(data.choices)) put(chooser, Object.entries(data.choices).map(optionGroup));
    choices = JSON.stringify(data.choices);
    chooser.value = data.chosen;
    put(point, data.point);
    root.dataset.parts = data.parts.join(" ");
    opening.hidden = !has("examples");
    bring.hidden = !data.canImport;
    card.hidden = !data.editor && !data.listing;
    total.hidden = !["fraction", "loss", "by-class"].some(has);
    fraction.element.hidden = !has("fraction");
    editable.element.hidden = editable.details.hidden = !data.editor;
    editable.working.hidden = !data.editor || !has("working");
    listed.element.hidden = !data.listing;
    if (data.editor) editable.update(data.editor, data.parts);
    if (data.listing) listed.update(data.listing);
    return drawNotices(data.notices);
  };
}
