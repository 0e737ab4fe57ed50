// One class's row on the board: name, slider, typed logit, exponential and share bar.

import { html, put, rewrite, set } from "../common/dom.js";
import { fixed, percent, typedNumber, withMinus } from "../common/format.js";
import { clamp } from "../common/maths.js";
import { whileSliding } from "../common/sliders.js";
import { learningCells } from "./learning.js";

export const REACH = 5; // a slider spans this far each side of the axis's centre
const MAGNET = 0.12; // a dragged logit this near the leading rival becomes exactly equal to it
const KEY_STEPS = {
  ArrowLeft: -0.1,
  ArrowDown: -0.1,
  ArrowRight: 0.1,
  ArrowUp: 0.1,
  PageDown: -1,
  PageUp: 1,
};

export const exponentialText = (value, places) =>
  value > 0 && Number(fixed(value, places)) === 0 ? `<${fixed(10 ** -places, places)}` : fixed(value, places);

// Adds in decimal, as on paper: 0.4 + 10 − 10 is 0.4 again, so equal logits stay equal.
export function added(logit, constant) {
  const places = String(logit).split(".")[1]?.length ?? 0;
  const isPlain = Number.isFinite(logit) && !String(logit).includes("e");
  return isPlain ? Number((logit + constant).toFixed(Math.max(places, 1))) : logit + constant;
}

// A key moves on from the value itself. A slider would move on from its end, and lose a typed value beyond it.
export function onSliderKeys(slider, move) {
  slider.addEventListener("keydown", (event) => {
    if (!(event.key in KEY_STEPS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    move(KEY_STEPS[event.key]);
  });
}

export function classRow(index, editor, python) {
  const button = (sign, action) => html("button", { type: "button", onclick: action }, sign);
  const name = html("input.field.name", { onchange: () => editor.rename(index, name) });
  const up = button("↑", () => editor.moveUp(index));
  const remove = button("×", () => editor.remove(index));
  const slider = html("input", { type: "range", step: 0.01 });
  const typed = html("input.field.typed", {
    onchange: () => editor.type(index, typed, typedNumber(typed.value)),
  });
  const exponential = html("span.exponential");
  const [bar, pin] = [html("i.bar"), html("i.pin")];
  const [share, tag] = [html("b.share"), html("span.tag")];
  const bars = html("span.bars", html("span.trough", bar, pin), share);
  const learning = learningCells(index);
  const element = html(
    "div.line",
    { role: "group" },
    html("span.label", name, html("span.arrange.control", up, remove)),
    [html("span.track", slider), typed, learning.move],
    [exponential, bars, tag, learning.difference],
  );

  const slide = (byPointer) => {
    const value = slider.valueAsNumber;
    const rival = Math.max(...editor.board.logits.filter((_, at) => at !== index));
    const snapped = Math.abs(value - rival) <= MAGNET ? rival : Math.round(value * 10) / 10;
    editor.setLogit(index, byPointer ? snapped : value);
  };
  whileSliding(slider, python, slide, () => editor.message("logit"));
  onSliderKeys(slider, (amount) => {
    const logit = editor.board.logits[index];
    // A ruled-out class comes back at the slider's low end.
    const moved = logit === -Infinity && amount > 0 ? Number(slider.min) : added(logit, amount);
    editor.nudge({ logits: editor.board.logits.with(index, moved) }, "logit");
  });

  function drawName({ board, shows, rules }) {
    const [label, count] = [board.labels[index], board.labels.length];
    // The entry for all the other classes has to stay last.
    const isOthers = board.others && index === count - 1;
    set(element, { "aria-label": label });
    set(name, {
      "aria-label": `Name of class ${index}`,
      maxlength: rules.longestLabel,
      readonly: !shows("editing"),
      title: label,
      tabindex: !shows("editing") && -1,
    });
    showUnlessTyping(name, label);
    set(up, {
      "aria-label": `Move ${label} up`,
      title: "Move up",
      disabled: index === 0 || isOthers,
      hidden: !shows("order"),
    });
    set(remove, {
      "aria-label": `Remove ${label}`,
      title: "Remove",
      disabled: count <= rules.fewestLabels || isOthers,
      hidden: !shows("editing"),
    });
  }

  function drawLogit({ board, centre }) {
    const [logit, label] = [board.logits[index], board.labels[index]];
    const [min, max] = [centre - REACH, centre + REACH];
    set(slider, { min, max, "aria-label": `${label} logit`, "aria-valuetext": withMinus(logit) });
    slider.value = clamp(logit, min, max);
    slider.classList.toggle("beyond", logit < min || logit > max);
    set(typed, { "aria-label": `Typed value for ${label}`, title: logit });
    showUnlessTyping(typed, logitText(logit));
  }

  function drawOutcome({ board, answer, shows, tone, places }) {
    const isTied = shows("winner") && answer.tied.length > 1 && answer.tied.includes(index);
    const wins = shows("winner") && index === answer.index;
    const isPinned = shows("shares") && board.pinned.length > 0;
    set(element, { class: `line ${isTied ? "tied marked" : wins ? `${tone} marked` : ""}` });
    put(exponential, shows("exponentials") && exponentialText(answer.exponentials[index], places));
    set(bar, { style: shows("shares") && `width: ${100 * answer.shares[index]}%` });
    set(pin, { hidden: !isPinned, style: isPinned && `width: ${100 * board.pinned[index]}%` });
    put(share, shows("shares") && percent(answer.shares[index]));
    const standing = isTied ? (wins ? "= first" : "= tied") : wins && "◀ predicted";
    rewrite(tag, standing, isPinned && html("small", `was ${percent(board.pinned[index])}`));
  }

  function draw(scene) {
    for (const drawPart of [drawName, drawLogit, drawOutcome, learning.draw]) drawPart(scene);
  }

  return { element, draw, name, up };
}

// A field is rewritten only when its value changes, so half-typed text survives a redraw.
export function showUnlessTyping(field, text) {
  if (field.dataset.shown === text) return;
  field.value = field.dataset.shown = text;
  set(field, { "aria-invalid": null });
}

// A step leaves more decimals than anyone types. They are kept, and the field's title has them all.
export function logitText(logit) {
  if (logit === -Infinity) return "-inf";
  if (/\.\d{12,}$/.test(logit)) return logit.toFixed(3);
  return Number.isInteger(logit) && Math.abs(logit) < 1e4 ? logit.toFixed(1) : String(logit);
}
