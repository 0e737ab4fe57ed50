// What opens on request. On the page one opens at a time, and the link says which. A lesson shows those it names.

import { chip, html, set } from "../common/dom.js";

// `drawers` has, under each one's name in the link, its title, its element and the parts that it holds.
// `card` is what they change.
export function drawerRow(root, card, python, redraw, drawers) {
  let data;
  let opened;
  let wasPressed = false; // since Python last answered
  const buttons = Object.entries(drawers).map(([name, { title }]) =>
    chip(title, () => press(opened === name ? "none" : name), { value: name }),
  );
  const element = html("div.row.more.control", buttons);
  set(drawers.model.element, {
    onclick() {
      wasPressed = true;
    },
  });

  function press(name) {
    open(name);
    wasPressed = true;
    scrollToDrawer();
  }

  function open(name) {
    if (name === opened || !data.isWholePage) return;
    python.send({ do: "open", drawer: name });
    show(name);
    redraw();
  }

  function show(name) {
    // The network takes a second or two to load, so it starts before anyone has chosen it.
    if (name === "model" && opened !== "model" && data.isWholePage)
      python.ask({ do: "warm up" }, { quietly: true });
    opened = name;
    // The filter takes the place of the whole sum, so it comes and goes with Python's answer.
    const onShow = data.sliding ? "filter" : name === "filter" ? "none" : name;
    for (const [each, { element: drawer, parts }] of Object.entries(drawers)) {
      const isNamed = !data.isWholePage && parts.some(data.has);
      const isOpen = each === onShow && (data.isWholePage || each === "filter");
      set(drawer, { hidden: !isNamed && !isOpen });
    }
    for (const button of buttons) set(button, { "aria-expanded": String(button.value === name) });
    set(root, { "data-drawer": data.isWholePage && !["none", "filter"].includes(onShow) && onShow });
  }

  function prepare(newData) {
    data = newData;
    set(element, { hidden: !data.isWholePage });
    show(data.drawer);
  }

  // On a small screen, what a press opens or offers may lie beyond one edge, and the card beyond the other.
  function scrollToDrawer() {
    if (!data.isWholePage || !drawers[opened]) return;
    for (const each of [card, drawers[opened].element]) each.scrollIntoView({ block: "nearest" });
  }

  function keepInView() {
    if (wasPressed) scrollToDrawer();
    wasPressed = false;
  }

  return { element, open: (name) => name === opened || press(name), prepare, keepInView };
}
