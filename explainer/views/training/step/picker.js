// The pictures to learn from, each marked right or wrong under the weights as they are now.

import { html, put, set } from "../../common/dom.js";

const SIGNS = { right: "✓", wrong: "✕", tied: "=" };

export function picker(send) {
  const buttons = [];
  const tally = html("b");
  const row = html("div.thumbnails");
  const words = html("p.caption", html("span.control", "Or pick the next picture. "), tally);
  const element = html("div.picker", { role: "group", "aria-label": "Pictures to learn from" }, words, row);

  function draw({ parts, pictures, picture, isTaken }) {
    set(element, { hidden: !parts.includes("picker") });
    if (element.hidden) return;
    for (const [index, { file, name, tone }] of pictures.entries()) {
      buttons[index] ??= html(
        "button",
        { type: "button", onclick: () => send({ do: "pick", index }) },
        html("img", { src: file.url, alt: "" }),
        html("span.mark"),
      );
      set(buttons[index], {
        class: tone,
        "aria-pressed": String(index === picture),
        "aria-label": `Picture ${index + 1}, a ${name}, now ${tone}`,
      });
      put(buttons[index].lastChild, SIGNS[tone]);
    }
    put(row, buttons);
    const count = (wanted) => pictures.filter(({ tone }) => tone === wanted).length;
    const isBlank = count("tied") === pictures.length;
    const when = isTaken ? "After" : "Before";
    put(tally, isBlank ? "All are tied" : `${when} this step: ${count("right")} of ${pictures.length} right`);
  }

  return { element, draw };
}
