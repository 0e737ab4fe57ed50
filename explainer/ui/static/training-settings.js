// The presets and the row of settings. `retrain` takes the settings that changed.

import { html, put, set } from "./dom.js";

const SETTINGS = {
  multiple: ["learning rate", "The length of a step. It scales with the size, so that fewer pixels learn as fast."],
  epochs: ["epochs", "Passes over the training pictures"],
  batch: ["batch size", "Pictures looked at for each step"],
  short: ["short last batch", "Whether the pictures left over after the full batches get a step of their own"],
  side: ["pixels", "The size after downscaling"],
  start: ["first weights", "What the weights are before the first step"],
  pictures: ["training pictures", "How many pictures it learns from"],
};

export function presetChips(retrain) {
  const chips = html("div", { class: "row", role: "group", "aria-label": "Presets" });
  const notice = html("p", { class: "prose result" });
  return {
    element: html("div", { class: "presets" }, chips, notice),
    draw({ controls: { presets }, preset }) {
      if (!chips.children.length) {
        put(chips, presets.map(({ title, settings }) => html("button", { class: "chip", type: "button", onclick: () => retrain(settings) }, title)));
      }
      presets.forEach(({ name }, at) => set(chips.children[at], { "aria-pressed": String(name === preset) }));
      put(notice, presets.find(({ name }) => name === preset)?.notice ?? "Your own recipe. Press Play to watch it learn.");
    },
  };
}

export function settingsRow(retrain) {
  const labelled = (name, title, control) => html("label", { title }, html("span", { class: "caption" }, name), control);
  const lists = Object.entries(SETTINGS).map(([name, [label]]) =>
    html("select", { class: "field", name, "aria-label": label, onchange: ({ target }) => retrain({ [name]: JSON.parse(target.value) }) }),
  );
  const seed = html("input", { class: "field", type: "number", min: 0, required: true, onchange: () => seed.reportValidity() && retrain({ seed: seed.valueAsNumber }) });
  return {
    element: html(
      "div",
      { class: "settings", role: "group", "aria-label": "Settings" },
      lists.map((list) => labelled(...SETTINGS[list.name], list)),
      labelled("seed", "Decides the shuffles, a random start and which pictures are used", seed),
    ),
    draw({ controls: { choices, highestSeed }, view: { settings } }) {
      for (const list of lists) {
        if (list.dataset.choices !== JSON.stringify(choices[list.name])) {
          list.dataset.choices = JSON.stringify(choices[list.name]);
          put(list, choices[list.name].map(([value, text]) => html("option", { value: JSON.stringify(value) }, text)));
        }
        list.value = JSON.stringify(settings[list.name]);
      }
      set(seed, { max: highestSeed });
      if (document.activeElement !== seed) seed.value = settings.seed;
    },
  };
}
