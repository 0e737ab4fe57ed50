// The loss and the accuracy over the epochs, drawn boldly as far as the epoch on show.

import { html, put, set, svg } from "../common/dom.js";
import { fixed, percent } from "../common/format.js";

export function learningCurves() {
  const loss = chart("Loss", "cross-entropy", (value) => fixed(value, value < 10 ? 3 : 1), String);
  const accuracy = chart("Accuracy", "at threshold 0", percent, (value) => `${Math.round(100 * value)}%`);
  return {
    element: html("div.panels", loss.element, accuracy.element),
    show({ curves, parts }) {
      // A lesson brings in these words by itself.
      set(loss.meaning, { hidden: !parts.includes("panels") });
      set(accuracy.meaning, { hidden: !parts.includes("dots") });
      const series = (key) =>
        curves.map((curve) => ({ name: curve.name, values: [...new Float64Array(curve[key].bytes)] }));
      const lowest = Math.min(0.5, ...series("accuracies").flatMap(({ values }) => values));
      loss.show(series("losses"), 0, Math.max(...curves.map(({ highestLoss }) => highestLoss)));
      accuracy.show(series("accuracies"), Math.floor(10 * lowest) / 10, 1);
    },
    draw(epoch) {
      loss.draw(epoch);
      accuracy.draw(epoch);
    },
  };
}

function chart(title, meaningText, write, writeTick) {
  let lines = [];
  const cursor = html("i.cursor");
  const picture = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
  const plot = html("div.plot", { role: "img" });
  const [caption, heights, ends] = [html("figcaption"), html("div.heights"), html("div.ends")];
  const meaning = html("span.caption", meaningText);
  const heading = html("span.title", html("b", title), " ", meaning);
  const ticks = (texts) => texts.map((text) => html("span", text));
  return {
    element: html("figure.curves", caption, heights, plot, ends),
    meaning,
    show(series, low, high) {
      const epochs = series[0].values.length - 1;
      const place = (value, epoch) =>
        [epoch / epochs, (high - value) / (high - low)].map((part) => (100 * part).toFixed(2));
      lines = series.map(({ name, values }) => line(name, values.map(write), values.map(place)));
      const each = (part) => lines.map((one) => one[part]);
      put(caption, heading, html("span.values", each("reading")));
      put(plot, cursor, put(picture, each("strokes")), each("dot"));
      put(heights, ticks([high, (low + high) / 2, low].map(writeTick)));
      put(ends, ticks([0, "epoch", epochs]));
      const courses = series.map(
        ({ name, values }) => `${name} goes from ${write(values[0])} to ${write(values.at(-1))}`,
      );
      set(plot, { "aria-label": `${title} over ${epochs} epochs: ${courses.join(", and ")}` });
    },
    draw(epoch) {
      for (const each of lines) each.draw(epoch);
      cursor.style.left = lines[0].dot.style.left;
    },
  };
}

function line(name, texts, points) {
  const whole = svg("polyline", { class: `on-${name} whole`, points: points.join(" ") });
  const soFar = svg("polyline", { class: `on-${name}` });
  const dot = html("i", { class: `dot on-${name}` });
  const number = html("b");
  return {
    strokes: [whole, soFar],
    dot,
    reading: html("span", { class: `reading on-${name}` }, `${name} `, number),
    draw(epoch) {
      set(soFar, { points: points.slice(0, epoch + 1).join(" ") });
      Object.assign(dot.style, { left: `${points[epoch][0]}%`, top: `${points[epoch][1]}%` });
      put(number, texts[epoch]);
    },
  };
}
