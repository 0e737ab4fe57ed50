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

export function gallery(signal) {
  let sheet, setName, items, latest;
  let inSight = false;
  const heading = html("b", { class: "result" });
  const hint = html("span", { class: "caption" });
  const strip = html("ol", { class: "result" });
  // Out of sight, the strip sits out a drag and waits for Python's answer.
  const watcher = new IntersectionObserver((entries) => {
    inSight = entries.at(-1).intersectionRatio > 0.1;
    if (inSight && latest) drawStrip(...latest);
  }, { threshold: 0.1 });
  watcher.observe(strip);
  signal.addEventListener("abort", () => watcher.disconnect());

  function drawStrip(run, { epoch, threshold }, shown) {
    const logits = run.logitsAt(epoch);
    for (const index of shown) {
      const label = LABELS[saidAt(logits[index], threshold)];
      set(put(items[index].logit, signed(logits[index])), { class: label });
      set(items[index].link, {
        href: `./pictures?picture=${setName}:test:${index}&side=${run.side}&model=mine`,
        "aria-label": `Test picture ${index}, a ${LABELS[run.labels[index]]} called ${label}, logit ${signed(logits[index])}`,
      });
    }
    // Only what has changed place is moved: moving an item takes the focus, or a click under way, from it.
    const wanted = new Set(shown.map((index) => items[index].item));
    [...strip.children].filter((item) => !wanted.has(item)).forEach((item) => item.remove());
    [...wanted].forEach((item, at) => strip.children[at] === item || strip.insertBefore(item, strip.children[at] ?? null));
  }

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
    draw(run, view, shown, isPreview) {
      const [truth, said] = view.cell.split("-as-");
      const plural = shown.length === 1 ? "" : "s";
      put(heading, said ? `${shown.length} ${truth}${plural} called ${said}` : `${shown.length} mistake${plural}`);
      const order = `with their logits, most confident first. Open one to see why${view.threshold ? "; Pictures keeps the threshold at 0" : ""}.`;
      put(hint, shown.length ? order : "at this epoch and threshold.");
      latest = [run, { ...view }, shown];
      if (inSight || !isPreview) drawStrip(...latest);
    },
  };
}
