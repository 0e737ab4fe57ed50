// Cuts large pictures down to the square that Python keeps. A phone's photo then travels as 30 kB, not 3 MB.

import { drawCentre, jpegFile, squareContext } from "../common/camera.js";

const SMALL_ENOUGH_BYTES = 200_000;
const JPEG_QUALITY = 0.95;
// Each takes about 50 MB while it is decoded.
const AT_ONCE = 2;

// Gives the files in the same order, and calls `onEach()` as each is ready.
export async function shrinkAll(files, onEach) {
  const ready = [];
  const waiting = files.entries();
  async function work() {
    const square = squareContext();
    for (const [index, file] of waiting) {
      ready[index] = await shrink(file, square);
      onEach();
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return ready;
}

// What the browser cannot open, such as a zip or most browsers' HEIC, goes whole for Python to judge.
async function shrink(file, square) {
  if (file.size <= SMALL_ENOUGH_BYTES || !file.type.startsWith("image/")) return file;
  const bitmap = await createImageBitmap(file).catch(() => null);
  if (!bitmap) return file;
  const { canvas } = drawCentre(square, bitmap, bitmap.width, bitmap.height);
  bitmap.close();
  return jpegFile(canvas, file.name, JPEG_QUALITY);
}
