// One label's row on the board: name, slider, typed logit, exponential and share bar.

import { html, put, set } from "../common/dom.js";
import { fixed, percent, typedNumber, withMinus } from "../common/format.js";
import { whileSliding } from "../common/sliders.js";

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

export function labelRow(index, editor, python) {
  const button = (sign, action) => html("button", { type: "button", onclick: action }, sign);
  const name = html("input", { class: "field name", onchange: () => editor.rename(index, name) });
  const up = button("↑", () => editor.moveUp(index));
  const remove = button("×", () => editor.remove(index));
  const slider = html("input", { type: "range", step: 0.01 });
  const typed = html("input", {
    class: "field typed",
    onchange: () => editor.type(index, typed, typedNumber(typed.value)),
  });
  const exponential = html("span", { class: "exponential result" });
  const [bar, pin] = [html("i", { class: "bar" }), html("i", { class: "pin" })];
  const [share, tag] = [html("b", { class: "share" }), html("span", { class: "tag" })];
  const element = html(
    "div",
    { class: "line", role: "group" },
    html(
      "span",
      { class: "label" },
      html("span", { class: "index" }, index),
      name,
      html("span", { class: "arrange" }, up, remove),
    ),
    html("span", { class: "track" }, slider),
    typed,
    exponential,
    html("span", { class: "bars result" }, html("span", { class: "trough" }, bar, pin), share, tag),
  );

  const slide = (byPointer) => {
    const value = slider.valueAsNumber;
    const rival = Math.max(...editor.board.logits.filter((_, at) => at !== index));
    const snapped = Math.abs(value - rival) <= MAGNET ? rival : Math.round(value * 10) / 10;
    editor.setLogit(index, byPointer ? snapped : value);
  };
  whileSliding(slider, python, slide, editor.message);
  onSliderKeys(slider, (amount) => {
    const logit = editor.board.logits[index];
    // A ruled-out class comes back at the slider's low end.
    const moved = logit === -Infinity && amount > 0 ? Number(slider.min) : added(logit, amount);
    editor.nudge({ logits: editor.board.logits.with(index, moved) });
  });

  function draw(board, answer, { centre, rules, compact, tone, places }) {
    const [logit, label, count] = [board.logits[index], board.labels[index], board.labels.length];
    const isTied = answer.tied.length > 1 && answer.tied.includes(index);
    const wins = index === answer.index;
    element.className = `line ${isTied ? "tied marked" : wins ? `${tone} marked` : ""}`;
    set(element, { "aria-label": label });
    set(name, {
      "aria-label": `Name of label ${index}`,
      maxlength: rules.longestLabel,
      readonly: compact,
      title: label,
      tabindex: compact && -1,
    });
    set(up, { "aria-label": `Move ${label} up`, title: "Move up", disabled: index === 0 });
    set(remove, {
      "aria-label": `Remove ${label}`,
      title: "Remove",
      disabled: count <= rules.fewestLabels,
      hidden: compact,
    });
    const [min, max] = [centre - REACH, centre + REACH];
    set(slider, { min, max, "aria-label": `${label} logit`, "aria-valuetext": withMinus(logit) });
    slider.value = Math.min(Math.max(logit, min), max);
    slider.classList.toggle("beyond", logit < min || logit > max);
    set(typed, { "aria-label": `Typed value for ${label}`, title: logitText(logit) });
    showUnlessTyping(name, label);
    showUnlessTyping(typed, logitText(logit));
    put(exponential, exponentialText(answer.exponentials[index], places));
    bar.style.width = `${100 * answer.shares[index]}%`;
    set(pin, { hidden: !board.pinned.length, style: `width: ${100 * board.pinned[index]}%` });
    put(share, percent(answer.shares[index]));
    const standing = isTied ? (wins ? "= first" : "= tied") : wins && "◀ wins";
    put(tag, standing, board.pinned.length > 0 && html("small", {}, `was ${percent(board.pinned[index])}`));
  }

  return { element, draw, name, up };
}

// A field is rewritten only when its value changes, so half-typed text survives a redraw.
export function showUnlessTyping(field, text) {
  if (field.dataset.shown === text) return;
  field.value = field.dataset.shown = text;
  set(field, { "aria-invalid": null });
}

function logitText(logit) {
  if (logit === -Infinity) return "-inf";
  return Number.isInteger(logit) && Math.abs(logit) < 1e4 ? logit.toFixed(1) : String(logit);
}
