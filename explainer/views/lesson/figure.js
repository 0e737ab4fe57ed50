// The lesson's own views: a square for each test picture, and any blocks from Python.

import { blockDrawer } from "../common/blocks.js";
import { html, put } from "../common/dom.js";

function tally({ title, right, count, accuracy }) {
  const squares = Array.from({ length: count }, (_, at) =>
    html("i", { class: at < right ? "right" : "wrong" }),
  );
  return html(
    "figure.card",
    html("h2", title),
    html("div.squares", squares),
    html("figcaption", `${right} of ${count} right`, html("b", accuracy)),
  );
}

export function mount(root, python) {
  const [row, rest] = [html("div.tallies"), html("div.stack")];
  const draw = blockDrawer(rest, python);
  put(root, row, rest);
  return ({ tallies, blocks }) => {
    put(row, tallies.map(tally));
    return draw(blocks);
  };
}
