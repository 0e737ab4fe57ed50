// Sends for what the link in the address will need, while the rest of the page is still on its way.

import { linkInAddress } from "../host/address.js";
import { openingOf, piecesOf, settings } from "./known.js";
import { startPython } from "./python.js";

const [page] = Object.keys(settings.known);
const answer = openingOf(page, linkInAddress() ?? "");

if (!("cannotRun" in document.documentElement.dataset)) {
  // host.js meets any failure again, and reports it.
  (answer ? piecesOf(answer) : startPython()).catch(() => {});
  for (const path of new Set(answer?.scripts?.flatMap((script) => settings.scripts[script]))) {
    const kind = path.endsWith(".js") ? { rel: "modulepreload" } : { rel: "preload", as: "style" };
    const href = new URL(`../${path}`, import.meta.url);
    document.head.append(Object.assign(document.createElement("link"), kind, { href }));
  }
}
