// Starts the network when it is first needed, and passes Python's calls on to network.js.

import { filesIn, isKept, Unfixable } from "./files.js";
import { FILES, JOBS } from "./network.js";

const CANNOT_RUN =
  "The network could not run in this browser. Close other tabs and try again, or use pixels.";
const listeners = new Set();
let starting;

export const networkBytes = () => FILES.reduce((sum, name) => sum + (filesIn("network")[name] ?? 0), 0);

export const hasNetwork = async () =>
  (await Promise.all(FILES.map((name) => isKept("network", name)))).every(Boolean);

// `report(bytes, isDown)` hears how the download is going.
export async function startNetwork(report) {
  listeners.add(report);
  const refusal = await withNetwork(() => true);
  listeners.delete(report);
  return refusal;
}

export function featureMap(resized) {
  const pixels = resized.toJs().buffer;
  return withNetwork(async (network) => (await network.call("featureMap", [pixels]))[0]);
}

// After a failure, the next call starts afresh.
async function withNetwork(use) {
  starting ??= start();
  const attempt = starting;
  try {
    return await use(await attempt);
  } catch (error) {
    console.error(error);
    if (starting === attempt) starting = null;
    return error instanceof Unfixable ? error.message : CANNOT_RUN;
  }
}

async function start() {
  const report = (...progress) => {
    for (const listener of listeners) listener(...progress);
  };
  // Unpacking leaves 70 MB of scraps, which go at once when their worker ends.
  const downloader = newWorker();
  const files = await downloader.call("fetchFiles", [], report).finally(downloader.end);
  // A worker of its own also lets Python answer while the network runs.
  const network = newWorker();
  await network.call("load", files);
  return network;
}

// A failure ends the worker, and fails all its calls.
function newWorker() {
  // The worker that frames share cannot start another.
  if (!self.Worker) return { call: (job, ...given) => JOBS[job](...given), end() {} };
  const worker = new Worker(new URL("network-worker.js", import.meta.url), { type: "module" });
  const end = () => worker.terminate();
  const calls = new Set(); // how to fail each one that is under way
  function fail(error) {
    end();
    for (const reject of calls) reject(error);
  }
  worker.onerror = (event) => {
    event.preventDefault();
    fail(new Error(event.message));
  };
  const call = (job, buffers, report) =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      calls.add(reject);
      port1.onmessage = ({ data: { progress, refusal, answer } }) => {
        if (progress) return report(...progress);
        port1.close();
        if (refusal) return fail(new Unfixable(refusal));
        calls.delete(reject);
        resolve(answer);
      };
      worker.postMessage([job, buffers], [port2, ...buffers]);
    });
  return { call, end };
}
