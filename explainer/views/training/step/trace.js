// One pixel, ringed in every picture, and the arithmetic of its red weight in numbers.

import { html, put, set } from "../../common/dom.js";
import { bracketed, named, operator } from "../../common/formula.js";
import { term } from "../../common/glossary.js";

const KEY_MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const KEYBOARD_PAUSE_MS = 200;

export function tracer(send) {
  let data;
  const rings = [];
  const formula = html("p", { class: "formula" });
  const words = html(
    "p",
    { class: "caption" },
    html("b", {}, "One weight: the ringed pixel’s red. "),
    html(
      "span",
      { class: "prose" },
      "Click a picture to move the ring. An input runs from −1 (no red) to 1 (full red).",
    ),
  );
  const element = html("div", { class: "trace" }, words, formula);

  function placeRings() {
    const [top, left] = data.pixel.map((place) => (100 * (place + 0.5)) / data.side);
    for (const ring of rings) set(ring, { hidden: !data.trace, style: `top: ${top}%; left: ${left}%` });
  }

  function moveTo(pixel, options) {
    if (!data.trace) return;
    data = { ...data, pixel: pixel.map((place) => Math.min(Math.max(Math.floor(place), 0), data.side - 1)) };
    placeRings();
    send({ do: "trace", pixel: data.pixel }, options);
  }

  function onkeydown(event) {
    const move = KEY_MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    moveTo([data.pixel[0] + move[0], data.pixel[1] + move[1]], { delay: KEYBOARD_PAUSE_MS });
  }

  // Puts a ring on an image. One ring is enough for the keyboard.
  function frame(image, takesKeys) {
    const ring = takesKeys
      ? html("button", {
          class: "ring",
          type: "button",
          "aria-label": "The traced pixel. Arrow keys move it.",
          onkeydown,
        })
      : html("i", { class: "ring" });
    rings.push(ring);
    // The frame takes the click, as it holds still while its image slides in.
    const onclick = ({ target, currentTarget, clientX, clientY }) => {
      if (target === ring) return;
      const { x, y, width } = currentTarget.getBoundingClientRect();
      moveTo([clientY - y, clientX - x].map((offset) => (data.side * offset) / width));
    };
    return html("div", { class: "frame", onclick }, image, ring);
  }

  function draw(newData) {
    data = newData;
    placeRings();
    set(element, { hidden: !data.trace });
    if (!data.trace) return;
    const { before, error, input, change, after } = data.trace;
    const product = html(
      "span",
      { class: "product formula" },
      [named(bracketed(error), "error", { "data-number": "traced-error" }), operator("×")],
      [named(String(data.rate), term("learning rate", "rate"), { "data-number": "rate" }), operator("×")],
      named(bracketed(input), "input", { "data-number": "input" }),
    );
    put(
      formula,
      html(
        "span",
        { class: "formula" },
        product,
        operator("="),
        named(change, "change", { "data-number": "change" }),
      ),
      html(
        "span",
        { class: "formula" },
        [named(before, "weight before", { "data-number": "before" }), operator("+")],
        [named(bracketed(change), "change"), operator("=")],
        named(after, "weight after", { "data-number": "after" }),
      ),
    );
  }

  return { element, frame, draw };
}
