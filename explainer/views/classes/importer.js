// Sends pictures to a class, and says what became of them.

import { chip, html, put } from "../common/dom.js";
import { counted, withCommas } from "../common/format.js";
import { pictureCount } from "./pieces.js";
import { shrinkAll } from "./shrinking.js";

const MOST_LISTED = 200;
const BATCH_FILES = 100;
const BATCH_BYTES = 16 * 2 ** 20;

// These outlast the view, because an import carries on while the visitor is on another page.
const progress = html("div");
const report = html("div", { "aria-live": "polite" });
let earlierImports = Promise.resolve();
let reportedTotal;

const clearReport = () => put(report);
const isZip = (file) => /\.zip$/i.test(file.name);

export function importer(python) {
  let latest;

  function addFiles(id, files) {
    const { mostPictures } = latest.rules;
    const room = mostPictures - (latest.onlySketches ? 0 : pictureCount(latest));
    if (files.length > room) {
      const chosen = `You chose ${counted(files.length, "file")}, and there is room for ${withCommas(room)}`;
      return python.complain(`${chosen}: the limit is ${counted(mostPictures, "picture")}. Add fewer.`);
    }
    clearReport();
    earlierImports = earlierImports.then(() => importFiles(id, files)).catch(reportError);
    python.protect(earlierImports, `Your upload of ${counted(files.length, "file")}`);
  }

  async function importFiles(id, files) {
    // Zips go last, as they remove the sample classes that are still empty.
    const inOrder = files.toSorted((one, other) => isZip(one) - isZip(other));
    const small = latest.picturesTravel
      ? await shrinkAll(inOrder, progressCounter("Shrinking", files.length))
      : inOrder;
    const countAdded = progressCounter("Adding", files.length);
    // All batches join the queue at once, so that no other edit comes between them and one Undo takes all.
    const replies = batches(small).map(async (batch, index) => {
      const reply = await python.send({ do: "add-pictures", id, files: batch }, { joinsLast: index > 0 });
      countAdded(batch.length);
      return reply;
    });
    drawReport(await Promise.all(replies));
    put(progress);
    report.querySelector(".problem")?.scrollIntoView({ block: "nearest" });
  }

  async function addFrames(id, files, taken) {
    drawReport([await python.send({ do: "add-pictures", id, files, taken })]);
  }

  function drawReport(replies) {
    const answers = replies.map((reply) => reply.data).filter((data) => data?.added);
    if (!answers.length) return;
    reportedTotal = pictureCount(answers.at(-1));
    const kept = answers.reduce((sum, { added }) => sum + added.kept, 0);
    const replacedSketches = answers.some(({ added }) => added.replaced_sketches);
    const refusals = new Set(replies.map((reply) => reply.refusal).filter(Boolean));
    put(
      report,
      kept > 0 &&
        html(
          "p.row.caption",
          `Added ${counted(kept, "picture")}${replacedSketches ? " in place of the sketches" : ""}.`,
          replacedSketches && chip("Keep the sketches too", () => python.send({ do: "add-sketches" })),
        ),
      leftOutList([...refusals, ...answers.flatMap(({ added }) => added.left_out)]),
    );
  }

  function say(data, sentence) {
    reportedTotal = pictureCount(data);
    put(report, html("p.caption", sentence));
  }

  function update(data) {
    latest = data;
    // The report goes once the pictures have changed again, as by Undo.
    if (pictureCount(data) !== reportedTotal) clearReport();
  }

  const element = html("div.import-report.control", progress, report);
  return { element, update, addFiles, addFrames, say, clearReport };
}

function batches(files) {
  const all = [];
  let bytes = Infinity;
  for (const file of files) {
    if (bytes + file.size > BATCH_BYTES || all.at(-1).length === BATCH_FILES) {
      all.push([]);
      bytes = 0;
    }
    all.at(-1).push(file);
    bytes += file.size;
  }
  return all;
}

// Returns `advance(count)`. One file needs no bar of ours, as the host shows how each message is going.
function progressCounter(doing, count) {
  const [text, bar] = [html("span"), html("progress", { max: count })];
  put(progress, count > 1 && html("label.row.caption", text, bar));
  let done = 0;
  function advance(more = 1) {
    done += more;
    bar.value = done;
    put(text, `${doing}: ${withCommas(done)} of ${withCommas(count)}`);
  }
  advance(0);
  return advance;
}

function leftOutList(sentences) {
  if (!sentences.length) return null;
  const unlisted = sentences.length - MOST_LISTED;
  const lines = [
    ...sentences.slice(0, MOST_LISTED),
    ...(unlisted > 0 ? [`And ${withCommas(unlisted)} more.`] : []),
  ];
  return html(
    "div.notice.problem",
    html("b", "Left out:"),
    html(
      "ul",
      { tabindex: 0, "aria-label": "Left out" },
      lines.map((line) => html("li", line)),
    ),
  );
}
