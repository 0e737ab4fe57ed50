// The settings and the further charts open on request. Only the page has these toggles; a lesson names its parts.

import { chip, html, set } from "../common/dom.js";

const PANELS = {
  settings: "Settings",
  threshold: "Threshold and mistakes",
  roc: "Precision, recall and ROC",
};

export function panelToggles(python) {
  const toggles = Object.fromEntries(
    Object.entries(PANELS).map(([name, title]) => [
      name,
      chip(title, () => python.send({ do: "open", name })),
    ]),
  );
  const element = html("div.row.toggles.control.page-only", Object.values(toggles));

  return {
    element,
    show({ parts, fileTitle }) {
      const openParts = { settings: "settings", threshold: "matrix", roc: "roc" };
      for (const [name, part] of Object.entries(openParts)) {
        set(toggles[name], { "aria-expanded": String(parts.includes(part)) });
      }
      set(element, { hidden: !parts.includes("panels") });
      set(toggles.settings, { hidden: Boolean(fileTitle) });
      set(toggles.roc, { hidden: !parts.includes("matrix") });
    },
  };
}
