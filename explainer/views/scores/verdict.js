// The verdict under the board, as a plain sentence.

import { html } from "../common/dom.js";
import { listed, percent } from "../common/format.js";

const HEADLINES = {
  unjudged: "No reference to check against.",
  right: "✓ Right.",
  "right-under-half": "✓ Right, with under half.",
  "right-by-tie": "✓ Right, by the tie rule.",
  "wrong-by-tie": "✕ Wrong, by the tie rule.",
  wrong: "✕ Wrong.",
  "confidently-wrong": "✕ Confidently wrong.",
};

export const toneOf = ({ correct }) => (correct === null ? "" : correct ? "right" : "wrong");

export function verdictSentence({ labels, reference }, answer) {
  const { index, label, share, shares, tied, correct, verdict } = answer;
  const name = (text) => html("b", {}, text);
  const choice =
    tied.length > 1
      ? [
          `${listed(tied.map((at) => labels[at]))} tie at ${percent(share)}, and the first one wins: argmax ${index} → `,
          name(label),
        ]
      : [`argmax ${index} → `, name(label), ` with ${percent(share)}`];
  const comparison =
    correct === null
      ? "."
      : correct
        ? ", which matches the reference."
        : [", but the reference is ", name(reference), "."];
  const lookLevel = labels.filter((_, at) => !tied.includes(at) && percent(shares[at]) === percent(share));
  return [
    html("span", { class: "sign" }, HEADLINES[verdict]),
    " ",
    choice,
    comparison,
    lookLevel.length > 0 && ` Only rounding makes ${listed(lookLevel)} look level: the logits differ.`,
  ];
}
