// The browser's preview of answer.py, for the moments before Python gives it.

import { binaryWinner, crossEntropy } from "../../common/decision.js";
import { mean, sigmoid } from "../../common/maths.js";
import { logitAt } from "./geometry.js";

const meanLoss = (logits, figures) =>
  mean(figures.map(({ trueClass }, at) => crossEntropy([0, logits[at]], trueClass)));

const logitsOf = (line, figures) => figures.map(({ inputs }) => logitAt(line, inputs));

export const lossOfLine = (line, figures) => meanLoss(logitsOf(line, figures), figures);

export function judged(exactLogits, figures) {
  const logits = exactLogits.map((logit) => Number(logit.toFixed(9)));
  return {
    logits,
    shares: exactLogits.map(sigmoid),
    areRight: figures.map(({ trueClass }, at) => binaryWinner(logits[at]) === trueClass),
    loss: meanLoss(exactLogits, figures),
  };
}

export function previewOfLine(line, figures, rate) {
  const answer = judged(logitsOf(line, figures), figures);
  const errors = figures.map(({ trueClass }, at) => trueClass - answer.shares[at]);
  // The bias is a weight whose input is always 1.
  const slopes = line.map(
    (_, which) => -mean(figures.map(({ inputs }, at) => errors[at] * (inputs[which] ?? 1))),
  );
  const changes = slopes.map((slope) => -rate * slope);
  return { ...answer, slopes, changes, lossAfter: lossOfLine(afterStep(line, { changes }), figures) };
}

export const afterStep = (line, { changes }) => line.map((value, which) => value + changes[which]);

export const mistakesIn = ({ areRight }) => areRight.filter((isRight) => !isRight).length;

// Two decimals, so that the numbers on screen are the whole of a line that was placed by hand.
export const roundedLine = (line) => line.map((value) => Number(value.toFixed(2)) + 0);
