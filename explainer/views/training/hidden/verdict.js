// How the line or the network is doing, and what to try next.

import { mistakesIn } from "../field/preview.js";

// Returns the headline, and the sentences after it.
export function verdictOf(data) {
  const [wrong, all] = [mistakesIn(data.answer), data.figures.length];
  if (!data.units) return ofLine(data, wrong, all);
  if (!wrong) {
    return [
      `✓ All ${all} are right.`,
      "The units have learned to give each picture new numbers, called features. On those, one straight line is enough.",
    ];
  }
  const tally = `${wrong} of ${all} ${wrong === 1 ? "is" : "are"} wrong`;
  if (data.units === 1 && data.fewestMistakes && data.position > 0) {
    return [`✕ ${tally}.`, "One unit is still only one straight line, however long it trains. Add another."];
  }
  if (data.isStuck && !data.isPreview) {
    return [
      `✕ This start is stuck: ${tally}.`,
      `Its last steps hardly lowered the loss. Try another start${data.units < data.mostUnits ? ", or add a unit" : ""}.`,
    ];
  }
  if (data.position > 0) {
    const both = data.parts.includes("features")
      ? " The curve on the left is the straight line on the right."
      : "";
    return [`✕ ${tally}.`, `Each step changes what the units say.${both}`];
  }
  const reason = data.isResumed ? "It has not yet learned from your move." : "The weights start at random.";
  return [`✕ ${tally}.`, `${reason} Training will change them.`];
}

function ofLine({ fewestMistakes, isOwnLine, isPreview, isMoved }, wrong, all) {
  if (!wrong) return [`✓ All ${all} are right.`, "Where the pictures are now, one line is enough."];
  const tally = `${wrong} of ${all} wrong`;
  if (isOwnLine || isPreview) {
    const limit = fewestMistakes
      ? `No straight line gets fewer than ${fewestMistakes} wrong.`
      : "Another gets all right.";
    return [`✕ This line gets ${tally}.`, isPreview === "move" ? "" : limit];
  }
  const reason = isMoved
    ? "No straight line has every human on one side."
    : "It has to give up on one group of humans.";
  return [`✕ Even the best line gets ${tally}.`, reason];
}
