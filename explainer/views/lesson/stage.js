// Another page's view, mounted inside a step. Its messages travel inside the lesson's own.

import { html, put, set } from "../common/dom.js";
import { lifetimeWithin, mountPart } from "../common/parts.js";

export function stageOf(python, send) {
  let mounted = null;
  const frame = html("fieldset");
  const waiting = html("p.caption.lesson-wait");
  const element = html("div.lesson-stage", frame, waiting);

  function mount(script, at) {
    mounted?.lifetime.abort();
    const lifetime = lifetimeWithin(python.signal);
    // The host replaces a delayed message by a later one with the same `do` and `index`.
    const wrapped = (message) => ({ do: "view", at, index: `${message.do} ${message.index}`, message });
    const inner = {
      ...python,
      signal: lifetime.signal,
      send: (message, options) => send(wrapped(message), options),
    };
    const parent = html("div");
    put(frame, parent);
    mounted = { at, lifetime, update: mountPart(script, parent, inner) };
  }

  async function draw(stage, at, words) {
    set(element, { hidden: !stage });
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

  return { element, draw };
}
