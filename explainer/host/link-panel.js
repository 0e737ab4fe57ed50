// The Link panel: every way of taking the view on screen somewhere else.

import { blockDrawer } from "../views/common/blocks.js";
import { chip, html, put, set } from "../views/common/dom.js";
import { printAsFigure, saveFigure } from "./figure.js";
import { frameHeights } from "./frame.js";

export function linkPanel(visit) {
  const contents = html("div.stack");
  const draw = blockDrawer(contents, { signal: visit.signal });
  const ontoggle = async ({ newState }) => {
    await draw([]);
    if (newState !== "open") return;
    const message = { site: visit.host.site, heights: frameHeights(visit.stage.element) };
    await draw((await visit.stage.ask("share", message)) ?? []);
  };
  const button = chip("Save figure", async () => {
    set(put(button, "Saving…"), { "aria-busy": "true" });
    await saveFigure(visit.stage.element, visit.stage.element.dataset.page).catch((error) => {
      console.error(error);
      visit.complain("The figure could not be saved. Try again, or print the page.");
    });
    set(put(button, "Save figure"), { "aria-busy": null });
  });
  printAsFigure(visit);
  const figure = html(
    "div.row.save-figure",
    button,
    html("span.caption", "A picture for a slide, without the buttons."),
  );
  return html("div.host-panel", { popover: "auto", ontoggle }, figure, contents);
}
