// The first screen of Accuracy: a choice of tables, the chosen one's rows, and the fraction.

import { blockDrawer } from "../common/blocks.js";
import { chip, html, options, put, redrawer, set } from "../common/dom.js";
import { editor } from "./editor.js";
import { fractionPanel } from "./fraction.js";
import { listing } from "./listing.js";

const optionGroups = (groups) =>
  Object.entries(groups).map(([label, titles]) =>
    html("optgroup", { label }, options(Object.entries(titles))),
  );

export function mount(root, python) {
  const fraction = fractionPanel();
  const [editable, listed] = [editor(python, fraction), listing(python, fraction)];
  const chooser = html("select.field", { "aria-label": "Table" });
  set(chooser, { onchange: () => python.send({ do: "choose", name: chooser.value }) });
  const point = html("p.lead");
  const bring = chip("Bring your own ↓", () => python.openTab("Import"), { class: "chip prose" });
  const opening = html("div.opening.page-only", chooser, point, bring);
  const notices = html("div.stack");
  const drawNotices = blockDrawer(notices, python);
  const total = html("div.total.sticks", fraction.element, editable.details);
  const card = html("div.card", total, editable.element, listed.element);
  put(root, opening, notices, card, editable.working);

  const drawChoices = redrawer(chooser, optionGroups);
  return (data) => {
    const has = (part) => data.parts.includes(part);
    drawChoices(data.choices);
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
    if (data.editor) editable.update(data.editor, data);
    if (data.listing) listed.update(data.listing);
    return drawNotices(data.notices);
  };
}
