// The test pictures as dots along the logit axis, and the threshold that parts them.

import { chip, html, put, set, svg } from "../common/dom.js";
import { withMinus } from "../common/format.js";
import { clamp } from "../common/maths.js";
import { whileSliding } from "../common/sliders.js";
import { CLASSES } from "./counting.js";

const STEPS_EACH_WAY = 100;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

// `move(threshold)` previews.
export function logitAxis(python, move) {
  let latest;
  let size = { width: 0, height: 0, rem: 16 };
  const paths = (kind) => CLASSES.map((name) => svg("path", { class: `${name} ${kind}` }));
  const [dots, crosses] = [paths("dots"), paths("crosses")];
  const description = "The test pictures by their logits. The confusion matrix counts them.";
  const picture = svg("svg", { role: "img", "aria-label": description }, dots, crosses);
  const slider = html("input", { type: "range", "aria-label": "Threshold" });
  const message = () => ({ do: "threshold", threshold: latest.threshold });
  whileSliding(slider, python, () => move(slider.valueAsNumber), message);
  const handle = html("b.handle");
  const sides = CLASSES.map((name) =>
    html("div", { class: `side ${name}` }, html("span", `predicted ${name}`)),
  );
  const field = html("div.field-of-dots", sides, picture, slider, html("div.line", handle));
  const lanes = html(
    "div.lanes",
    CLASSES.map((name) => html("b", { class: name }, `${name}s`)),
  );
  const ticks = [-1, -0.5, 0, 0.5, 1].map((part) => ({ part, element: html("span") }));
  const ends = html(
    "div.ends",
    ticks.map(({ element }) => element),
  );
  const title = html("b");
  const heading = html("span.title", title, html("span.caption", " ● right, ✕ wrong"));
  const back = chip("back to 0", () => python.send({ do: "threshold", threshold: 0 }));

  const watcher = new ResizeObserver(([{ contentRect }]) => {
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    size = { width: contentRect.width, height: contentRect.height, rem };
    if (latest) draw(latest);
  });
  watcher.observe(field);
  python.signal.addEventListener("abort", () => watcher.disconnect());

  function draw(view) {
    latest = view;
    const { pictures, threshold, reach, pictureNoun } = view;
    const across = (logit) => clamp((logit + reach) / (2 * reach), 0, 1);
    const arm = 0.19 * size.rem;
    for (const truth of [0, 1]) {
      let [right, wrong] = ["", ""];
      for (const [at, { logit, predicted }] of pictures.filter((each) => each.truth === truth).entries()) {
        // A dot keeps its height, which means nothing. The golden ratio spreads the heights evenly.
        const down = (truth + 0.12 + 0.76 * ((at * GOLDEN_RATIO) % 1)) / 2;
        const centre = `M${(across(logit) * size.width).toFixed(1)} ${(down * size.height).toFixed(1)}`;
        if (predicted === truth) right += `${centre}h0`;
        else wrong += `${centre}m${-arm} ${-arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
      }
      set(dots[truth], { d: right });
      set(crosses[truth], { d: wrong });
    }
    set(slider, { min: -reach, max: reach, step: Number((reach / STEPS_EACH_WAY).toPrecision(2)) });
    slider.value = threshold;
    for (const { part, element } of ticks) put(element, part ? withMinus(part * reach) : "logit 0");
    put(title, `The ${pictures.length} test ${pictureNoun}`);
    field.style.setProperty("--at", across(threshold));
    put(handle, `◂ threshold ${withMinus(threshold)} ▸`);
    set(back, { hidden: threshold === 0 });
  }

  return {
    element: html("figure.axis", html("figcaption", heading, back), lanes, field, ends),
    draw,
  };
}
