// Runs the copy of the network that features/onnx_copy.py made.

import { addressIn } from "./files.js";

const PICTURES_SHAPE = [1, 224, 224, 3];
let runtime;
let session;
let lastRun = Promise.resolve();

export async function load(wasmBinary, model) {
  runtime = await import(addressIn("network", "runtime.js"));
  // More threads would need headers that a plain file server does not send.
  Object.assign(runtime.env.wasm, { wasmBinary, numThreads: 1 });
  session = await runtime.InferenceSession.create(model);
  runtime.env.wasm.wasmBinary = undefined;
}

// A session takes one picture at a time.
export function featureMap(pixels) {
  const run = () => session.run({ pictures: new runtime.Tensor("uint8", pixels, PICTURES_SHAPE) });
  lastRun = lastRun.then(run, run);
  return lastRun.then(({ features }) => features.data);
}
