// A filter at one place, drawn: picture → patch × filter = products → one number on the map.

import { html, put, set, svg } from "../common/dom.js";
import { fixed } from "../common/format.js";
import { paint, paintSigned } from "../common/maps.js";
import { clamp } from "../common/maths.js";
import { MAP_SIDE, NETWORK_SIDE, PATCH_SIDE, STRIDE } from "./filtering.js";
import { largestSize, panel, sumOfChannels } from "./panel.js";
import { FULL } from "./preview.js";
import { quantity } from "./sum.js";

// Not orange and blue: a filter knows nothing of horses and humans.
const ADDS = [22, 176, 138];
const SUBTRACTS = [205, 80, 170];
const GLOW = [[12, 18, 30], ADDS, [246, 255, 214]]; // from 0 to the map's brightest
// In the units of sliding.css: the sides of a large and a small square, and the gap between squares.
const [LARGE, SMALL, GAP] = [24, 13, 3];
const HEIGHT_OF_THE_SUM = 20.3;

export function slidingPanels() {
  const [picture, map] = ["picture", "map"].map((name) => panel(name, "", { isPixelated: false }));
  const [patch, filter, products] = [panel("patch"), panel("filter", "×"), panel("products", "=")];
  const [beam, thread] = [svg("polygon"), svg("line", { x1: 0, y1: HEIGHT_OF_THE_SUM })];
  const overlay = (shape) =>
    svg("svg.beam", { viewBox: `0 0 ${LARGE + GAP} ${LARGE}`, "aria-hidden": "true" }, shape);
  picture.square.append(overlay(beam), html("i.window"));
  map.square.append(overlay(thread), html("i.window"));
  const added = quantity("added", "", "added up");
  const bias = quantity("bias", "+", "bias");
  const total = quantity("response", "=", "");
  const working = html("div.terms", added.elements, bias.elements, total.elements);
  const arithmetic = html("div.arithmetic", patch.figure, filter.figure, products.figure, working);
  const average = html("b.amount.average");
  const [averageLine, empty] = [html("span.average-line", "average ", average), html("span")];
  const rim = html(
    "span.rim.if-room.prose",
    html("br"),
    "It is read at 224×224, inside a grey border that can look like an edge.",
  );
  const element = html("div.filtering", picture.figure, arithmetic, map.figure);
  let sliding, weights, brightest;

  function prepare(newSliding) {
    sliding = newSliding;
    ({ weights } = sliding.filters[sliding.number - 1]);
    brightest = Math.max(0.75 * sliding.strongest, 3);
    set(arithmetic, { hidden: !sliding.has("patch") });
    set(map.figure, { hidden: !sliding.has("map") });
    paintFilter(filter.canvas, weights);
    patch.describe("patch", "147 inputs (7×7×3): light is +, dark is −", "The patch under the small square");
    filter.describe("filter", "147 learned weights, drawn the same way", "The filter’s weights");
    const key = [html("b.swatch.adds", "adds"), " or ", html("b.swatch.subtracts", "subtracts")];
    products.describe(
      "products",
      ["each pixel (3\u00a0products) ", key],
      "Each pixel of the patch times its weights",
    );
    const hasAverage = sliding.has("average");
    if (hasAverage) put(empty, `even a white picture gives ${fixed(sliding.emptyAverage, 3)}`);
    const caption = hasAverage ? [averageLine, empty] : "one number a place";
    map.describe("map", caption, "The filter’s number at each place, brighter where it is larger");
  }

  function showPicture(altered, title) {
    paint(picture.canvas, altered, FULL);
    picture.describe("picture", [title, rim], title);
  }

  // Only the first `count` places are filled in.
  function showMap(totals, count, itsAverage) {
    const colours = new Uint8ClampedArray(4 * totals.length);
    for (let place = 0; place < count; place++) {
      const along = 2 * clamp(totals[place] / brightest, 0, 1);
      const from = along < 1 ? 0 : 1;
      for (let channel = 0; channel < 3; channel++) {
        const [low, high] = [GLOW[from][channel], GLOW[from + 1][channel]];
        colours[4 * place + channel] = low + (high - low) * (along - from);
      }
      colours[4 * place + 3] = 255;
    }
    paint(map.canvas, colours, MAP_SIDE);
    put(average, count < totals.length ? "…" : fixed(itsAverage, 3));
  }

  function showPlace(place, inputs, written) {
    const [y, x] = place.map((at) => (STRIDE * at + 0.5) / NETWORK_SIDE);
    set(element, { style: `--x: ${100 * x}%; --y: ${100 * y}%` });
    const [left, top, half] = [x * LARGE, y * LARGE, (LARGE * PATCH_SIDE) / NETWORK_SIDE / 2];
    const corners = [left, top - half, LARGE + GAP, 0, LARGE + GAP, SMALL, left, top + half];
    set(beam, { points: corners.join(" ") });
    set(thread, { x2: GAP + left, y2: top });
    const { mean, spread } = sliding;
    paintColours(
      patch.canvas,
      inputs.map((input, at) => 255 * (input * spread[at % 3] + mean[at % 3])),
    );
    const byPixel = sumOfChannels(inputs.map((input, at) => input * weights[at]));
    paintSigned(products.canvas, byPixel, PATCH_SIDE, 2.5 * largestSize(sumOfChannels(weights)), [
      ADDS,
      SUBTRACTS,
    ]);
    products.number(PATCH_SIDE, (at) => fixed(byPixel[at], 1).replace(/^0\.0$/, ""));
    put(added.amount, fixed(written.products));
    put(bias.amount, fixed(written.bias));
    put(total.amount, fixed(written.total));
    put(total.title, written.total < 0 ? "below 0, so 0" : "on the map");
  }

  return { element, squares: [picture.square, map.square], prepare, showPicture, showMap, showPlace };
}

// Grey is a weight of 0.
export function paintFilter(canvas, weights) {
  const largest = largestSize(weights);
  paintColours(
    canvas,
    weights.map((weight) => 127.5 * (1 + weight / largest)),
  );
}

function paintColours(canvas, rgb) {
  const rgba = Uint8ClampedArray.from({ length: 4 * PATCH_SIDE ** 2 }, (_, at) =>
    at % 4 === 3 ? 255 : rgb[3 * Math.floor(at / 4) + (at % 4)],
  );
  paint(canvas, rgba, PATCH_SIDE);
}
