// A chart in a box whose height follows the screen's.

import { blockDrawer } from "../common/blocks.js";

export function mount(root, python) {
  const draw = blockDrawer(root, python);
  return ({ chart }) => draw([chart]);
}
