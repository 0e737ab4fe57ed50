// The tabs under a page's first screen. They are closed until one is asked for.

import { blockDrawer } from "../views/common/blocks.js";
import { html, put, set } from "../views/common/dom.js";

export function tabs(python, onChoose) {
  const list = html("div", { role: "tablist", "aria-label": "More about this" });
  const panel = html("div.stack", { role: "tabpanel", hidden: true });
  const drawBlocks = blockDrawer(panel, python);
  let open = null;

  list.addEventListener("keydown", (event) => {
    const next = { ArrowLeft: "previousElementSibling", ArrowRight: "nextElementSibling" }[event.key];
    event.target[next]?.focus();
  });
  const tab = (title) =>
    html("button", { role: "tab", onclick: () => onChoose(title === open ? null : title) }, title);

  async function draw(titles, chosen, blocks) {
    const isNew = chosen !== open;
    open = titles.includes(chosen) ? chosen : null;
    if (list.textContent !== titles.join("")) put(list, titles.map(tab));
    for (const [at, title] of titles.entries())
      set(list.children[at], { "aria-selected": String(title === open) });
    set(list, { hidden: !titles.length });
    set(panel, { hidden: !open, "aria-label": open });
    if (isNew) await drawBlocks([]);
    await drawBlocks(blocks);
    if (isNew && open && list.contains(document.activeElement)) {
      list.parentElement.scrollIntoView({ block: "nearest", behavior: "smooth" });
    }
  }

  return { element: html("section.live.host-tabs", list, panel), draw };
}
