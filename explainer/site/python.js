// The page's side of worker.js.

import { isEmbedded } from "../host/address.js";
import { startScript, Unfixable } from "./files.js";

const WORKER = new URL("worker.js", import.meta.url);
const requests = new Set(); // how to fail each one that is under way
const networkWorkers = new Set();
let started = null;

// `progress` is { loaded, total, isDown }, and an event of that name says when it changes.
export const download = Object.assign(new EventTarget(), { progress: {} });

function report(progress) {
  download.progress = progress;
  download.dispatchEvent(new Event("progress"));
}

// Done when Python is ready. It waits out a dropped connection, so it fails only with an Unfixable.
export function startPython() {
  started ??= start();
  return started;
}

async function start() {
  // Where a frame's cookies are blocked, it may not share a worker.
  const shared = isEmbedded && (await connect(self.SharedWorker, WORKER).catch(unlessUnfixable));
  const worker =
    shared ||
    (await startScript(
      WORKER,
      (address) => connect(Worker, address),
      (_count, isDown) => report({ isDown }),
    ));
  document.documentElement.dataset.python = "ready";
  return worker;
}

function unlessUnfixable(error) {
  if (error instanceof Unfixable) throw error;
}

function connect(Kind, address) {
  return new Promise((resolve, reject) => {
    const worker = new Kind(address, { type: "module" });
    worker.onerror = (event) => {
      event.preventDefault();
      reject(event);
    };
    worker.onmessage = startNetworkWorker;
    let wasReady = false;
    send(worker.port ?? worker, null, ({ progress, isReady, failure }) => {
      if (progress) report(progress);
      if (isReady) resolve(worker.port ?? worker);
      wasReady ||= isReady;
      if (!failure) return;
      if (!wasReady) return reject(new Unfixable(failure));
      started = null; // so the next request starts it afresh
      for (const each of networkWorkers) each.terminate(); // the new Python starts its own
      for (const fail of requests) fail(new Unfixable(failure));
    });
  });
}

// For network-calls.js, which sends its jobs down the first port. The second carries a failure, or the end.
function startNetworkWorker({ ports: [calls, asker] }) {
  const worker = new Worker(new URL("network-worker.js", import.meta.url), { type: "module" });
  networkWorkers.add(worker);
  worker.postMessage(null, [calls]);
  worker.onerror = (event) => {
    event.preventDefault();
    asker.postMessage(event.message);
  };
  asker.onmessage = () => worker.terminate();
}

// Gives a stream of packets, as soon as the first is here.
export async function askPython(packet) {
  const [worker, bytes] = await Promise.all([startPython(), packet.arrayBuffer()]);
  return new Promise((resolve, reject) => {
    const stream = new ReadableStream({
      start(packets) {
        const fail = (error) => {
          requests.delete(fail);
          packets.error(error);
          reject(error);
        };
        requests.add(fail);
        send(worker, bytes, (data) => {
          if (data.failure) return fail(new Unfixable(data.failure));
          if (data.isDown) return fail(new Error("A file did not arrive."));
          if (data.isLast) requests.delete(fail);
          packets.enqueue(data.packet);
          resolve(stream);
        });
      },
    });
  });
}

function send(worker, bytes, onMessage) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(bytes, bytes ? [port2, bytes] : [port2]);
  port1.onmessage = ({ data }) => {
    onMessage(data);
    if (data.isLast || data.failure || data.isDown) port1.close();
  };
}
