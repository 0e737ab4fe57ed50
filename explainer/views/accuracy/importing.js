// The Import tab: the ways in, and beside them what came of the latest import.

import { chip, html, put, redrawer, set } from "../common/dom.js";
import { acceptDrops, uploadButton } from "../common/files.js";
import { withCommas } from "../common/format.js";
import { focusedIn, keepingFocus } from "./cells.js";
import { report } from "./report.js";

const TYPING = { delay: 400 };
const BOXES = {
  "A table, or the true classes": "label,cat,dog\ncat,2.1,0.4\ndog,0.9,0.3",
  "The predictions, if they are apart": "tensor([[2.1, 0.4],\n        [0.9, 0.3]])",
};
const LAYOUTS = [
  "the true class, and a score column for each class;",
  "one-hot columns and score columns;",
  "the true and the predicted class, perhaps with a confidence;",
  "the true class and the one score of a binary model.",
];

function whatItReads({ megabytes, rows, classes }) {
  const layouts = LAYOUTS.map((text) => html("li", text));
  const formats =
    "CSV, spreadsheet cells, xlsx, JSON, npy, and printed lists, arrays, tensors and data frames";
  return [
    html("p", html("b", "Bring what you have."), " One table may hold:"),
    html("ul", layouts),
    html("p", `Or give y_true and y_pred, together or apart. ${formats} all work.`),
    html("p.prose", `Up to ${megabytes} MB, ${withCommas(rows)} rows and ${withCommas(classes)} classes.`),
  ];
}

function pasteBox([label, placeholder], index, python) {
  const box = html("textarea.field", { rows: 4, placeholder, spellcheck: "false", wrap: "off" });
  set(box, { oninput: () => python.send({ do: "paste", index, text: box.value }, TYPING) });
  async function draw(file) {
    const text = await file.blob.text();
    if (!python.isEditing() && box.value !== text) box.value = text;
  }
  return { element: html("label", html("span.caption", label), box), draw };
}

export function mount(root, python) {
  const boxes = Object.entries(BOXES).map((box, index) => pasteBox(box, index, python));
  const outcome = html("div.stack");
  const drawOutcome = redrawer(outcome, (read, most) => (read ? report(read, python) : whatItReads(most)));
  let addPredictions, lastProblem;

  function build(mostMegabytes) {
    const sendAs = (action) => (files) => python.send({ do: action, files });
    const upload = uploadButton("Choose a file", { multiple: true, mostMegabytes }, python, sendAs("upload"));
    addPredictions = uploadButton("Add predictions", { mostMegabytes }, python, sendAs("add-predictions"));
    const read = chip("Read", () => python.send({ do: "read" }), { class: "chip primary" });
    const buttons = html("div.row", read, "or", upload, addPredictions);
    const ways = html("div.stack", ...boxes.map(({ element }) => element), buttons);
    put(acceptDrops(root, { mostMegabytes }, python, sendAs("upload")), html("div.columns", ways, outcome));
  }

  return (data) => {
    if (!addPredictions) build(data.most.megabytes);
    addPredictions.hidden = !data.truthFile;
    put(addPredictions.firstChild, `Choose predictions for ${data.truthFile ?? ""}`);
    const wasAnswering = Boolean(focusedIn(outcome));
    keepingFocus(outcome, () => drawOutcome(data.report, data.most));
    // An answer's button goes with its question, and the next question may lie under the fold.
    if (wasAnswering && !focusedIn(outcome)) outcome.firstChild.focus({ preventScroll: true });
    const problem = data.report && data.report.kind !== "read" ? data.report.message : "";
    if (problem && lastProblem !== undefined && problem !== lastProblem) {
      outcome.scrollIntoView({ block: "nearest" });
    }
    lastProblem = problem;
    return Promise.all(boxes.map((box, index) => box.draw(data.pasted[index])));
  };
}
