// The browser's preview of explainer/decision.py, for the moments before Python answers.

import { sum } from "./maths.js";

export function preview({ logits, labels, reference, temperature, others }, rules) {
  const maximum = Math.max(...logits);
  const stable = logits.map((logit) => Math.exp((logit - maximum) / temperature));
  const total = sum(stable);
  const shares = stable.map((value) => value / total);
  const rivals = others ? logits.slice(0, -1) : logits;
  const tied = rivals.flatMap((logit, index) => (logit === Math.max(...rivals) ? [index] : []));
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
