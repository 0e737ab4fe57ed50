// The browser's preview of explainer/decision.py, for the moments before Python answers.

import { sum } from "./maths.js";

// Every index at the maximum. This is the tie rule: the first one wins.
export function tiedAtTheTop(scores) {
  const maximum = Math.max(...scores);
  return scores.flatMap((score, index) => (score === maximum ? [index] : []));
}

// Class 1 above the threshold. A logit on it is a tie, so class 0.
export const binaryWinner = (logit, threshold = 0) => Number(logit > threshold);

// −ln(the true class's share). Taking off the maximum keeps the exponentials from overflowing.
export function crossEntropy(logits, trueClass, temperature = 1) {
  const maximum = Math.max(...logits);
  const exponents = logits.map((logit) => (logit - maximum) / temperature);
  return Math.log(sum(exponents.map(Math.exp))) - exponents[trueClass];
}

export function preview({ logits, labels, reference, temperature, others }, rules) {
  const maximum = Math.max(...logits);
  const stable = logits.map((logit) => Math.exp((logit - maximum) / temperature));
  const total = sum(stable);
  const shares = stable.map((value) => value / total);
  const tied = tiedAtTheTop(others ? logits.slice(0, -1) : logits);
  const index = tied[0];
  const correct = reference === null ? null : labels[index] === reference;
  const [low, high] = rules.readableExponents;
  const shifted = !(low <= maximum / temperature && maximum / temperature <= high);
  const exponentials = shifted ? stable : logits.map((logit) => Math.exp(logit / temperature));
  const verdict = verdictOf(correct, tied, shares[index], rules);
  return {
    index,
    label: labels[index],
    share: shares[index],
    shares,
    tied,
    correct,
    verdict,
    exponentials,
    shifted,
  };
}

function verdictOf(correct, tied, share, rules) {
  if (correct === null) return "unjudged";
  if (tied.length > 1) return correct ? "right-by-tie" : "wrong-by-tie";
  if (correct) return share < 0.5 ? "right-under-half" : "right";
  return share > rules.confidentShare ? "confidently-wrong" : "wrong";
}
