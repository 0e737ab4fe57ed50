// One pixel, ringed in every picture, and the arithmetic of its red weight in numbers.

import { html, put, set } from "../../common/dom.js";
import { signed } from "../../common/format.js";
import { bracketed, named, operator } from "../../common/formula.js";
import { term } from "../../common/glossary.js";
import { clamp } from "../../common/maths.js";
import { AFTER_KEYS, ARROWS } from "../../common/sliders.js";

export function tracer(send) {
  let data;
  const rings = [];
  const formula = html("p.formula");
  const scale = html("p.caption.colours");
  const words = html(
    "p.caption",
    html("b", "One weight: the ringed pixel’s red. "),
    html("span.prose", "Click a picture to move the ring. An input runs from −1 (no red) to 1 (full red)."),
  );
  const element = html("div.trace", words, formula, scale);

  function placeRings() {
    const [top, left] = data.pixel.map((place) => (100 * (place + 0.5)) / data.side);
    for (const ring of rings) set(ring, { hidden: !data.trace, style: `top: ${top}%; left: ${left}%` });
  }

  function moveTo(pixel, options) {
    // On the page, a click on a picture opens the trace.
    if (!data.trace && !data.parts.includes("introduction")) return;
    data = { ...data, pixel: pixel.map((place) => clamp(Math.floor(place), 0, data.side - 1)) };
    placeRings();
    send({ do: "trace", pixel: data.pixel }, options);
  }

  function onkeydown(event) {
    const move = ARROWS[event.key];
    if (!move) return;
    event.preventDefault();
    moveTo([data.pixel[0] + move[0], data.pixel[1] + move[1]], AFTER_KEYS);
  }

  // Puts a ring on an image. One ring is enough for the keyboard.
  function frame(image, takesKeys) {
    const ring = takesKeys
      ? html("button.ring", {
          type: "button",
          "aria-label": "The traced pixel. Arrow keys move it.",
          onkeydown,
        })
      : html("i.ring");
    rings.push(ring);
    // The frame takes the click, as it holds still while its image slides in.
    const onclick = ({ target, currentTarget, clientX, clientY }) => {
      if (target === ring) return;
      const { x, y, width } = currentTarget.getBoundingClientRect();
      moveTo([clientY - y, clientX - x].map((offset) => (data.side * offset) / width));
    };
    return html("div.frame", { onclick }, image, ring);
  }

  function draw(newData) {
    data = newData;
    placeRings();
    set(element, { hidden: !data.trace });
    if (!data.trace) return;
    put(
      scale,
      "Each pixel has a red, a green and a blue weight, which makes 30,000. They are tiny, so they are drawn magnified: ",
      `in this step, black is ${signed(-data.limit, 5)} and white is ${signed(data.limit, 5)}.`,
    );
    const { before, error, input, change, after } = data.trace;
    const product = html(
      "span.product.formula",
      [named(bracketed(error), "error", { "data-number": "traced-error" }), operator("×")],
      [named(String(data.rate), term("learning rate", "rate"), { "data-number": "rate" }), operator("×")],
      named(bracketed(input), "input", { "data-number": "input" }),
    );
    put(
      formula,
      html("span.formula", product, operator("="), named(change, "change", { "data-number": "change" })),
      html(
        "span.formula",
        [named(before, "weight before", { "data-number": "before" }), operator("+")],
        [named(bracketed(change), "change"), operator("=")],
        named(after, "weight after", { "data-number": "after" }),
      ),
    );
  }

  return { element, frame, draw };
}
