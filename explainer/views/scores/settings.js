// The settings under the board: the temperature, adding to every logit, pinning, and another class.

import { chip, html, press, set } from "../common/dom.js";
import { signed, typedNumber } from "../common/format.js";
import { whileSliding } from "../common/sliders.js";
import { onSliderKeys, showUnlessTyping } from "./row.js";

const twoDigits = (value) => Number(value.toPrecision(2));

export function settings(editor, python) {
  let shares;
  // The slider is logarithmic, so halving and doubling are equal moves and 1 is in the middle.
  const slider = html("input", { type: "range", min: -1, max: 1, step: 0.05, "aria-label": "Temperature" });
  whileSliding(
    slider,
    python,
    () => editor.slideTo({ temperature: twoDigits(10 ** slider.valueAsNumber) }),
    editor.message,
  );
  onSliderKeys(slider, (amount) =>
    editor.nudge({ temperature: twoDigits(editor.board.temperature * 10 ** (amount / 2)) }),
  );
  const typed = html("input.field", {
    "aria-label": "Typed temperature",
    onchange: () => editor.typeTemperature(typed, typedNumber(typed.value)),
  });
  const shifts = [-10, -1, 1, 10].map((constant) =>
    chip(signed(constant, 0), () => editor.addToAll(constant), {
      "aria-label": `Add ${signed(constant, 0)} to every logit`,
    }),
  );
  const controls = {
    temperature: html("div.row", { title: "Every logit is divided by the temperature before softmax" }, [
      html("span", "temperature ", html("i", "T")),
      slider,
      typed,
    ]),
    shift: html("div.row.control", "add to all", shifts),
    pin: chip("Pin shares", () => editor.change({ pinned: editor.board.pinned.length ? [] : shares })),
    editing: chip("Add a class", () => editor.add(), { "data-repeats": true }),
  };
  const element = html("div.settings", Object.values(controls));

  function draw({ board, answer, shows, rules }) {
    shares = answer.shares;
    for (const [part, control] of Object.entries(controls)) set(control, { hidden: !shows(part) });
    set(element, { hidden: !Object.keys(controls).some(shows) });
    set(slider, { "aria-valuetext": board.temperature }).value = Math.log10(board.temperature);
    showUnlessTyping(typed, String(board.temperature));
    press(controls.pin, board.pinned.length > 0);
    set(controls.editing, { disabled: board.labels.length >= rules.mostLabels || board.others });
  }

  return { element, draw };
}
