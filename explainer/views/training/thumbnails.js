// One picture from a grid that thumbnails.py made.

import { html } from "../common/dom.js";

export function thumbnail({ file, columns, rows }, position, attributes) {
  const element = html("span", { class: "thumbnail", ...attributes });
  const offset = (at, count) => `${(100 * at) / Math.max(count - 1, 1)}%`;
  Object.assign(element.style, {
    backgroundImage: `url(${file.url})`,
    backgroundSize: `${100 * columns}% ${100 * rows}%`,
    backgroundPosition: `${offset(position % columns, columns)} ${offset(Math.floor(position / columns), rows)}`,
  });
  return element;
}
