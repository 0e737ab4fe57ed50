// What the host has to say, floating over the page: problems, progress and a lost connection.

import { html, put, set } from "../views/common/dom.js";

const BLINK_MS = 200; // progress that is over sooner is not shown
const MS_TO_READ = 2500;

export function notices() {
  const passing = html("div.passing", { "aria-live": "polite" });
  const element = html("div.host-notices", passing);
  let passingTimer;
  const standing = new Map();

  // One notice a topic. Empty text removes it.
  function say(topic, text, { isProblem = false, canDismiss = true } = {}) {
    if (standing.get(topic)?.firstChild.textContent === text) return;
    standing.get(topic)?.remove();
    standing.delete(topic);
    if (!text) return;
    const dismiss = html(
      "button",
      { type: "button", "aria-label": "Dismiss", onclick: () => say(topic) },
      "×",
    );
    const attributes = { class: isProblem ? "notice problem" : "notice", "data-topic": topic };
    standing.set(
      topic,
      html("div", attributes, html("span", { role: "alert" }, text), canDismiss && dismiss),
    );
    element.append(standing.get(topic));
  }

  // For a few words that need no answer, and go by themselves.
  function mention(text) {
    put(passing, html("span", text));
    clearTimeout(passingTimer);
    passingTimer = setTimeout(() => put(passing), MS_TO_READ);
  }

  function progress() {
    const began = performance.now();
    let label, bar, box, timer;
    const show = (fraction, doing) => {
      if (!box) {
        [label, bar] = [html("span"), html("progress")];
        box = html("label.notice.working", label, bar);
        timer = setTimeout(() => element.append(box), began + BLINK_MS - performance.now());
      }
      put(label, `${doing}…`);
      set(bar, { value: fraction > 0 ? fraction : null });
    };
    const remove = () => {
      clearTimeout(timer);
      box?.remove();
    };
    return { show, remove };
  }

  return { element, say, mention, progress };
}
