// The third card alone, for a lesson: a test sketch, and each class's evidence, logit and share.

import { chip, html, put, set } from "../common/dom.js";
import { answerTable, drawSentence } from "./answer.js";

export function mount(root, python) {
  const [image, sentence, table] = [html("img", { alt: "A test sketch" }), html("p"), answerTable()];
  const next = chip("Next picture", () => python.send({ do: "try-next" }), { "data-repeats": true });
  const top = html("div.top", html("div.subject", image), html("div.stack", sentence, next));
  put(root, html("div.classes.card.stack", top, table.element));

  return ({ parts, picture, answer }) => {
    set(image, { src: picture.url });
    if (parts.includes("verdict")) drawSentence(sentence, answer);
    else put(sentence);
    table.draw(parts.includes("shares") && answer, picture.url);
  };
}
