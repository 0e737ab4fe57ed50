// What the browser does for Python, in Python's worker. supplies.py calls these by name.
// Bytes come as Python's own objects and go back as an ArrayBuffer. An answer that is text is a refusal.

import { drawCentre, SIDE, squareContext } from "../views/common/camera.js";

export { free } from "./freeing.js";
export { featureMap, hasNetwork, networkBytes, startNetwork } from "./network-calls.js";

const square = squareContext(new OffscreenCanvas(SIDE, SIDE));

export const openPicture = (content, name) => withBitmap(content, name, centreAsRgba);

export const openWithWhole = (content, name) =>
  withBitmap(content, name, async (bitmap) => [
    centreAsRgba(bitmap),
    await smallJpeg(bitmap),
    bitmap.width,
    bitmap.height,
  ]);

async function withBitmap(content, name, use) {
  const bitmap = await createImageBitmap(borrow(content, (bytes) => new Blob([bytes]))).catch(() => null);
  if (!bitmap)
    return `“${name}” is damaged, or is not a picture that this browser can open. Save it as PNG or JPEG.`;
  const result = await use(bitmap);
  bitmap.close();
  return result;
}

const centreAsRgba = (bitmap) =>
  drawCentre(square, bitmap, bitmap.width, bitmap.height).getImageData(0, 0, SIDE, SIDE).data.buffer;

async function smallJpeg(bitmap) {
  const scale = SIDE / Math.max(bitmap.width, bitmap.height);
  const small = new OffscreenCanvas(Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
  const context = Object.assign(small.getContext("2d"), {
    fillStyle: "white",
    imageSmoothingQuality: "high",
  });
  context.fillRect(0, 0, small.width, small.height);
  context.drawImage(bitmap, 0, 0, small.width, small.height);
  return (await small.convertToBlob({ type: "image/jpeg" })).arrayBuffer();
}

export async function toJpeg(rgba, quality) {
  borrow(rgba, (bytes) => square.putImageData(new ImageData(bytes, SIDE), 0, 0));
  return (await square.canvas.convertToBlob({ type: "image/jpeg", quality })).arrayBuffer();
}

// Lends `use` Python's bytes where they lie, which saves a copy.
function borrow(pythonBytes, use) {
  const buffer = pythonBytes.getBuffer("u8clamped");
  try {
    return use(buffer.data);
  } finally {
    buffer.release();
  }
}
