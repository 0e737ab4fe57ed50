// What the steps of Own classes share: sending actions, headings, file choosing and the camera.

import { chip, html, put } from "./dom.js";
import { withCommas } from "./format.js";

const FRAME_SIDE = 300;
const BURST_GAP_MS = 450;

// A later send replaces one still on its way, so each carries every action that is not yet answered.
export function actionsTo(python) {
  const sender = Math.random().toString(36).slice(2);
  let waiting = [];
  let number = 0;
  return {
    send(action) {
      waiting.push({ ...action, number: ++number });
      python.send({ sender, actions: [...waiting] });
    },
    answered: () => (waiting = []),
  };
}

export const heading = (number, title, ...extras) =>
  html("div", { class: "step-heading" }, html("h2", {}, html("span", {}, `${number}`), " ", title), extras);

export const problemNote = (text) => text && html("p", { class: "notice problem", role: "alert" }, text);

export const counted = (count, noun) => `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;

// Files travel through Streamlit's uploader, which can carry far more than an action can.
export const chooseFiles = (view) => document.querySelector(`.st-key-classes-${view}-files input`)?.click();

// Calls `draw(data)` only when the data differs from last time, which keeps focus and open details in place.
export function onChange(draw) {
  let last;
  return (data) => {
    const text = JSON.stringify(data);
    if (text !== last) draw(data);
    last = text;
  };
}

// The camera is on only between `open` and `close`. `onFrame` gets a centred square as a JPEG data URL.
export function camera({ signal, onFrame, burst = 0, hint }) {
  const element = html("div", { class: "camera", hidden: true });
  let stream = null;
  let timer = null;
  let opening = 0;

  function close() {
    opening++;
    clearInterval(timer);
    stream?.getTracks().forEach((track) => track.stop());
    stream = null;
    put(element).hidden = true;
  }

  async function open() {
    close();
    const turn = opening;
    const closer = chip("Close camera", close);
    put(element, html("p", { class: "caption" }, "Asking for the camera…"), closer).hidden = false;
    try {
      const granted = await navigator.mediaDevices.getUserMedia({ video: true });
      if (turn !== opening) return granted.getTracks().forEach((track) => track.stop());
      stream = granted;
    } catch {
      const why = window.isSecureContext
        ? "The camera did not open. Allow it in the browser, or upload a picture instead."
        : "A browser opens the camera only over https or on the server's own machine. Upload a picture instead.";
      if (turn === opening) put(element, html("div", { class: "row" }, problemNote(why), closer));
      return;
    }
    const video = html("video", { autoplay: true, playsinline: true, "aria-label": "What the camera sees" });
    Object.assign(video, { muted: true, srcObject: stream });
    const take = (count) => {
      clearInterval(timer);
      const next = () => (count-- > 0 ? onFrame(frameOf(video)) : clearInterval(timer));
      timer = setInterval(next, BURST_GAP_MS);
      next();
    };
    const takers = [chip("Take a picture", () => take(1), { class: "chip primary", disabled: true })];
    if (burst) takers.push(chip(`Take ${burst}`, () => take(burst), { disabled: true }));
    video.onplaying = () => takers.forEach((button) => (button.disabled = false));
    put(element, video, html("div", { class: "row" }, takers, closer, hint && html("p", { class: "caption" }, hint)));
  }

  signal.addEventListener("abort", close);
  return { element, open, close };
}

function frameOf(video) {
  const { videoWidth: width, videoHeight: height } = video;
  const side = Math.min(width, height);
  const canvas = html("canvas", { width: FRAME_SIDE, height: FRAME_SIDE });
  const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
  context.drawImage(video, (width - side) / 2, (height - side) / 2, side, side, 0, 0, FRAME_SIDE, FRAME_SIDE);
  return canvas.toDataURL("image/jpeg", 0.92);
}
