// The keys of a lecturer's clicker. Outside presenter mode, Page Down and Page Up are left to scroll.

import { set } from "../common/dom.js";
import { isPresenting } from "./showing.js";
import { PATIENCE_MS } from "./waiting.js";

const TYPED_IN = "select, textarea, input:not([type=range], [type=checkbox])";

// `waits` is from waiting.js. `lesson` gives `step()`, which is null on another screen, and `openNotes()`.
// Returns the listener, for the notes window to use too.
export function listenToClicker(root, waits, lesson) {
  const { python } = waits;
  function forward() {
    const step = lesson.step();
    if (!isPresenting()) python.send({ do: "next" });
    else if (!step?.pressNextButton()) python.send({ do: "forward", ...step?.pending() });
  }
  const propose = () => lesson.step()?.proposeNext();
  const keys = {
    PageDown: forward,
    PageUp: () => python.send({ do: "back" }),
    r: () => lesson.step()?.reset(),
    // A clicker's third button sends one of these two.
    b: propose,
    ".": propose,
  };

  // What a key does depends on what is on screen, so quick presses wait their turn.
  const queue = [];
  async function workThroughQueue() {
    set(root, { "data-keys-waiting": true });
    for (; queue.length; queue.shift()) {
      await waits.drawn();
      await Promise.resolve(keys[queue[0].key]()).catch(reportError);
      await waits.answered();
    }
    set(root, { "data-keys-waiting": false });
  }

  function enqueue(key) {
    // After a wait, a key that is pressed again is impatience, and would give the room the next answer.
    const isRepeated = queue.some((each) => each.key === key);
    if (isRepeated && performance.now() - queue[0].time > PATIENCE_MS) return;
    if (waits.isOverdue("answer")) return; // its reply should be seen first
    if (queue.push({ key, time: performance.now() }) === 1) waits.showIfOverdue(workThroughQueue(), "key");
  }

  function onKey(event) {
    const isLetter = event.key?.length === 1;
    const key = isLetter ? event.key.toLowerCase() : event.key;
    const [target] = event.composedPath();
    const isTyping = isLetter && target.matches?.(TYPED_IN);
    // Outside a lecture the page may be a notebook, which has uses of its own for these keys.
    const isOurs =
      isPresenting() || event.view !== window || target === document.body || root.contains(target);
    const isElsewhere =
      !isOurs || event.ctrlKey || event.metaKey || event.altKey || target.closest?.("dialog");
    const isForScrolling = !isLetter && !isPresenting() && event.view === window;
    if (!(key in keys || key === "n") || isTyping || isElsewhere || isForScrolling) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    if (key === "n") lesson.openNotes();
    else enqueue(key);
  }
  // In the capture phase, so that a focused slider never sees the clicker's keys.
  addEventListener("keydown", onKey, { capture: true, signal: python.signal });
  return onKey;
}
