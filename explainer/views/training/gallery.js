// The pictures in one cell of the confusion matrix. Each opens on Pictures, with this model and threshold.

import { arrange, html, put, set } from "../common/dom.js";
import { counted, signed } from "../common/format.js";
import { CLASSES } from "./counting.js";
import { thumbnail } from "./thumbnails.js";

export function cellGallery(python) {
  let gridFile, items, latest;
  let inSight = false;
  const heading = html("b");
  const hint = html("span.caption.control");
  const strip = html("ol");
  // While off screen, the strip skips the redraws of a drag and waits for Python's answer.
  const noticeSight = (entries) => {
    inSight = entries.at(-1).intersectionRatio > 0.1;
    if (inSight && latest) drawStrip(...latest);
  };
  const watcher = new IntersectionObserver(noticeSight, { threshold: 0.1 });
  watcher.observe(strip);
  python.signal.addEventListener("abort", () => watcher.disconnect());

  function drawStrip({ grid, setName, side, modelLink }, { epoch, threshold }, shown) {
    // The link carries the run, so that a new tab gets the same model. A file has no epochs.
    const run = new URLSearchParams({ ...modelLink, ...(modelLink.model ? {} : { epoch }), threshold });
    if (grid.file !== gridFile) [gridFile, items] = [grid.file, []];
    for (const { index, truth, predicted, logit } of shown) {
      items[index] ??= html(
        "li",
        html(
          "a.go",
          { onclick: () => python.send({ do: "look", index }) },
          thumbnail(grid, index),
          html("span"),
        ),
      );
      const link = set(items[index].firstChild, {
        href: `./pictures?picture=${setName}:test:${index}&side=${side}&model=mine&run=${encodeURIComponent(run)}`,
        "aria-label": `Test picture ${index}, a ${CLASSES[truth]} predicted as ${CLASSES[predicted]}, logit ${signed(logit)}`,
      });
      set(put(link.lastChild, signed(logit)), { class: CLASSES[predicted] });
    }
    const wanted = shown.map(({ index }) => items[index]);
    arrange(strip, wanted);
  }

  // After Back, the picture that was opened is in sight, and Tab goes on to the next.
  function returnTo(item) {
    requestAnimationFrame(() => {
      item?.scrollIntoView({ block: "end", inline: "center" });
      item?.firstChild.focus({ preventScroll: true });
    });
  }

  return {
    element: html(
      "section.gallery",
      { "aria-label": "Pictures in a cell" },
      html("p", heading, " ", hint),
      strip,
    ),
    draw(gallery, place, shown, isPreview) {
      const [truth, predicted] = place.cell.split("-as-");
      const amount = counted(shown.length, predicted ? truth : "mistake");
      put(heading, amount, predicted && ` predicted as ${predicted}`);
      put(hint, shown.length > 0 && "with their logits, most confident first. Open one to see why.");
      const isArriving = !latest;
      latest = [gallery, place, shown];
      if (inSight || !isPreview) drawStrip(...latest);
      if (isArriving && !isPreview) returnTo(items[gallery.lookedAt]);
    },
  };
}
