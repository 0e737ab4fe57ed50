// The fraction, in which each number stands beside the dots that it counts.

import { html, put, set } from "../common/dom.js";
import { listed, withCommas } from "../common/format.js";
import { term } from "../common/glossary.js";

const crowding = (count) => (count <= 12 ? "few" : count <= 40 ? "some" : count <= 100 ? "many" : "crowd");
const dot = ({ tone = "", row }) => html("i", { class: `dot ${tone}`, "data-row": row });

function neverTested(names) {
  if (!names.length) return "";
  const which =
    names.length > 3 ? `${withCommas(names.length)} classes` : listed(names.map((name) => `“${name}”`));
  return `${which} ${names.length > 1 ? "were" : "was"} never tested.`;
}

function counter(kind, words) {
  const [number, dots] = [html("b.number"), html("span.dots")];
  const counted = html("span", html("span.words", words), dots);
  return {
    element: html("div", { class: `counter ${kind}` }, number, counted),
    draw: (count, each) => [put(number, withCommas(count)), put(dots, each.map(dot))],
  };
}

export function fractionPanel() {
  const [above, below] = [counter("above", "right rows"), counter("below", "all rows")];
  const decimal = html("b.decimal");
  const status = html("p.screen-reader-only", { role: "status" });
  const remark = html("p.caption");
  const caveat = html("p.caveat", { "aria-hidden": "true" });
  const element = html(
    "div.fraction",
    status,
    html("span.title", term("accuracy"), " ="),
    html("div.ratio", { "aria-hidden": "true" }, above.element, below.element),
    html("span.equals", { "aria-hidden": "true" }, "= ", decimal),
    caveat,
    remark,
  );

  // Each dot is {tone, row}.
  function draw({ correct, total, decimal: text, untested }, dots, note) {
    const rightDots = dots.filter(({ tone }) => tone === "right");
    above.draw(correct, rightDots);
    below.draw(total, dots);
    put(decimal, text ?? "?");
    put(caveat, neverTested(untested));
    put(remark, note);
    const sentence = `Accuracy: ${withCommas(correct)} / ${withCommas(total)} = ${text}`;
    put(
      status,
      total
        ? [sentence, neverTested(untested)].filter(Boolean).join(". ")
        : "No finished row, so no accuracy yet",
    );
    set(element, { "data-dots": crowding(dots.length), "data-long": total >= 1000 });
  }

  function mark(row) {
    for (const each of element.querySelectorAll(".dot"))
      each.classList.toggle("pointed", each.dataset.row === String(row));
  }
  return { element, draw, mark };
}
