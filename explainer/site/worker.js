// Runs Python away from the page, so that nothing on screen ever waits for it.

const FOLDER = new URL("../", import.meta.url);
const MS_BETWEEN_REPORTS = 200;

// Python cannot wait for a promise in the middle of a function, and a worker may block.
function fetchNow(path) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(path, FOLDER), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? new Uint8Array(request.response) : undefined;
}

async function startPython() {
  const download = async (path) => {
    const response = await fetch(new URL(path, FOLDER));
    if (!response.ok) throw new Error(`${path} did not arrive.`);
    return response.arrayBuffer();
  };
  const loading = import("../runtime/pyodide/pyodide.mjs").then(({ loadPyodide }) =>
    loadPyodide({ env: { EXPLAINER_DATA_DIR: "/no-downloads" } }),
  );
  const [pyodide, packages] = await Promise.all([loading, download("python.tar.xz")]);
  pyodide.unpackArchive(packages, "xztar", {
    extractDir: pyodide.runPython("import site; site.getsitepackages()[0]"),
  });
  const python = pyodide.pyimport("explainer.site.worker");
  python.start(fetchNow);
  return python;
}

const starting = startPython();

// Each request comes with a port of its own, down which its packets go back.
async function serve({ data: packet, ports: [port] }) {
  try {
    const python = await starting;
    if (!packet) return port.postMessage(null); // only asking whether Python is ready
    let reported = performance.now();
    const report = (progress) => {
      if (performance.now() - reported < MS_BETWEEN_REPORTS) return;
      reported = performance.now();
      port.postMessage(progress.toJs());
    };
    const reply = python.answer(new Uint8Array(packet), report);
    port.postMessage(reply.toJs());
    reply.destroy();
  } catch (error) {
    port.postMessage({ failure: String(error) });
  }
}

self.onmessage = serve;
// Frames in one page of notes share a worker, so Python starts once for all of them.
self.onconnect = ({ ports: [frame] }) => {
  frame.onmessage = serve;
};
