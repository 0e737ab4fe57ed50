// How the line or the network is doing, and what to try next.

import { mistakesIn } from "../field/preview.js";

// Returns the headline, and the sentences after it.
export function verdictOf(data) {
  const [wrong, all] = [mistakesIn(data.answer), data.figures.length];
  if (!wrong) return [`✓ All ${all} are right.`, whyAllAreRight(data)];
  return data.units ? ofNetwork(data, wrong, all) : ofLine(data, wrong, all);
}

function whyAllAreRight({ units, position, isResumed, isMoved, figures, answer }) {
  if (units < 2) return "Where the pictures are now, one line is enough.";
  if (!position && !isResumed) return "That is luck, since the weights start at random.";
  const [first, second] = [0, 1].map((unit) => groupPickedOut(figures, answer.features, unit));
  if (units === 2 && first && second && first !== second)
    return `The units have learned two features: one picks out the ${first}, and one the ${second}. Now a line is enough.`;
  const spare = units > 2 && !isMoved ? " Two would do, but more get stuck less often." : "";
  return `The units have learned new numbers, called features, on which a straight line is enough.${spare}`;
}

// The group, if any, that is alone at one end of this feature, with all the rest near the other.
function groupPickedOut(figures, features, unit) {
  const groups = figures.map(({ name, isLying }) =>
    name === "horse" ? "horses" : `${isLying ? "lying" : "standing"} humans`,
  );
  const isHigh = features.map((each) => each[unit] > 0.5);
  return groups.find((group, first) =>
    groups.every((other, at) => (other === group) === (isHigh[at] === isHigh[first])),
  );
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
  if (units === 1 || !parts.includes("features") || !parts.includes("boundary"))
    return because("Each step changes the features, which are what the units say of each picture.");
  return because(
    "Each step moves the pictures on the right. The units bend the plane, so the straight line there is a curve on the left.",
  );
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
