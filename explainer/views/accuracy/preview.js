// The browser's preview of draft.py, for the moments before Python answers.

import { tiedAtTheTop } from "../common/decision.js";
import { hasUnclearComma } from "../common/format.js";

const NUMBER = /^[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf)$/;
const DECIMAL = new Intl.NumberFormat("en", { maximumSignificantDigits: 4, roundingMode: "halfEven" });

// Unlike a logit on Scores, a score here may be +inf. NaN while it is not a number yet.
export function typedScore(text) {
  const plain = text.trim().toLowerCase().replaceAll("−", "-").replaceAll(",", ".");
  return NUMBER.test(plain) && !hasUnclearComma(text) ? Number(plain.replace("inf", "Infinity")) : NaN;
}

// The loss and the links wait for Python, so they are kept from its last answer.
export function preview(draft, last) {
  const rows = draft.rows.map((row, index) => ({
    link: last.rows[index]?.link,
    ...judged(row, draft.classes),
  }));
  const tally = (belongs) => {
    const counted = rows.filter((row, index) => !row.lacks && belongs(draft.rows[index].truth));
    return { correct: counted.filter((row) => row.right).length, rows: counted.length };
  };
  const { correct, rows: total } = tally(() => true);
  const byClass = total ? draft.classes.map((name, at) => ({ name, ...tally((truth) => truth === at) })) : [];
  const untested = byClass.filter((each) => !each.rows).map((each) => each.name);
  return {
    ...last,
    rows,
    fraction: { correct, total, decimal: total ? DECIMAL.format(correct / total) : null, untested },
    byClass,
  };
}

// The draft with one row or class deleted, as editing.py does it.
export function without(kind, index, draft) {
  if (kind === "row") return { ...draft, rows: draft.rows.toSpliced(index, 1) };
  const renumbered = (truth) => (truth === null || truth === index ? null : truth - (truth > index));
  const rows = draft.rows.map((row) => ({
    ...row,
    truth: renumbered(row.truth),
    scores: row.scores.toSpliced(index, 1),
  }));
  return { ...draft, classes: draft.classes.toSpliced(index, 1), rows };
}

function judged({ truth, scores }, classes) {
  if (truth === null) return { lacks: "needs a true class", oneHot: null, link: null };
  const oneHot = classes.map((_, index) => Number(index === truth));
  const numbers = scores.map(typedScore);
  const unread = numbers.findIndex(Number.isNaN);
  if (unread >= 0) return { lacks: whyUnread(scores[unread].trim()), oneHot, link: null };
  if (Math.max(...numbers) === -Infinity) return { lacks: "every score is −inf", oneHot, link: null };
  const tied = tiedAtTheTop(numbers);
  return { lacks: null, oneHot, tied, predicted: tied[0], right: tied[0] === truth };
}

function whyUnread(text) {
  if (hasUnclearComma(text)) return `write ${text.replace(",", "")} or ${text.replace(",", ".")}`;
  return text ? "not a number" : "needs a score";
}
