// A few training and test pictures, and what they say about the gap between the curves.

import { html, put } from "../common/dom.js";
import { term } from "../common/glossary.js";
import { CLASSES } from "./counting.js";
import { thumbnail } from "./thumbnails.js";

export function samplePictures() {
  const element = html("div.samples");
  return {
    element,
    show({ train, test, reason }, pictureNoun) {
      const reasonLine = html("p", reason);
      put(
        element,
        strip(train, "training", `training ${pictureNoun}`),
        strip(test, "test", term("test pictures", `test ${pictureNoun}`)),
        reasonLine,
      );
    },
  };
}

function strip(grid, name, title) {
  const pictures = grid.trueClasses.map((truth, at) =>
    thumbnail(grid, at, { role: "img", "aria-label": `A ${CLASSES[truth]}` }),
  );
  return html(
    "figure",
    html("figcaption", html("span", { class: `reading on-${name}` }, title)),
    html("div", pictures),
  );
}
