// The camera, as a source of the 300×300 squares that models read.

export const SIDE = 300;
const PROBLEMS = {
  NotAllowedError: "The camera is blocked for this page. Allow it in the browser, or upload a picture.",
  NotFoundError: "This device has no camera. Upload a picture instead.",
  NotReadableError: "The camera is busy. Close the program that is using it, and try again.",
};
const NEEDS_HTTPS =
  "The camera cannot start: browsers allow it only on an https:// address or on the server's own machine. " +
  "Take a photo and upload it instead.";

// `toBlob` would wait for an idle moment: up to a second a picture, in a tab that is in the background.
export function jpegFile(canvas, name, quality) {
  const [, base64] = canvas.toDataURL("image/jpeg", quality).split(",");
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new File([bytes], name, { type: "image/jpeg" });
}

// It goes off by itself when the view is left or hidden. `onChange()` is called whenever `state` changes.
export class Camera {
  state = "off"; // or "starting", or "on"
  canSwitch = false; // whether the device has another camera, such as a phone's rear one
  video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  #facing = "user";
  #attempt = 0;
  #square = squareContext();

  constructor(python, onChange) {
    this.python = python;
    this.onChange = onChange;
    this.video.setAttribute("aria-label", "What the camera sees");
    const { signal } = python;
    signal.addEventListener("abort", () => this.stop());
    document.addEventListener("visibilitychange", () => document.hidden && this.stop(), { signal });
  }

  async start() {
    if (!window.isSecureContext) return this.python.complain(NEEDS_HTTPS);
    const attempt = this.#release();
    this.#become("starting");
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: this.#facing } });
      if (attempt !== this.#attempt) return endTracks(stream);
      this.video.srcObject = stream;
      stream.getVideoTracks()[0].onended = () => this.stop();
      const [devices] = await Promise.all([navigator.mediaDevices.enumerateDevices(), this.video.play()]);
      this.canSwitch = devices.filter(({ kind }) => kind === "videoinput").length > 1;
      if (attempt === this.#attempt) this.#become("on");
    } catch (error) {
      if (attempt !== this.#attempt) return;
      this.stop();
      this.python.complain(PROBLEMS[error.name] ?? "The camera did not start. Upload a picture instead.");
    }
  }

  stop() {
    this.#release();
    if (this.state !== "off") this.#become("off");
  }

  switchCamera() {
    this.#facing = this.#facing === "user" ? "environment" : "user";
    return this.start();
  }

  // The canvas on which `pixels` or `photo` last drew.
  get square() {
    return this.#square.canvas;
  }

  // The centre square of the newest frame, as ImageData.
  pixels() {
    return this.#drawFrame().getImageData(0, 0, SIDE, SIDE);
  }

  // The same as a JPEG file, for a message to Python.
  photo() {
    return jpegFile(this.#drawFrame().canvas, "camera.jpg", 0.92);
  }

  // It never comes if the camera stops.
  nextFrame() {
    return new Promise((resolve) => this.video.requestVideoFrameCallback(resolve));
  }

  // Calls `onFrame()` until the camera stops or it returns false. Frames that come while it is busy are dropped.
  async follow(onFrame) {
    const attempt = this.#attempt;
    do {
      await this.nextFrame();
    } while (attempt === this.#attempt && (await onFrame()) !== false);
  }

  #drawFrame() {
    return drawCentre(this.#square, this.video, this.video.videoWidth, this.video.videoHeight);
  }

  // Whatever is still waiting for the last stream finds that the attempt's number has changed.
  #release() {
    if (this.video.srcObject) endTracks(this.video.srcObject);
    this.video.srcObject = null;
    return ++this.#attempt;
  }

  #become(state) {
    this.state = state;
    this.onChange();
  }
}

// A worker has no document, and passes an OffscreenCanvas.
export function squareContext(canvas = document.createElement("canvas")) {
  Object.assign(canvas, { width: SIDE, height: SIDE });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  return Object.assign(context, { fillStyle: "white", imageSmoothingQuality: "high" });
}

// Crops to the centre square, on white, as explainer/pictures/opening.py does.
export function drawCentre(context, source, width, height) {
  const side = Math.min(width, height);
  context.fillRect(0, 0, SIDE, SIDE);
  context.drawImage(source, (width - side) / 2, (height - side) / 2, side, side, 0, 0, SIDE, SIDE);
  return context;
}

function endTracks(stream) {
  for (const track of stream.getTracks()) track.stop();
}
