// The pipeline strip, the presenter switch, and what the whole page needs from the browser.

import { html, put, set } from "./dom.js";
import { isConnected } from "./live.js";

const SENDING_MS = 50;

// Streamlit adds a history entry for every change of address. Back should leave the page, not undo a drag.
const pushState = history.pushState.bind(history);
history.pushState = (state, title, url) =>
  new URL(url, location).pathname === location.pathname
    ? history.replaceState(state, title, url)
    : pushState(state, title, url);

export function mount(root, python) {
  const strip = html("ol", {});
  const presenter = html("input", { type: "checkbox", role: "switch", onchange: () => send() });
  const send = (link) => {
    document.documentElement.classList.toggle("presenting", presenter.checked);
    python.send({ presenting: presenter.checked, link });
  };
  put(
    root,
    html("nav", { class: "pipeline", "aria-label": "From picture to accuracy" }, strip),
    html("label", { class: "presenter-switch" }, presenter, "Present"),
  );

  // An ordinary link would start a new session and lose the visitor's uploads and models.
  const follow = (event) => {
    const link = event.target.closest?.("a.go");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    send(link.getAttribute("href"));
    document.querySelector(".stMain")?.scrollTo(0, 0);
  };
  document.addEventListener("click", follow, { signal: python.signal });

  // Streamlit sends a text box just after it loses focus. A tap on the menu would overtake it and lose the text.
  let typedUntil = -Infinity;
  const noteTyping = ({ target }) => {
    if (target.matches("textarea")) typedUntil = performance.now();
  };
  const waitForText = (event) => {
    const link = event.target.closest?.("a");
    if (!link || !event.isTrusted || performance.now() - typedUntil > SENDING_MS) return;
    event.preventDefault();
    event.stopPropagation();
    setTimeout(() => link.click(), SENDING_MS);
  };
  document.addEventListener("focusout", noteTyping, { signal: python.signal });
  document.addEventListener("click", waitForText, { capture: true, signal: python.signal });

  // A restarted server knows nothing of this page until the page runs again from its address.
  let wasConnected = true;
  const watcher = new MutationObserver(() => {
    if (isConnected() && !wasConnected) send();
    wasConnected = isConnected();
  });
  watcher.observe(document.querySelector(".stApp"), { attributeFilter: ["data-test-connection-state"] });
  python.signal.addEventListener("abort", () => watcher.disconnect());

  return ({ stages, presenting }) => {
    presenter.checked = presenting;
    document.documentElement.classList.toggle("presenting", presenting);
    if (!strip.children.length) {
      put(strip, stages.map(({ name, page }) => html("li", {}, html("a", { class: "go", href: `./${page}` }, name))));
    }
    stages.forEach(({ here }, index) => strip.children[index].classList.toggle("here", here));
    set(strip.parentElement, { hidden: !stages.some(({ here }) => here) });
  };
}
