// What the next step will do to the loss, and why.

import { fixed } from "../../common/format.js";
import { sum } from "../../common/maths.js";
import { WEIGHT_NAMES } from "../field/geometry.js";
import { afterStep, lossOfLine, previewOfLine } from "../field/preview.js";

const SEEN = 0.0005; // a smaller change in the loss does not show
const FLAT = 0.005;

export function verdictOf(data) {
  const { answer, rate, rates, steps, rises } = data;
  const { loss, lossAfter, slopes } = answer;
  // Near the bottom, it takes more decimals to tell the two losses apart.
  const places = [3, 4, 5, 6].find((each) => fixed(loss, each) !== fixed(lossAfter, each)) ?? 7;
  const fromTo = `from ${fixed(loss, places)} to ${fixed(lossAfter, places)}`;
  const isSettled = slopes.every((slope) => Math.abs(slope) < FLAT) && Math.abs(lossAfter - loss) < SEEN;
  const risen = rises[steps];
  if (lossAfter > loss && !isSettled) {
    return {
      tone: "wrong",
      headline: `✕ The next step overshoots: the loss rises ${fromTo}.`,
      detail: whereItOvershoots(data),
    };
  }
  if (risen) {
    return {
      tone: "wrong",
      headline: `✕ ${steps === 1 ? "That step" : `${risen} of ${steps} steps`} overshot and raised the loss.`,
      detail: "The next one happens to go down, but steps this long keep jumping across the valley.",
    };
  }
  if (isSettled) {
    return {
      tone: "right",
      headline: `✓ It has settled at the bottom, with a loss of ${fixed(loss, 3)}.`,
      detail: "Every slope is almost 0. The lowest loss need not mean the fewest mistakes.",
    };
  }
  if (jumpsTheBottom(data)) {
    return {
      tone: "tied",
      headline: `The next step jumps past the bottom, but the loss still falls ${fromTo}.`,
      detail: "It lands on the other side of the valley, where the slope points back.",
    };
  }
  if (rate === rates[0][0]) {
    return {
      tone: "tied",
      headline: `The next step crawls: the loss only falls ${fromTo}.`,
      detail: "It goes the right way, but steps this short take very long to reach the bottom.",
    };
  }
  return {
    tone: "right",
    headline: `✓ The next step goes downhill: the loss falls ${fromTo}.`,
    detail: "It moves each weight against its slope. The steeper the slope, the longer the step.",
  };
}

// Where it lands, the loss is rising again: both along the whole step, and for the weight on show.
function jumpsTheBottom({ line, which, figures, rate, answer }) {
  const { slopes } = previewOfLine(afterStep(line, answer), figures, rate);
  const climbs = slopes.map((slope, at) => slope * answer.changes[at]);
  return sum(climbs) > 0 && climbs[which] > 0 && Math.abs(slopes[which]) > FLAT;
}

// Each of the three numbers has its own valley, and the one on show may not be the one that is crossed.
function whereItOvershoots({ line, which, figures, answer }) {
  const alone = line.map((value, at) => lossOfLine(line.with(at, value + answer.changes[at]), figures));
  const worst = alone.indexOf(Math.max(...alone));
  if (alone[which] > answer.loss) {
    return "It sets off downhill, but it is so long that it crosses the valley and climbs the other side.";
  }
  if (alone[worst] > answer.loss)
    return `This time it is the ${WEIGHT_NAMES[worst]} that jumps across its valley, and that lifts this one.`;
  return "No one number goes too far by itself, but all three together do.";
}
