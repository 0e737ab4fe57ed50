// A canvas with a pixel for each sampled value. The browser blends them as it enlarges it.

import { html } from "../../common/dom.js";
import { sigmoid } from "../../common/maths.js";

// The same in both themes, as --horse, --human and --unit are.
const [HORSE, HUMAN, UNIT] = [
  [217, 119, 26],
  [47, 128, 208],
  [139, 92, 246],
];

// Each gives a logit's [red, green, blue, opacity].
export const byClass = (logit) => [...(logit > 0 ? HUMAN : HORSE), 140 * Math.abs(sigmoid(logit) - 0.5)];
export const byUnit = (logit) => [...UNIT, 170 * sigmoid(logit)];

export function shading(colourOf) {
  const element = html("canvas.shading", { "aria-hidden": "true" });
  const context = element.getContext("2d");
  return {
    element,
    draw({ values }) {
      const side = values.length;
      if (element.width !== side) element.width = element.height = side;
      const image = context.createImageData(side, side);
      let at = 0;
      for (const row of values)
        for (const logit of row) for (const part of colourOf(logit)) image.data[at++] = part;
      context.putImageData(image, 0, 0);
    },
  };
}
