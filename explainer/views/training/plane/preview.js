// The browser's preview of view.py's answer, for the moments before Python gives it.

import { mean, sigmoid } from "../../common/maths.js";
import { logitAt } from "./geometry.js";

// −ln(the true class's share), in a form that cannot overflow.
function lossOf(line, { inputs, trueClass }) {
  const against = (trueClass ? -1 : 1) * logitAt(line, inputs);
  return Math.max(against, 0) + Math.log1p(Math.exp(-Math.abs(against)));
}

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
    areRight: figures.map(({ trueClass }, at) => Number(logits[at] > 0) === trueClass),
    loss: mean(figures.map((figure) => lossOf(line, figure))),
    changes,
    lossAfter: mean(figures.map((figure) => lossOf(next, figure))),
    places: 2,
  };
}
