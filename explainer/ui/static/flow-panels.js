// The four panels, and the mark that lights the same place in each.

import { html, put, set } from "./dom.js";
import { FULL, largestSize, sumOfChannels } from "./flow-arithmetic.js";
import { signed, withCommas } from "./format.js";
import { paintSigned } from "./maps.js";

const FEATURE_GRID = 23; // the smallest square that holds 512 features
export const FEATURE_PLACES = 7;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// `on` offers point(x, y, isPressed) with fractions of the picture, step(across, down), press() and release().
export function flowPanels(on) {
  const panels = [0, 1, 2, 3].map((at) => {
    const canvas = html("canvas", { class: at ? "pixelated" : "", role: "img" });
    const [title, caption] = [html("b", {}), html("span", { class: "caption" })];
    const [mark, terms] = [html("i", { class: "mark" }), html("span", { class: "terms", "aria-hidden": "true" })];
    const point = (event) => {
      const box = canvas.getBoundingClientRect();
      on.point((event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height, event.buttons === 1);
    };
    const press = (event) => {
      frame.setPointerCapture(event.pointerId);
      point(event);
    };
    const frame = html("div", { class: "frame", onpointermove: point, onpointerdown: press, onlostpointercapture: on.release }, canvas, terms, mark);
    return { canvas, title, caption, mark, terms, figure: html("figure", {}, title, frame, caption) };
  });
  const operators = [0, 1, 2].map(() => html("span", { class: "operator", "aria-hidden": "true" }));
  const onkeydown = (event) => {
    if (event.key === "Enter") on.press();
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    on.step(...ARROWS[event.key]);
  };
  const element = html(
    "div",
    { class: "panels", tabindex: 0, role: "group", "aria-label": "Trace a pixel with the arrow keys", onkeydown },
    panels.map(({ figure }, at) => [figure, operators[at]]),
  );
  const [picture, inputs, weights, evidence] = panels;
  let shownWeights, fullEvidence;

  function describe(panel, title, caption, alternative) {
    put(panel.title, title);
    put(panel.caption, caption);
    set(panel.canvas, { "aria-label": alternative });
  }

  function showPicture(altered, title) {
    paint(picture.canvas, altered, FULL);
    describe(picture, "picture", title, title);
  }

  function showPixels({ side, means, weights: all, products }) {
    if (shownWeights !== all) showPixelWeights(all, side);
    const colours = new Uint8ClampedArray(side * side * 4).fill(255);
    for (let pixel = 0; pixel < side * side; pixel++) {
      for (let channel = 0; channel < 3; channel++) colours[4 * pixel + channel] = means[3 * pixel + channel];
    }
    paint(inputs.canvas, colours, side);
    const pixelEvidence = sumOfChannels(products);
    paintSigned(evidence.canvas, pixelEvidence, side, fullEvidence);
    showTerms(pixelEvidence, side);
  }

  // What stays the same during a drag.
  function showPixelWeights(all, side) {
    const pixelWeights = sumOfChannels(all);
    [shownWeights, fullEvidence] = [all, evidenceLimit(pixelWeights)];
    paintSigned(weights.canvas, pixelWeights, side, 0.8 * largestSize(pixelWeights));
    describe(inputs, "pixels", [html("span", { class: "detail" }, `${side}×${side}×3 = `), `${withCommas(all.length)} inputs`], `The picture at ${side} by ${side} pixels`);
    describe(weights, "weights", legend("light says "), "The weights: blue where brightness says human, orange where it says horse");
    describe(evidence, "evidence", legend("toward "), "Pixel times weight: blue pushes toward human, orange toward horse");
    ["→", "×", "="].forEach((sign, at) => put(operators[at], sign));
  }

  function showFeatures({ pooled, weights: all, places, placesBefore }) {
    shownWeights = null;
    const greys = new Uint8ClampedArray(FEATURE_GRID ** 2 * 4);
    const strongest = largestSize(pooled);
    pooled.forEach((value, at) => greys.set([110, 122, 145, 255 * Math.sqrt(value / strongest)], 4 * at));
    paint(inputs.canvas, greys, FEATURE_GRID);
    paintSigned(weights.canvas, all, FEATURE_GRID, 0.7 * largestSize(all));
    paintSigned(evidence.canvas, places, FEATURE_PLACES, largestSize(placesBefore));
    showTerms(places, FEATURE_PLACES);
    describe(inputs, "learned features", "512 from ResNet-18", "The strength of each of 512 features");
    describe(weights, "weights", legend("feature says "), "One weight a feature: blue says human, orange says horse");
    describe(evidence, "evidence by place", legend("toward "), "What each of 49 places adds: blue toward human, orange toward horse");
    ["→", "×", "→"].forEach((sign, at) => put(operators[at], sign));
  }

  function showTerms(values, side) {
    evidence.terms.style.setProperty("--side", side);
    put(evidence.terms, side <= 5 && [...values].map((value) => html("span", {}, signed(value))));
  }

  function showMark(row, column, side, isFeatures) {
    for (const { mark } of panels) set(mark, { style: `--row: ${row}; --column: ${column}; --cells: ${side}` });
    for (const panel of [inputs, weights]) set(panel.mark, { hidden: isFeatures });
  }

  return { element, showPicture, showPixels, showFeatures, showMark };
}

// The picture and its evidence as they were, to compare with the altered ones.
export function earlierPanels() {
  const picture = html("canvas", { role: "img", "aria-label": "The picture before your change" });
  const evidence = html("canvas", { class: "pixelated", role: "img", "aria-label": "The evidence before your change" });
  const caption = html("span", { class: "caption" });

  function show({ altered, side, weights, products }, features, logit) {
    paint(picture, altered, FULL);
    if (features) paintSigned(evidence, features.placesBefore, FEATURE_PLACES, largestSize(features.placesBefore));
    else paintSigned(evidence, sumOfChannels(products), side, evidenceLimit(sumOfChannels(weights)));
    put(caption, "○ before", html("br"), `z = ${signed(logit)}`);
  }

  return { element: html("span", { class: "earlier" }, picture, evidence, caption), show };
}

// Inputs lie in −1..1, so the weights set the evidence's scale, and it holds still from picture to picture.
const evidenceLimit = (pixelWeights) => 0.6 * largestSize(pixelWeights);

const legend = (words) => [words, html("b", { class: "horse" }, "horse"), " / ", html("b", { class: "human" }, "human")];

function paint(canvas, rgba, side) {
  if (canvas.width !== side || canvas.height !== side) canvas.width = canvas.height = side;
  canvas.getContext("2d").putImageData(new ImageData(rgba, side, side), 0, 0);
}
