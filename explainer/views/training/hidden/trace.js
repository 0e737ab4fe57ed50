// One picture's error, coming back through the layer to one weight. trace.py works out the numbers.

import { html, options, put, redrawer, rewrite, set } from "../../common/dom.js";
import { bracketed, named, operator } from "../../common/formula.js";
import { INPUT_NAMES } from "./network.js";

const weightNames = (units) =>
  Array.from({ length: 2 * units }, (_, at) => [
    at,
    `${INPUT_NAMES[at % 2]} → unit ${Math.floor(at / 2) + 1}`,
  ]);

export function weightTrace(python) {
  const onchange = () => python.send({ do: "trace", weight: Number(list.value) });
  const list = html("select.field", { onchange });
  const drawOptions = redrawer(list, (units) => options(weightNames(units)));
  const [chain, sums] = [html("ol.chain"), html("div.sums")];
  const numbers = html("div.numbers", chain, sums);
  const waiting = html("p.caption.waiting", "The numbers return when you pause or let go.");
  const element = html("div.trace.card", html("label.row", "The weight ", list), numbers, waiting);

  function draw({ trace, traced, units, figures, point, previewing }) {
    drawOptions(units);
    list.value = traced;
    set(element, { "data-stale": Boolean(previewing) });
    if (previewing) return;
    const [unit, { name, trueClass }] = [Math.floor(traced / 2) + 1, figures[point]];
    const row = (sign, key, words) =>
      html(
        "li",
        html("span.operator", sign),
        html("b", { "data-number": key }, trace[key]),
        html("span", words),
      );
    put(
      chain,
      row("", "error", `this ${name}’s error: ${trueClass} − its share of human`),
      row("×", "weightOut", `the weight on the wire out of unit ${unit}`),
      row("×", "steepness", [
        "how steep the unit’s sigmoid is here: ",
        html("span.whole", `${trace.says} × (1 − ${trace.says})`),
      ]),
      row("×", "input", `the weight’s input, ${INPUT_NAMES[traced % 2]}`),
      row("=", "pull", "this picture’s pull on the weight"),
    );
    const number = (key, words, write = String) => named(write(trace[key]), words, { "data-number": key });
    rewrite(
      sums,
      html("p.caption", `The mean of all ${figures.length} pulls is minus the slope, so:`),
      html(
        "p.formula",
        [named(trace.rate, "rate"), operator("×"), number("meanPull", "mean pull", bracketed)],
        [operator("="), number("change", "a step adds")],
      ),
      html(
        "p.formula",
        [number("before", "weight before"), operator("+"), named(bracketed(trace.change), "step")],
        [operator("="), number("after", "weight after")],
      ),
    );
  }

  return { element, draw };
}
