// One path for all the horses and one for all the humans, which is quicker to draw than one for each picture.

import { set, svg } from "../../common/dom.js";

export const pathsByClass = (kind) =>
  ["horse", "human"].map((name) => svg("path", { class: `${kind} of-${name}` }));

// `strokeOf(figure, index)` gives a list of points. The same point twice makes a dot.
export function drawByClass(paths, scale, figures, strokeOf) {
  for (const [trueClass, path] of paths.entries()) {
    const strokes = figures.flatMap((figure, at) =>
      figure.trueClass === trueClass ? [strokeOf(figure, at)] : [],
    );
    set(path, { d: scale.path(...strokes) });
  }
}
