// The shortcut experiment: one model, tested on the usual backgrounds or on swapped ones.

import { chip, html, press, put, set } from "../common/dom.js";
import { percent } from "../common/format.js";
import { CLASSES } from "./counting.js";
import { thumbnail } from "./thumbnails.js";
import { weightPicture } from "./weights.js";

const QUESTION =
  "In these sketches every horse stands on grass and every person on sand. Does the model learn the figure?";
const USUAL = "It seems to know a horse from a person. Now swap the backgrounds.";
const SWAPPED =
  "Bright ground says human, and the sky, which never changes, only balances that. " +
  "The model took a shortcut, and a test with the same shortcut could not show it.";

export function mount(root, python) {
  const [trained, tested] = [html("ul"), html("ul")];
  const trainedOn = html("p.caption");
  const weights = weightPicture(
    "The weights",
    "Toward human on the ground and toward horse in the sky, with no figure",
  );
  const verdict = html("p", { role: "status" });
  const chips = ["Same backgrounds", "Swap the backgrounds"].map((text, at) =>
    chip(text, () => python.send({ do: "swap", swapped: at === 1 })),
  );
  const swap = html("div.row", { role: "group", "aria-label": "Test backgrounds" }, chips);
  const figure = (title, ...content) => html("figure", html("figcaption", html("b", title)), content);
  const card = html(
    "div.card",
    figure("Train", trained, trainedOn),
    weights.element,
    figure("Test on new sketches", tested),
  );
  const introduction = html("p.lead.prose", QUESTION);
  put(root, introduction, card, swap, verdict);

  return (data) => {
    const { score, swapped } = data;
    put(
      trained,
      samples(data.train, (truth) => html("span", { class: CLASSES[truth] }, CLASSES[truth])),
    );
    put(trainedOn, `${data.trainCount} like these, ${percent(data.trainAccuracy)} right`);
    put(
      tested,
      samples(data.test, (truth, at) => score && judgement(truth, score.predicted[at])),
    );
    for (const [at, button] of chips.entries()) press(button, at === Number(swapped));
    set(introduction, { hidden: !data.isIntroduced });
    set(swap, { hidden: !data.canSwap });
    set(weights.element, { hidden: !data.weights });
    if (data.weights) weights.draw(data.weights, 0);
    if (!score) return put(set(verdict, { hidden: true }));
    const [tone, sign] = score.correct > score.count / 2 ? ["right", "✓"] : ["wrong", "✕"];
    const tally = `${sign} ${score.correct} of ${score.count} right: ${percent(score.correct / score.count)}. `;
    put(verdict, html("b.sign", tally), swapped ? SWAPPED : USUAL);
    set(verdict, { class: `verdict ${tone}`, hidden: false });
  };
}

// Horses in the top row, and humans under them.
function samples(grid, caption) {
  const item = (truth, at) =>
    html(
      "li",
      thumbnail(grid, at, { role: "img", "aria-label": `Sketch of a ${CLASSES[truth]}` }),
      caption(truth, at),
    );
  return [0, 1].map((row) => grid.trueClasses.map((truth, at) => truth === row && item(truth, at)));
}

function judgement(truth, predicted) {
  const [tone, sign] = truth === predicted ? ["right", "✓ "] : ["wrong", "✕ "];
  return html("span", { class: tone }, html("span.sign", sign), CLASSES[predicted]);
}
