// The Scores board: drag a logit, and the shares, the predicted class and the verdict follow at once.

import { preview } from "../common/decision.js";
import { chip, html, options, press, put, redrawer, rewrite, set } from "../common/dom.js";
import { term } from "../common/glossary.js";
import { exponentialCurve } from "./curve.js";
import { boardEditor } from "./editor.js";
import { lossPanel, previewLearning } from "./learning.js";
import { settings } from "./settings.js";
import { boardTable } from "./table.js";
import { toneOf, verdictSentence } from "./verdict.js";

const SETTINGS = ["order", "editing", "temperature", "shift", "pin"];

export function mount(root, python) {
  let data, answer;
  const editor = boardEditor(python, {
    redraw({ mayMoveAxis }) {
      const decision = preview(editor.board, data.rules);
      answer = { ...decision, learning: previewLearning(editor.board, decision.shares) };
      draw(mayMoveAxis);
    },
    focus(index, control) {
      table.rows[index][control].focus();
      table.rows[index][control].select?.();
    },
  });
  const [examples, figure, table] = [
    exampleChips(editor),
    trueClassFigure(editor),
    boardTable(editor, python),
  ];
  const [curve, loss, tools] = [exponentialCurve(), lossPanel(editor), settings(editor, python)];
  const switches = boardSwitches(editor);
  const introduction = html(
    "div.introduction.page-only",
    html(
      "p.lead.prose",
      [html("b", "Drag a ", term("logit"), ","), " a class’s raw score. ", term("softmax", "Softmax")],
      [" turns the logits into ", term("share", "shares"), " of 100% (probabilities), and the largest wins."],
    ),
    html("a.go.way-in", { href: "./lesson" }, "New to this? Take the lesson →"),
  );
  const verdict = html("p", { role: "status" });
  put(
    root,
    [introduction, examples.element, html("div.card", figure.element, table.element, curve.element)],
    [html("div.outcome", loss.element, verdict), switches.element, tools.element],
  );

  function draw(mayMoveAxis) {
    const { board } = editor;
    // A step is explained by the loss, so it brings that part with it.
    const isPart = (part) => data.parts.includes(part) || (part === "loss" && data.parts.includes("step"));
    const isWanted = (part) => isPart(part) && (!isPart("switches") || switches.allow(part));
    const shows = (part) => isWanted(part) && (answer.learning !== null || !["loss", "step"].includes(part));
    const difference = answer.shifted ? "z − max" : "z";
    const scene = {
      ...data,
      board,
      answer,
      shows,
      mayMoveAxis,
      lacksTrueClass: isWanted("loss") && !shows("loss"),
      tone: shows("verdict") ? toneOf(answer) : "",
      places: data.places[0],
      totalPlaces: data.places[1],
      exponent: board.temperature === 1 ? difference : `${answer.shifted ? "(z − max)" : "z"} / T`,
    };
    set(introduction, { hidden: !shows("introduction") });
    for (const part of [examples, figure, table, curve, loss, switches, tools]) part.draw(scene);
    set(rewrite(verdict, shows("verdict") && verdictSentence(scene)), {
      hidden: !shows("verdict"),
      class: `verdict sticks ${scene.tone}`,
      "data-verdict": shows("verdict") && answer.verdict,
    });
  }

  return (newData) => {
    data = newData;
    ({ board: editor.board, answer } = data);
    draw(true);
  };
}

function boardSwitches(editor) {
  const isOpen = (name) => editor.board.opened.includes(name);
  const toggled = (name) => Object.keys(openers).filter((each) => isOpen(each) !== (each === name));
  const opener = (name, ...text) => chip(text, () => editor.change({ opened: toggled(name) }, "open"));
  const openers = {
    curve: opener("curve", "What is e", html("sup", "z"), "?"),
    settings: opener("settings", "Settings"),
  };
  const learning = chip("Loss and step", () => editor.change({ learning: !editor.board.learning }, "open"), {
    class: "chip switch",
    role: "switch",
  });
  const element = html("div.row.switches.control", learning, Object.values(openers));

  function allow(part) {
    if (part === "loss" || part === "step") return editor.board.learning;
    return SETTINGS.includes(part) ? isOpen("settings") : part !== "curve" || isOpen("curve");
  }

  function draw({ board, shows }) {
    set(element, { hidden: !shows("switches") });
    set(learning, { "aria-checked": String(board.learning) });
    for (const [name, button] of Object.entries(openers))
      set(button, { "aria-expanded": String(isOpen(name)) });
  }

  return { element, draw, allow };
}

function exampleChips(editor) {
  const chips = html("div.row", { role: "group", "aria-label": "Examples" });
  const point = html("p.prose.point");
  const element = html("div.examples.page-only", chips, point);
  const identity = ({ logits, labels, reference }) => JSON.stringify([logits.map(String), labels, reference]);
  const exampleChip = ({ name, title, board }) =>
    chip([html("b", name), ` ${title}`], () =>
      editor.change({ ...board, learning: editor.board.learning, opened: editor.board.opened }, "example"),
    );

  function draw({ board, examples }) {
    set(element, { hidden: examples.length === 0 });
    if (chips.children.length !== examples.length) put(chips, examples.map(exampleChip));
    const chosen = examples.find((example) => identity(example.board) === identity(board));
    for (const [at, example] of examples.entries()) press(chips.children[at], example === chosen);
    put(point, chosen?.point ?? "Your own logits. Drag one to the dashed line for an exact tie.");
  }

  return { element, draw };
}

function trueClassFigure(editor) {
  const drawing = html("img");
  const choice = html("select.field", {
    onchange: () => editor.change({ reference: editor.board.labels[choice.value] ?? null }),
  });
  const drawOptions = redrawer(choice, (labels) => options([...labels.entries(), [-1, "(none)"]]));
  const note = html("p.caption.prose", "You set the logits: no model looks at this drawing.");
  const element = html("figure", drawing, html("label", html("span.caption", "true class"), choice), note);

  function draw({ board, drawing: file, shows }) {
    set(note, { hidden: !shows("introduction") });
    set(element, { hidden: !file });
    if (!file) return;
    set(drawing, {
      src: file.url,
      alt: board.reference ? `Drawing for the true class, ${board.reference}` : "No true class",
    });
    drawOptions(board.labels);
    choice.value = board.labels.indexOf(board.reference);
  }

  return { element, draw };
}
