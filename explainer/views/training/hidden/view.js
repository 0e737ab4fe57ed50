// A hidden layer, left to right: the pictures, the units, and the same pictures where the units put them.

import { chip, html, put, rewrite, set } from "../../common/dom.js";
import { term } from "../../common/glossary.js";
import { panel } from "../field/chart.js";
import { widthAndHeight } from "../field/field.js";
import { lineOn } from "../field/line.js";
import { picturesOn, withSize } from "../field/pictures.js";
import { mistakesIn, previewOfLine } from "../field/preview.js";
import { playingView } from "../field/stepping.js";
import { boundaryOn } from "./boundary.js";
import { hiddenControls } from "./controls.js";
import { featurePlane } from "./features.js";
import { networkDiagram } from "./network.js";
import { networksIn, previewOfNetwork } from "./preview.js";
import { weightTrace } from "./trace.js";
import { verdictOf } from "./verdict.js";
import { whyLinesFail } from "./why.js";

const INTRODUCTIONS = {
  line: [
    "What if some of the humans lie down? ",
    "Drag the line, and try to part all the humans from the horses.",
  ],
  units: [
    "Hidden units give each picture a new place, where a line is enough. ",
    "Press Play, and watch the right-hand plane.",
  ],
  trace: ["How does a hidden weight learn? ", "A picture’s error comes back to it along the red wires."],
};

export function mount(root, host) {
  let data, networkAt;
  const has = (part) => data.parts.includes(part);
  // `previewing` is "play", "move" or "line", until Python answers.
  function preview(previewing, change) {
    data = { ...data, ...change, previewing };
    data.answer = data.units
      ? previewOfNetwork(data.network, data.figures)
      : previewOfLine(data.line, data.figures, 0);
    draw();
  }
  const playTo = (position) => preview("play", { position, network: networkAt(position) });
  const playing = playingView(root, host, "hidden", {
    course: () => ({ step: Math.floor(data.position), last: data.lastStep, seconds: 9 }),
    move: playTo,
    easing: 2.5,
  });
  const { player, python } = playing;

  const plane = widthAndHeight();
  const drawPictures = picturesOn(plane, python, {
    pick: (index) => python.send({ do: "pick", index }),
    resize: (index, size) => preview("move", { figures: withSize(data, index, size), point: index }),
  });
  const drawLine = lineOn(plane, python, (line) => preview("line", { line }));
  const drawBoundary = boundaryOn(plane);
  const controls = hiddenControls(playing, playTo);
  const [why, network, features, trace] = [
    whyLinesFail(),
    networkDiagram(),
    featurePlane(python),
    weightTrace(python),
  ];

  const [introduction, planeCaption] = [html("p.lead.prose.page-only"), html("span.caption")];
  const featuresCaption = html("span.caption");
  const caption = (...words) => html("span.caption", words);
  const traceToggle = chip("Trace one weight", () =>
    python.send({ part: "page", do: "open", name: "weight" }),
  );
  const panels = {
    plane: panel("plane", "Placed by width and height", planeCaption, plane.element),
    why: panel("why", why.title, null, why.element),
    network: panel(
      "network",
      ["Each unit is a line and a ", term("sigmoid")],
      caption("Its answer runs from 0 to 1. Purple is near 1."),
      network.element,
      network.sum,
      html("p.key", html("span.caption", "Wires are weights: dotted if negative."), traceToggle),
    ),
    features: panel("features", "Placed by what the units say", featuresCaption, features.element),
    trace: panel(
      "trace",
      "The error comes back",
      caption("It is scaled on the way. This is ", term("backpropagation"), "."),
      trace.element,
    ),
  };
  const verdict = html("p", { role: "status" });
  put(root, introduction, controls.element, html("div.layout", Object.values(panels)), verdict);

  function drawWords() {
    const [headline, aside] = INTRODUCTIONS[data.units ? (has("trace") ? "trace" : "units") : "line"];
    rewrite(introduction, html("b", headline), html("span.aside", aside));
    put(featuresCaption, aboutTheFeatures(data));
    const hint = has("move") && html("span.control", "0 is a middling size. You can drag the pictures.");
    rewrite(planeCaption, data.units ? has("boundary") && aboutTheBoundary(data) : hint);
    const [tally, reason] = verdictOf(data);
    const tone = mistakesIn(data.answer) ? "wrong" : "right";
    set(verdict, { class: `verdict sticks ${tone}`, "aria-busy": player.isPlaying() && "true" });
    rewrite(verdict, has("mistakes") && [html("span.sign", tally), " ", reason]);
  }

  function draw() {
    const [hasUnits, areRight] = [data.units > 0, has("mistakes") ? data.answer.areRight : null];
    const shown = {
      why: has("why") && !hasUnits,
      network: has("network") && hasUnits,
      features: has("features") && hasUnits,
      trace: has("trace") && hasUnits,
    };
    for (const [name, isShown] of Object.entries(shown)) set(panels[name], { hidden: !isShown });
    for (const element of [introduction, traceToggle]) set(element, { hidden: !has("introduction") });
    set(traceToggle, { "aria-expanded": String(has("trace")) });
    set(verdict, { hidden: !has("mistakes") });
    controls.draw(data);
    plane.setBounds(data.bounds);
    drawPictures(data, areRight);
    drawLine(has("boundary") && !hasUnits ? data.line : null, { guessedLine: data.guess, namesAt: 0.31 });
    drawBoundary(has("boundary") && hasUnits ? data.network : null);
    if (shown.why) why.draw(data);
    if (shown.network) network.draw(data);
    if (shown.features) features.draw(data, areRight);
    if (shown.trace) trace.draw(data);
    drawWords();
  }

  return (newData) => {
    data = newData;
    if (data.units) {
      networkAt = networksIn(data);
      data = { ...data, position: data.steps, network: networkAt(data.steps) };
      features.prepare(data, networkAt);
    }
    if (!data.units || !has("step")) player.stop();
    if (player.isPlaying()) playTo(Math.min(player.position(), data.lastStep));
    else draw();
  };
}

function aboutTheFeatures({ units, position }) {
  if (units > 2) return "With only two axes, features are added up.";
  return position > 0
    ? "Trails show their way. Piles are nudged apart."
    : "Pictures in a pile are nudged apart.";
}

function aboutTheBoundary({ units, answer }) {
  const predicted = new Set(answer.logits.map((logit) => (logit > 0 ? "human" : "horse")));
  if (predicted.size === 1) return `So far it calls every picture a ${[...predicted][0]}.`;
  return units > 1 ? "Dashed lines are units. The solid one decides." : "One unit makes a straight line.";
}
