// The browser's preview of Python's counts, for the moments of a drag.

import { binaryWinner } from "../common/decision.js";

export const CLASSES = ["horse", "human"];
export const cellName = (truth, predicted) => `${CLASSES[truth]}-as-${CLASSES[predicted]}`;

// Each test picture at one epoch and threshold.
export function judge({ logits, trueClasses }, { epoch, threshold }) {
  const everyEpoch = new Float32Array(logits.bytes);
  return trueClasses.map((truth, index) => {
    const logit = everyEpoch[epoch * trueClasses.length + index];
    return { index, truth, logit, predicted: binaryWinner(logit, threshold) };
  });
}

export function count(pictures, { threshold, cell }) {
  const confusion = CLASSES.map(() => [0, 0]);
  for (const { truth, predicted } of pictures) confusion[truth][predicted]++;
  const inCell = pictures
    .filter(({ truth, predicted }) =>
      cell === "mistakes" ? truth !== predicted : cell === cellName(truth, predicted),
    )
    .sort((a, b) => Math.abs(b.logit - threshold) - Math.abs(a.logit - threshold));
  return { confusion, inCell: inCell.map(({ index }) => index) };
}
