// Downloads and starts Pyodide, in the worker.

import { addressIn, download, filesIn, startScript, Unfixable } from "./files.js";

const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
// An iPad calls itself a Mac, and every browser on it is WebKit.
const IS_WEBKIT = /AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent);
const DOWNLOADS = [
  ["pyodide", "wasm.bin"],
  ["pyodide", "asm.bin"],
  ["libraries", "stdlib.bin"],
  ["libraries", "packages.bin"],
  ["explainer", "explainer.bin"],
];

// `onProgress({ loaded, total, isDown })` counts bytes.
export async function startInterpreter(onProgress) {
  checkWebAssembly();
  const total = DOWNLOADS.reduce((sum, [folder, name]) => sum + filesIn(folder)[name], 0);
  const counts = new Map();
  const counter = (name) => (count, isDown) => {
    counts.set(name, Math.max(count, counts.get(name) ?? 0));
    onProgress({ loaded: [...counts.values()].reduce((sum, each) => sum + each), total, isDown });
  };
  const get = (folder, name) => download(folder, name, counter(name));
  const script = (name) =>
    startScript(addressIn("pyodide", name), (address) => import(address), counter(name));

  const wasm = get("pyodide", "wasm.bin");
  const core = Promise.all([
    wasm.then(compile),
    get("libraries", "stdlib.bin"),
    download("pyodide", "lock.json"),
    script("pyodide.js"),
    // Packed, it is a fifth of the size. But a server's policy may allow only scripts that it serves itself.
    get("pyodide", "asm.bin").then((code) => importCode(code).catch(() => script("pyodide.asm.js"))),
  ]);
  // These come down the line while Python starts.
  const archives = wasm.then(() =>
    Promise.all([get("libraries", "packages.bin"), get("explainer", "explainer.bin")]),
  );
  const [pyodide, zips] = await Promise.all([core.then((parts) => boot(...parts)), archives]);
  const folder = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const zip of zips) unpack(zip, pyodide.FS, folder);
  return { pyodide, folder };
}

const importCode = (code) => import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));

function checkWebAssembly() {
  if (!self.WebAssembly)
    throw new Unfixable(
      "This page needs WebAssembly, which this browser has turned off. Turn off Lockdown Mode for this site, or use another browser.",
    );
  try {
    new WebAssembly.Module(EMPTY_MODULE);
  } catch {
    throw new Unfixable(
      "This site’s server forbids WebAssembly. Add 'wasm-unsafe-eval' to script-src in its Content-Security-Policy.",
    );
  }
}

const compile = (bytes) =>
  WebAssembly.compile(bytes).catch(() => {
    throw new Unfixable("This browser’s WebAssembly cannot run Python. Update the browser, or use another.");
  });

// Pyodide wants to fetch its own two large files. It would need the server to know their types, and would
// wait for ever after a failure. It has no setting for this, so it is handed them in place of the network's.
async function boot(module, stdlib, lock, { loadPyodide }, { default: createPyodideModule }) {
  const [{ fetch }, { instantiateStreaming, Module }] = [self, WebAssembly];
  const indexURL = addressIn("pyodide", "").href;
  const handed = { [`${indexURL}python_stdlib.zip`]: stdlib, [`${indexURL}pyodide.asm.wasm`]: null };
  self.fetch = async (address, options) =>
    String(address) in handed ? new Response(handed[address]) : fetch(address, options);
  const failed = new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (_response, imports) =>
      WebAssembly.instantiate(module, imports).then((instance) => ({ instance, module }), reject);
  });
  if (IS_WEBKIT) WebAssembly.Module = new Proxy(Module, { construct: refuseTheTrampoline });
  try {
    const env = { EXPLAINER_DATA_DIR: "/no-downloads", PYTHONOPTIMIZE: "2" };
    const lockFileContents = new TextDecoder().decode(lock);
    return await Promise.race([
      loadPyodide({ indexURL, createPyodideModule, lockFileContents, env }),
      failed,
    ]);
  } finally {
    self.fetch = fetch;
    Object.assign(WebAssembly, { instantiateStreaming, Module });
  }
}

// Python calls C functions through a "trampoline" that uses WebAssembly's garbage collection. That crashes
// the page on iOS 18 (github.com/pyodide/pyodide/issues/5428 and 5670), and this Pyodide does not avoid it
// there. If the trampoline cannot be made, it uses one written in JavaScript, as it does in older browsers.
function refuseTheTrampoline(Module, [bytes]) {
  const module = new Module(bytes);
  if (Module.exports(module).some(({ name }) => name === "trampoline_call")) throw new Error("Not here.");
  return module;
}

// For the zips of packing.py, whose files are stored one after another, each behind a 30-byte header and its
// name. Python's own zipfile takes several times as long.
function unpack(zip, fileSystem, folder) {
  const numbers = new DataView(zip);
  for (let at = 0; numbers.getUint32(at) === 0x504b0304; ) {
    const [size, nameLength] = [numbers.getUint32(at + 18, true), numbers.getUint16(at + 26, true)];
    const path = `${folder}/${new TextDecoder().decode(new Uint8Array(zip, at + 30, nameLength))}`;
    at += 30 + nameLength;
    fileSystem.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    fileSystem.writeFile(path, new Uint8Array(zip, at, size), { canOwn: true });
    at += size;
  }
}
