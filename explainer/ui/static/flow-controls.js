// The choice of model and downscaling, and the ways to break the picture.

import { chip, html, put, set, whileSliding } from "./dom.js";
import { percent, withMinus } from "./format.js";

export const UNALTERED = { shift_x: 0, shift_y: 0, mirror: false, brightness: 0, blank: null };
const MODELS = { pixels: "pixels", features: "learned features", mine: "my model" };
const SLIDERS = [
  ["shift_x", "shift right", 100],
  ["shift_y", "down", 100],
  ["brightness", "brighten", 150],
];

const press = (button, isOn) => set(button, { "aria-pressed": String(isOn) });

export function modelControls(choose) {
  const models = Object.entries(MODELS).map(([model, title]) => chip(title, () => choose({ model }), { value: model }));
  const modelGroup = html("div", { class: "row", role: "group", "aria-label": "Model" }, models);
  const sides = html("span", { class: "row" });
  const sideGroup = html("div", { class: "row sides", role: "group", "aria-label": "Pixels a side" }, html("span", { class: "caption" }, "pixels a side"), sides);
  const tested = html("span", { class: "caption tested" });

  function show(settings, data) {
    if (!sides.children.length) {
      put(sides, data.sides.map(({ side, accuracy }) =>
        chip([html("b", {}, side), " ", html("small", { hidden: data.compact }, percent(accuracy))], () => choose({ side }), { value: side }),
      ));
    }
    models.forEach((button) => set(press(button, button.value === settings.model), { hidden: button.value === "mine" && !data.hasOwnModel }));
    for (const button of sides.children) press(button, Number(button.value) === settings.side);
    set(modelGroup, { hidden: data.compact });
    set(sideGroup, { hidden: settings.model !== "pixels" });
    const { correct, count, kind } = data.tested ?? {};
    put(tested, count && `right on ${correct} of ${count} ${kind}`);
  }

  return { element: html("div", { class: "models" }, modelGroup, sideGroup, tested), show };
}

// `on` offers preview(fields), change(fields), toggleBlank() and state().
export function breakingControls(python, on) {
  const sliders = SLIDERS.map(([field, title, reach]) => {
    const slider = html("input", { type: "range", min: -reach, max: reach, step: 2, "aria-label": title === "down" ? "shift down" : title });
    const value = html("span", { class: "value" });
    whileSliding(slider, python, () => on.preview({ [field]: slider.valueAsNumber }), on.state);
    return { field, slider, value, element: html("span", { class: "slide" }, html("span", {}, title), slider, value) };
  });
  const mirror = chip("Mirror", () => on.change({ mirror: !on.state().alteration.mirror }));
  const blank = chip("Blank a patch", on.toggleBlank, { title: "Then drag the patch on the picture, or trace a place and press Enter" });
  const undo = chip("Undo all", () => on.change(UNALTERED));

  function show(alteration, isAltered) {
    for (const { field, slider, value } of sliders) {
      slider.value = alteration[field];
      put(value, withMinus(alteration[field]));
    }
    press(mirror, alteration.mirror);
    press(blank, alteration.blank !== null);
    set(undo, { disabled: !isAltered });
  }

  const element = html("div", { class: "breaking", role: "group", "aria-label": "Break it" }, html("b", {}, "Break it"), sliders.map((each) => each.element), html("span", { class: "row" }, mirror, blank, undo));
  return { element, show };
}
