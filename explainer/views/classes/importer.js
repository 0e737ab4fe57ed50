// Sends pictures to a class, and says what became of them.

import { chip, html, put } from "../common/dom.js";
import { withCommas } from "../common/format.js";
import { counted } from "./pieces.js";

const MOST_LISTED = 200;

const total = ({ classes }) => classes.reduce((sum, own) => sum + own.count, 0);

export function importer(python) {
  const element = html("div", { class: "import-report", "aria-live": "polite" });
  let reportedTotal;

  async function add(id, files, taken = []) {
    const { data } = await python.send({ do: "add-pictures", id, files, taken });
    if (!data?.added) return;
    reportedTotal = total(data);
    put(element, report(data.added));
  }

  const report = ({ kept, left_out: leftOut, replaced_sketches: replacedSketches }) => [
    html(
      "p",
      { class: "row caption" },
      `Added ${counted(kept, "picture")}${replacedSketches ? " in place of the sketches" : ""}.`,
      replacedSketches && chip("Keep the sketches too", () => python.send({ do: "add-sketches" })),
    ),
    leftOut.length > 0 && leftOutList(leftOut),
  ];

  // The report goes once the pictures have changed again, as by Undo.
  const update = (data) => total(data) === reportedTotal || put(element);

  return { element, update, addFiles: add, addFrames: add };
}

function leftOutList(sentences) {
  const unlisted = sentences.length - MOST_LISTED;
  const lines = [...sentences.slice(0, MOST_LISTED), ...(unlisted > 0 ? [`And ${unlisted} more.`] : [])];
  return html(
    "div",
    { class: "notice problem" },
    html("b", {}, `Left out ${withCommas(sentences.length)}:`),
    html(
      "ul",
      { tabindex: 0, "aria-label": "Left out" },
      lines.map((line) => html("li", {}, line)),
    ),
  );
}
