// The presets and the row of settings. `retrain(name, value)` takes a link's parameter.

import { chip, html, options, press, put, redrawer, set } from "../common/dom.js";

const SETTINGS = {
  rate: [
    "learning rate",
    "The length of a step. It scales with the size, so that fewer pixels learn as fast.",
  ],
  epochs: ["epochs", "Passes over the training pictures"],
  batch: ["batch size", "Pictures looked at for each step"],
  short: [
    "short last batch",
    "Whether the pictures left over after the full batches get a step of their own",
  ],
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
  const onchange = () => seed.reportValidity() && retrain("seed", seed.value);
  const seed = html("input.field", { type: "number", min: 0, required: true, onchange });
  const [presets, sets] = ["Presets", "Picture set"].map((name) =>
    html("div.row", { role: "group", "aria-label": name }),
  );
  const tutorial = html("p.caption", "This model comes from a tutorial for the Objax library.");
  const fields = html(
    "div.fields",
    lists.map(({ label }) => label),
    labelled("seed", "Decides the shuffles, a random start and which pictures are used", seed),
  );

  function drawChips(row, name, titles, chosen) {
    const make = ([value, title]) => chip(title, () => retrain(name, value), { value });
    if (!row.firstChild) put(row, Object.entries(titles).map(make));
    for (const button of row.children) press(button, button.value === chosen);
  }

  return {
    element: html("div.settings", presets, tutorial, sets, fields),
    show(settings) {
      drawChips(presets, "preset", settings.presets, settings.preset);
      if (settings.setName) drawChips(sets, "set", SETS, settings.setName);
      for (const { list, drawOptions } of lists) {
        drawOptions(settings.choices[list.name]);
        list.value = settings.values[list.name];
      }
      set(seed, { max: settings.highestSeed });
      if (document.activeElement !== seed) seed.value = settings.values.seed;
    },
  };
}
