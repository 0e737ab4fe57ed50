// The verdict under the board, as a plain sentence.

import { html } from "../common/dom.js";
import { listed, percent } from "../common/format.js";

const HEADLINES = {
  unjudged: "No true class to check against.",
  right: "✓ Right.",
  "right-under-half": "✓ Right, with under half.",
  "right-by-tie": "✓ Right, by the tie rule.",
  "wrong-by-tie": "✕ Wrong, by the tie rule.",
  wrong: "✕ Wrong.",
  "confidently-wrong": "✕ Confidently wrong.",
};
const WITHOUT_SHARES = { "right-under-half": "right", "confidently-wrong": "wrong" };

export const toneOf = ({ correct }) => (correct === null ? "" : correct ? "right" : "wrong");

export function verdictSentence({ board: { labels, reference }, answer, shows }) {
  const { label, share, shares, tied, correct } = answer;
  const verdict = shows("shares") ? answer.verdict : (WITHOUT_SHARES[answer.verdict] ?? answer.verdict);
  const name = (text) => html("b", text);
  const tie = tied.length > 1 && `${listed(tied.map((at) => labels[at]))} tie, and the first one wins. `;
  const lookLevel = labels.filter((_, at) => !tied.includes(at) && percent(shares[at]) === percent(share));
  return [
    [html("span.sign", HEADLINES[verdict]), " ", tie],
    ["The predicted class is ", name(label), shows("shares") && ` with ${percent(share)}`],
    correct === true && ", and that is the true class",
    correct === false && [", but the true class is ", name(reference)],
    ".",
    shows("shares") &&
      lookLevel.length > 0 &&
      ` Only rounding makes ${listed(lookLevel)} look level: the logits differ.`,
  ];
}
