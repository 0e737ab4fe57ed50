// The page's side of worker.js.

import { isEmbedded } from "../host/address.js";

let started = null;

// Done when Python is ready. After a failure, such as a dropped connection, the next call starts afresh.
export function startPython() {
  started ??= start().catch((error) => {
    started = null;
    throw error;
  });
  return started;
}

async function start() {
  const Kind = isEmbedded && window.SharedWorker ? SharedWorker : Worker;
  const worker = new Kind(new URL("worker.js", import.meta.url), { type: "module" });
  const failed = new Promise((_, reject) => worker.addEventListener("error", reject));
  try {
    await Promise.race([
      send(worker.port ?? worker, null)
        .getReader()
        .read(),
      failed,
    ]);
  } catch (error) {
    worker.terminate?.();
    throw error;
  }
  document.documentElement.dataset.python = "ready";
  return worker.port ?? worker;
}

export const askPython = async (packet) => send(await startPython(), await packet.arrayBuffer());

function send(worker, bytes) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(bytes, [port2]);
  return new ReadableStream({
    start(stream) {
      port1.onmessage = ({ data }) =>
        data?.failure ? stream.error(new Error(data.failure)) : stream.enqueue(data);
    },
    cancel: () => port1.close(),
  });
}
