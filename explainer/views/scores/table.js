// The board's table: headings, a row for each class, and the sum. view.css hides the columns not on show.

import { html, put, rewrite, set } from "../common/dom.js";
import { percent, withMinus } from "../common/format.js";
import { clamp, sum } from "../common/maths.js";
import { learningHeadings } from "./learning.js";
import { classRow, exponentialText, logitText, REACH } from "./row.js";

const COLUMNS = ["exponentials", "curve", "shares", "winner", "loss", "step", "order", "editing"];

export function boardTable(editor, python) {
  let centre = 0;
  const rows = [];
  const cell = (name, ...children) => html("span", { class: name }, children);
  const ticks = [-REACH, 0, REACH].map((offset) => ({ offset, element: html("span") }));
  const [power, summedPower] = [html("sup"), html("sup")];
  const learning = learningHeadings();
  const headings = html(
    "div.line.headings",
    [cell("label", "class"), cell("track axis", ...ticks.map(({ element }) => element))],
    [cell("typed", "logit ", html("i", "z")), cell("move", "a step adds")],
    [cell("exponential", html("i", "e", power)), cell("bars", "share"), cell("tag"), learning.element],
  );
  const lines = html("div.lines");
  const [total, division] = [html("b.exponential"), cell("bars division")];
  const footing = html(
    "div.line.sum",
    [
      cell("label"),
      cell("track"),
      cell("move"),
      cell("typed", html("span", "sum of ", html("i", "e", summedPower))),
    ],
    [total, division, cell("tag"), cell("difference")],
  );
  const element = html("div.table", headings, lines, footing);

  function drawSum({ answer, shows, places, totalPlaces }) {
    const totalText = exponentialText(sum(answer.exponentials), totalPlaces);
    const largest = exponentialText(answer.exponentials[answer.index], places);
    put(total, shows("exponentials") && totalText);
    rewrite(
      division,
      shows("exponentials") &&
        shows("shares") && [`${largest} ÷ ${totalText} ≈ `, html("b", percent(answer.share))],
    );
  }

  function draw(scene) {
    const { board, answer, shows } = scene;
    if (scene.mayMoveAxis) {
      centre = axisCentre(board.logits, centre);
      element.style.setProperty(
        "--digits",
        Math.max(...board.logits.map((logit) => logitText(logit).length)),
      );
    }
    element.style.setProperty("--letters", Math.max(...board.labels.map((label) => label.length)));
    while (rows.length > board.labels.length) rows.pop().element.remove();
    while (rows.length < board.labels.length) {
      rows.push(classRow(rows.length, editor, python));
      lines.append(rows.at(-1).element);
    }
    set(element, { "data-columns": COLUMNS.filter(shows).join(" ") });
    for (const row of rows) row.draw({ ...scene, centre });
    const lead = clamp((board.logits[answer.index] - centre + REACH) / (2 * REACH), 0, 1);
    set(lines, { style: `--rows: ${rows.length}; --lead: ${shows("winner") ? lead : 0}` });
    for (const { offset, element } of ticks) put(element, withMinus(centre + offset));
    for (const each of [power, summedPower]) put(each, scene.exponent);
    learning.draw(scene);
    drawSum(scene);
  }

  return { element, draw, rows };
}

// The axis holds still while it can, and follows only when all the logits have moved off it together.
function axisCentre(logits, current) {
  const finite = logits.filter(Number.isFinite);
  const middle = (Math.min(...finite) + Math.max(...finite)) / 2;
  const fits = (centre) =>
    Math.abs(centre) < 1e6 && finite.every((logit) => Math.abs(logit - centre) <= REACH);
  const someInReach = finite.some((logit) => Math.abs(logit - current) <= REACH);
  if (fits(0)) return 0;
  return someInReach ? current : ([Math.round(middle / 10) * 10, Math.round(middle)].find(fits) ?? 0);
}
