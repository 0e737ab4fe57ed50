// The second card: choose the inputs, train, and read the score on the test pictures.

import { blockDrawer } from "../common/blocks.js";
import { chip, html, press, put, redrawer, set } from "../common/dom.js";
import { listed, percent } from "../common/format.js";
import { term } from "../common/glossary.js";
import { background } from "./background.js";
import { card } from "./pieces.js";

const TITLES = { pixels: "Pixels", features: "Learned features", file: "Loaded model" };

export function trainer(python, onTrained) {
  const choices = Object.keys(TITLES).map((model) => [model, chip("", () => choose(model))]);
  const train = chip("Train", startTraining, { class: "chip primary train" });
  const offer = html("div.stack.offer.control");
  const finding = background(python);
  const verdict = html("div.verdict", { role: "status" });
  const drawOffer = blockDrawer(offer, python);
  const drawVerdict = redrawer(verdict, sentence);
  const buttons = choices.map(([, button]) => button);
  const group = html("div.choices.control", { role: "group", "aria-label": "Train on" }, buttons);
  const chosenName = html("b.chosen-name"); // for a saved figure, which has no buttons
  let isTraining = false;

  function choose(model) {
    markChosen(model);
    python.send({ do: "choose", model });
  }

  function markChosen(chosen) {
    for (const [model, button] of choices) press(button, model === chosen);
  }

  async function startTraining() {
    if (isTraining) return;
    isTraining = true;
    set(put(train, "Training…"), { "aria-busy": "true" });
    const { refusal } = await python.send({ do: "train" });
    if (!refusal) onTrained();
    isTraining = false;
    set(put(train, "Train"), { "aria-busy": null });
  }

  function update(data) {
    for (const [model, button] of choices) {
      set(button, { hidden: !(model in data.choices) });
      put(button, TITLES[model], data.choices[model] && html("small", data.choices[model]));
    }
    markChosen(data.chosen);
    set(train, { disabled: !data.canTrain });
    put(chosenName, TITLES[data.chosen].toLowerCase());
    drawOffer(data.networkOffer);
    finding.update(data);
    verdict.classList.toggle("tied", Boolean(data.test?.isStale || data.test?.untested.length));
    drawVerdict(data.test, data.chosen, data.rules);
  }

  return {
    element: card(
      2,
      ["Train on ", chosenName],
      null,
      group,
      html("div.result", train, verdict),
      finding.element,
      offer,
    ),
    update,
  };
}

function sentence(test, chosen, rules) {
  const said = (main, ...detail) => [html("b", main), " ", html("small", detail)];
  const testPictures = term("test pictures");
  if (chosen === "file") return said("Already trained.", "A loaded model has no ", testPictures, " here.");
  if (!test)
    return said("Not trained yet.", "A quarter of each class will be kept aside as ", testPictures, ".");
  const { correct, count, interval, tooFew, untested, leftOut, usedCamera, isStale } = test;
  if (isStale) return said("Out of date.", "The pictures have changed. Train again.");
  const advice = (names) => {
    const short = names.length > 2 ? "each class" : listed(names);
    return usedCamera
      ? `A burst counts as one picture, so take more of ${short} in other scenes.`
      : `Use ${rules.enoughPictures} or more different pictures of ${short}.`;
  };
  const empty = leftOut.length > 0 && ` With no pictures, ${quoted(leftOut)} ${was(leftOut)} left out.`;
  if (!count) return said("Trained, but not tested.", advice(tooFew), empty);
  const fraction = [
    html("span.fraction", html("b", `${correct} / ${count}`), ` = ${percent(correct / count)}`),
    " ",
    testPictures,
    " right",
  ];
  if (untested.length) {
    const gap = html("b", `${quoted(untested)} ${was(untested)} never tested.`);
    return [fraction, ", but ", gap, " ", html("small", advice(untested), empty)];
  }
  const [low, high] = (interval ?? []).map((end) => Math.round(100 * end));
  const likely = `Likely ${low}% to ${high}% on more pictures like these.`;
  return [fraction, " ", html("small", interval ? likely : `Too few to tell. ${advice(tooFew)}`, empty)];
}

const quoted = (names) => listed(names.map((name) => `“${name}”`));
const was = (names) => (names.length > 1 ? "were" : "was");
