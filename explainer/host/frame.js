// How tall a frame in someone's notes must be.

const MARGIN = 24; // around the view, in a frame
// The widths of a column of notes.
const COLUMNS = { phone: [340, 370, 480, 600], wide: [640, 720, 800, 900, 1000, 1100, 1300] };

// For notes that allow no script: the greatest height that the view takes at those widths.
export function frameHeights(stage) {
  const { classList } = document.documentElement;
  const wasPresenting = classList.contains("presenting");
  classList.add("embedded");
  classList.remove("presenting");
  const heightAt = (width) => {
    stage.style.width = `${width - MARGIN}px`;
    return Math.ceil(stage.getBoundingClientRect().height) + MARGIN;
  };
  const tallest = (widths) => Math.max(...widths.map(heightAt));
  const heights = { phone: tallest(COLUMNS.phone), wide: tallest(COLUMNS.wide) };
  stage.style.width = "";
  classList.remove("embedded");
  classList.toggle("presenting", wasPresenting);
  return heights;
}

// The script in share.py listens for this. So does Canvas, whose message it is.
export function tellNotesTheHeight(view) {
  const tell = () => {
    if (!view.querySelector('.host-stage:not([data-source="loading"])')) return;
    const height = Math.ceil(view.getBoundingClientRect().height) + MARGIN;
    parent.postMessage({ subject: "lti.frameResize", height }, "*");
  };
  new ResizeObserver(tell).observe(view);
  new MutationObserver(tell).observe(view, { subtree: true, attributeFilter: ["data-source"] });
}
