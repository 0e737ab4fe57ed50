// Runs compiling.py on the browser's Python, in Node: bytecode only suits the version that made it.
// It is started in a folder that holds Pyodide and the files to compile.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const imported = (path) => import(pathToFileURL(path));
const { loadPyodide } = await imported("pyodide/pyodide.mjs");
const pyodide = await loadPyodide({
  indexURL: resolve("pyodide"),
  env: { EXPLAINER_DATA_DIR: "/no-downloads", PYTHONHASHSEED: "0" },
});
pyodide.mountNodeFS("/build", resolve("."));
try {
  pyodide.runPython(readFileSync(new URL("compiling.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
