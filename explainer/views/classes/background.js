// Has Python get the pictures ready, a few at a time, and shows how far their features have got.

import { html, put, set } from "../common/dom.js";
import { withCommas } from "../common/format.js";
import { pictureCount } from "./pieces.js";

// Found features join the visitor's work in batches of about this many, so a reload loses few.
const STORED_AT_ONCE = 96;

export function background(python) {
  const [text, bar] = [html("span"), html("progress")];
  const element = html("label.finding.caption.control", { hidden: true }, text, bar);
  let latest;
  let lastSeen;
  let isRunning = false;
  let hasNews = false;

  function draw(withoutFeatures) {
    const total = pictureCount(latest);
    element.hidden = !withoutFeatures || latest.chosen !== "features" || latest.networkOffer.length > 0;
    set(bar, { max: total, value: total - withoutFeatures });
    put(text, `Finding features: ${withCommas(total - withoutFeatures)} of ${withCommas(total)}`);
  }

  async function run() {
    let before = Infinity;
    while (!python.signal.aborted) {
      if (hasNews) before = Infinity;
      hasNews = false;
      const turn = await python.ask({ do: "get-ready" }, { quietly: true });
      if (!turn) return draw(0);
      // A server that is short of memory forgets as fast as it finds. Train then does the rest.
      const isOver = !hasNews && (turn.left === 0 || turn.left >= before);
      before = turn.left;
      if (!hasNews) draw(isOver ? 0 : turn.withoutFeatures);
      if (turn.notStored >= (isOver ? 1 : STORED_AT_ONCE))
        await python.send({ do: "store-features" }, { joinsLast: true });
      if (isOver && !hasNews) return;
    }
  }

  async function update(data) {
    latest = data;
    const seen = JSON.stringify([
      data.classes.map(({ count }) => count),
      data.chosen,
      data.networkOffer.length,
    ]);
    if (seen === lastSeen) return;
    lastSeen = seen;
    draw(data.withoutFeatures);
    hasNews = true;
    if (isRunning) return;
    isRunning = true;
    await run();
    isRunning = false;
  }

  return { element, update };
}
