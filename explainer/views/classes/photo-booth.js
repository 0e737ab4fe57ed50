// Taking pictures for a class with the camera.

import { Camera } from "../common/camera.js";
import { chip, html, put, set } from "../common/dom.js";
import { switchButton } from "./pieces.js";

const BURST = 10;
const BURST_GAP_MS = 350;

// `onFrames(id, files, taken)` gets the pictures, and the time of each in seconds.
export function photoBooth(python, onFrames) {
  const camera = new Camera(python, draw);
  const one = chip("Take a picture", () => take(1), { class: "chip primary", "data-repeats": true });
  const burst = chip(`Take ${BURST}`, () => take(BURST));
  const close = chip("Close camera", () => camera.stop());
  const controls = html("div.row");
  const hint = html("p.caption");
  const element = html("div.booth", { hidden: true }, camera.video, controls);
  let classId;
  let isTaking = false;

  function draw() {
    element.hidden = camera.state === "off";
    for (const button of [one, burst]) set(button, { disabled: camera.state !== "on" });
    put(controls, one, burst, switchButton(camera), close, hint);
  }

  async function take(count) {
    if (isTaking) return;
    isTaking = true;
    const [id, files, taken] = [classId, [], []];
    while (camera.state === "on" && files.length < count) {
      taken.push(Date.now() / 1000);
      files.push(await camera.photo());
      if (files.length === count) break;
      put(burst, `${files.length} of ${count}`);
      await new Promise((resolve) => setTimeout(resolve, BURST_GAP_MS));
    }
    put(burst, `Take ${BURST}`);
    isTaking = false;
    onFrames(id, files, taken);
  }

  function open(id, { burstSeconds }) {
    classId = id;
    put(hint, `For a fair test, change the scene and pause ${burstSeconds} seconds between bursts.`);
    camera.start();
  }

  return { element, camera, open };
}
