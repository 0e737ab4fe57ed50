// The Training page's first screen. While presenting, a clicker presses the stage's main button.

import { blockDrawer } from "../common/blocks.js";

export function mount(root, python) {
  let mainAction;
  const draw = blockDrawer(root, python);

  function onKey(event) {
    if (event.key !== "PageDown" || !root.closest(".presenting")) return;
    // Play is called Pause while it plays.
    const isMain = (button) => button.textContent === mainAction || button.hasAttribute("data-playing");
    event.preventDefault();
    [...root.querySelectorAll("button")].find(isMain)?.click();
  }
  addEventListener("keydown", onKey, { signal: python.signal });

  return (data) => {
    mainAction = data.mainAction;
    return draw(data.screen);
  };
}
