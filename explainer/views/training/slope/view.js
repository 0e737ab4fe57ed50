// Why a step goes downhill: the loss is a valley, its slope gives the way, and the rate gives the length.

import { chip, html, press, put, rewrite, set } from "../../common/dom.js";
import { counted, fixed } from "../../common/format.js";
import { bracketed, equalsSign, named, operator } from "../../common/formula.js";
import { term } from "../../common/glossary.js";
import { panel } from "../field/chart.js";
import { widthAndHeight } from "../field/field.js";
import { ends, WEIGHT_NAMES } from "../field/geometry.js";
import { lineOn } from "../field/line.js";
import { picturesOn } from "../field/pictures.js";
import { afterStep, lossOfLine, previewOfLine } from "../field/preview.js";
import { playingView } from "../field/stepping.js";
import { historyChart } from "./history.js";
import { withDirection } from "./labels.js";
import { valleyChart } from "./valley.js";
import { verdictOf } from "./verdict.js";

const SHORTEST_SEEN = 0.1; // after a shorter step, the next line lies under this one

export function mount(root, host) {
  let data;
  const preview = (line, steps) => {
    data = { ...data, line, steps, answer: previewOfLine(line, data.figures, data.rate) };
    draw();
  };
  const place = (line) => preview(line, 0);
  function playTo(position) {
    const step = Math.floor(position);
    data = { ...data, axes: data.axesForPlay, highestLoss: data.axesForPlay.top };
    preview(data.lines[step], step);
  }
  const { player, python, stepButtons, restartButton } = playingView(root, host, "slope", {
    course: () => ({ step: data.steps, last: data.lastStep, seconds: 8 }),
    move: (position) => Math.floor(position) === data.steps || playTo(position),
    easing: 1.4,
  });

  const plane = widthAndHeight();
  const drawPictures = picturesOn(plane, python);
  const drawLine = lineOn(plane, python);
  const [valley, history] = [valleyChart(python, place), historyChart()];

  const introduction = html(
    "p.lead.prose.page-only",
    html("b", "How does a step know which way to go? "),
    html(
      "span.aside",
      "The ",
      term("loss"),
      " is a valley, and its ",
      term("slope"),
      " shows the way down. Drag the point along it.",
    ),
  );
  const stepping = html("div.controls", stepButtons, restartButton);
  const rates = html("div.controls.rates", { role: "group", "aria-label": "Learning rate" });
  const weights = WEIGHT_NAMES.map((name, index) => chip(name, () => python.send({ do: "pick", index })));
  const chooser = html(
    "div.controls.weights.control",
    { role: "group", "aria-label": "Weight to draw" },
    weights,
  );
  const [formula, taken] = [html("p.formula"), html("span.caption")];
  const risesKey = html("span.rises-key", "a step raised it");
  const planeCaption = html("span.caption");
  const panels = {
    plane: panel("plane", "The line", planeCaption, plane.element),
    valley: panel("valley", "The loss, as one number changes", chooser, valley.element),
    history: panel("history", "The loss, step by step", taken, history.element),
  };
  const note = html("p.caption.note");
  const working = html("div.working", formula, note);
  const verdict = html("p", { role: "status" });
  put(
    root,
    introduction,
    html("div.top.control", stepping, rates),
    html("div.layout", Object.values(panels)),
    working,
    verdict,
  );

  function drawRates() {
    const button = ([rate, name]) =>
      chip([html("b", rate), ` ${name}`], () => python.send({ do: "rate", rate }), { value: rate });
    if (!rates.firstChild) put(rates, term("learning rate"), data.rates.map(button));
    for (const each of rates.querySelectorAll(".chip")) press(each, Number(each.value) === data.rate);
  }

  function drawPlane({ line, answer, bounds, parts }) {
    const isMoving = parts.includes("landing") && Math.hypot(...answer.changes) > SHORTEST_SEEN;
    const nextLine = isMoving ? afterStep(line, answer) : null;
    plane.setBounds(bounds);
    drawPictures(data, answer.areRight);
    drawLine(line, { nextLine, namesAt: null });
    const dotted = nextLine && ends(nextLine, bounds) && " The dotted line is where the next step puts it.";
    put(planeCaption, "With two odd pictures added, no line is perfect.", dotted);
  }

  function drawFormula({ line, which, rate, answer }) {
    const { places = 2, slopePlaces = 3 } = answer;
    const [slope, change] = [answer.slopes[which], answer.changes[which]];
    const slopeText = bracketed(fixed(slope, slopePlaces));
    rewrite(
      formula,
      html(
        "span.formula",
        [named(`−${rate}`, "−rate"), operator("×")],
        [
          html("span.slope", named(slopeText, "slope", { "data-number": "slope" })),
          operator(equalsSign(answer)),
        ],
        named(withDirection(change, places), "a step adds", { "data-number": "change" }),
      ),
      html(
        "span.formula",
        [named(fixed(line[which], places), "before", { "data-number": "value" }), operator("+")],
        [named(bracketed(fixed(change, places)), "step"), operator(equalsSign(answer))],
        named(fixed(line[which] + change, places), "after", { "data-number": "after" }),
      ),
    );
  }

  function draw() {
    const has = (part) => data.parts.includes(part);
    const shown = {
      introduction,
      step: stepping,
      rate: rates,
      weights: chooser,
      landing: working,
      verdict,
      ...panels,
    };
    for (const [part, element] of Object.entries(shown)) set(element, { hidden: !has(part) });
    drawRates();
    for (const [index, button] of weights.entries()) press(button, index === data.which);
    if (has("plane")) drawPlane(data);
    if (has("valley")) valley.draw(data);
    if (has("history")) history.draw(data);
    put(
      taken,
      `${data.steps ? `After ${counted(data.steps, "step")}` : "At the start"}, the loss is ${fixed(data.answer.loss, 3)}.`,
      data.rises[data.steps] > 0 && risesKey,
    );
    if (has("landing")) drawFormula(data);
    put(note, aboutTheOthers(data));
    const { tone, headline, detail } = verdictOf(data);
    set(verdict, { class: `verdict sticks ${tone}`, "aria-busy": player.isPlaying() && "true" });
    rewrite(verdict, has("verdict") && [html("span.sign", headline), " ", detail]);
  }

  return (newData) => {
    data = newData;
    if (!data.parts.includes("step")) player.stop();
    if (player.isPlaying()) playTo(Math.min(player.position(), data.lastStep));
    else draw();
  };
}

// The dashed curve is named only when it can be told from the solid one.
function aboutTheOthers({ line, which, figures, answer, axes }) {
  const others = WEIGHT_NAMES.filter((_, at) => at !== which).join(" and the ");
  const lossAlone = lossOfLine(line.with(which, line[which] + answer.changes[which]), figures);
  const isShifted = Math.abs(answer.lossAfter - lossAlone) > 0.03 * axes.top;
  return `The ${others} change too${isShifted ? ", which gives the dashed valley" : ""}.`;
}
