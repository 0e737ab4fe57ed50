// Runs Python away from the page, so that nothing on screen ever waits for it. python.js is the other end.

import { addressIn, keep, Unfixable } from "./files.js";
import { startInterpreter } from "./interpreter.js";

const MS_BETWEEN_REPORTS = 100;
const CANNOT_START =
  "Python could not start in this browser. Close other tabs and reload, or use another browser.";
const STOPPED =
  "Python has stopped, perhaps for lack of memory. Your work is as it was, so you can try again.";
const MISSING =
  "A file is missing from this site’s server. Reload the page, or copy the whole site there again.";

const watchers = [];
let news = {}; // the latest about the start: { progress }, { isReady } or { failure }

function tell(latest) {
  news = latest;
  for (const port of watchers) port.postMessage(news);
  // The next page or frame that wants Python gets a new worker.
  if (news.failure && watchers.length) close();
}

// Python cannot wait for a promise in the middle of a function, and a worker may block.
// Gives the bytes, or else the status, which is 0 if the server cannot be reached.
function fetchNow(folder, name, isAgain) {
  const request = new XMLHttpRequest();
  request.open("GET", addressIn(folder, name), false);
  request.responseType = "arraybuffer";
  if (isAgain) request.setRequestHeader("Cache-Control", "no-cache"); // a browser may have kept a refusal
  try {
    request.send();
  } catch {
    return 0;
  }
  if (request.status !== 200) return isAgain ? request.status : fetchNow(folder, name, true);
  keep(folder, name, new Blob([request.response]));
  return new Uint8Array(request.response);
}

// Only a page that opens pictures or finds features loads this.
const browser = async (job, ...given) => (await import("./supplies.js"))[job](...given);

async function startPython() {
  const { pyodide, folder } = await startInterpreter((progress) => tell({ progress }));
  const python = pyodide.pyimport("explainer.site.worker");
  python.start(fetchNow, folder);
  return python;
}

const starting = startPython();
starting.then(
  () => tell({ isReady: true }),
  (error) => stop(error, error instanceof Unfixable ? error.message : CANNOT_START),
);

function stop(error, failure) {
  console.error(error);
  tell({ failure });
}

// Each request comes with a port of its own, down which its packets go back.
async function serve({ data: packet, ports: [port] }) {
  if (!packet) {
    watchers.push(port);
    return tell(news);
  }
  const python = await starting;
  try {
    let reported = performance.now();
    const report = (progress) => {
      if (performance.now() - reported < MS_BETWEEN_REPORTS) return;
      reported = performance.now();
      port.postMessage({ packet: progress.toJs() });
    };
    const reply = await python.answer(new Uint8Array(packet), report, browser);
    port.postMessage({ packet: reply.toJs(), isLast: true });
    reply.destroy();
  } catch (error) {
    if (error.type === "NoConnectionError") port.postMessage({ isDown: true });
    else if (error.type === "NotOnTheSiteError") port.postMessage({ failure: MISSING });
    else stop(error, STOPPED);
  }
}

self.onmessage = serve;
// Frames in one page of notes share a worker, so Python starts once for all of them.
self.onconnect = ({ ports: [frame] }) => {
  frame.onmessage = serve;
};
