// The ROC curve, with a point for the threshold on show.

import { html, put, set, svg } from "../common/dom.js";
import { fixed, percent } from "../common/format.js";

// The browser's preview of roc.py.
export function rocCurve(pictures) {
  const highestFirst = [...pictures].sort((a, b) => b.logit - a.logit);
  const passed = [0, 0];
  const counts = [[0, 0]];
  let area = 0;
  for (const [at, { truth, logit }] of highestFirst.entries()) {
    passed[truth]++;
    if (highestFirst[at + 1]?.logit === logit) continue;
    const [horses, humans] = counts.at(-1);
    area += ((passed[0] - horses) * (passed[1] + humans)) / 2;
    counts.push([...passed]);
  }
  return { counts, area: area / (passed[0] * passed[1]) };
}

export function rocChart() {
  const guessing = svg("polyline.guessing", { points: "0,100 100,0" });
  const curve = svg("polyline.on-test");
  const point = html("i.dot");
  const picture = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, guessing, curve);
  const plot = html("div.plot", { role: "img" }, picture, point);
  const reading = html("span.caption");
  const [across, up] = [
    html("span.caption.across", "horses wrong, 0 to 100%"),
    html("span.caption.up", "recall, 0 to 100%"),
  ];
  const caption = html("figcaption", html("b", "ROC curve"), reading);
  return {
    element: html("figure.roc", caption, up, plot, across),
    explanation: html(
      "p.caption.roc-explanation",
      "The ROC curve tries every threshold, and its dot is the current one. ",
      "The area under it is 1 for a perfect model and 0.5 for guessing.",
    ),
    draw({ counts, area }, [[, horsesAbove], [, humansAbove]]) {
      const [horses, humans] = counts.at(-1);
      const place = (count) => [(100 * count[0]) / horses, 100 - (100 * count[1]) / humans];
      set(curve, { points: counts.map(place).join(" ") });
      const [left, top] = place([horsesAbove, humansAbove]);
      Object.assign(point.style, { left: `${left}%`, top: `${top}%` });
      put(reading, `area ${fixed(area, 3)}`);
      const [falseRate, recall] = [percent(horsesAbove / horses), percent(humansAbove / humans)];
      set(plot, {
        "aria-label": `At this threshold the false positive rate is ${falseRate} and the recall is ${recall}.`,
      });
    },
  };
}
