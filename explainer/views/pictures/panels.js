// The four panels, and the mark that lights the same place in each.

import { html, put, set } from "../common/dom.js";
import { signed, withCommas } from "../common/format.js";
import { term } from "../common/glossary.js";
import { colourKey, paint, paintSigned, pixelWeightsKey } from "../common/maps.js";
import { FULL } from "./preview.js";

const FEATURE_GRID = 23; // the smallest square that holds 512 features
const MOST_NUMBERED = 5; // with more pixels a side, their numbers would not fit on them

function panel(name, sign) {
  const canvas = html("canvas", { class: name === "picture" ? null : "pixelated", role: "img" });
  const [title, caption] = [html("b"), html("span.caption")];
  const numbers = html("span.numbers", { "aria-hidden": "true" });
  const frame = html("div.frame", canvas, numbers, html("i.mark"));
  const operator = html("span.operator", { "aria-hidden": "true" }, sign);
  return {
    canvas,
    frame,
    operator,
    figure: html("figure", { class: name }, title, frame, caption, operator),
    describe(titleText, captionText, alternative) {
      put(title, titleText);
      put(caption, captionText);
      set(canvas, { "aria-label": alternative });
    },
    number(side, textAt) {
      const count = side <= MOST_NUMBERED ? side * side : 0;
      put(
        numbers,
        Array.from({ length: count }, (_, at) => put(numbers.children[at] ?? html("span"), textAt(at))),
      );
    },
  };
}

export function flowPanels() {
  const all = [panel("picture"), panel("inputs", "→"), panel("weights", "×"), panel("evidence", "=")];
  const [picture, inputs, weights, evidence] = all;
  const element = html(
    "div.panels",
    { role: "group" },
    all.map(({ figure }) => figure),
  );
  let fullColour;
  let writesInputs;

  // What stays the same during a drag.
  function prepare({ side, model, before, has }) {
    set(inputs.figure, { hidden: !has("pixels") });
    for (const { figure } of [weights, evidence]) set(figure, { hidden: !has("weights") });
    writesInputs = !has("weights");
    put(evidence.operator, before?.features ? "→" : "=");
    if (before?.features) return prepareFeatures(model.weights, before.places);
    const count = `${side}×${side}×3 = ${withCommas(3 * side * side)} inputs`;
    inputs.describe("pixels", count, `The picture at ${side} by ${side} pixels`);
    if (!model) return;
    const pixelWeights = sumOfChannels(model.weights);
    // Inputs lie in −1..1, so the weights set the evidence's scale, and it holds still between pictures.
    fullColour = 0.6 * largestSize(pixelWeights);
    paintSigned(weights.canvas, pixelWeights, side, 0.8 * largestSize(pixelWeights));
    weights.describe(term("weight", "weights"), pixelWeightsKey(), "Blue weights favour human, orange horse");
    evidence.describe(
      "evidence",
      ["votes for ", colourKey()],
      "Pixel times weight: blue is toward human, orange horse",
    );
  }

  function prepareFeatures(featureWeights, places) {
    fullColour = largestSize(places);
    paintSigned(weights.canvas, featureWeights, FEATURE_GRID, 0.7 * largestSize(featureWeights));
    inputs.describe(term("features"), "512 inputs from ResNet-18", "The strength of each of 512 features");
    weights.describe(
      term("weight", "weights"),
      ["a strong feature votes ", colourKey()],
      "Blue weights favour human, orange horse",
    );
    evidence.describe(
      "evidence by place",
      ["votes for ", colourKey()],
      "What each of 49 places adds to the logit",
    );
  }

  function showPicture(altered, title) {
    paint(picture.canvas, altered, FULL);
    picture.describe("picture", title, title);
  }

  function showPixels({ side, means, inputs: values }) {
    const colours = new Uint8ClampedArray(side * side * 4).fill(255);
    for (let pixel = 0; pixel < side * side; pixel++) {
      for (let channel = 0; channel < 3; channel++) colours[4 * pixel + channel] = means[3 * pixel + channel];
    }
    paint(inputs.canvas, colours, side);
    const threeInputs = (at) => [0, 1, 2].map((channel) => signed(values[3 * at + channel])).join("\n");
    inputs.number(writesInputs ? side : 0, threeInputs);
  }

  function showFeatures(features) {
    const greys = new Uint8ClampedArray(FEATURE_GRID ** 2 * 4);
    const strongest = largestSize(features);
    for (const [at, value] of features.entries()) {
      greys.set([110, 122, 145, 255 * Math.sqrt(value / strongest)], 4 * at);
    }
    paint(inputs.canvas, greys, FEATURE_GRID);
  }

  const paintEvidence = (canvas, places) => paintSigned(canvas, places, Math.sqrt(places.length), fullColour);

  function showEvidence(places) {
    paintEvidence(evidence.canvas, places);
    evidence.number(Math.sqrt(places.length), (at) => signed(places[at]));
  }

  const frames = all.map(({ frame }) => frame);
  return { element, frames, prepare, showPicture, showPixels, showFeatures, showEvidence, paintEvidence };
}

const sumOfChannels = (values) =>
  Float64Array.from(
    { length: values.length / 3 },
    (_, at) => values[3 * at] + values[3 * at + 1] + values[3 * at + 2],
  );

const largestSize = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
