// A training and a test curve, drawn boldly as far as the epoch on show.

import { html, put, set, svg } from "./dom.js";

const SERIES = ["training", "test"];

export function curves(title, meaning, write) {
  let series;
  const parts = SERIES.map((name) => ({
    whole: svg("polyline", { class: `on-${name} whole` }),
    soFar: svg("polyline", { class: `on-${name}` }),
    dot: html("i", { class: `dot on-${name}` }),
    reading: html("b", { class: "result" }),
    trend: html("span", { class: "trend result" }),
  }));
  const cursor = html("i", { class: "cursor" });
  const heights = html("div", { class: "heights" });
  const lastEpoch = html("span", {});
  const picture = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, parts.map(({ whole, soFar }) => [whole, soFar]));
  const plot = html("div", { class: "plot", role: "img" }, cursor, html("div", { class: "result" }, picture, parts.map(({ dot }) => dot)));
  const readings = parts.map(({ reading, trend }, at) => html("span", { class: `reading on-${SERIES[at]}` }, `${SERIES[at]} `, reading, trend));

  return {
    element: html(
      "figure",
      { class: "curves" },
      html("figcaption", {}, html("span", { class: "title" }, html("b", {}, title), " ", html("span", { class: "caption" }, meaning)), readings),
      heights,
      plot,
      html("div", { class: "ends" }, html("span", {}, 0), html("span", {}, "epoch"), lastEpoch),
    ),
    show(training, test, [low, high], writeTick) {
      const epochs = training.length - 1;
      series = [training, test].map((values, at) => {
        const points = values.map((value, epoch) => [(100 * epoch) / epochs, (100 * (high - value)) / (high - low)].map((place) => place.toFixed(2)));
        set(parts[at].whole, { points: points.join(" ") });
        return { values, points };
      });
      put(heights, [high, (low + high) / 2, low].map((tick) => html("span", {}, writeTick(tick))));
      put(lastEpoch, epochs);
      const courses = series.map(({ values }, at) => `${SERIES[at]} goes from ${write(values[0])} to ${write(values.at(-1))}`);
      set(plot, { "aria-label": `${title} over ${epochs} epochs: ${courses.join(", and ")}` });
    },
    draw(epoch) {
      series.forEach(({ values, points }, at) => {
        const { soFar, dot, reading, trend } = parts[at];
        set(soFar, { points: points.slice(0, epoch + 1).join(" ") });
        Object.assign(dot.style, { left: `${points[epoch][0]}%`, top: `${points[epoch][1]}%` });
        cursor.style.left = dot.style.left;
        put(reading, write(values[epoch]));
        const move = Math.sign(values[epoch] - values[Math.max(epoch - 1, 0)]);
        set(put(trend, ["↓", "", "↑"][move + 1]), { title: move ? `${move > 0 ? "Up" : "Down"} since the epoch before` : null });
      });
    },
  };
}
