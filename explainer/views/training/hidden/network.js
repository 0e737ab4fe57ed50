// The network as a diagram, with the chosen picture's numbers running through it.

import { html, put, rewrite, set, svg } from "../../common/dom.js";
import { fixed, percent } from "../../common/format.js";
import { bracketed, equalsSign } from "../../common/formula.js";
import { drawing, scaleOf } from "../field/chart.js";
import { ends, logitAt, sampled } from "../field/geometry.js";
import { drawFigure } from "../field/pictures.js";
import { byUnit, shading } from "../field/shading.js";
import { badge } from "./badges.js";
import { drawByClass, pathsByClass } from "./by-class.js";

export const INPUT_NAMES = ["width", "height"];
// Places in the diagram, as percentages.
const INPUTS = [
  [10, 27],
  [10, 73],
];
const [UNITS_ACROSS, OUTPUT] = [48, [88, 50]];
const TILE_SAMPLES = 16;

const placed = ([x, y]) => `left: ${x}%; top: ${y}%`;
const wire = ([x, y], [toX, toY]) =>
  `M${x},${y} C${(x + toX) / 2},${y} ${(x + toX) / 2},${toY} ${toX},${toY}`;

function drawWire(path, weight, isTraced) {
  const thickness = 0.09 + 0.45 * Math.tanh(Math.abs(weight) / 10);
  set(path, {
    style: `--thickness: ${thickness.toFixed(2)}rem`,
    "data-negative": weight < 0,
    "data-traced": isTraced,
  });
}

// A small copy of the plane, purple where the unit says 1, with a dot for each picture.
function unitNode(unit, count) {
  const place = [UNITS_ACROSS, 50 + (unit - (count - 1) / 2) * Math.min(48, 100 / count)];
  const [shade, line, dot, says] = [shading(byUnit), svg("path"), html("i.dot"), html("b")];
  const others = pathsByClass("others");
  const map = html("div.map", shade.element, drawing("", line, others), dot);
  let dotted;
  const wiresIn = INPUTS.map((from) => svg("path", { class: "wire", d: wire(from, place) }));
  const wireOut = svg("path", { class: "wire", d: wire(place, OUTPUT) });
  return {
    element: html(
      "div.unit",
      { style: placed(place) },
      map,
      badge(unit),
      html("span.says", html("small", "says "), says),
    ),
    wires: [wiresIn, wireOut],
    draw({ network, bounds, figures, point, answer }, traced) {
      const [own, scale] = [network.units[unit], scaleOf(map, bounds)];
      const span = ends(own.line, bounds);
      shade.draw(sampled((at) => logitAt(own.line, at), bounds, TILE_SAMPLES));
      set(line, { d: span && scale.path(span) });
      if (figures !== dotted) drawByClass(others, scale, figures, ({ inputs }) => [inputs, inputs]);
      dotted = figures;
      set(dot, { style: scale.style(figures[point].inputs) });
      put(set(says, { "data-number": "says" }), fixed(answer.features[point][unit]));
      for (const [which, path] of wiresIn.entries())
        drawWire(path, own.line[which], traced === 2 * unit + which);
      drawWire(wireOut, own.weightOut, traced !== null && Math.floor(traced / 2) === unit);
    },
  };
}

export function networkDiagram() {
  let units = [];
  const [wires, nodes] = [drawing("wires"), html("div")];
  const node = (name, place, value) => html("div.node", { style: placed(place) }, html("small", name), value);
  const [inputs, share] = [INPUTS.map(() => html("b")), html("b", { "data-number": "share" })];
  const logit = html("b", { "data-number": "logit" });
  const image = html("img");
  const picture = html("div.point", { style: placed([INPUTS[0][0], 50]) }, html("span.tile", image));
  const element = html(
    "div.diagram",
    [wires, picture, INPUTS.map((place, at) => node(INPUT_NAMES[at], place, inputs[at]))],
    [nodes, node("logit", OUTPUT, [logit, html("small", "share of human"), share])],
  );

  const sum = html("div.working");

  function draw(data) {
    // Of many units, only the traced one is written out.
    const rows =
      data.units > 2
        ? [unitSum(data, Math.floor(data.traced / 2))]
        : [...data.network.units.map((_, unit) => unitSum(data, unit)), logitSum(data)];
    rewrite(
      sum,
      rows.map((row) => html("p", row)),
    );
    if (units.length !== data.units) {
      units = Array.from({ length: data.units }, (_, unit) => unitNode(unit, data.units));
      put(
        wires,
        units.map((unit) => unit.wires),
      );
      put(
        nodes,
        units.map((unit) => unit.element),
      );
      set(element, { style: `--units: ${data.units}`, "data-crowded": data.units > 2 });
    }
    const figure = data.figures[data.point];
    set(drawFigure(image, figure), { alt: `The chosen ${figure.name}` });
    set(picture, { class: `point ${figure.name}` });
    for (const [at, input] of inputs.entries()) put(input, fixed(figure.inputs[at]));
    for (const unit of units) unit.draw(data, data.trace ? data.traced : null);
    put(logit, fixed(data.answer.logits[data.point]));
    const humanShare = data.answer.shares[data.point];
    set(put(share, percent(humanShare)), { class: humanShare > 0.5 ? "human" : "horse" });
  }

  return { element, sum, draw };
}

// Each unit is the old model.
function unitSum({ network, answer, figures, point }, unit) {
  const [first, second, bias] = network.units[unit].line.map((value) =>
    fixed(value, answer.unitPlaces?.[unit] ?? 2),
  );
  const [width, height] = figures[point].inputs.map((value) => bracketed(fixed(value)));
  const sum = `${first} × ${width} + ${bracketed(second)} × ${height} + ${bracketed(bias)}`;
  return [
    badge(unit),
    ` sigmoid(${sum}) ${equalsSign(answer)} `,
    html("b.of-unit", fixed(answer.features[point][unit])),
  ];
}

// The last layer is that model again, with what the units say as its inputs.
function logitSum({ network, answer, point }) {
  const written = (value) => bracketed(fixed(value, answer.places ?? 2));
  const products = network.units.map(({ weightOut }, unit) => [
    `${written(weightOut)} × `,
    html("b.of-unit", written(answer.features[point][unit])),
    " + ",
  ]);
  return [
    "logit: ",
    products,
    `${written(network.bias)} ${equalsSign(answer)} `,
    html("b", fixed(answer.logits[point])),
  ];
}
