// Another page's view, mounted inside a step. Its messages travel inside the lesson's own.

import { html, put, set } from "../common/dom.js";
import { lifetimeWithin, mountPart } from "../common/parts.js";

export function stageOf(python, send) {
  let mounted = null;
  let [presses, pressed] = [[], 0];
  let isMoved = false; // as Python last said
  let hasSent = false; // since then
  const frame = html("fieldset");
  const waiting = html("p.caption.lesson-wait.control");
  const element = html("div.lesson-stage", frame, waiting);

  function mount(script, at) {
    mounted?.lifetime.abort();
    const lifetime = lifetimeWithin(python.signal);
    // The host replaces a delayed message by a later one with the same `do` and `index`.
    const wrapped = (message) => ({ do: "view", at, index: `${message.do} ${message.index}`, message });
    const inner = {
      ...python,
      signal: lifetime.signal,
      send(message, options) {
        hasSent = true;
        return send(wrapped(message), options);
      },
    };
    const parent = html("div");
    put(frame, parent);
    forgetPresses();
    mounted = { at, lifetime, update: mountPart(script, parent, inner) };
  }

  async function draw(stage, at, words) {
    set(element, { hidden: !stage });
    // Undo, or a new lecture, has put the view back to its start.
    if (isMoved && !stage?.isMoved) forgetPresses();
    [presses, isMoved, hasSent] = [stage?.presses ?? [], stage?.isMoved, false];
    if (!stage) {
      mounted?.lifetime.abort();
      mounted = null;
      put(frame);
      return;
    }
    if (mounted?.at !== at) mount(stage.script, at);
    set(frame, { disabled: stage.isLocked });
    put(waiting, stage.isHiding && words.hidden);
    const { update, lifetime } = mounted;
    const drawView = await update;
    if (!lifetime.signal.aborted) await drawView(stage.data);
  }

  // For a clicker. Gives false when this step has nothing more to press.
  function pressNextButton() {
    while (pressed < presses.length) {
      const name = presses[pressed++];
      const button = [...frame.querySelectorAll("button:enabled")].find(
        (each) => each.offsetParent && (each.ariaLabel ?? each.textContent).trim() === name,
      );
      button?.click();
      if (button) return true;
    }
    return false;
  }

  function forgetPresses() {
    pressed = 0;
  }

  return { element, draw, pressNextButton, forgetPresses, isMoved: () => isMoved || hasSent };
}
