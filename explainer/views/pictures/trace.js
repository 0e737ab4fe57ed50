// One pixel spelled out: its block, mean, input, index, weight and product.

import { html, put, set } from "../common/dom.js";
import { fixed, signed, withCommas } from "../common/format.js";
import { clamp } from "../common/maths.js";
import { AFTER_KEYS, ARROWS } from "../common/sliders.js";
import { FULL, rounded } from "./preview.js";

const CHANNELS = ["red", "green", "blue"];
const HEADINGS = ["input no.", "mean colour", "÷ 127.5 − 1", "× weight", "≈ product"];
const ABOUT_PLACES =
  "Each of the 512 maps has 7×7 places. Multiply each map’s number here by its weight, add them up and " +
  "divide by 49. The 49 places then add up to the evidence.";

// Follows the pointer and the arrow keys over the panels. `onAsked()` is called on a click or a key.
export function pixelTrace(python, panels, onAsked) {
  const zoom = html("canvas.pixelated", { role: "img", "aria-label": "The block behind the traced pixel" });
  const [name, about, whereAndHow] = [html("b"), html("span.caption"), html("span.if-room")];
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
  // As fractions of the picture. The mark follows the pointer, and goes back to the chosen place when it leaves.
  let [chosen, hovered] = [null, null];
  let numbers, canTrace, isWeighed;
  const point = () => hovered ?? chosen;
  const side = () => numbers.side ?? Math.sqrt(numbers.places.length);
  const inGrid = (at) => clamp(at, 0, side() - 1);
  const cell = () => [point().y, point().x].map((along) => inGrid(Math.floor(along * side())));
  const pointAt = ([x, y]) => ({ x: (x + 0.5) / FULL, y: (y + 0.5) / FULL });

  function prepare(data) {
    chosen = pointAt(data.point ?? [FULL / 2, FULL / 2]);
    [canTrace, isWeighed] = [data.has("trace"), data.has("weights")];
    set(panels.element, {
      tabindex: canTrace && 0,
      "aria-label": canTrace && "Trace a pixel with the arrow keys",
    });
  }

  function follow({ currentTarget, clientX, clientY }) {
    const box = currentTarget.getBoundingClientRect();
    hovered = { x: (clientX - box.left) / box.width, y: (clientY - box.top) / box.height };
    show(numbers);
  }

  function leave() {
    hovered = null;
    show(numbers);
  }

  function choose([row, column], options) {
    if (!canTrace) return;
    const at = [column, row].map((along) => Math.floor(((inGrid(along) + 0.5) * FULL) / side()));
    chosen = pointAt(at);
    onAsked();
    python.send({ do: "point", at }, options);
    leave();
  }

  function onclick(event) {
    follow(event);
    choose(cell());
  }

  function onkeydown(event) {
    if (!(event.key in ARROWS) || !canTrace) return;
    event.preventDefault();
    choose(
      cell().map((at, axis) => at + ARROWS[event.key][axis]),
      AFTER_KEYS,
    );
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
    const products = cells.map((line, channel) => showInput(line, 3 * (row * side() + column) + channel));
    const total = products.reduce((sum, product) => sum + product);
    put(name, `row ${row}, column ${column}`, isWeighed && ` adds ${signed(total, decimals())}`);
    put(about, `The mean of ${block}×${block} of the picture’s pixels`, whereAndHow);
    put(
      whereAndHow,
      ` (y ${span(top)}, x ${span(left)}, counting from 0). Each colour, from 0 to 255, becomes an input from −1 to 1.`,
    );
  }

  const decimals = () => (side() > 30 ? 6 : side() > 10 ? 5 : 4);

  // Gives the product as it is written.
  function showInput(line, index) {
    const [input, weight] = [numbers.inputs[index], numbers.weights?.[index] ?? 0];
    const places = decimals();
    const product = rounded(input * weight, places);
    const texts = [
      withCommas(index),
      fixed(numbers.means[index], 1),
      signed(input, 3),
      signed(weight, places),
      signed(product, places),
    ];
    const toward = ["horse", "", "human"][Math.sign(product) + 1];
    for (const [at, text] of texts.entries()) put(line[at], text);
    set(line.at(-1), { class: `product ${toward}` });
    return product;
  }

  for (const frame of panels.frames) {
    // Capturing, so that `point()` has moved before the blank patch reads it.
    for (const type of ["pointerdown", "pointermove"])
      frame.addEventListener(type, follow, { capture: true });
    set(frame, { onclick, onpointerleave: leave });
  }
  set(panels.element, { onkeydown });
  return { element, point, prepare, show };
}
