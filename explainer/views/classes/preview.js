// The browser's preview of a model of pixels, with which it follows the camera. trial.py gives the same answer.

import { tiedAtTheTop } from "../common/decision.js";
import { sum } from "../common/maths.js";
import { shrink } from "../pictures/preview.js";

export function previewAnswer(rgba, { labels, side, weights, bias }) {
  const { inputs } = shrink(rgba, side);
  const allWeights = new Float32Array(weights.bytes); // [units, inputs]
  const places = side * side;
  const maps = new Float32Array(labels.length * places);
  const logits = labels.map(() => 0);
  const firstClass = labels.length - bias.length; // a lone unit's logit competes with 0
  for (const [unit, itsBias] of bias.entries()) {
    const row = firstClass + unit;
    logits[row] = itsBias;
    for (let at = 0; at < inputs.length; at++) {
      const product = inputs[at] * allWeights[unit * inputs.length + at];
      maps[row * places + Math.floor(at / 3)] += product;
      logits[row] += product;
    }
  }
  const exponentials = logits.map((logit) => Math.exp(logit - Math.max(...logits)));
  const rows = labels.map((name, at) => ({
    name,
    logit: logits[at],
    share: exponentials[at] / sum(exponentials),
  }));
  const tied = tiedAtTheTop(logits);
  return { rows, maps: { bytes: maps.buffer }, predicted: tied[0], tied };
}
