// From a mistake to a change: the one-hot row, the loss, the gradient, and the step against it.

import { crossEntropy } from "../common/decision.js";
import { html, put, rewrite, set } from "../common/dom.js";
import { fixed, signed, withMinus } from "../common/format.js";
import { named, operator, stepButton } from "../common/formula.js";
import { term } from "../common/glossary.js";

// The browser's preview of `_learning` in view.py.
export function previewLearning({ logits, labels, reference, temperature }, shares) {
  if (reference === null) return null;
  const truth = labels.indexOf(reference);
  const differences = shares.map((share, index) => share - Number(index === truth));
  return {
    loss: crossEntropy(logits, truth, temperature),
    trueShare: withMinus(shares[truth].toPrecision(3)),
    differences,
    moves: differences.map((difference) => -difference / temperature),
    places: 3,
  };
}

// A row's arrow, and its share − one-hot = gradient.
export function learningCells(index) {
  const [arrow, amount] = [html("i.arrow"), html("b")];
  const move = html("span.move", arrow, amount);
  const [share, oneHot, gradient] = ["from", "one-hot", "gradient"].map((name) =>
    html("span", { class: name }),
  );
  const difference = html("span.difference", share, oneHot, gradient);

  function draw({ board, answer: { shares, learning }, shows }) {
    const isTrue = board.labels[index] === board.reference;
    const steps = shows("step");
    rewrite(
      set(oneHot, { class: `one-hot${shows("loss") && isTrue ? " hot" : ""}` }),
      shows("loss") && html("b", isTrue ? "1" : "0"),
    );
    put(share, steps && `${fixed(shares[index], learning.places)} −`);
    put(gradient, steps && `= ${signed(learning.differences[index], learning.places)}`);
    put(amount, steps && signed(learning.moves[index], 3));
    set(arrow, { hidden: steps && learning.moves[index] === 0 });
    set(move, {
      "data-towards": steps && (learning.moves[index] > 0 ? "more" : "less"),
      style: steps && `--size: ${Math.abs(learning.differences[index])}`,
    });
  }

  return { move, difference, draw };
}

export function learningHeadings() {
  const gradient = html("span.gradient");
  const element = html("span.difference", [
    html("span.from", "share −"),
    html("span.one-hot", term("one-hot")),
    gradient,
  ]);
  const name = term("gradient");
  // With a temperature, the gradient is this difference divided by it.
  return { element, draw: ({ board }) => put(gradient, board.temperature === 1 && ["= ", name]) };
}

export function lossPanel(editor) {
  let moves;
  const [formula, rule] = [html("p.formula"), html("p.rule")];
  const button = stepButton(() => editor.step(moves));
  const element = html("div.loss", formula, button, rule);

  function draw({ board, answer: { learning }, shows, lacksTrueClass }) {
    set(element, { hidden: !shows("loss") && !lacksTrueClass });
    set(button, { hidden: !shows("step") });
    if (!shows("loss")) {
      put(formula);
      put(rule, lacksTrueClass && "Choose a true class: the loss measures how far the shares are from it.");
      return;
    }
    moves = learning.moves;
    rewrite(
      formula,
      [named(`−ln(${learning.trueShare})`, "−ln(true class’s share)"), operator("=")],
      named(fixed(learning.loss, 3), term("loss", "loss (cross-entropy)"), { "data-number": "loss" }),
    );
    rewrite(
      rule,
      shows("step") && [
        shows("introduction") &&
          "The loss is a penalty: the smaller the true class’s share, the larger it is. One-hot is 1 for the true class. ",
        "A step adds the error, at rate 1: ",
        html("b", "error = −gradient"),
        board.temperature === 1 ? "." : " = (one-hot − share) ÷ T.",
      ],
    );
  }

  return { element, draw };
}
