// The Lesson page: a step, the contents or the record. A clicker drives it.

import { chip, html, put } from "../common/dom.js";
import { loadStyles } from "../common/parts.js";
import { contents } from "./contents.js";
import { notesWindow } from "./notes.js";
import { record } from "./record.js";
import { stepScreen } from "./step.js";

await Promise.all(
  ["guesses", "overview"].map((name) => loadStyles(new URL(`${name}.css`, import.meta.url).href)),
);

export function mount(root, python) {
  let screen, place;
  const notes = notesWindow(python, onKey);
  const step = stepScreen(python);
  const toOwn = chip("", () => python.send({ do: "own" }));
  const fromALink = html("p.notice.row.lesson-from-a-link");

  // Python knows whether to reveal or to move on, so quick presses add up before it has answered.
  const keys = {
    PageDown: () => void python.send({ do: "forward", ...(screen === "step" && step.pending()) }),
    PageUp: () => void python.send({ do: "back" }),
    r: () => void (screen === "step" && step.reset()),
    n: () => notes.open(),
    // A clicker's third button sends one of these two.
    b: () => screen === "step" && step.proposeNext(),
    ".": () => screen === "step" && step.proposeNext(),
  };

  // A proposal waits for Python, and the keys pressed after it must wait too.
  let earlierKeys = Promise.resolve();

  function onKey(event) {
    const isLetter = event.key.length === 1;
    const action = keys[isLetter ? event.key.toLowerCase() : event.key];
    const isTyping =
      isLetter && event.target.matches?.("select, textarea, input:not([type=range], [type=checkbox])");
    const isElsewhere = event.ctrlKey || event.metaKey || event.altKey || event.target.closest?.("dialog");
    if (!action || isTyping || isElsewhere) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) earlierKeys = earlierKeys.then(action).catch(reportError);
  }
  // In the capture phase, so that a focused slider never sees the clicker's keys.
  addEventListener("keydown", onKey, { capture: true, signal: python.signal });

  return async (data) => {
    const before = place;
    screen = data.screen;
    place = `${screen} ${data.step?.at}`;
    const screens = {
      contents: () => contents(data.contents, data.words, python, notes.open),
      record: () => record(data.record, data.words, python),
      step: () => step.element,
    };
    put(fromALink, data.words.from_a_link, put(toOwn, data.words.back_to_own));
    put(root, data.isFromALink && fromALink, screens[screen]());
    const drawing = step.draw(data.step, data.words);
    if (before && (before !== place || screen !== "step")) {
      root.querySelector("h1").focus({ preventScroll: true });
      root.scrollIntoView({ block: "start" });
    }
    notes.follow(data.words);
    await drawing;
  };
}
