// Building elements. Strings always become text nodes, so a user's words never become markup.

const KEYBOARD_PAUSE_MS = 200;

export const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const chip = (text, onclick, attributes) =>
  html("button", { class: "chip", type: "button", onclick, ...attributes }, text);

// `onclick` and its kin add listeners; null, undefined and false remove an attribute.
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === null || value === undefined || value === false) element.removeAttribute(name);
    else if (element.getAttribute(name) !== textOf(value)) element.setAttribute(name, textOf(value));
  }
  return element;
}

const textOf = (value) => (value === true ? "" : String(value));

// Touches only what differs where it can: laying text out again is most of a frame's work.
export function put(element, ...children) {
  const wanted = children.flat(Infinity).filter((child) => child || child === 0);
  const present = element.childNodes;
  const fits = (child, at) => (child instanceof Node ? child === present[at] : present[at] instanceof Text);
  if (wanted.length === present.length && wanted.every(fits)) {
    for (const [at, child] of wanted.entries()) {
      if (!(child instanceof Node) && present[at].data !== String(child)) present[at].data = child;
    }
  } else {
    element.replaceChildren(...wanted);
  }
  return element;
}

// Calls `move(byPointer)` on every change of a range input, and `python.send(state())` when it rests.
export function whileSliding(slider, python, move, state) {
  let byPointer = false;
  const release = () => {
    if (!byPointer) return;
    byPointer = false;
    python.send(state());
  };
  // A drag that ends where it began fires no `change`, so listen to the pointer itself.
  set(slider, {
    onpointerdown: (event) => {
      if (event.button !== 0) return;
      byPointer = true;
      python.hold();
    },
    onchange: release,
    oninput: () => {
      move(byPointer);
      if (!byPointer) python.send(state(), KEYBOARD_PAUSE_MS);
    },
  });
  const options = { signal: python.signal };
  window.addEventListener("pointerup", release, options);
  // A browser cancels the pointer when its slider takes over a touch, and the drag goes on.
  window.addEventListener("pointercancel", (event) => event.pointerType === "touch" || release(), options);
  window.addEventListener("touchend", release, options);
  window.addEventListener("touchcancel", release, options);
  return slider;
}

function fill(element, attributes, children) {
  return put(set(element, attributes), children);
}
