// From the evidence to the predicted class: the sum, and its point on the sigmoid.

import { html, put, set, svg } from "../common/dom.js";
import { fixed, percent, withMinus } from "../common/format.js";
import { term } from "../common/glossary.js";
import { clamp, sigmoid } from "../common/maths.js";
import { PLACES, rounded } from "./preview.js";

const REACH = 6;
const TINY_BIAS = 0.01;
const toX = (logit) => 112 + (clamp(logit, -REACH, REACH) * 78) / REACH;
const toY = (share) => 60 - 54 * share;
const pointAt = (logit) => ({ cx: toX(logit), cy: toY(sigmoid(logit)) });
export const thresholdText = (threshold) => withMinus(rounded(threshold));

function sideOf(threshold, { logit, predicted }) {
  const side = predicted === "human" ? "above" : logit < threshold ? "below" : "not above";
  const looksEqual = logit !== threshold && rounded(logit) === rounded(threshold);
  return `${looksEqual ? "just " : ""}${side} ${threshold ? "the threshold " : ""}${thresholdText(threshold)}, so ${predicted}`;
}

function tiltOf(bias) {
  if (rounded(bias) === 0) return bias ? "too small to show" : "favours neither class";
  return `${Math.abs(bias) < TINY_BIAS ? "a tiny tilt" : "tilts every picture"} toward ${bias > 0 ? "human" : "horse"}`;
}

export function quantity(name, sign, words, caption) {
  const title = html("span", words);
  const [amount, note] = [html("b", { class: `amount ${name}` }), html("span.caption", caption)];
  const operator = sign && html("span.operator", sign);
  const elements = [operator, html("p.quantity", amount, title, note)];
  return { amount, title, note, elements };
}

export function sumLine() {
  let noteOn;
  const formula = [term("sigmoid"), ": 1 ÷ (1 + e", html("sup", "−z"), ")"];
  const evidence = quantity("evidence", "", "evidence", "every product, added up");
  const bias = quantity("bias", "+", term("bias"));
  const logit = quantity("logit", "=", [term("logit"), " z"]);
  const share = quantity("share", "", ["human’s ", term("share")], formula);
  const rest = html("span.caption");
  share.note.after(rest);
  const curve = sigmoidCurve();
  const sum = html("div.terms", evidence.elements, bias.elements, logit.elements);
  const shares = html("div.shares", curve.element, share.elements);

  function prepare({ model, has }) {
    set(sum, { hidden: !has("weights") });
    set(shares, { hidden: !has("share") });
    put(bias.note, tiltOf(model.bias));
    noteOn = (answer) => (has("verdict") ? sideOf(model.threshold, answer) : "the model’s one score");
    curve.prepare(model.threshold);
  }

  function show(answer, before) {
    put(evidence.amount, fixed(answer.evidence, PLACES));
    put(bias.amount, fixed(answer.bias, PLACES));
    put(logit.amount, fixed(answer.logit, PLACES));
    put(logit.note, noteOn(answer));
    put(share.amount, percent(answer.human_share));
    put(rest, `so horse’s is ${percent(1 - answer.human_share)}`);
    curve.show(answer, before);
  }

  return { element: html("div.sum", sum, shares), prepare, show };
}

function sigmoidCurve() {
  const [horse, human] = ["horse", "human"].map((name) => svg("polyline", { class: name }));
  const [divide, divideText] = [svg("line", { y1: toY(1), y2: toY(0) }), svg("text.middle", { y: 74 })];
  const [dot, ghost] = [svg("circle", { r: 5 }), svg("circle.ghost", { r: 4 })];
  const element = svg(
    "svg",
    {
      viewBox: "0 0 198 77",
      role: "img",
      "aria-label": "The sigmoid curve turns the logit into human’s share",
    },
    [0, 0.5, 1].map((share) => [
      svg("line", { x1: toX(-REACH), x2: toX(REACH), y1: toY(share), y2: toY(share) }),
      svg("text.end", { x: 28, y: toY(share) + 4 }, `${100 * share}%`),
    ]),
    svg("text", { x: toX(-REACH) + 2, y: 22 }, "sigmoid(z)"),
    [divide, divideText, horse, human, svg("g", ghost, dot)],
  );
  const stretch = (from, to) =>
    Array.from({ length: 41 }, (_, step) => Object.values(pointAt(from + ((to - from) * step) / 40))).join(
      " ",
    );

  function prepare(threshold) {
    const edge = clamp(threshold, -REACH, REACH);
    set(horse, { points: stretch(-REACH, edge) });
    set(human, { points: stretch(edge, REACH) });
    set(divide, { x1: toX(edge), x2: toX(edge) });
    set(put(divideText, `z = ${thresholdText(threshold)}`), { x: toX(edge) });
  }

  function show(answer, before) {
    set(dot, { ...pointAt(answer.logit), class: answer.predicted });
    set(ghost, { ...pointAt(before?.logit ?? 0), hidden: !before });
  }

  return { element, prepare, show };
}
