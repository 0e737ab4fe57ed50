// How far Python's download has come, shown while something waits for it. It never lies over a view.

import { html, put, set } from "../views/common/dom.js";
import { download, startPython } from "./python.js";

const [label, bar] = [html("span"), html("progress")];
export const waitingLine = html("label.site-waiting", { hidden: true }, label, bar);

const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

function draw() {
  const { loaded, total, isDown } = download.progress;
  if (waitingLine.hidden) return;
  if (total) set(bar, { value: loaded < total ? loaded / total : null });
  if (isDown) put(label, "Waiting for the connection. Python’s download will go on by itself.");
  else if (loaded < total) put(label, `Loading Python: ${megabytes(loaded)} of ${megabytes(total)} MB`);
  else put(label, "Starting Python in your browser…");
}

download.addEventListener("progress", draw);

export async function waitForPython() {
  set(waitingLine, { hidden: false });
  draw();
  await startPython().finally(() => set(waitingLine, { hidden: true }));
}
