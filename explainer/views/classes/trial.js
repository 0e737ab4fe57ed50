// The third card: one picture, and for each class its evidence, logit and share.

import { Camera } from "../common/camera.js";
import { chip, html, put, redrawer, set } from "../common/dom.js";
import { acceptDrops, uploadButton } from "../common/files.js";
import { fixed, listed, percent } from "../common/format.js";
import { term } from "../common/glossary.js";
import { paintSigned } from "../common/maps.js";
import { card, switchButton } from "./pieces.js";

// Orange and blue mean horse and human everywhere, so evidence for any other class has its own pair.
const FOR = [0, 150, 136];
const AGAINST = [199, 62, 160];

export function trial(python, onCameraStart) {
  const camera = new Camera(python, () => {
    draw();
    if (camera.state === "on") camera.follow(lookAtFrame);
  });
  const picture = html("img");
  const subject = html("div.subject");
  const sources = html("div.row");
  const sentence = html("p");
  const table = answerTable();
  const waiting = html("p.waiting", "Once it is trained, see why it gives each answer.");
  const top = html("div.top", subject, html("div.stack", sentence, sources));
  const element = card(3, "Try it", null, waiting, top, table.element);
  const tryFile = ([file]) => python.send({ do: "try", file });
  let latest;
  let frameUrl;

  function startCamera() {
    onCameraStart();
    camera.start();
  }

  // The camera offers the next frame only when this one has been answered.
  async function lookAtFrame() {
    const frame = await camera.photo();
    const answer = await python.ask({ do: "look", frame });
    if (!answer) camera.stop();
    if (camera.state !== "on") return;
    URL.revokeObjectURL(frameUrl);
    frameUrl = URL.createObjectURL(frame);
    drawAnswer(answer, frameUrl);
  }

  async function keepFrame() {
    const file = await camera.photo();
    await tryFile([file]);
    camera.stop();
  }

  const drawSources = redrawer(sources, (state, rules) => {
    if (state !== "off") {
      const keep = chip("Freeze", keepFrame, { class: "chip primary", disabled: state !== "on" });
      return [keep, switchButton(camera), chip("Close camera", () => camera.stop())];
    }
    return [
      chip("Next picture", () => python.send({ do: "try-next" }), { "data-repeats": true }),
      uploadButton(
        "Try a file",
        { accept: rules.pictureTypes, mostMegabytes: rules.pictureMegabytes },
        python,
        tryFile,
      ),
      chip("Try the camera", startCamera),
    ];
  });

  function drawAnswer(answer, source) {
    drawSentence(sentence, answer);
    table.draw(answer, source);
  }

  function draw() {
    const { canTry, trial: shown, rules } = latest;
    const isFilming = camera.state !== "off";
    set(waiting, { hidden: canTry });
    set(top, { hidden: !canTry });
    set(picture, { src: shown?.picture.url, alt: shown?.name, title: shown?.name });
    put(subject, isFilming ? camera.video : shown && picture);
    drawSources(camera.state, rules);
    set(sentence, { "aria-live": !isFilming && "polite" });
    if (camera.state !== "on") drawAnswer(isFilming ? null : shown?.answer, shown?.picture.url);
  }

  function update(data) {
    if (!latest) acceptDrops(top, { mostMegabytes: data.rules.pictureMegabytes }, python, tryFile);
    latest = data;
    if (!data.canTry) camera.stop();
    draw();
  }

  return { element, update, camera };
}

export function drawSentence(sentence, answer) {
  set(sentence, { class: `answer ${{ true: "right", false: "wrong" }[answer?.isRight] ?? ""}` });
  put(sentence, answer ? said(answer) : "Show it a new picture.");
}

function said({ rows, predicted, tied, isRight, trueClass }) {
  const { name, share } = rows[predicted];
  const tie = tied.length > 1 && `${listed(tied.map((index) => rows[index].name))} tie, and the first wins. `;
  const judgement = isRight ? "Right." : `Wrong: the true class is ${trueClass}.`;
  return [
    trueClass && html("span.sign", isRight ? "✓ " : "✕ "),
    html("b", name),
    `, ${percent(share)} `,
    html("small", tie, trueClass ? judgement : "It must pick one of its classes."),
  ];
}

export function answerTable() {
  const body = html("tbody");
  const column = (...content) => html("th", { scope: "col" }, content);
  const key = (word) => html("span", { class: `key ${word}` }, word);
  const head = html("tr", column("class"), column("evidence"), column(term("logit")), column(term("share")));
  const link = html("a.go", "Open these logits on Scores →");
  const under = html(
    "p.row.under",
    html("span.caption", key("for"), " ", key("against"), " the class"),
    link,
  );
  const element = html("div.stack", html("table", html("thead", head), body), under);
  let rows = [];

  function draw(answer, pictureUrl) {
    element.hidden = !answer;
    if (!answer) return;
    rows = answer.rows.map((_, index) => rows[index] ?? answerRow());
    for (const [index, row] of rows.entries())
      row.draw(answer.rows[index], index === answer.predicted, pictureUrl);
    put(
      set(body, { style: `--rows: ${rows.length}` }),
      rows.map((row) => row.element),
    );
    set(link, { href: answer.link });
  }

  return { element, draw };
}

function answerRow() {
  const [name, logit, share] = [html("th", { scope: "row" }), html("td.logit"), html("span")];
  const [behind, map] = [html("img", { alt: "" }), html("canvas.pixelated", { role: "img" })];
  const bar = html("span");
  const element = html(
    "tr",
    name,
    html("td", html("span.map", behind, map)),
    logit,
    html("td.share", share, html("span.trough", bar)),
  );

  function draw(row, isPredicted, pictureUrl) {
    set(element, { class: isPredicted && "predicted" });
    put(set(name, { title: row.name }), row.name);
    set(behind, { src: pictureUrl });
    set(map, { "aria-label": `Where the evidence for ${row.name} lies` });
    paintSigned(map, row.map, Math.sqrt(row.map.length), 100, [FOR, AGAINST]);
    put(logit, fixed(row.logit));
    put(share, percent(row.share));
    bar.style.width = `${100 * row.share}%`;
  }

  return { element, draw };
}
