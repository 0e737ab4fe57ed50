// The pictures in one cell of the confusion matrix. Each opens on Pictures.

import { html, put, set } from "./dom.js";
import { signed } from "./format.js";
import { unpack } from "./maps.js";
import { LABELS, saidAt } from "./training-run.js";

const addresses = new Map();

// Picture number `index` of a sheet from parcels.py.
export function thumbnail({ jpeg, columns, rows }, index) {
  if (!addresses.has(jpeg)) addresses.set(jpeg, URL.createObjectURL(new Blob([unpack(jpeg, Uint8Array)], { type: "image/jpeg" })));
  const element = html("span", { class: "thumbnail" });
  const place = (at, count) => `${(100 * at) / Math.max(count - 1, 1)}%`;
  Object.assign(element.style, {
    backgroundImage: `url(${addresses.get(jpeg)})`,
    backgroundSize: `${100 * columns}% ${100 * rows}%`,
    backgroundPosition: `${place(index % columns, columns)} ${place(Math.floor(index / columns), rows)}`,
  });
  return element;
}

export function gallery() {
  let sheet, setName, items;
  const heading = html("b", { class: "result" });
  const hint = html("span", { class: "caption" });
  const strip = html("ol", { class: "result" });
  return {
    element: html("section", { class: "gallery", "aria-label": "Pictures from the confusion matrix" }, html("p", {}, heading, " ", hint), strip),
    show(newSheet, newSetName, labels) {
      if (newSheet === sheet) return;
      [sheet, setName] = [newSheet, newSetName];
      items = labels.map((_, index) => {
        const logit = html("span", {});
        const link = html("a", { class: "go" }, thumbnail(sheet, index), logit);
        return { logit, link, item: html("li", {}, link) };
      });
    },
    draw(run, { epoch, threshold, cell }, shown) {
      const [truth, said] = cell.split("-as-");
      const plural = shown.length === 1 ? "" : "s";
      put(heading, said ? `${shown.length} ${truth}${plural} called ${said}` : `${shown.length} mistake${plural}`);
      const order = `with their logits, most confident first. Open one to see why${threshold ? "; Pictures keeps the threshold at 0" : ""}.`;
      put(hint, shown.length ? order : "at this epoch and threshold.");
      const logits = run.logitsAt(epoch);
      for (const index of shown) {
        const label = LABELS[saidAt(logits[index], threshold)];
        set(put(items[index].logit, signed(logits[index])), { class: label });
        set(items[index].link, {
          href: `./pictures?picture=${setName}:test:${index}&side=${run.side}&model=mine`,
          "aria-label": `Test picture ${index}, a ${LABELS[run.labels[index]]} called ${label}, logit ${signed(logits[index])}`,
        });
      }
      // Putting the same items back would take the focus, or a click under way, from them.
      if (shown.length === strip.children.length && shown.every((index, at) => strip.children[at] === items[index].item)) return;
      put(strip, shown.map((index) => items[index].item));
    },
  };
}
