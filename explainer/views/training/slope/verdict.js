// What the next step will do to the loss, and why.

import { counted, fixed } from "../../common/format.js";

const SEEN = 0.0005; // a smaller change in the loss does not show
const FLAT = 0.005;

export function verdictOf({ answer, rate, rates, steps, rises }) {
  const { loss, lossAfter, slopes } = answer;
  const fromTo = `from ${fixed(loss, 3)} to ${fixed(lossAfter, 3)}`;
  const risen = rises[steps];
  if (lossAfter > loss + SEEN) {
    return {
      tone: "wrong",
      headline: `✕ The next step overshoots: the loss rises ${fromTo}.`,
      detail: "It sets off downhill, but it is so long that it crosses the valley and climbs the other side.",
    };
  }
  if (risen) {
    return {
      tone: "wrong",
      headline: `✕ ${risen} of ${counted(steps, "step")} overshot and raised the loss.`,
      detail: "Steps this long jump across the valley, so they cannot settle at the bottom.",
    };
  }
  if (slopes.every((slope) => Math.abs(slope) < FLAT)) {
    return {
      tone: "right",
      headline: `✓ It has settled at the bottom, with a loss of ${fixed(loss, 3)}.`,
      detail: "Here every slope is almost 0, so the steps have shrunk to almost nothing.",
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
