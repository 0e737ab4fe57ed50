// From the evidence to the label: the sum, the point on the sigmoid, and the verdict.

import { sigmoid } from "./decision.js";
import { html, put, set, svg } from "./dom.js";
import { fixed, percent, signed, withMinus } from "./format.js";

const REACH = 6;
const toX = (logit) => 145 + (Math.min(Math.max(logit, -REACH), REACH) * 105) / REACH;
const toY = (share) => 128 - 116 * share;

// `earlier` is the element that shows the picture and its evidence before they were altered.
export function sumAndCurve(earlier) {
  const amounts = [0, 1, 2].map(() => html("dd", {}));
  const names = ["all the evidence", "+ bias", ["= logit ", html("i", {}, "z")]];
  const terms = html("dl", {}, names.map((name, at) => [html("dt", {}, name), amounts[at]]));
  const steps = Array.from({ length: 61 }, (_, step) => (step / 60) * REACH);
  const half = (sign, label) =>
    svg("polyline", { class: `curve ${label}`, points: steps.map((z) => `${toX(sign * z)},${toY(sigmoid(sign * z))}`).join(" ") });
  const [guide, dot, ghost] = [svg("polyline", { class: "dashes" }), svg("circle", { r: 6.5 }), svg("circle", { class: "ghost", r: 5 })];
  const plot = svg(
    "svg",
    { viewBox: "0 0 260 164", role: "img" },
    [0, 0.5, 1].map((share) => [
      svg("line", { x1: toX(-REACH), x2: toX(REACH), y1: toY(share), y2: toY(share) }),
      svg("text", { x: 35, y: toY(share) + 4, "text-anchor": "end" }, `${100 * share}%`),
    ]),
    svg("line", { x1: toX(0), x2: toX(0), y1: toY(0), y2: toY(1) }),
    [-6, -3, 0, 3, 6].map((z) => svg("text", { x: toX(z), y: 144, "text-anchor": "middle" }, z ? withMinus(z) : "z = 0")),
    svg("text", { class: "horse name", x: toX(-0.6), y: 161, "text-anchor": "end" }, "← horse"),
    svg("text", { class: "human name", x: toX(0.6), y: 161 }, "human →"),
    half(-1, "horse"),
    half(1, "human"),
    svg("g", { class: "result" }, guide, ghost, dot),
  );
  const shareText = html("b", {});
  const formula = html("p", { class: "result" });
  const hint = html("span", { class: "caption" }, "The sigmoid curve turns the logit into human's share.");
  const element = html("div", { class: "sum" }, terms, html("div", { class: "between" }, hint, earlier), html("div", {}, plot, formula));

  function show(answer, before) {
    const { evidence, bias, logit, human_share: share, label } = answer;
    // Enough decimals that the rounded numbers add up too.
    const addsUp = (places) => (+evidence.toFixed(places) + +bias.toFixed(places)).toFixed(places) === logit.toFixed(places);
    const places = [4, 5, 6, 7].find(addsUp) ?? 4;
    [evidence, bias, logit].forEach((value, at) => put(amounts[at], signed(value, places)));
    set(dot, { cx: toX(logit), cy: toY(share), class: `dot ${label}` });
    set(guide, { points: `${toX(logit)},${toY(0)} ${toX(logit)},${toY(share)} ${toX(-REACH)},${toY(share)}` });
    set(hint, { hidden: Boolean(before) });
    set(earlier, { hidden: !before });
    set(ghost, { hidden: !before, cx: toX(before?.logit ?? 0), cy: toY(before?.human_share ?? 0) });
    set(plot, { "aria-label": "The sigmoid curve, which turns the logit into human's share" });
    put(formula, `sigmoid(${fixed(logit)}) ≈ `, put(shareText, percent(share)), " human");
  }

  return { element, show };
}

export function showVerdict(element, { name, answer, before, truth }) {
  const said = ({ label, human_share: share }) => [html("b", { class: label }, label), ` with ${percent(label === "human" ? share : 1 - share)}`];
  const isRight = answer.label === truth;
  const outcome = truth && html("span", { class: "sign" }, isRight ? "✓ Right. " : "✕ Wrong. ");
  element.className = `verdict result ${truth ? (isRight ? "right" : "wrong") : ""}`;
  put(
    element,
    outcome,
    `${name} `,
    said(answer),
    truth && !isRight ? `, but it is a ${truth}.` : ".",
    before && html("span", { class: "before" }, " Before: ", said(before), "."),
  );
}
