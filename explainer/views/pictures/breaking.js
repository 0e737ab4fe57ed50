// Break it: the ways to change a picture, beside how it was before.

import { chip, html, press, put, set } from "../common/dom.js";
import { fixed, withMinus } from "../common/format.js";
import { paint } from "../common/maps.js";
import { clamp } from "../common/maths.js";
import { whileDragging, whileSliding } from "../common/sliders.js";
import { FULL, isAltered, UNALTERED } from "./preview.js";

const SLIDERS = {
  shift_x: ["shift right", 100],
  shift_y: ["shift down", 100],
  brightness: ["brighten", 150],
};
const PATCH = 100;

// `point()` gives the traced place, where the blank patch goes. `onPreview(alteration)` redraws the page.
export function breakingControls(python, panels, point, onPreview) {
  let alteration = UNALTERED;
  const message = () => ({ do: "alter", alteration });
  const preview = (fields) => onPreview({ ...alteration, ...fields });
  const change = (fields) => {
    preview(fields);
    python.send(message());
  };
  const patchAt = ({ x, y }) => {
    const [left, top] = [x, y].map((along) => clamp(Math.round(along * FULL - PATCH / 2), 0, FULL - PATCH));
    return { blank: [left, top, left + PATCH, top + PATCH] };
  };

  const sliders = Object.entries(SLIDERS).map(([field, [title, reach]]) => {
    const slider = html("input.control", {
      type: "range",
      min: -reach,
      max: reach,
      step: 2,
      "aria-label": title,
    });
    const value = html("span.value");
    whileSliding(slider, python, () => preview({ [field]: slider.valueAsNumber }), message);
    return {
      field,
      slider,
      value,
      element: html("span.slide", html("span", title), slider, value),
    };
  });
  const mirror = chip("Mirror", () => change({ mirror: !alteration.mirror }));
  const blank = chip("Blank a patch", () =>
    change(alteration.blank ? { blank: null } : patchAt({ x: 0.5, y: 0.5 })),
  );
  const restore = chip("Restore the picture", () => change(UNALTERED));
  const handle = html("span.handle", { title: "Drag the patch, or trace a place and press Enter" });
  panels.frames[0].append(handle);
  set(handle, { onclick: (event) => event.stopPropagation() }); // moving the patch does not open the trace
  whileDragging(handle, python, { move: () => preview(patchAt(point())), message });
  panels.element.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target === panels.element && alteration.blank) change(patchAt(point()));
  });

  const picture = html("canvas", { role: "img", "aria-label": "The picture before your change" });
  const evidence = html("canvas.pixelated", { role: "img", "aria-label": "The evidence before it" });
  const caption = html("span.caption");
  const earlier = html("span.earlier", picture, evidence, caption);

  function prepare(unaltered, places, answer) {
    paint(picture, unaltered, FULL);
    panels.paintEvidence(evidence, places);
    put(caption, "○ before", html("br"), `z = ${fixed(answer.logit)}`);
  }

  function show(newAlteration, hasBefore) {
    alteration = newAlteration;
    for (const { field, slider, value } of sliders) {
      slider.value = alteration[field];
      put(value, withMinus(alteration[field]));
    }
    press(mirror, alteration.mirror);
    press(blank, alteration.blank !== null);
    set(handle, { hidden: !alteration.blank || element.hidden });
    set(restore, { disabled: !isAltered(alteration) });
    earlier.classList.toggle("absent", !hasBefore);
  }

  const element = html(
    "div.breaking",
    { role: "group", "aria-label": "Break it" },
    html(
      "div.slides",
      sliders.map((each) => each.element),
    ),
    html("div.row.control", mirror, blank, restore),
    earlier,
  );
  return { element, prepare, show };
}
