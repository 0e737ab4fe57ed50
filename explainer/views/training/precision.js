// Precision and recall for the class human, as fractions of the matrix's cells.

import { html, put } from "../common/dom.js";
import { percent } from "../common/format.js";
import { term } from "../common/glossary.js";

// `pointAt(name)` outlines that fraction's cells.
export function precisionAndRecall(pointAt) {
  const precision = fraction("precision", "of those predicted human", pointAt);
  const recall = fraction("recall", "of the true humans", pointAt);
  pointAt("precision");
  return {
    element: html("div.fractions", precision.element, recall.element),
    draw([[, horsesAsHuman], [humansAsHorse, humansAsHuman]]) {
      precision.draw(humansAsHuman, horsesAsHuman);
      recall.draw(humansAsHuman, humansAsHorse);
    },
  };
}

function fraction(name, meaning, pointAt) {
  const [above, found, missed] = ["right", "right", "wrong"].map((tone) =>
    html("span", { class: `count ${tone}` }),
  );
  const value = html("b");
  const stacked = html(
    "span.stacked",
    above,
    html("span.screen-reader-only", " out of "),
    html("span.below", found, " + ", missed),
  );
  const point = () => pointAt(name);
  const element = html(
    "div",
    { class: `fraction ${name}`, onpointerenter: point, onfocusin: point },
    html("p", html("b", term(name)), " ", html("span.caption", meaning)),
    html("p.working", stacked, " = ", value),
  );
  return {
    element,
    draw(right, wrong) {
      put(above, right);
      put(found, right);
      put(missed, wrong);
      put(value, right + wrong ? percent(right / (right + wrong)) : "no value");
    },
  };
}
