// A model's answer for one picture: a sentence, and for each class its evidence, logit and share.

import { html, put, rewrite, set } from "../common/dom.js";
import { fixed, listed, percent } from "../common/format.js";
import { term } from "../common/glossary.js";
import { paintSigned } from "../common/maps.js";

// Orange and blue mean horse and human everywhere, so evidence for any other class has its own pair.
const FOR = [0, 150, 136];
const AGAINST = [199, 62, 160];
const BACKDROP_SIDE = 100;

export function drawSentence(sentence, answer) {
  set(sentence, { class: `answer ${{ true: "right", false: "wrong" }[answer?.isRight] ?? ""}` });
  rewrite(sentence, answer ? said(answer) : "Show it a new picture.");
}

function said({ rows, predicted, tied, isRight, trueClass }) {
  const { name, share } = rows[predicted];
  const tie = tied.length > 1 && `${listed(tied.map((index) => rows[index].name))} tie, and the first wins. `;
  const judgement = isRight ? "Right." : `Wrong: the true class is ${trueClass}.`;
  return [
    trueClass && html("span.sign", isRight ? "✓ " : "✕ "),
    html("b", name),
    `, ${percent(share)} `,
    html("small", tie, trueClass ? judgement : "It must pick one of its classes."),
  ];
}

export function answerTable() {
  const body = html("tbody");
  const column = (...content) => html("th", { scope: "col" }, content);
  const key = (word) => html("span", { class: `key ${word}` }, word);
  const head = html(
    "tr",
    column("class"),
    column("evidence"),
    column(html("span.sum", "+ bias = "), term("logit")),
    column(term("share")),
  );
  const link = html("a.go.page-only", "Open these logits on Scores →");
  const under = html(
    "p.row.under",
    html("span.caption", key("for"), " ", key("against"), " the class"),
    link,
  );
  const element = html("div.stack.answers", html("table", html("thead", head), body), under);
  let rows = [];

  // `backdrop` is the picture's address, or for a frame from the camera a canvas that holds it.
  function draw(answer, backdrop) {
    element.hidden = !answer;
    if (!answer) return;
    const isLive = typeof backdrop !== "string";
    element.classList.toggle("following", isLive);
    const maps = new Float32Array(answer.maps.bytes);
    const places = maps.length / answer.rows.length;
    // The maps share one scale, on which the strongest 1% is at full colour.
    const strongest = maps.map(Math.abs).sort()[Math.floor(0.99 * maps.length)];
    rows = answer.rows.map((_, index) => rows[index] ?? answerRow());
    for (const [index, row] of rows.entries()) {
      row.draw(answer.rows[index], index === answer.predicted);
      row.paint(maps.subarray(index * places, (index + 1) * places), strongest, backdrop);
    }
    put(
      set(body, { style: `--rows: ${rows.length}` }),
      rows.map((row) => row.element),
    );
    if (!isLive) set(link, { href: answer.link });
  }

  return { element, draw };
}

function answerRow() {
  const [name, logit, share] = [html("th", { scope: "row" }), html("span.logit"), html("span")];
  const [still, map] = [html("img", { alt: "" }), html("canvas.pixelated", { role: "img" })];
  const frame = html("canvas", { width: BACKDROP_SIDE, height: BACKDROP_SIDE });
  const [sum, bar, layers] = [html("small.sum"), html("span"), html("span.map")];
  const element = html(
    "tr",
    name,
    html("td", layers),
    html("td", sum, logit),
    html("td.share", share, html("span.trough", bar)),
  );

  function draw(row, isPredicted) {
    set(element, { class: isPredicted && "predicted" });
    put(name, row.name);
    set(map, { "aria-label": `Where the evidence for ${row.name} lies` });
    put(sum, row.sum && `${row.sum} =`);
    put(logit, fixed(row.logit));
    put(share, percent(row.share));
    bar.style.width = `${100 * row.share}%`;
  }

  function paint(values, strongest, backdrop) {
    if (typeof backdrop === "string") put(layers, set(still, { src: backdrop }), map);
    else
      put(layers, frame, map)
        .firstChild.getContext("2d")
        .drawImage(backdrop, 0, 0, BACKDROP_SIDE, BACKDROP_SIDE);
    paintSigned(map, values, Math.sqrt(values.length), strongest, [FOR, AGAINST]);
  }

  return { element, draw, paint };
}
