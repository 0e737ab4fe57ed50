// The pictures in one cell of the confusion matrix. Each opens on Pictures, with this model and threshold.

import { arrange, html, put, set } from "../common/dom.js";
import { counted, signed } from "../common/format.js";
import { CLASSES } from "./counting.js";
import { thumbnail } from "./thumbnails.js";

export function cellGallery(signal) {
  let gridFile, items, latest;
  let inSight = false;
  const heading = html("b");
  const hint = html("span.caption");
  const strip = html("ol");
  // While off screen, the strip skips the redraws of a drag and waits for Python's answer.
  const noticeSight = (entries) => {
    inSight = entries.at(-1).intersectionRatio > 0.1;
    if (inSight && latest) drawStrip(...latest);
  };
  const watcher = new IntersectionObserver(noticeSight, { threshold: 0.1 });
  watcher.observe(strip);
  signal.addEventListener("abort", () => watcher.disconnect());

  function drawStrip({ grid, setName, side }, shown) {
    if (grid.file !== gridFile) [gridFile, items] = [grid.file, []];
    for (const { index, truth, predicted, logit } of shown) {
      items[index] ??= html("li", html("a.go", thumbnail(grid, index), html("span")));
      const link = set(items[index].firstChild, {
        href: `./pictures?picture=${setName}:test:${index}&side=${side}&model=mine`,
        "aria-label": `Test picture ${index}, a ${CLASSES[truth]} predicted as ${CLASSES[predicted]}, logit ${signed(logit)}`,
      });
      set(put(link.lastChild, signed(logit)), { class: CLASSES[predicted] });
    }
    const wanted = shown.map(({ index }) => items[index]);
    arrange(strip, wanted);
  }

  return {
    element: html(
      "section.gallery",
      { "aria-label": "Pictures in a cell" },
      html("p", heading, " ", hint),
      strip,
    ),
    draw(gallery, cell, shown, isPreview) {
      const [truth, predicted] = cell.split("-as-");
      const amount = counted(shown.length, predicted ? truth : "mistake");
      put(heading, amount, predicted && ` predicted as ${predicted}`);
      put(hint, shown.length > 0 && "with their logits, most confident first. Open one to see why.");
      latest = [gallery, shown];
      if (inSight || !isPreview) drawStrip(...latest);
    },
  };
}
