// The second card: choose the inputs, train, and read the score on the test pictures.

import { blockDrawer } from "../common/blocks.js";
import { chip, html, put, redrawer, set } from "../common/dom.js";
import { listed, percent } from "../common/format.js";
import { term } from "../common/glossary.js";
import { card } from "./pieces.js";

const TITLES = { pixels: "Pixels", features: "Learned features", file: "Loaded model" };

export function trainer(python) {
  const choices = Object.keys(TITLES).map((model) => [
    model,
    chip("", () => python.send({ do: "choose", model })),
  ]);
  const train = chip("Train", startTraining, { class: "chip primary train" });
  const offer = html("div.stack");
  const verdict = html("div.verdict.sticks", { role: "status" });
  const drawOffer = blockDrawer(offer, python);
  const drawVerdict = redrawer(verdict, sentence);
  const buttons = choices.map(([, button]) => button);
  const group = html("div.choices", { role: "group", "aria-label": "Train on" }, buttons);
  let isTraining = false;

  async function startTraining() {
    if (isTraining) return;
    isTraining = true;
    put(train, "Training…");
    await python.send({ do: "train" });
    isTraining = false;
    put(train, "Train");
  }

  function update(data) {
    for (const [model, button] of choices) {
      set(button, { hidden: !(model in data.choices), "aria-pressed": String(model === data.chosen) });
      put(button, TITLES[model], data.choices[model] && html("small", data.choices[model]));
    }
    set(train, { disabled: data.networkOffer.length > 0 || data.chosen === "file" });
    drawOffer(data.networkOffer);
    verdict.classList.toggle("tied", Boolean(data.test?.isStale));
    drawVerdict(data.test, data.chosen, data.rules);
  }

  return { element: card(2, "Train on", null, group, offer, train, verdict), update };
}

function sentence(test, chosen, rules) {
  const said = (main, ...detail) => [html("b", main), " ", html("small", detail)];
  const testPictures = term("test pictures");
  if (chosen === "file") return said("Already trained.", "A loaded model has no ", testPictures, " here.");
  if (!test)
    return said("Not trained yet.", "The ", testPictures, " will be a quarter of each class, kept aside.");
  const { correct, count, interval, tooFew, usedCamera, isStale } = test;
  if (isStale) return said("Out of date.", "The pictures have changed. Train again.");
  const short = tooFew.length > 2 ? "each class" : listed(tooFew);
  const advice = usedCamera
    ? `A burst counts as one picture, so take more of ${short} in other scenes.`
    : `Use ${rules.enoughPictures} or more different pictures of ${short}.`;
  if (!count) return said("Trained, but not tested.", advice);
  const [low, high] = (interval ?? []).map((end) => Math.round(100 * end));
  return [
    html("span.fraction", html("b", `${correct} / ${count}`), ` = ${percent(correct / count)}`),
    " ",
    testPictures,
    " right ",
    html(
      "small",
      interval ? `Likely ${low}% to ${high}% on more pictures like these.` : `Too few to tell. ${advice}`,
    ),
  ];
}
