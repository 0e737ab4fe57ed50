// What the browser does for Python, in Python's worker. supplies.py calls these by name.
// Bytes come as Python's own objects, and an answer that is text is a refusal.

import { drawCentre, SIDE, squareContext } from "../views/common/camera.js";
import { download, filesIn, isKept, Unfixable } from "./files.js";

const NETWORK_FILES = ["runtime.js", "runtime.bin", "resnet18.bin"];
const CANNOT_RUN =
  "The network could not run in this browser. Close other tabs and try again, or use pixels.";
const square = squareContext(new OffscreenCanvas(SIDE, SIDE));

export async function openPicture(content, name) {
  const bitmap = await createImageBitmap(new Blob([content.toJs()])).catch(() => null);
  if (!bitmap)
    return `“${name}” is damaged, or is not a picture that this browser can open. Save it as PNG or JPEG.`;
  const { data } = drawCentre(square, bitmap, bitmap.width, bitmap.height).getImageData(0, 0, SIDE, SIDE);
  bitmap.close();
  const rgb = new Uint8Array(SIDE * SIDE * 3);
  for (let pixel = 0; pixel < SIDE * SIDE; pixel++)
    for (let colour = 0; colour < 3; colour++) rgb[3 * pixel + colour] = data[4 * pixel + colour];
  return rgb;
}

export async function toJpeg(pixels, quality) {
  const [rgb, image] = [pixels.toJs(), new ImageData(SIDE, SIDE)];
  image.data.fill(255);
  for (let pixel = 0; pixel < SIDE * SIDE; pixel++)
    for (let colour = 0; colour < 3; colour++) image.data[4 * pixel + colour] = rgb[3 * pixel + colour];
  square.putImageData(image, 0, 0);
  return (await square.canvas.convertToBlob({ type: "image/jpeg", quality })).arrayBuffer();
}

export const networkBytes = () =>
  NETWORK_FILES.reduce((sum, name) => sum + (filesIn("network")[name] ?? 0), 0);

export const hasNetwork = async () =>
  (await Promise.all(NETWORK_FILES.map((name) => isKept("network", name)))).every(Boolean);

// `report(fraction, isDown)` hears how the download is going.
export async function startNetwork(report) {
  listeners.add(report);
  const refusal = await withNetwork(() => true);
  listeners.delete(report);
  return refusal;
}

export function featureMap(resized) {
  const pixels = resized.toJs();
  return withNetwork((network) => network("featureMap", pixels));
}

const listeners = new Set();
let starting;

// After a failure, the next call starts afresh.
async function withNetwork(use) {
  starting ??= start();
  try {
    return await use(await starting);
  } catch (error) {
    console.error(error);
    starting = null;
    return error instanceof Unfixable ? error.message : CANNOT_RUN;
  }
}

async function start() {
  const counts = new Map();
  const [, runtime, model] = await Promise.all(
    NETWORK_FILES.map((name) =>
      download("network", name, (count, isDown) => {
        counts.set(name, count);
        const fraction = [...counts.values()].reduce((sum, each) => sum + each) / networkBytes();
        for (const report of listeners) report(fraction, isDown);
      }),
    ),
  );
  // A worker of its own lets Python answer meanwhile. The worker that frames share cannot start one.
  const network = self.Worker ? inItsOwnWorker() : inThisWorker;
  await network("load", runtime, model);
  return network;
}

const inThisWorker = async (job, ...given) => (await import("./network.js"))[job](...given);

function inItsOwnWorker() {
  const worker = new Worker(new URL("network-worker.js", import.meta.url), { type: "module" });
  const waiting = new Set();
  worker.onerror = (event) => {
    event.preventDefault();
    worker.terminate();
    for (const fail of waiting) fail(new Error(event.message));
  };
  return (job, ...given) =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      waiting.add(reject);
      port1.onmessage = ({ data }) => {
        waiting.delete(reject);
        port1.close();
        resolve(data);
      };
      worker.postMessage([job, ...given], [port2, ...given.map((bytes) => bytes.buffer ?? bytes)]);
    });
}
