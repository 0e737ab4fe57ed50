// How the line or the network is doing, and what to try next.

import { mistakesIn } from "../field/preview.js";

// Returns the headline, and the sentences after it.
export function verdictOf(data) {
  const [wrong, all] = [mistakesIn(data.answer), data.figures.length];
  if (!wrong) return [`✓ All ${all} are right.`, whyAllAreRight(data)];
  return data.units ? ofNetwork(data, wrong, all) : ofLine(data, wrong, all);
}

function whyAllAreRight({ units, position, isResumed }) {
  if (units < 2) return "Where the pictures are now, one line is enough.";
  if (!position && !isResumed) return "That is luck, since the weights start at random.";
  return "The units have learned to give each picture new numbers, called features. On those, one straight line is enough.";
}

function ofNetwork(data, wrong, all) {
  const { units, position, parts } = data;
  const tally = `${wrong} of ${all} ${wrong === 1 ? "is" : "are"} wrong`;
  const because = (reason) => [`✕ ${tally}.`, reason];
  if (data.previewing === "move") return because("The weights stay as they are while you move a picture.");
  if (position === 0) {
    return because(
      data.isResumed
        ? "It has not yet learned from your move. Press Play to train it again."
        : "The weights start at random. Training will change them.",
    );
  }
  if (units === 1 && data.fewestMistakes)
    return because("One unit is still only one straight line, however long it trains. Add another.");
  if (data.isStuck && !data.previewing) {
    const orAdd = units < data.mostUnits ? ", or add a unit" : "";
    return [
      `✕ This start is stuck: ${tally}.`,
      `${position} steps have not been enough. Try another start${orAdd}.`,
    ];
  }
  const showsBoth = units > 1 && parts.includes("features") && parts.includes("boundary");
  const both = showsBoth ? " The curve on the left is the straight line on the right." : "";
  return because(`Each step changes what the ${units > 1 ? "units say" : "unit says"}.${both}`);
}

function ofLine({ fewestMistakes, isOwnLine, previewing, isMoved }, wrong, all) {
  const tally = `${wrong} of ${all} wrong`;
  if (previewing === "move") return [`✕ This line gets ${tally}.`, "Let go to see the best line."];
  if (isOwnLine || previewing) {
    const limit = fewestMistakes
      ? `No straight line gets fewer than ${fewestMistakes} wrong.`
      : "Another line would get them all right.";
    return [`✕ This line gets ${tally}.`, limit];
  }
  const reason = isMoved
    ? "No straight line parts all the humans from all the horses."
    : "It has to give up on one group of humans.";
  return [`✕ Even the best line gets ${tally}.`, reason];
}
