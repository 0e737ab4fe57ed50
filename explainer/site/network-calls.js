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
  // The worker that frames share has no page of its own to ask.
  if (!self.postMessage) return { call: (job, ...given) => JOBS[job](...given), end() {} };
  // The page starts it, in python.js. Firefox now and then freezes a worker that starts another itself.
  const [toWorker, toPage] = [new MessageChannel(), new MessageChannel()];
  self.postMessage(null, [toWorker.port2, toPage.port2]);
  const end = () => toPage.port1.postMessage("end");
  const calls = new Set(); // how to fail each one that is under way
  function fail(error) {
    end();
    for (const reject of calls) reject(error);
  }
  toPage.port1.onmessage = ({ data: message }) => fail(new Error(message));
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
      toWorker.port1.postMessage([job, buffers], [port2, ...buffers]);
    });
  return { call, end };
}
