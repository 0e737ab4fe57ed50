// What the cards of Own classes share.

import { chip, html } from "../common/dom.js";

export const card = (number, title, extras, ...content) =>
  html(
    "section.card",
    html("div.row.heading", html("h2", html("span", number), " ", title), extras),
    content,
  );

export const switchButton = (camera) =>
  camera.canSwitch && chip("Switch camera", () => camera.switchCamera());

export const pictureCount = ({ classes }) => classes.reduce((sum, own) => sum + own.count, 0);
