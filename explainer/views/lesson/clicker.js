// The keys of a lecturer's clicker. Outside presenter mode, Page Down and Page Up are left to scroll.

const TYPED_IN = "select, textarea, input:not([type=range], [type=checkbox])";
const IMPATIENCE_MS = 500;

// `lesson` gives `isShowing()`, `step()` (null on another screen), `isDrawn()`, `drawn()` and `openNotes()`.
// Returns the listener, for the notes window to use too.
export function listenToClicker(python, lesson) {
  async function forward() {
    const step = lesson.step();
    if (!lesson.isShowing()) python.send({ do: "next" });
    else if (!step?.pressNextButton()) python.send({ do: "forward", ...step?.pending() });
  }
  const propose = () => lesson.step()?.proposeNext();
  const keys = {
    PageDown: forward,
    PageUp: () => void python.send({ do: "back" }),
    r: () => void lesson.step()?.reset(),
    // A clicker's third button sends one of these two.
    b: propose,
    ".": propose,
  };

  // What a key does depends on what is on screen, so quick presses wait their turn.
  const waiting = [];
  async function inTurn(key) {
    // After a wait, the same key again is impatience, and would give the room the next answer.
    if (waiting.at(-1)?.key === key && performance.now() - waiting[0].time > IMPATIENCE_MS) return;
    if (waiting.push({ key, time: performance.now() }) > 1) return;
    for (; waiting.length; waiting.shift()) {
      if (!lesson.isDrawn()) await lesson.drawn();
      await Promise.resolve(keys[waiting[0].key]()).catch(reportError);
      if (!lesson.isDrawn()) await lesson.drawn();
    }
  }

  function onKey(event) {
    const isLetter = event.key?.length === 1;
    const key = isLetter ? event.key.toLowerCase() : event.key;
    const isTyping = isLetter && event.target.matches?.(TYPED_IN);
    const isElsewhere = event.ctrlKey || event.metaKey || event.altKey || event.target.closest?.("dialog");
    const isForScrolling = !isLetter && !lesson.isShowing() && event.view === window;
    if (!(key in keys || key === "n") || isTyping || isElsewhere || isForScrolling) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    if (key === "n") lesson.openNotes();
    else inTurn(key);
  }
  // In the capture phase, so that a focused slider never sees the clicker's keys.
  addEventListener("keydown", onKey, { capture: true, signal: python.signal });
  return onKey;
}
