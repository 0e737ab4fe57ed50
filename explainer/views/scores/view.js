// The Scores board: drag a logit, and the shares, the winner and the verdict follow at once.

import { preview, sum } from "../common/decision.js";
import { chip, html, put, set } from "../common/dom.js";
import { percent, typedNumber, withMinus } from "../common/format.js";
import { whileSliding } from "../common/sliders.js";
import { boardEditor } from "./editor.js";
import { exponentialText, labelRow, onSliderKeys, REACH, showUnlessTyping } from "./row.js";
import { toneOf, verdictSentence } from "./verdict.js";

export function mount(root, python) {
  let data, answer;
  let centre = 0;
  const rows = [];
  const editor = boardEditor(python, {
    redraw: ({ mayMoveAxis }) => draw(preview(editor.board, data.rules), mayMoveAxis),
    focus: (index, control) => {
      rows[index][control].focus();
      rows[index][control].select?.();
    },
  });

  const examples = html("div", { class: "row", role: "group", "aria-label": "Examples" });
  const point = html("p", { class: "prose point" });
  const introduction = html(
    "div",
    { class: "introduction" },
    html(
      "p",
      { class: "lead prose" },
      html("b", {}, "Drag a logit,"),
      " a label's raw score. Softmax turns the logits into shares of 100%, and argmax picks the largest.",
    ),
    html("div", { class: "examples" }, examples, point),
  );

  const drawing = html("img", { alt: "" });
  const reference = html("select", {
    class: "field",
    onchange: () => editor.change({ reference: editor.board.labels[reference.value] ?? null }),
  });
  const figure = html(
    "figure",
    {},
    drawing,
    html("label", {}, html("span", { class: "caption" }, "reference"), reference),
    html(
      "p",
      { class: "caption prose" },
      "The reference is the true label, supplied with the picture. You set the logits by hand: no model looks at this drawing.",
    ),
  );

  const ticks = [-REACH, 0, REACH].map((offset) => ({ offset, element: html("span", {}) }));
  const axis = html(
    "span",
    { class: "axis" },
    ticks.map(({ element }) => element),
  );
  const power = html("sup", {});
  const exponentialHeading = html("span", { class: "exponential" }, html("i", {}, "e", power));
  const lines = html("div", { class: "lines" });
  const addLabel = chip("+ label", () => editor.add());
  const total = html("b", { class: "exponential result" });
  const division = html("span", { class: "division result" });
  const table = html(
    "div",
    { class: "table" },
    html(
      "div",
      { class: "line headings" },
      html("span", { class: "label" }, "label"),
      axis,
      html("span", { class: "typed" }, "logit ", html("i", {}, "z")),
      exponentialHeading,
      html("span", { class: "bars" }, "share"),
    ),
    lines,
    html(
      "div",
      { class: "line sum" },
      html("span", { class: "label" }, addLabel),
      html("span", { class: "typed", title: "Added at full precision, then rounded" }, "sum ≈"),
      total,
      division,
    ),
  );
  const verdict = html("p", { role: "status" });

  const warmth = html("input", { type: "range", min: -1, max: 1, step: 0.05, "aria-label": "Temperature" });
  const typedWarmth = html("input", {
    class: "field",
    "aria-label": "Typed temperature",
    onchange: () => editor.typeTemperature(typedWarmth, typedNumber(typedWarmth.value)),
  });
  // The slider is logarithmic, so halving and doubling are equal moves and 1 is in the middle.
  whileSliding(
    warmth,
    python,
    () => editor.slideTo({ temperature: Number((10 ** warmth.valueAsNumber).toPrecision(2)) }),
    editor.message,
  );
  onSliderKeys(warmth, (amount) =>
    editor.nudge({ temperature: Number((editor.board.temperature * 10 ** (amount / 2)).toPrecision(2)) }),
  );
  const pin = chip("Pin shares", () =>
    editor.change({ pinned: editor.board.pinned.length ? [] : answer.shares }),
  );
  const shifts = [-10, -1, 1, 10].map((constant) => {
    const text = withMinus(constant > 0 ? `+${constant}` : constant);
    return chip(text, () => editor.addToAll(constant), { "aria-label": `Add ${text} to every logit` });
  });
  const tools = html(
    "div",
    { class: "tools" },
    html(
      "div",
      { class: "row", title: "Every logit is divided by the temperature before softmax" },
      html("span", {}, "temperature ", html("i", {}, "T")),
      warmth,
      typedWarmth,
    ),
    html("div", { class: "row" }, "add to all", shifts),
    pin,
  );
  put(root, introduction, html("div", { class: "card" }, figure, table), verdict, tools);

  function draw(newAnswer, mayMoveAxis) {
    answer = newAnswer;
    const { board } = editor;
    if (mayMoveAxis) {
      centre = axisCentre(board.logits, centre);
      table.style.setProperty("--digits", Math.max(...board.logits.map((logit) => String(logit).length)));
    }
    while (rows.length > board.labels.length) rows.pop().element.remove();
    while (rows.length < board.labels.length) {
      rows.push(labelRow(rows.length, editor, python));
      lines.append(rows.at(-1).element);
    }
    const tone = toneOf(answer);
    const [places, totalPlaces] = data.places;
    for (const row of rows)
      row.draw(board, answer, { centre, rules: data.rules, compact: data.compact, tone, places });
    lines.style.setProperty(
      "--lead",
      Math.min(Math.max((board.logits[answer.index] - centre + REACH) / (2 * REACH), 0), 1),
    );
    lines.style.setProperty("--rows", rows.length);
    for (const { offset, element } of ticks) put(element, withMinus(centre + offset));

    const exponent = answer.shifted ? (board.temperature === 1 ? "z − max" : "(z − max)") : "z";
    put(power, exponent, board.temperature !== 1 && " / T");
    const totalText = exponentialText(sum(answer.exponentials), totalPlaces);
    put(total, totalText);
    put(
      division,
      `${exponentialText(answer.exponentials[answer.index], places)} ÷ ${totalText} ≈ `,
      html("b", {}, percent(answer.share)),
      html("span", {}, ` for ${answer.label}`),
    );
    set(put(verdict, verdictSentence(board, answer)), {
      class: `verdict result ${tone}`,
      "data-verdict": answer.verdict,
    });
    drawControls(board);
  }

  function drawControls(board) {
    const identity = ({ logits, labels, reference }) =>
      JSON.stringify([logits.map(String), labels, reference]);
    const chosen = data.examples.find((example) => identity(example.board) === identity(board));
    for (const [at, example] of data.examples.entries()) {
      set(examples.children[at], { "aria-pressed": String(example === chosen) });
    }
    put(point, chosen?.point ?? "Your own logits. Drag one to the dashed line for an exact tie.");
    if (reference.dataset.labels !== JSON.stringify(board.labels)) {
      reference.dataset.labels = JSON.stringify(board.labels);
      put(
        reference,
        board.labels.map((label, at) => html("option", { value: at }, label)),
        html("option", { value: -1 }, "(none)"),
      );
    }
    reference.value = board.labels.indexOf(board.reference);
    warmth.value = Math.log10(board.temperature);
    set(warmth, { "aria-valuetext": board.temperature });
    showUnlessTyping(typedWarmth, String(board.temperature));
    set(pin, { "aria-pressed": String(board.pinned.length > 0) });
    set(addLabel, { hidden: data.compact, disabled: board.labels.length >= data.rules.mostLabels });
  }

  return (newData) => {
    data = newData;
    editor.board = data.board;
    if (!examples.children.length) {
      put(
        examples,
        data.examples.map(({ name, title, board }) =>
          chip([html("b", {}, name), ` ${title}`], () => editor.change(board)),
        ),
      );
    }
    root.classList.toggle("compact", data.compact);
    set(introduction, { hidden: data.compact });
    set(drawing, {
      src: data.drawing.url,
      alt: data.board.reference ? `Drawing for the reference, ${data.board.reference}` : "No reference",
    });
    draw(data.answer, true);
  };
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
