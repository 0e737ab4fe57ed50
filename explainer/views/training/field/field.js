// A plane: two axes, shading for what is predicted where, and layers for pictures and lines.

import { html, put, redrawer, set } from "../../common/dom.js";
import { signed } from "../../common/format.js";
import { gridLines, scaleOf, withAxes } from "./chart.js";
import { sampled } from "./geometry.js";
import { byClass, shading } from "./shading.js";

const SAMPLES = 40;

export function field() {
  const [area, ticks] = [html("div.area"), html("div", { "aria-hidden": "true" })];
  const [up, across] = [html("span"), html("span")];
  const shade = shading(byClass);
  const drawTicks = redrawer(ticks, (_bounds, ...values) => gridLines(self.scale, ...values));
  const self = {
    element: withAxes(put(area, shade.element, ticks), up, across),
    area,
    titles: { up, across },
    scale: null,
    setAxes(bounds, acrossTicks, upTicks) {
      self.scale = scaleOf(area, bounds);
      set(area, { style: `aspect-ratio: ${(bounds.right - bounds.left) / (bounds.top - bounds.bottom)}` });
      drawTicks(bounds, acrossTicks, upTicks);
    },
    // Returns the logits that it worked out. With no function, the plane is left blank.
    shade(logitAt) {
      set(shade.element, { hidden: !logitAt });
      const logits = logitAt && sampled(logitAt, self.scale.bounds, SAMPLES);
      if (logits) shade.draw(logits);
      return logits;
    },
  };
  return self;
}

export function widthAndHeight() {
  const plane = field();
  put(plane.titles.up, "short ← ", html("b", "height"), " → tall");
  put(plane.titles.across, "narrow ← ", html("b", "width"), " → wide");
  const ticks = [-1, -0.5, 0, 0.5].map((value) => [value, value ? signed(value, 1) : "0"]);
  return Object.assign(plane, { setBounds: (bounds) => plane.setAxes(bounds, ticks, ticks) });
}
