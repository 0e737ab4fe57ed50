// Own classes: three cards, in the order of the work.

import { html, put } from "../common/dom.js";
import { classList } from "./class-list.js";
import { trainer } from "./trainer.js";
import { trial } from "./trial.js";

export function mount(root, python) {
  // A phone can run only one camera at a time.
  const classes = classList(python, () => trying.camera.stop());
  const trying = trial(python, () => classes.camera.stop());
  // What became of the last upload is old news after training, and takes much of a phone's screen.
  const training = trainer(python, classes.clearReport);
  const cards = [classes, training, trying];
  put(
    root,
    html(
      "p.lead.prose.page-only",
      html("b", "Press Train to teach a classifier these classes."),
      " Or fill them with pictures of your own.",
    ),
    html(
      "div.cards",
      cards.map((card) => card.element),
    ),
  );
  return (data) => {
    for (const card of cards) card.update(data);
  };
}
