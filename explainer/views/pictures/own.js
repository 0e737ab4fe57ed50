// The visitor's own pictures: an upload, a dropped file or the camera.

import { Camera } from "../common/camera.js";
import { chip, html, put, set } from "../common/dom.js";
import { acceptDrops, uploadButton } from "../common/files.js";
import { FULL } from "./preview.js";

// `on` offers start(), frame(rgba), which draws the page, stop(isFrozen), wantsFeatures() and features(result).
export function ownPictures(root, python, { mostMegabytes, framesAtOnce }, on) {
  let frame = null;
  let isFreezing = false;
  const camera = new Camera(python, onCameraChange);
  const limits = { accept: "image/*,.heic,.heif", mostMegabytes };
  const upload = uploadButton("Upload", limits, python, open);
  const start = chip("Camera", () => (camera.state === "off" ? camera.start() : freeze()));
  const turnRound = chip("Switch camera", () => camera.switchCamera(), { hidden: true });
  const stop = chip("Stop", () => camera.stop(), { hidden: true });
  acceptDrops(root, limits, python, open);

  function open([file]) {
    camera.stop();
    python.send({ do: "upload", files: [file] });
  }

  // Frames that come while Python has one are dropped.
  async function askForFeatures() {
    if (!on.wantsFeatures() || !frame) return;
    const result = await python.ask({ do: "frame", frame: rgbFile(frame) }, { quietly: true });
    if (result) on.features(result);
    else camera.stop();
  }

  function freeze() {
    if (!frame) return;
    python.protect(python.send({ do: "freeze", pixels: rgbFile(frame) }), "Your camera picture");
    isFreezing = true; // so that the frame stays on screen until Python answers
    camera.stop();
  }

  function onCameraChange() {
    const isOff = camera.state === "off";
    set(put(start, { off: "Camera", starting: "Starting…", on: "Freeze" }[camera.state]), {
      class: isOff ? "chip" : "chip primary",
    });
    set(upload, { hidden: !isOff });
    set(stop, { hidden: isOff });
    set(turnRound, { hidden: isOff || !camera.canSwitch });
    if (isOff) {
      on.stop(isFreezing);
      [frame, isFreezing] = [null, false];
    }
    if (camera.state !== "on") return;
    on.start();
    camera.follow(() => {
      frame = camera.pixels().data;
      on.frame(frame);
    });
    for (let count = 0; count < framesAtOnce; count++) camera.follow(askForFeatures);
  }

  return {
    element: html("span.row", start, upload, turnRound, stop, camera.video),
    camera,
  };
}

function rgbFile(rgba) {
  const rgb = new Uint8Array(3 * FULL * FULL);
  for (let from = 0, to = 0; to < rgb.length; from++) if (from % 4 < 3) rgb[to++] = rgba[from];
  return new File([rgb], "pixels");
}
