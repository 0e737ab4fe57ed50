// A view that is only blocks from Python, such as a chart.

import { blockDrawer } from "../common/blocks.js";

export function mount(root, python) {
  const draw = blockDrawer(root, python);
  return ({ blocks }) => draw(blocks);
}
