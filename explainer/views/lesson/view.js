// The Lesson page: a step, the contents or the record.

import { chip, html, put } from "../common/dom.js";
import { listenToClicker } from "./clicker.js";
import { contents } from "./contents.js";
import { notesWindow } from "./notes.js";
import { record } from "./record.js";
import { followPresenterMode, isPresenting } from "./showing.js";
import { stepScreen } from "./step.js";
import { followWaits } from "./waiting.js";

export function mount(root, host) {
  let shown;
  const waits = followWaits(root, host);
  const { python } = waits;
  const step = stepScreen(python);
  const isCurrent = followPresenterMode(python);
  const onKey = listenToClicker(root, waits, {
    step: () => (shown?.step ? step : null),
    openNotes: () => shown && notes.open(),
  });
  const notes = notesWindow(python, onKey);
  const toOwn = chip("", () => python.send({ do: "own" }));
  const fromALink = html("p.notice.row.lesson-from-a-link.control");
  const placeOf = (data) => `${data.screen} ${data.step?.at}`;

  return async (data) => {
    if (!isCurrent(data)) return;
    const before = shown;
    shown = data;
    const screens = {
      contents: () => contents(data.contents, data.words, python, notes.open),
      record: () => record(data.record, data.words, python),
      step: () => step.element,
    };
    put(fromALink, data.words.from_a_link, put(toOwn, data.words.back_to_own));
    put(root, data.isFromALink && fromALink, screens[data.screen]());
    const drawing = step.draw(data.step, data.words, isPresenting());
    waits.noteDrawing(drawing);
    if (before && (placeOf(before) !== placeOf(data) || !data.step)) {
      root.querySelector("h1").focus({ preventScroll: true });
      if (root.getBoundingClientRect().top < 0) root.scrollIntoView({ block: "start" });
    }
    notes.follow(data.words);
    await drawing;
  };
}
