// From the picture to the evidence, by way of pixels and weights or of features.

import { html, put, set } from "../common/dom.js";
import { signed, withCommas } from "../common/format.js";
import { term } from "../common/glossary.js";
import { colourKey, paint, paintSigned } from "../common/maps.js";
import { largestSize, panel, sumOfChannels } from "./panel.js";
import { FULL } from "./preview.js";
import { strongestFeatures } from "./strongest.js";

const MOST_NUMBERED = 5; // with more pixels a side, their numbers would not fit on them
const numbered = (side) => (side <= MOST_NUMBERED ? side : 0);

export function flowPanels() {
  const picture = panel("picture", "", { isPixelated: false });
  const [inputs, weights, evidence] = [panel("inputs", "→"), panel("weights", "×"), panel("evidence", "=")];
  const features = strongestFeatures();
  const frames = [picture, inputs, weights, evidence].map(({ frame }) => frame);
  for (const frame of frames) frame.append(html("i.mark")); // lights the same place in each
  const underlay = html("canvas.underlay", { width: FULL, height: FULL, "aria-hidden": "true" });
  const key = html("p.note.key");
  evidence.frame.prepend(underlay);
  const figures = [picture.figure, inputs.figure, weights.figure, features.figures, evidence.figure];
  const element = html("div.panels", { role: "group" }, figures, key);
  let fullColour;
  let writesInputs;

  // What stays the same during a drag.
  function prepare({ side, model, now, before, has }) {
    const ofFeatures = Boolean(now.features);
    set(inputs.figure, { hidden: ofFeatures || !has("pixels") });
    set(weights.figure, { hidden: ofFeatures || !has("weights") });
    set(evidence.figure, { hidden: !has("weights") });
    for (const each of [...features.figures, underlay, key]) set(each, { hidden: !ofFeatures });
    writesInputs = !has("weights");
    const votes = colourKey("− for horse", "+ for human");
    if (ofFeatures) {
      fullColour = 1.25 * largestSize(before.places);
      return evidence.describe("evidence", votes, "What each of 49 places adds to the logit");
    }
    const count = `${side}×${side}×3 = ${withCommas(3 * side * side)} inputs`;
    inputs.describe(
      "pixels",
      [count, html("br"), "light is +, dark is −"],
      `The picture at ${side} by ${side} pixels`,
    );
    if (!model) return;
    const pixelWeights = sumOfChannels(model.weights);
    // Inputs lie in −1..1, so the weights set the evidence's scale, and it holds still between pictures.
    fullColour = 0.6 * largestSize(pixelWeights);
    paintSigned(weights.canvas, pixelWeights, side, 0.8 * largestSize(pixelWeights));
    weights.describe(
      term("weight", "weights"),
      [colourKey("negative", "positive"), html("br"), "dark on orange is for human"],
      "Orange weights are negative, and blue positive",
    );
    evidence.describe("evidence", votes, "Pixel times weight: blue is toward human, orange horse");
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
    inputs.number(writesInputs ? numbered(side) : 0, threeInputs);
  }

  let featuresOnShow;
  function showFeatures(found) {
    if (found === featuresOnShow) return; // the camera's frames outrun their features
    featuresOnShow = found;
    features.show(found, picture.canvas);
    underlay.getContext("2d").drawImage(picture.canvas, 0, 0);
    const patches = found.shown.some((each) => each.patches.length)
      ? `Under each map are the bits of other ${found.noun} that make it glow most.`
      : "Freeze the camera to see what else makes them glow.";
    put(key, `The three large maps pushed most. ${patches}`);
  }

  const paintEvidence = (canvas, places) => paintSigned(canvas, places, Math.sqrt(places.length), fullColour);

  function showEvidence(places) {
    paintEvidence(evidence.canvas, places);
    evidence.number(numbered(Math.sqrt(places.length)), (at) => signed(places[at]));
  }

  return { element, frames, prepare, showPicture, showPixels, showFeatures, showEvidence, paintEvidence };
}
