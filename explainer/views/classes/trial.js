// The third card: one picture, and for each class its evidence, logit and share.

import { Camera } from "../common/camera.js";
import { chip, html, put, redrawer, set } from "../common/dom.js";
import { acceptDrops, uploadButton } from "../common/files.js";
import { answerTable, drawSentence } from "./answer.js";
import { card, switchButton } from "./pieces.js";
import { previewAnswer } from "./preview.js";

// While the network looks at one frame, the next is already on its way.
const FRAMES_AT_ONCE = 2;

export function trial(python, onCameraStart) {
  const camera = new Camera(python, () => {
    draw();
    if (camera.state === "on") follow();
  });
  const picture = html("img");
  const subject = html("div.subject");
  const sources = html("div.row.control");
  const sentence = html("p");
  const table = answerTable();
  const waiting = html("p.waiting");
  const top = html("div.top", subject, html("div.stack", sentence, sources));
  const element = card(3, "Try it", null, waiting, top, table.element);
  const tryFile = ([file]) => python.send({ do: "try", file });
  let latest;

  function startCamera() {
    onCameraStart();
    camera.start();
  }

  function follow() {
    let [sent, drawn, underWay] = [0, 0, 0];

    function drawLive(answer, backdrop) {
      const isFirst = table.element.hidden;
      drawAnswer(answer, backdrop);
      // On a phone the table is below the screen.
      if (isFirst) element.scrollIntoView({ block: "nearest" });
    }

    async function askPython() {
      const [number, frame] = [++sent, camera.photo()];
      underWay++;
      const [reply, backdrop] = await Promise.all([
        python.ask({ do: "look", frame }, { quietly: true }),
        createImageBitmap(frame),
      ]);
      underWay--;
      if (!reply?.answer) camera.stop();
      if (camera.state === "on" && number > drawn) drawLive(reply.answer, backdrop);
      drawn = Math.max(drawn, number);
      backdrop.close();
    }

    camera.follow(() => {
      if (latest.pixelModel) drawLive(previewAnswer(camera.pixels().data, latest.pixelModel), camera.square);
      else if (underWay < FRAMES_AT_ONCE) askPython();
    });
  }

  async function keepFrame() {
    await tryFile([camera.photo()]);
    camera.stop();
  }

  const drawSources = redrawer(sources, (state, hasNextPicture, rules) => {
    if (state !== "off") {
      const keep = chip("Freeze", keepFrame, { class: "chip primary", disabled: state !== "on" });
      return [keep, switchButton(camera), chip("Close camera", () => camera.stop())];
    }
    return [
      hasNextPicture && chip("Next picture", () => python.send({ do: "try-next" }), { "data-repeats": true }),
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
    const { canTry, hasNextPicture, trial: shown, rules } = latest;
    const isFilming = camera.state !== "off";
    set(waiting, { hidden: canTry });
    put(
      waiting,
      latest.test
        ? "Trying a picture needs the network."
        : "Once it is trained, see why it gives each answer.",
    );
    set(top, { hidden: !canTry });
    set(picture, { src: shown?.picture.url, alt: shown?.name, title: shown?.name });
    put(subject, isFilming ? camera.video : shown && picture);
    drawSources(camera.state, hasNextPicture, rules);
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
