// The controls with which a learner predicts, one for each kind of question in questions.py.
// Each gives its answer as text, takes a proposal from a clicker, and draws the truth over the guess.

import { html, press, put, set } from "../common/dom.js";
import { fixed } from "../common/format.js";
import { clamp } from "../common/maths.js";
import { whileSliding } from "../common/sliders.js";

function choice({ options }, { answer }) {
  let marked = null;
  const button = (text, at) =>
    html("button", { type: "button", onclick: () => answer(String(at + 1)) }, text);
  const element = html("div.guess-choice", options.map(button));
  return {
    element,
    isBegun: () => marked !== null,
    value: () => marked,
    propose(number) {
      marked = number;
      element.children[number - 1].focus({ focusVisible: true });
    },
    reveal: () => set(element, { hidden: true }),
  };
}

function number({ unit }, { words }) {
  // A phone's decimal keypad has no minus sign, so only a percentage asks for it.
  const field = html("input.field", {
    required: true,
    autocomplete: "off",
    inputmode: unit && "decimal",
    "aria-label": words.yours,
  });
  const element = html("label.row.guess-number", field, unit);
  return {
    element,
    needsCheck: true,
    keepsDraft: true,
    isBegun: () => field.value.trim() !== "",
    value: () => field.value,
    propose(text) {
      field.value = text;
    },
    reveal: () => set(element, { hidden: true }),
  };
}

function bar({ mark }, { words, signal }) {
  let isBegun = false;
  const pin = (name, value, text) =>
    html("span", { class: `pin ${name}`, style: `--at: ${clamp(value, 0, 100)}` }, html("span", text));
  const slider = html("input", { type: "range", min: 0, max: 100, value: 0, "aria-label": words.yours });
  const pins = html("div.pins", mark !== null && pin("mark", mark, `${words.now} ${fixed(mark, 0)}%`));
  const yours = html("div.pins.yours", pin("said", 0, `0% · ${words.drag}`));
  const element = html(
    "div.guess-bar",
    { style: "--said: 0" },
    yours,
    html("div.trough", html("i"), slider),
    pins,
  );

  // A guess stays here until it is checked, so the slider has nothing to tell Python.
  whileSliding(slider, { hold() {}, send() {}, signal }, follow, () => null);

  function follow() {
    isBegun = true;
    element.style.setProperty("--said", slider.value);
    set(slider, { "aria-valuetext": `${slider.value}%` });
    put(yours, pin("said", slider.valueAsNumber, `${words.you} ${slider.value}%`));
  }

  function propose(text) {
    slider.value = text;
    follow();
  }

  function reveal({ drawing, truth }) {
    if ("said" in drawing) propose(drawing.said);
    else put(yours);
    set(slider, { hidden: true });
    put(pins, pin("truth", drawing.truth, truth));
  }

  return {
    element,
    needsCheck: true,
    keepsDraft: true,
    showsSaid: true,
    isBegun: () => isBegun,
    value: () => slider.value,
    propose,
    reveal,
  };
}

function oneHot({ classes, rows }, { words }) {
  const show = (cell, digit) => press(put(cell, digit), digit === "1");
  const toggle = ({ currentTarget: cell }) => show(cell, cell.textContent === "1" ? "0" : "1");
  const cells = rows.map((_, at) =>
    classes.map((name) =>
      show(
        html("button", {
          type: "button",
          "data-repeats": true,
          "aria-label": `${words.row} ${at + 1}, ${name}`,
          onclick: toggle,
        }),
        "0",
      ),
    ),
  );
  const head = html(
    "tr",
    [words.true_class, ...classes].map((name) => html("th", { scope: "col" }, name)),
  );
  const body = rows.map((name, at) =>
    html(
      "tr",
      html("th", { scope: "row" }, name),
      cells[at].map((cell) => html("td", cell)),
    ),
  );
  const value = () => cells.map((row) => row.map((cell) => cell.textContent).join("")).join("-");
  const eachCell = (action) => cells.map((row, at) => row.map((cell, column) => action(cell, at, column)));

  function reveal({ drawing: { said, truth } }) {
    eachCell((cell, at, column) => {
      const [yours, digit] = [said[at]?.[column], truth[at][column]];
      const differs = yours !== undefined && yours !== digit;
      set(show(cell, digit), { disabled: true, "data-differs": differs, "aria-label": null });
      if (differs) cell.append(html("small", `${words.you} ${yours}`));
    });
  }

  return {
    wideElement: html("table.guess-rows", html("thead", head), html("tbody", body)),
    needsCheck: true,
    keepsDraft: true,
    showsSaid: true,
    isBegun: () => value().includes("1"),
    value,
    propose: (text) => eachCell((cell, at, column) => show(cell, text.split("-")[at][column])),
    reveal,
  };
}

// The view itself is the control, and Python reads the line from it.
function line(_, { send, isViewMoved }) {
  return {
    needsCheck: true,
    isBegun: isViewMoved,
    value: () => "line",
    propose: (answer) => send({ do: "propose", answer }),
    reveal() {},
  };
}

export const GUESSES = { choice, number, bar, "one-hot": oneHot, line };
