// The visitor's own pictures: an upload, a dropped file or the camera.

import { Camera, drawCentre, squareContext } from "../common/camera.js";
import { chip, html, put, set } from "../common/dom.js";
import { acceptDrops, uploadButton } from "../common/files.js";
import { FULL } from "./preview.js";

// `on` offers start(), frame(rgba), which draws the page, stop(isFrozen), wantsFeatures() and features(result).
export function ownPictures(root, python, { mostMegabytes, hasPillow }, on) {
  let frame = null;
  let isFreezing = false;
  const camera = new Camera(python, onCameraChange);
  const limits = { accept: "image/*,.heic,.heif", mostMegabytes };
  const upload = uploadButton("Upload", limits, python, open);
  const start = chip("Camera", () => (camera.state === "off" ? camera.start() : freeze()));
  const turnRound = chip("Switch camera", () => camera.switchCamera(), { hidden: true });
  const stop = chip("Stop", () => camera.stop(), { hidden: true });
  acceptDrops(root, limits, python, open);

  async function open([file]) {
    camera.stop();
    if (hasPillow) return python.send({ do: "upload", files: [file] });
    const bitmap = await createImageBitmap(file).catch(() => null);
    if (bitmap) python.send(await pixelsMessage(bitmap));
    else
      python.complain(`“${file.name}” is not a picture that this browser can open. Save it as PNG or JPEG.`);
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
    python.send({ do: "freeze", pixels: rgbFile(frame) });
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
    camera.follow(askForFeatures);
    // On the static site the network has a worker of its own, which a second frame keeps busy.
    if (!hasPillow) camera.follow(askForFeatures);
  }

  return {
    element: html("span.row", start, upload, turnRound, stop, camera.video),
    camera,
  };
}

// The static site has no Pillow, so there the browser cuts the square and makes the small whole copy.
async function pixelsMessage(bitmap) {
  const { width, height } = bitmap;
  const square = drawCentre(squareContext(), bitmap, width, height);
  const pixels = rgbFile(square.getImageData(0, 0, FULL, FULL).data);
  const scale = FULL / Math.max(width, height);
  const small = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  const context = Object.assign(small.getContext("2d"), { fillStyle: "white" });
  context.fillRect(0, 0, small.width, small.height);
  context.drawImage(bitmap, 0, 0, small.width, small.height);
  const whole = await small.convertToBlob({ type: "image/jpeg" });
  return { do: "pixels", pixels, whole, size: [width, height] };
}

function rgbFile(rgba) {
  const rgb = new Uint8Array(3 * FULL * FULL);
  for (let from = 0, to = 0; to < rgb.length; from++) if (from % 4 < 3) rgb[to++] = rgba[from];
  return new File([rgb], "pixels");
}
