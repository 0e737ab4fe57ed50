// The loss after each step so far.

import { html, put, redrawer, set, svg } from "../../common/dom.js";
import { fixed } from "../../common/format.js";
import { drawing, gridLines, scaleOf, withAxes } from "../field/chart.js";
import { beside, ticksUpTo } from "./labels.js";

export function historyChart() {
  let scale;
  const [medium, course, dots, rises] = ["medium", "course", "dots", "dots rises"].map((name) =>
    svg("path", { class: name }),
  );
  const [ball, mediumName] = [html("i.ball"), html("span.label.of-medium")];
  const ticks = html("div", { "aria-hidden": "true" });
  const drawTicks = redrawer(ticks, (last, top) => gridLines(scale, ticksUpTo(last), ticksUpTo(top)));
  const area = html(
    "div.area",
    { role: "img" },
    ticks,
    drawing("", medium, course, dots, rises),
    mediumName,
    ball,
  );
  const element = withAxes(area, html("b", "loss"), html("b", "steps"));

  function draw(data) {
    const { steps, lastStep, highestLoss: top } = data;
    scale = scaleOf(area, { left: 0, right: lastStep, bottom: 0, top });
    const upTo = (last, losses) => losses.slice(0, last + 1).map((loss, step) => [step, loss]);
    // After a drag, the line on show is the start of a new run.
    const points = upTo(steps, data.losses).with(steps, [steps, Math.min(data.answer.loss, top)]);
    const asDots = (some) => scale.path(...some.map((point) => [point, point]));
    const hasRisen = ([step]) => data.rises[step] > data.rises[step - 1];
    drawTicks(lastStep, top);
    set(course, { d: scale.path(points) });
    set(dots, { d: asDots(points) });
    set(rises, { d: asDots(points.filter(hasRisen)) });
    set(ball, { style: scale.style(points.at(-1)), "data-risen": hasRisen(points.at(-1)) });
    const compared = data.medium && steps > 0 && upTo(lastStep, data.medium.losses);
    set(medium, { d: compared && scale.path(compared) });
    put(mediumName, compared && `dashed: rate ${data.medium.rate}`);
    if (compared) set(mediumName, beside(scale, compared.at(-1), -1));
    set(area, {
      "aria-label": `The loss went from ${fixed(points[0][1], 3)} to ${fixed(data.answer.loss, 3)}.`,
    });
  }

  return { element, draw };
}
