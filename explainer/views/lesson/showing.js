// In presenter mode the answers are the room's. They start empty, and are dropped when the mode ends.

const page = document.documentElement;
export const isPresenting = () => page.classList.contains("presenting");

// Opening the app anew, or leaving presenter mode, ends a showing. A reload, or Back, does not.
let newLecture = null;
function noteArrival(address) {
  const asked = new URLSearchParams(address.split(/[?#]/).slice(1).join("&"));
  const namesAPlace = ["at", "step", "route", "screen"].some((name) => asked.has(name));
  newLecture = { fromStart: /\/lesson\/?[?#]/.test(address) && asked.has("present") && !namesAPlace };
}
new MutationObserver(() => {
  if (!isPresenting()) newLecture ??= { fromStart: false };
}).observe(page, { attributeFilter: ["class"] });
const [arrival] = performance.getEntriesByType("navigation");
if (arrival?.type === "navigate") noteArrival(arrival.name);
// A link that differs only after its # loads no new page.
addEventListener("popstate", ({ isTrusted, state }) => isTrusted && !state && noteArrival(location.href));

// Returns a function to call with each answer from Python. It gives false if a newer one is on its way.
export function followPresenterMode(python) {
  let [isShowing, isWaiting] = [null, false];

  function agree() {
    if (isShowing === null || isWaiting) return;
    const needsNew = isPresenting() && (newLecture || !isShowing);
    const message = needsNew ? { do: "present", ...newLecture } : { do: "own" };
    newLecture = null;
    if (!needsNew && isShowing === isPresenting()) return;
    isWaiting = true;
    python.send(message);
  }

  const observer = new MutationObserver(agree);
  observer.observe(page, { attributeFilter: ["class"] });
  python.signal.addEventListener("abort", () => observer.disconnect());

  return (data) => {
    [isShowing, isWaiting] = [data.isShowing, false];
    agree();
    // What is already clean is drawn at once, since the static site's Python takes a moment to start.
    return !isWaiting || data.isUntouched;
  };
}
