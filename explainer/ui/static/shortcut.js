// The shortcut experiment: one model, tested on the usual backgrounds or on swapped ones.

import { html, put, set } from "./dom.js";
import { percent } from "./format.js";
import { paintSigned, unpack } from "./maps.js";
import { thumbnail } from "./training-gallery.js";
import { LABELS, weightsKey } from "./training-run.js";

export function mount(root, python) {
  let data;
  const [trained, tested] = [html("ul", {}), html("ul", {})];
  const trainedOn = html("p", { class: "caption" });
  const canvas = html("canvas", { class: "pixelated result", role: "img", "aria-label": "The weights: toward human all over the ground and toward horse in the sky, with no figure" });
  const verdict = html("p", { role: "status" });
  const choose = (swapped) => {
    draw(swapped);
    python.send(swapped);
  };
  const chips = ["Same backgrounds", "Swap the backgrounds"].map((text, at) => html("button", { class: "chip", type: "button", onclick: () => choose(at === 1) }, text));
  const step = (title, ...content) => html("figure", {}, html("figcaption", {}, html("b", {}, title)), content);
  put(
    root,
    html("p", { class: "lead prose" }, "In these sketches every horse stands on grass and every person on sand. Does the model learn the figure?"),
    html("div", { class: "card" }, step("1. Train", trained, trainedOn), step("2. The weights", canvas, weightsKey()), step("3. Test on new sketches", tested)),
    html("div", { class: "row", role: "group", "aria-label": "Test backgrounds" }, chips),
    verdict,
  );

  // Horses in the top row, and humans under them.
  const samples = ({ sheet, labels }, caption) =>
    [0, 1].map((wanted) =>
      labels.map((label, index) => label === wanted && html("li", {}, set(thumbnail(sheet, index), { role: "img", "aria-label": `Sketch of a ${LABELS[label]}` }), caption(label, index))),
    );

  function draw(swapped) {
    const test = data.tests[Number(swapped)];
    chips.forEach((chip, at) => set(chip, { "aria-pressed": String(at === Number(swapped)) }));
    const judged = (label, index) => {
      const right = test.right[index];
      return html("span", { class: `result ${right ? "right" : "wrong"}` }, html("span", { class: "sign" }, right ? "✓ " : "✕ "), LABELS[right ? label : 1 - label]);
    };
    put(tested, samples(test, judged));
    const good = test.correct > test.count / 2;
    const moral = swapped
      ? "The weights show no figure: bright ground says human, and the sky, which never changes, only balances that. The model took a shortcut, and a test with the same shortcut could not show it."
      : "It seems to know a horse from a person. Now swap the backgrounds.";
    put(verdict, html("b", { class: "sign" }, `${good ? "✓" : "✕"} ${test.correct} of ${test.count} right: ${percent(test.correct / test.count)}. `), moral);
    set(verdict, { class: `verdict result ${good ? "right" : "wrong"}` });
  }

  return (newData) => {
    if (!data) {
      const { train, weights } = newData;
      put(trained, samples(train, (label) => html("span", { class: LABELS[label] }, LABELS[label])));
      put(trainedOn, `${train.count} like these, ${percent(train.accuracy)} right`);
      paintSigned(canvas, unpack(weights.values, Float32Array), weights.side, weights.fullColour);
    }
    data = newData;
    draw(data.swapped);
  };
}
