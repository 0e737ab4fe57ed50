// The one question about privacy. It comes when the visitor first makes something, and blocks nothing.

import { chip, html, put } from "../views/common/dom.js";

export function keepQuestion(keeper) {
  const element = html("div.keep-question", { "aria-live": "polite" });
  const question = html(
    "div",
    { role: "group", "aria-label": "Keep your work?" },
    html("p", html("b", "Keep your work on this device?"), " Say no if others use it."),
    chip("Yes", () => keeper.choose(true), { class: "chip primary" }),
    chip("No", () => keeper.choose(false)),
  );

  function draw() {
    const hasMade = (session) =>
      session.history.changedAt > 0 && session.history.present.made.length > 0 && !keeper.hasFailed(session);
    put(element, keeper.tab && keeper.keeps === null && keeper.sessions.some(hasMade) && question);
  }

  // On a phone it lies over the headline, so it gives way when the visitor moves on, until they make more.
  const giveWay = (isGivingWay) => element.classList.toggle("giving-way", isGivingWay);

  return { element, draw, giveWay };
}
