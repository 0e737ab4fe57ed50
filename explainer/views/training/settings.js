// The presets and the row of settings. `retrain(name, value)` takes a link's parameter.

import { chip, html, options, press, put, redrawer } from "../common/dom.js";

const SETTINGS = {
  rate: [
    "learning rate",
    "The length of a step. It scales with the size, so that fewer pixels learn as fast.",
  ],
  epochs: ["epochs", "Passes over the training pictures"],
  batch: ["batch size", "Pictures looked at for each step"],
  side: ["pixels", "The size after downscaling"],
  start: ["first weights", "What the weights are before the first step"],
  pictures: ["training pictures", "How many pictures it learns from"],
};
const SETS = { sketches: "Sketches", real: "Real pictures" };

export function settingsPanel(retrain) {
  const labelled = (text, title, control) => html("label", { title }, html("span.caption", text), control);
  const lists = Object.entries(SETTINGS).map(([name, [text, title]]) => {
    const onchange = () => retrain(name, list.value);
    const list = html("select.field", { name, "aria-label": text, onchange });
    return { list, drawOptions: redrawer(list, options), label: labelled(text, title, list) };
  });
  const [presets, sets] = ["Presets", "Picture set"].map((name) =>
    html("div.row", { role: "group", "aria-label": name }),
  );
  const fields = html(
    "div.fields",
    lists.map(({ label }) => label),
  );

  function drawChips(row, name, titles, chosen) {
    const make = ([value, title]) => chip(title, () => retrain(name, value), { value });
    if (!row.firstChild) put(row, Object.entries(titles).map(make));
    for (const button of row.children) press(button, button.value === chosen);
  }

  return {
    element: html("div.settings", presets, sets, fields),
    show(settings) {
      drawChips(presets, "preset", settings.presets, settings.preset);
      if (settings.setName) drawChips(sets, "set", SETS, settings.setName);
      for (const { list, drawOptions } of lists) {
        drawOptions(settings.choices[list.name]);
        list.value = settings.values[list.name];
      }
    },
  };
}
