// The choice of model, and of how many pixels it reads.

import { blockDrawer } from "../common/blocks.js";
import { chip, html, press, put, set } from "../common/dom.js";
import { percent } from "../common/format.js";

const MODELS = {
  pixels: "pixels",
  features: "learned features",
  mine: "my model",
  linked: "the link’s model",
};

export function modelControls(python) {
  let shownSide;
  const choose = (model, side = shownSide) => python.send({ do: "model", model, side });
  const models = Object.keys(MODELS).map((model) =>
    chip(MODELS[model], () => model === "linked" || choose(model), { value: model }),
  );
  const modelGroup = html("div.row", { role: "group", "aria-label": "Model" }, models);
  const sideGroup = html("div.row", { role: "group", "aria-label": "Pixels a side" });
  const [tested, notices] = [html("span.caption"), html("div.stack.notices")];

  function prepare({ choices, side, has }) {
    shownSide = side;
    for (const button of models) {
      set(press(button, button.value === choices.model), { hidden: !choices.models.includes(button.value) });
    }
    const sides = choices.sides.map(([each, accuracy], at) => {
      const button = sideGroup.children[at] ?? chip("", () => choose("pixels", each));
      return put(
        press(button, each === side),
        `${each}×${each} `,
        accuracy && html("small", percent(accuracy)),
      );
    });
    set(modelGroup, { hidden: !has("models") });
    set(put(sideGroup, sides), { hidden: !has("sizes") || choices.model !== "pixels" });
    put(tested, choices.tested);
  }

  const element = html("div.models.control", modelGroup, sideGroup, tested, notices);
  return { element, prepare, drawNotices: blockDrawer(notices, python) };
}
