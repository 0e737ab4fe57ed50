// The test pictures as dots along the logit axis, the threshold that parts them, and the matrix that counts them.

import { html, put, set, svg, whileSliding } from "./dom.js";
import { withMinus } from "./format.js";
import { cellName, LABELS, saidAt } from "./training-run.js";

const STEPS_EACH_WAY = 100;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

export function logitAxis(python, move, reset, state) {
  let latest;
  let size = { width: 0, height: 0, rem: 16 };
  const marks = LABELS.map((label) => ({ right: svg("path", { class: `${label} dots` }), wrong: svg("path", { class: `${label} crosses` }) }));
  const picture = svg("svg", { class: "result", role: "img" }, marks.map(({ right, wrong }) => [right, wrong]));
  const slider = html("input", { type: "range", "aria-label": "Threshold" });
  whileSliding(slider, python, () => move(slider.valueAsNumber), state);
  const handle = html("b", { class: "handle" });
  const line = html("div", { class: "line" }, handle);
  const sides = LABELS.map((label) => html("div", { class: `side ${label}` }, html("span", {}, `says ${label}`)));
  const field = html("div", { class: "field-of-dots" }, sides, picture, slider, line);
  const ticks = html("div", { class: "ends" });
  const title = html("b", {});
  const back = html("button", { class: "chip", type: "button", onclick: reset }, "back to 0");

  const watcher = new ResizeObserver(([{ contentRect }]) => {
    size = { width: contentRect.width, height: contentRect.height, rem: parseFloat(getComputedStyle(document.documentElement).fontSize) };
    if (latest) draw(...latest);
  });
  watcher.observe(field);
  python.signal.addEventListener("abort", () => watcher.disconnect());

  function draw(run, { epoch, threshold }, things) {
    if (latest?.[0] !== run) {
      set(slider, { min: -run.reach, max: run.reach, step: Number((run.reach / STEPS_EACH_WAY).toPrecision(2)) });
      put(ticks, [-1, -0.5, 0, 0.5, 1].map((part) => html("span", {}, part ? withMinus(part * run.reach) : "logit 0")));
      put(title, `The ${run.labels.length} test ${things}`);
    }
    latest = [run, { epoch, threshold }, things];
    const across = (logit) => Math.min(Math.max((logit + run.reach) / (2 * run.reach), 0), 1);
    const arm = 0.19 * size.rem;
    const paths = LABELS.map(() => ({ right: "", wrong: "" }));
    const seen = [0, 0];
    run.logitsAt(epoch).forEach((logit, index) => {
      const truth = run.labels[index];
      // A dot keeps its height, which means nothing. The golden ratio spreads the heights evenly.
      const down = (truth + 0.12 + 0.76 * ((seen[truth]++ * GOLDEN_RATIO) % 1)) / 2;
      const centre = `M${(across(logit) * size.width).toFixed(1)} ${(down * size.height).toFixed(1)}`;
      if (saidAt(logit, threshold) === truth) paths[truth].right += `${centre}h0`;
      else paths[truth].wrong += `${centre}m${-arm} ${-arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
    });
    marks.forEach(({ right, wrong }, truth) => {
      set(right, { d: paths[truth].right });
      set(wrong, { d: paths[truth].wrong });
    });
    set(picture, { "aria-label": `The test ${things} by their logits at epoch ${epoch}. The confusion matrix counts them on each side of the threshold.` });
    slider.value = threshold;
    field.style.setProperty("--at", across(threshold));
    put(handle, `◂ threshold ${withMinus(threshold)} ▸`);
    set(back, { hidden: threshold === 0 });
  }

  return {
    element: html(
      "figure",
      { class: "axis" },
      html("figcaption", {}, html("span", { class: "title" }, title, " ", html("span", { class: "caption" }, "● right, ✕ wrong. Drag the threshold.")), back),
      html("div", { class: "lanes" }, LABELS.map((label) => html("b", { class: label }, `${label}s`))),
      field,
      ticks,
    ),
    draw,
  };
}

export function confusionMatrix(choose) {
  const cells = LABELS.map((_, truth) =>
    LABELS.map((_, said) => {
      const count = html("b", { class: "result" });
      const sign = html("span", { class: "sign" }, truth === said ? "✓" : "✕");
      const attributes = { class: truth === said ? "right" : "wrong", type: "button", "data-cell": cellName(truth, said) };
      return { count, button: html("button", { ...attributes, onclick: () => choose(cellName(truth, said)) }, sign, count) };
    }),
  );
  const hint = html("span", { class: "caption" }, " Pick a cell.");
  const table = html(
    "table",
    {},
    html("tr", {}, html("td", {}), LABELS.map((label) => html("th", { scope: "col", class: label }, `says ${label}`))),
    LABELS.map((label, truth) => html("tr", {}, html("th", { scope: "row", class: label }, `${label}s`), cells[truth].map(({ button }) => html("td", {}, button)))),
  );
  return {
    element: html("figure", { class: "matrix" }, html("figcaption", {}, html("span", { class: "title" }, html("b", {}, "Confusion matrix"), hint)), table),
    // With `chosen` null there are no pictures to show, so the cells only count.
    draw(confusion, chosen) {
      set(hint, { hidden: !chosen });
      confusion.forEach((row, truth) =>
        row.forEach((number, said) => {
          const { count, button } = cells[truth][said];
          put(count, number);
          set(button, {
            disabled: !chosen,
            "aria-pressed": chosen && String(chosen === cellName(truth, said)),
            "aria-label": `${number} ${LABELS[truth]}s called ${LABELS[said]}`,
          });
        }),
      );
    },
  };
}
