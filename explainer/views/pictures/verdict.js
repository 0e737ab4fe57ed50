// The verdict, in one sentence.

import { html, put, set } from "../common/dom.js";
import { percent } from "../common/format.js";
import { thresholdText } from "./sum.js";

const withShare = ({ predicted, human_share: share }) =>
  ` with ${percent(predicted === "human" ? share : 1 - share)}`;

function pixelsAlone(answer, trueClass) {
  const said = ` Pixels alone say ${answer.predicted}${withShare(answer)}`;
  return trueClass && answer.predicted !== trueClass ? html("b", `${said}, which is wrong.`) : `${said}.`;
}

export function verdictLine() {
  const [sign, predicted, aside] = [html("span.sign"), html("b"), html("span.caption")];
  const element = html("p", { role: "status" });

  function say(sentence, remark, tone = "") {
    set(put(element, sentence, " ", put(aside, remark)), { class: `verdict sticks ${tone}` });
  }

  function show({ answer, pixelAnswer }, { model, has }, trueClass) {
    const tone = trueClass ? (answer.predicted === trueClass ? "right" : "wrong") : "";
    const reason = model.threshold
      ? ` at the threshold ${thresholdText(model.threshold)}`
      : withShare(answer);
    put(sign, { right: "✓ Right. ", wrong: `✕ Wrong: it is a ${trueClass}. ` }[tone]);
    set(put(predicted, answer.predicted), { class: answer.predicted });
    const remarks = [
      pixelAnswer && pixelsAlone(pixelAnswer, trueClass),
      !trueClass && has("gallery") && " It must answer horse or human, whatever it is shown.",
    ];
    say([sign, `${model.title} says `, predicted, has("share") && reason, "."], remarks, tone);
  }

  return { element, show, say };
}
