// One pixel spelled out: its block, mean, input, index, weight and product.

import { html, put, set } from "../common/dom.js";
import { fixed, signed, withCommas } from "../common/format.js";
import { clamp } from "../common/maths.js";
import { ARROWS } from "../common/sliders.js";
import { FULL } from "./preview.js";

const CHANNELS = ["red", "green", "blue"];
const HEADINGS = ["index", "block mean", "÷ 127.5 − 1", "× weight", "≈ product"];
const ABOUT_PLACES =
  "ResNet-18, trained on a million photographs, measures 512 features around each of 7×7 places, and " +
  "their averages are the inputs. So the 49 places add up exactly to the evidence.";

// Follows the pointer and the arrow keys over the panels. `onAsked()` is called on a click or a key.
export function pixelTrace(panels, onAsked) {
  const zoom = html("canvas.pixelated", { role: "img", "aria-label": "The block behind the traced pixel" });
  const [name, about] = [html("b"), html("span.caption")];
  const cells = CHANNELS.map(() => HEADINGS.map(() => html("td")));
  const table = html(
    "table",
    { "aria-label": "The traced pixel" },
    html(
      "tr",
      html("td"),
      HEADINGS.map((text) => html("th", { scope: "col" }, text)),
    ),
    CHANNELS.map((colour, channel) => html("tr", html("th", { scope: "row" }, colour), cells[channel])),
  );
  const element = html("div.trace", zoom, html("p", name, about), table);
  const point = { x: 0.5, y: 0.5 }; // as fractions of the picture
  let numbers;
  const side = () => numbers.side ?? Math.sqrt(numbers.places.length);
  const cell = () => [point.y, point.x].map((along) => clamp(Math.floor(along * side()), 0, side() - 1));

  function follow({ currentTarget, clientX, clientY }) {
    const box = currentTarget.getBoundingClientRect();
    Object.assign(point, { x: (clientX - box.left) / box.width, y: (clientY - box.top) / box.height });
    show(numbers);
  }

  function onkeydown(event) {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [[row, column], [down, across]] = [cell(), ARROWS[event.key]];
    Object.assign(point, { x: (column + across + 0.5) / side(), y: (row + down + 0.5) / side() });
    onAsked();
  }

  function show(newNumbers) {
    numbers = newNumbers;
    panels.element.classList.toggle("tracing", !element.hidden);
    if (element.hidden) return;
    const [row, column] = cell();
    set(panels.element, { style: `--row: ${row}; --column: ${column}; --cells: ${side()}` });
    const [top, left, block] = [row, column, 1].map((at) => Math.round((at * FULL) / side()));
    set(zoom, { width: block, height: block });
    zoom
      .getContext("2d")
      .putImageData(new ImageData(numbers.altered, FULL), -left, -top, left, top, block, block);
    set(table, { hidden: !numbers.inputs });
    if (!numbers.inputs) {
      put(name, `row ${row}, column ${column} adds ${signed(numbers.places[row * side() + column], 4)}`);
      put(about, ABOUT_PLACES);
      return;
    }
    const span = (start) => `${start}–${start + block - 1}`;
    put(name, `row ${row}, column ${column}`);
    put(about, `the mean of ${block}×${block} originals: y ${span(top)}, x ${span(left)}`);
    for (const [channel, line] of cells.entries()) showInput(line, 3 * (row * side() + column) + channel);
  }

  function showInput(line, index) {
    const [input, weight] = [numbers.inputs[index], numbers.weights?.[index] ?? 0];
    const places = side() > 30 ? 6 : side() > 10 ? 5 : 4;
    const texts = [
      withCommas(index),
      fixed(numbers.means[index], 1),
      signed(input, 3),
      signed(weight, places),
      signed(input * weight, places),
    ];
    for (const [at, text] of texts.entries()) put(line[at], text);
    set(line.at(-1), { class: `product ${input * weight > 0 ? "human" : "horse"}` });
  }

  for (const frame of panels.frames) {
    // Capturing, so that `point` has moved before the blank patch reads it.
    for (const type of ["pointerdown", "pointermove"])
      frame.addEventListener(type, follow, { capture: true });
    frame.addEventListener("click", onAsked);
  }
  set(panels.element, { tabindex: 0, "aria-label": "Trace a pixel with the arrow keys", onkeydown });
  return { element, point, show };
}
