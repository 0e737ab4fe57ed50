// The browser's preview of view.py's answer, for the moments before Python gives it.

import { binaryWinner, crossEntropy } from "../../common/decision.js";
import { mean, sigmoid } from "../../common/maths.js";
import { logitAt } from "./geometry.js";

const lossOf = (line, { inputs, trueClass }) => crossEntropy([0, logitAt(line, inputs)], trueClass);

export function preview(line, { figures, rate }) {
  const logits = figures.map(({ inputs }) => Number(logitAt(line, inputs).toFixed(6)));
  const shares = logits.map(sigmoid);
  const errors = figures.map(({ trueClass }, at) => trueClass - shares[at]);
  // The bias is a weight whose input is always 1.
  const changes = line.map(
    (_, which) => rate * mean(figures.map(({ inputs }, at) => errors[at] * (inputs[which] ?? 1))),
  );
  const next = line.map((value, which) => value + changes[which]);
  return {
    logits,
    shares,
    areRight: figures.map(({ trueClass }, at) => binaryWinner(logits[at]) === trueClass),
    loss: mean(figures.map((figure) => lossOf(line, figure))),
    changes,
    lossAfter: mean(figures.map((figure) => lossOf(next, figure))),
    places: 2,
  };
}
