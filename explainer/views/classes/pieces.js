// What the cards of Own classes share.

import { chip, html, put } from "../common/dom.js";
import { withCommas } from "../common/format.js";

export const card = (number, title, extras, ...content) =>
  html(
    "section",
    { class: "card" },
    html("div", { class: "row heading" }, html("h2", {}, html("span", {}, number), " ", title), extras),
    content,
  );

export const counted = (count, noun) => `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;

export const switchButton = (camera) =>
  camera.canSwitch && chip("Switch camera", () => camera.switchCamera());

// Rebuilding only what has changed keeps the focus, and a click that is under way.
export function redrawer(element, draw) {
  let last;
  return (...values) => {
    const text = JSON.stringify(values, (_, value) => value?.url ?? value);
    if (text !== last) put(element, draw(...values));
    last = text;
  };
}
