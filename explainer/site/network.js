// Fetches and runs the copy of the network that features/onnx_copy.py made.
// Each job takes a list of ArrayBuffers and gives one, so that they can pass between workers with no copy.

import { sum } from "../views/common/maths.js";
import { addressIn, download } from "./files.js";
import { free } from "./freeing.js";

export const FILES = ["runtime.js", "runtime.bin", "resnet18-graph.bin", "resnet18.bin"];
const WEIGHTS_NAME = "weights"; // as the graph calls them
const PICTURES_SHAPE = [1, 224, 224, 3];
let runtime;
let session;
let lastRun = Promise.resolve();

export const JOBS = { fetchFiles, load, featureMap };

// `report(bytes, isDown)` hears how much is here.
function fetchFiles(_none, report) {
  const counts = new Map();
  const counter = (name) => (count, isDown) => {
    counts.set(name, count);
    report(sum([...counts.values()]), isDown);
  };
  return Promise.all(FILES.map((name) => download("network", name, counter(name))));
}

async function load(files) {
  const [, wasmBinary, graph, weights] = files;
  runtime = await import(addressIn("network", "runtime.js"));
  // More threads would need headers that a plain file server does not send.
  Object.assign(runtime.env.wasm, { wasmBinary, numThreads: 1 });
  session = await runtime.InferenceSession.create(graph, {
    externalData: [{ path: WEIGHTS_NAME, data: weights }],
  });
  files.forEach(free);
  return [];
}

async function featureMap([pixels]) {
  const pictures = new runtime.Tensor("uint8", new Uint8Array(pixels), PICTURES_SHAPE);
  // A session takes one picture at a time.
  const run = () => session.run({ pictures });
  lastRun = lastRun.then(run, run);
  const { features } = await lastRun;
  free(pixels);
  return [features.data.buffer];
}
