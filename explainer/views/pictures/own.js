// The visitor's own pictures: an upload, a dropped file or the camera.

import { Camera } from "../common/camera.js";
import { chip, html, put, set } from "../common/dom.js";
import { acceptDrops, uploadButton } from "../common/files.js";

// `on` offers frame(rgba), which draws the page, and stop().
export function ownPictures(root, python, { mostMegabytes }, on) {
  let frame = null;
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

  function freeze() {
    if (!frame) return;
    python.send({ do: "pixels", pixels: rgbFile(frame) });
    frame = null; // so that it stays on screen until Python answers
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
    if (isOff && frame) on.stop();
    if (isOff) frame = null;
    if (camera.state !== "on") return;
    camera.follow(() => {
      frame = camera.pixels().data;
      on.frame(frame);
    });
  }

  return {
    element: html("span", { class: "row own" }, upload, start, turnRound, stop, camera.video),
    camera,
  };
}

const rgbFile = (rgba) => new File([rgba.filter((_, at) => at % 4 < 3)], "pixels");
