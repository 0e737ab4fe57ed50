// The settings and the further charts open on request. Only the page has these toggles; a lesson names its parts.

import { chip, html, set } from "../common/dom.js";

const PANELS = {
  settings: { title: "Settings", parts: ["settings"] },
  threshold: { title: "Threshold and mistakes", parts: ["dots", "matrix", "pictures"] },
  roc: { title: "Precision, recall and ROC", parts: ["roc"] },
};

export function panelToggles(onToggle) {
  let data;
  const chosen = {};
  const isPage = () => data.parts.includes("pictures");

  function isOpen(name) {
    if (name === "settings") return Boolean(chosen.settings && data.settings);
    if (name === "roc") return Boolean(chosen.roc) && isOpen("threshold");
    return Boolean(chosen.threshold);
  }

  function toggle(name) {
    chosen[name] = !isOpen(name);
    draw();
    onToggle();
  }

  const toggles = Object.fromEntries(
    Object.entries(PANELS).map(([name, { title }]) => [name, chip(title, () => toggle(name))]),
  );
  const element = html("div.row.toggles", Object.values(toggles));

  function draw() {
    for (const [name, button] of Object.entries(toggles))
      set(button, { "aria-expanded": String(isOpen(name)) });
    set(element, { hidden: !isPage() });
    set(toggles.settings, { hidden: !data.settings });
    set(toggles.roc, { hidden: !isOpen("threshold") });
  }

  return {
    element,
    allow(part) {
      if (!isPage()) return true;
      // The samples make room for whatever is opened.
      if (part === "samples") return !Object.keys(PANELS).some(isOpen);
      return Object.entries(PANELS).every(([name, { parts }]) => !parts.includes(part) || isOpen(name));
    },
    show(newData) {
      data = newData;
      // A moved threshold, a chosen cell, a file and a blow-up are all best seen on the dots.
      if (data.place.threshold !== 0 || data.place.cell !== "mistakes" || data.fileTitle || data.blowUp)
        chosen.threshold ??= true;
      draw();
    },
  };
}
