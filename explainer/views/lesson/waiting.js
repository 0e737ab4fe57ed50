// What Python has yet to answer. On the static site it may still be downloading, so a long wait is shown.

import { set } from "../common/dom.js";

export const PATIENCE_MS = 500;

const nextTask = () => new Promise((resolve) => setTimeout(resolve));

// Gives a `python` whose messages are followed. Once one is overdue, the button that sent it is `aria-busy`,
// and the root's `data-waiting` lists its kind.
export function followWaits(root, host) {
  const [unanswered, overdue, undrawn] = [new Set(), new Set(), new Set()];
  let pressed = null;

  async function notePress({ target }) {
    pressed = target.closest("button");
    await nextTask();
    pressed = null;
  }
  root.addEventListener("click", notePress, { capture: true });

  function showIfOverdue(work, kind, delay = 0) {
    const wait = { kind, button: pressed };
    function mark(change) {
      overdue[change](wait);
      const waits = [...overdue];
      set(root, { "data-waiting": waits.map((each) => each.kind).join(" ") || null });
      if (wait.button)
        set(wait.button, { "aria-busy": waits.some((each) => each.button === wait.button) && "true" });
    }
    const timer = setTimeout(mark, delay + PATIENCE_MS, "add");
    work.finally(() => {
      clearTimeout(timer);
      mark("delete");
    });
  }

  function keepUntilDone(works, work) {
    const done = work.catch(() => {}).then(() => works.delete(done));
    works.add(done);
  }

  function send(message, options) {
    const sent = host.send(message, options);
    showIfOverdue(sent, message.do, options?.delay);
    keepUntilDone(unanswered, sent);
    keepUntilDone(undrawn, sent.then(nextTask)); // the host starts to draw just after it has answered
    return sent;
  }

  return {
    python: { ...host, send },
    showIfOverdue,
    isOverdue: (kind) => [...overdue].some((wait) => wait.kind === kind),
    noteDrawing: (drawing) => keepUntilDone(undrawn, drawing),
    answered: () => Promise.all(unanswered),
    async drawn() {
      while (undrawn.size) await Promise.all(undrawn);
    },
  };
}
