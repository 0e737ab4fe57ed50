// What opens under the verdict. On the page one opens at a time, on request. A lesson shows those it names.

import { chip, html, put, set } from "../common/dom.js";

// Each drawer has a title, an element and the parts that it holds.
export function drawerRow(root, onOpen, drawers) {
  let data;
  let opened = null;
  const buttons = drawers.map(({ title, element }) =>
    chip(title, () => open(opened === element ? null : element)),
  );
  const row = put(html("div.row.more"), buttons);

  function open(element) {
    opened = element;
    prepare(data);
    onOpen(element);
  }

  function prepare(newData) {
    data = newData;
    for (const [at, { element, parts }] of drawers.entries()) {
      set(element, { hidden: data.isWholePage ? element !== opened : !parts.some(data.has) });
      set(buttons[at], { "aria-expanded": String(element === opened) });
    }
    set(row, { hidden: !data.isWholePage });
    root.classList.toggle("has-drawer", Boolean(opened));
  }

  return { elements: [row, drawers.map(({ element }) => element)], open, prepare };
}
