// The error: the distance from the share that the model gives to the share that it should give.

import { html, put, set } from "../../common/dom.js";
import { fixed, percent, signed } from "../../common/format.js";
import { named, operator } from "../../common/formula.js";
import { term } from "../../common/glossary.js";

export function errorPanel() {
  const [logit, share] = [html("b", { "data-number": "logit" }), html("b")];
  const [arrow, dot, target] = ["arrow", "dot", "target"].map((name) => html("i", { class: name }));
  const [dotName, targetName] = [html("span.dot-name", "share"), html("span.target-name", "true")];
  const scale = html("div.scale", { "aria-hidden": "true" }, arrow, target, dot, dotName, targetName);
  const formula = html("p.formula");
  const says = html(
    "p.says",
    ["The weights before give it ", term("logit"), " ", logit],
    [": a ", term("share"), " of ", share, " for human."],
  );
  const ends = html("p.ends", html("span.horse", "0 horse"), html("span.human", "human 1"));
  const gradient = html("p.caption.prose", "error = −", term("gradient"));
  const element = html(
    "div.error",
    html("p.title", "its error"),
    html("div.working", says, scale, ends, formula),
    gradient,
  );

  function draw(data) {
    set(gradient, { hidden: !data.parts.includes("introduction") });
    put(logit, fixed(data.logit));
    put(share, percent(data.share));
    set(element, { "data-towards": data.trueClass ? "human" : "horse" });
    set(scale, {
      style: `--share: ${data.share}; --true: ${data.trueClass}; --size: ${Math.abs(data.error)}`,
    });
    set(arrow, { hidden: Math.abs(data.error) < 0.08 });
    put(
      formula,
      [named(String(data.trueClass), "true"), operator("−")],
      [named(fixed(data.share, data.errorPlaces), "share", { "data-number": "share" }), operator("=")],
      named(signed(data.error, data.errorPlaces), "error", { class: "error-value", "data-number": "error" }),
    );
  }

  return { element, draw };
}
