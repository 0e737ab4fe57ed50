// The Link panel: what share.py gives for the page on screen.

import { blockDrawer } from "../views/common/blocks.js";
import { html } from "../views/common/dom.js";

export function linkPanel(visit) {
  const contents = html("div.stack");
  const draw = blockDrawer(contents, { signal: visit.signal });
  const ontoggle = async ({ newState }) => {
    await draw([]);
    if (newState === "open") await draw((await visit.stage.ask("share", { site: visit.host.site })) ?? []);
  };
  return html("div.host-panel", { popover: "auto", ontoggle }, contents);
}
