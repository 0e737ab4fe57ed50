// What e^z is: its curve, with a dot for each of the board's logits.

import { html, put, set, svg } from "../common/dom.js";
import { withMinus } from "../common/format.js";
import { clamp } from "../common/maths.js";
import { exponentialText } from "./row.js";

const [WIDTH, HEIGHT] = [260, 200];
const PLOT = { left: 8, right: 250, top: 10, bottom: 178 };
const SPAN = 6; // of the horizontal axis
const LINE_HEIGHT = 15;
const NAMES_END = 135;

const shortened = (name) => (name.length > 17 ? `${name.slice(0, 16)}…` : name);

export function exponentialCurve() {
  let highest = 3;
  const drawing = svg("svg", {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": "The curve of e to the z: always above 0, and ever steeper",
  });
  const element = html(
    "div.curve",
    drawing,
    html(
      "p.caption",
      [html("b", "e", html("sup", "z")), " is e = 2.718… to the power z. "],
      "It is never negative, and each 1 added to z multiplies it by 2.718.",
    ),
  );
  const across = (z) => PLOT.right - ((PLOT.right - PLOT.left) * clamp(highest - z, 0, SPAN)) / SPAN;
  const up = (z) => PLOT.bottom - (PLOT.bottom - PLOT.top) * Math.min(Math.exp(z - highest), 1);

  function axis(name) {
    const ticks = Array.from({ length: SPAN + 1 }, (_, at) => highest - at);
    const samples = Array.from({ length: 61 }, (_, at) => highest - (SPAN * at) / 60);
    return [
      svg("path.baseline", { d: `M${PLOT.left} ${PLOT.bottom}H${PLOT.right}` }),
      ticks.map((z) => svg("text.tick", { x: across(z), y: PLOT.bottom + 14 }, withMinus(z))),
      svg("text.tick.exponent", { x: PLOT.right + 6, y: PLOT.bottom - 4 }, name),
      svg("path.shape", { d: `M${samples.map((z) => [across(z), up(z)]).join("L")}` }),
    ];
  }

  // Each name sits level with its dot, or as near as the names below it allow.
  function dots({ board, answer, places }) {
    const order = [...board.labels.keys()].sort((a, b) => answer.exponentials[a] - answer.exponentials[b]);
    let below = PLOT.bottom - LINE_HEIGHT;
    return order.map((index, rank) => {
      const z = Math.log(answer.exponentials[index]);
      const [x, y] = [across(z), up(z)];
      below = Math.max(Math.min(y, below - LINE_HEIGHT), PLOT.top + LINE_HEIGHT * (order.length - 1 - rank));
      return [
        svg("path.guide", { d: `M${NAMES_END + 3} ${below}L${x} ${y}V${PLOT.bottom}` }),
        svg("circle", { class: z > highest || z < highest - SPAN ? "beyond" : "", cx: x, cy: y, r: 4 }),
        svg(
          "text",
          { x: NAMES_END, y: below + 4 },
          `${shortened(board.labels[index])} `,
          svg("tspan", exponentialText(answer.exponentials[index], places)),
        ),
      ];
    });
  }

  function draw(scene) {
    set(element, { hidden: !scene.shows("curve") });
    if (element.hidden) return put(drawing);
    if (scene.mayMoveAxis) highest = Math.max(3, Math.ceil(Math.log(Math.max(...scene.answer.exponentials))));
    put(drawing, axis(scene.exponent), dots(scene));
  }

  return { element, draw };
}
