// Clicks and keys that mean the same on every page.

const TEXT_FIELD = "textarea, input:not([type=range], [type=checkbox], [type=radio], [type=file])";

export function listenToClicksAndKeys(visit) {
  const listen = (type, listener) =>
    document.addEventListener(type, listener, { capture: true, signal: visit.signal });

  // After the first click of a double click, another row's button may be under the pointer.
  listen("click", (event) => {
    const control = event.target.closest(".host :is(button, a)");
    if (event.detail < 2 || !control || control.matches("[data-repeats]")) return;
    event.preventDefault();
    event.stopPropagation();
  });

  // An ordinary link would load the whole app again.
  listen("click", (event) => {
    const link = event.target.closest(visit.host.links);
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (!link.closest(".host")) event.stopPropagation();
    visit.follow(link.href);
  });

  // Until typed text is sent, the keys undo the typing, as in any text field.
  let typedIn = null;
  listen("input", ({ target }) => {
    typedIn = target.matches(TEXT_FIELD) ? target : null;
  });
  listen("change", () => {
    typedIn = null;
  });
  listen("keydown", (event) => {
    const step = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key?.toLowerCase()];
    if (!step || !(event.ctrlKey || event.metaKey) || event.altKey || event.target === typedIn) return;
    event.preventDefault();
    visit.step(step);
  });

  // Leaving a field is what sends its text, and a reload or a locked phone does not leave it.
  const sendTypedText = () => typedIn?.dispatchEvent(new Event("change", { bubbles: true }));
  addEventListener("beforeunload", sendTypedText, { signal: visit.signal });
  listen("visibilitychange", sendTypedText);
}
