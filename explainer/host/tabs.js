// The tabs under a page's first screen. They are closed until one is asked for.

import { blockDrawer } from "../views/common/blocks.js";
import { html, put, set } from "../views/common/dom.js";

// The open tab is the host's part of a link. Gives the page's own part, and the tab's title or null.
export function splitLink(link) {
  const own = link.split("&").filter((pair) => !pair.startsWith("tab="));
  return [own.join("&"), new URLSearchParams(link).get("tab") || null];
}

export const linkWithTab = (link, tab) =>
  [link, tab && new URLSearchParams({ tab })].filter(Boolean).join("&");

export function tabs(python, onChoose) {
  const list = html("div", { role: "tablist", "aria-label": "More about this" });
  const panel = html("div.stack", { role: "tabpanel", hidden: true });
  const drawBlocks = blockDrawer(panel, python);
  const covering = html("p.notice", { hidden: true });
  let open = null;

  function showPanel() {
    const isCovered = covering.textContent !== "";
    set(panel, { hidden: !open || isCovered, "aria-label": open });
    set(covering, { hidden: !open || !isCovered });
  }

  // Shows `reason` in the open tab's place, while what the tab explains is not what is on screen.
  function cover(reason) {
    put(covering, reason);
    showPanel();
  }

  list.addEventListener("keydown", (event) => {
    const next = { ArrowLeft: "previousElementSibling", ArrowRight: "nextElementSibling" }[event.key];
    event.target[next]?.focus();
  });
  const tab = (title) =>
    html("button", { role: "tab", onclick: () => onChoose(title === open ? null : title) }, title);

  function openTab(title) {
    [...list.children].find((each) => each.textContent === title)?.focus();
    if (title === open) list.parentElement.scrollIntoView({ block: "nearest" });
    else onChoose(title);
  }

  async function draw(titles, chosen, blocks) {
    const isNew = chosen !== open;
    open = titles.includes(chosen) ? chosen : null;
    if (list.textContent !== titles.join("")) put(list, titles.map(tab));
    for (const [at, title] of titles.entries())
      set(list.children[at], { "aria-selected": String(title === open) });
    set(list, { hidden: !titles.length });
    showPanel();
    if (isNew) await drawBlocks([]);
    await drawBlocks(blocks);
    if (isNew && open && list.contains(document.activeElement)) {
      list.parentElement.scrollIntoView({ block: "nearest", behavior: "smooth" });
    }
  }

  return { element: html("section.live.host-tabs", list, covering, panel), draw, cover, openTab };
}
