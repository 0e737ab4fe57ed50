// The view as a figure, without its controls: saved as a PNG, or printed on one page.

import { html } from "../views/common/dom.js";
import { saveFile } from "../views/common/files.js";
import { pictureOf } from "./picture-of.js";

const FIGURE_WIDTH = 2560;
const MARGIN = 20;
// What both A4 and Letter can hold, in CSS pixels.
const [PAPER_SHORT, PAPER_LONG] = [690, 930];
const SMALLEST_PRINT = 0.5; // a longer page, such as the lesson's record, takes more paper instead

export async function saveFigure(stage, name) {
  const { width, height } = sizeAsFigure(stage);
  const picture = await pictureOf(stage, {
    classes: "as-figure",
    width,
    height,
    margin: MARGIN,
    scale: FIGURE_WIDTH / (width + 2 * MARGIN),
  });
  const url = URL.createObjectURL(picture);
  saveFile({ name: `${name}.png`, file: { url } });
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

// It keeps the layout that it has on screen, and is shrunk to the paper.
export function printAsFigure(visit) {
  const paper = html("style");
  const { classList } = document.documentElement;
  const prepare = () => {
    const { width, height } = sizeAsFigure(visit.stage.element);
    const [across, down] = width > height ? [PAPER_LONG, PAPER_SHORT] : [PAPER_SHORT, PAPER_LONG];
    const zoom = Math.min(across / width, Math.max(down / height, SMALLEST_PRINT), 1.5);
    const { fontSize } = getComputedStyle(document.documentElement);
    paper.textContent = `
      @page { size: ${width > height ? "landscape" : "portrait"}; margin: 12mm; }
      html:root { font-size: ${fontSize} !important; --screen-height: ${screenHeight()} !important; }
      .host-stage { width: ${width}px; zoom: ${zoom}; }`;
    document.head.append(paper);
    classList.add("as-figure");
  };
  const restore = () => {
    paper.remove();
    classList.remove("as-figure");
  };
  addEventListener("beforeprint", prepare, { signal: visit.signal });
  addEventListener("afterprint", restore, { signal: visit.signal });
}

// Nothing is painted between the two changes, so the page does not flicker.
function sizeAsFigure(stage) {
  const { classList } = stage.parentElement;
  classList.add("as-figure");
  const { width, height } = stage.getBoundingClientRect();
  classList.remove("as-figure");
  return { width, height };
}

// On paper, "svh" would be measured from the sheet.
const screenHeight = () =>
  getComputedStyle(document.documentElement)
    .getPropertyValue("--screen-height")
    .replace("100svh", `${innerHeight}px`);
