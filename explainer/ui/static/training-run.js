// A run as Python packed it, the browser's preview of explainer/models/runs.py, and the weight picture.

import { html, set } from "./dom.js";
import { paintSigned, unpack } from "./maps.js";

export const LABELS = ["horse", "human"];
export const cellName = (truth, said) => `${LABELS[truth]}-as-${LABELS[said]}`;
export const saidAt = (logit, threshold) => Number(logit > threshold);

export function openRun(parcel) {
  const logits = unpack(parcel.logits, Float32Array);
  const count = parcel.labels.length;
  return {
    ...parcel,
    parcel,
    epochs: parcel.loss.length - 1,
    logitsAt: (epoch) => logits.subarray(epoch * count, (epoch + 1) * count),
    layers: unpack(parcel.layers, Int8Array),
    amounts: unpack(parcel.amounts, Float32Array),
  };
}

export function preview(run, { epoch, threshold, cell }) {
  const logits = run.logitsAt(epoch);
  const confusion = [[0, 0], [0, 0]];
  const shown = [];
  run.labels.forEach((truth, index) => {
    const said = saidAt(logits[index], threshold);
    confusion[truth][said]++;
    if (cell === "mistakes" ? said !== truth : cell === cellName(truth, said)) shown.push(index);
  });
  shown.sort((a, b) => Math.abs(logits[b] - threshold) - Math.abs(logits[a] - threshold));
  return { confusion, shown };
}

export function weightPicture() {
  let run;
  const canvas = html("canvas", { class: "pixelated result", role: "img" });
  return {
    element: html("figure", { class: "weights" }, html("figcaption", {}, html("b", {}, "Weights")), canvas, weightsKey()),
    show(newRun) {
      run = newRun;
    },
    draw(epoch) {
      const size = run.side ** 2;
      const layerCount = run.layers.length / size;
      const values = new Float32Array(size);
      for (let layer = 0; layer < layerCount; layer++) {
        const amount = run.amounts[epoch * layerCount + layer];
        const pixels = run.layers.subarray(layer * size, (layer + 1) * size);
        for (let pixel = 0; pixel < size; pixel++) values[pixel] += amount * pixels[pixel];
      }
      paintSigned(canvas, values, run.side, run.fullColour);
      set(canvas, { "aria-label": `The weights at epoch ${epoch}, as a picture of ${run.side} by ${run.side} pixels` });
    },
  };
}

export const weightsKey = () =>
  html("p", { class: "caption key", title: "Each pixel's three weights, added. A light pixel pushes toward horse where this is orange, and toward human where it is blue." }, "light here says ", html("b", { class: "horse" }, "horse"), " / ", html("b", { class: "human" }, "human"));
