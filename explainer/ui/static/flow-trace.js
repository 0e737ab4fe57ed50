// One pixel spelled out: its block, mean, input, index, weight and product.

import { html, put, set } from "./dom.js";
import { FULL } from "./flow-arithmetic.js";
import { fixed, signed, withCommas } from "./format.js";

const CHANNELS = ["red", "green", "blue"];
const HEADINGS = ["", "index", "block mean", "÷ 127.5 − 1", "× weight", "= product"];

export function pixelTrace() {
  const zoom = html("canvas", { class: "pixelated", role: "img", "aria-label": "The block of original pixels behind the traced one" });
  const [name, size, extent] = [html("b", {}), html("span", { class: "caption" }), html("span", { class: "caption" })];
  const where = html("p", {});
  const cells = CHANNELS.map(() => HEADINGS.slice(1).map(() => html("td", {})));
  const table = html(
    "table",
    { "aria-label": "The traced pixel" },
    html("tr", {}, HEADINGS.map((text) => (text ? html("th", { scope: "col" }, text) : html("td", {})))),
    CHANNELS.map((name, channel) => html("tr", {}, html("th", { scope: "row" }, name), cells[channel])),
  );
  const element = html("div", { class: "trace" }, zoom, where, table);

  function showBlock(altered, row, column, side) {
    const [top, left] = [row, column].map((at) => Math.round((at * FULL) / side));
    set(zoom, { width: Math.round(FULL / side), height: Math.round(FULL / side) });
    zoom.getContext("2d").putImageData(new ImageData(altered, FULL, FULL), -left, -top, left, top, zoom.width, zoom.height);
    return [top, left, zoom.width];
  }

  function showPixel({ side, altered, means, inputs, weights, products }, row, column) {
    const [top, left, block] = showBlock(altered, row, column, side);
    const span = (start) => `${start}–${start + block - 1}`;
    put(where, put(name, `row ${row}, column ${column}`), put(size, `a block of ${block}×${block} originals`), put(extent, `y ${span(top)}, x ${span(left)}`));
    const places = side > 30 ? 6 : side > 10 ? 5 : 4;
    cells.forEach((line, channel) => {
      const index = 3 * (row * side + column) + channel;
      const texts = [withCommas(index), fixed(means[index], 1), signed(inputs[index], 3), signed(weights[index], places), signed(products[index], places)];
      texts.forEach((text, at) => put(line[at], text));
      line.at(-1).className = `product ${products[index] > 0 ? "human" : "horse"}`;
    });
    set(table, { hidden: false });
  }

  function showPlace(altered, places, row, column, side) {
    showBlock(altered, row, column, side);
    const value = places[row * side + column];
    put(
      where,
      html("b", {}, `Place ${row}, ${column} adds `, html("span", { class: value > 0 ? "human" : "horse" }, signed(value, 4))),
      html("span", { class: "caption" }, "ResNet-18, trained on a million photographs, measures 512 features around each of 7×7 places, and their averages are the inputs. So the 49 places add up exactly to the evidence."),
    );
    set(table, { hidden: true });
  }

  return { element, showPixel, showPlace };
}
