// The line that opens the Accuracy page, and its examples.

import { chip, html, put } from "./dom.js";

export function mount(root, python) {
  const chips = html("div", { class: "row", role: "group", "aria-label": "Examples" });
  const point = html("p", { class: "prose" });
  const instruction = html("b");
  let drawn;
  const goToImport = () => {
    const tab = document.querySelector('[role="tab"]');
    tab.click();
    tab.focus({ preventScroll: true });
    tab.scrollIntoView({ block: "center" });
  };
  const lead = html("p", { class: "lead prose" }, instruction, " A row is right when its largest score, the argmax, is where its one-hot row has the 1.");
  put(
    root,
    html("div", { class: "opening prose" }, lead, chip("Bring your own ↓", goToImport)),
    html("div", { class: "examples" }, chips, point),
  );
  return (data) => {
    // Rebuilding a button between press and release would swallow the click.
    if (drawn === JSON.stringify(data)) return;
    drawn = JSON.stringify(data);
    const kept = new Map([...chips.children].map((button) => [button.dataset.id, button]));
    const buttons = data.choices.map(({ name, title }) => kept.get(name) ?? chip(title, () => python.send(name), { "data-id": name }));
    buttons.forEach((button, at) => {
      button.setAttribute("aria-pressed", button.dataset.id === data.chosen);
      if (chips.children[at] !== button) chips.insertBefore(button, chips.children[at] ?? null);
    });
    while (chips.children.length > buttons.length) chips.lastChild.remove();
    put(instruction, data.isEditable ? "Change a score or a true class." : "Filter the rows, or open one with ↗.");
    put(point, data.choices.find(({ name }) => name === data.chosen)?.point);
  };
}
