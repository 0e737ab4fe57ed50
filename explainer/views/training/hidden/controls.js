// The number of hidden units, and the ways to train them.

import { chip, html, put, set } from "../../common/dom.js";
import { fixed } from "../../common/format.js";
import { term } from "../../common/glossary.js";
import { whileSliding } from "../../common/sliders.js";

// `playTo(step)` previews a step.
export function hiddenControls({ python, player, stepButtons, restartButton }, playTo) {
  let [data, units] = [null, 0];
  function setUnits(wanted) {
    if (wanted < 0 || wanted > data.mostUnits) return;
    units = wanted;
    python.send({ do: "units", units });
  }
  const [fewer, more] = [
    ["−", "Remove a hidden unit", -1],
    ["+", "Add a hidden unit", 1],
  ].map(([sign, name, change]) =>
    chip(sign, () => setUnits(units + change), { "aria-label": name, "data-repeats": true }),
  );
  const count = html("b.count", { "aria-live": "polite" });
  const stepper = html("div.controls.stepper", term("hidden unit", "hidden units"), fewer, count, more);
  const addTwo = chip("Add two hidden units", () => setUnits(2), {
    class: "chip primary take-a-step",
  });

  const slider = html("input.control", { type: "range", min: 0, "aria-label": "Step", oninput: player.stop });
  whileSliding(
    slider,
    python,
    () => playTo(slider.valueAsNumber),
    () => ({ do: "play", steps: data.position }),
  );
  const stepping = html("div.controls", stepButtons);
  const [counter, loss] = [html("b"), html("span", { "data-number": "loss" })];
  const progress = html(
    "div.progress",
    slider,
    html("span.counter", counter, html("span.caption", " loss ", loss)),
  );
  const another = chip("Try another start", () => python.send({ do: "another-start" }));
  const element = html(
    "div.top",
    html("div.main.control", stepper, addTwo, stepping),
    progress,
    html("div.controls.rest.control", another, restartButton),
  );

  function draw(newData) {
    data = newData;
    if (!python.isEditing()) units = data.units;
    const [canChoose, canTrain] = [
      data.parts.includes("units"),
      data.parts.includes("step") && data.units > 0,
    ];
    // Focus moves on when the button that had it goes.
    const hadFocus = addTwo.matches(":focus");
    set(stepper, { hidden: !canChoose });
    set(addTwo, { hidden: !canChoose || data.units > 0 });
    for (const each of [stepping, progress]) set(each, { hidden: !canTrain });
    if (hadFocus && canTrain) player.button.focus();
    // These two share a place, so that moving a picture does not move the plane.
    const offersAnother = canTrain && (!data.isMoved || data.isStuck);
    set(restartButton, {
      hidden: offersAnother || !data.parts.includes("move"),
      disabled: !data.isMoved && !data.isOwnLine,
    });
    set(another, { hidden: !offersAnother, "data-offered": Boolean(data.isStuck) && data.units > 1 });
    set(fewer, { "aria-disabled": String(data.units === 0) });
    set(more, { "aria-disabled": String(data.units === data.mostUnits) });
    put(count, data.units);
    if (!canTrain) return;
    set(slider, { max: data.lastStep }).value = Math.floor(data.position);
    put(counter, `step ${Math.floor(data.position)}`);
    put(loss, fixed(data.answer.loss, 3));
  }

  return { element, draw };
}
