// The Training page's first screen.

import { blockDrawer } from "../common/blocks.js";

export function mount(root, python) {
  const draw = blockDrawer(root, python);
  return ({ screen }) => draw(screen);
}
