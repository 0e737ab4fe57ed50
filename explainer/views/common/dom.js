// Building elements. Strings always become text nodes, so a user's words never become markup.

export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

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
  const wanted = flattened(children);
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

// `put` for children that are made anew on every frame, and that nothing refers to or listens on.
// Those that are already there stay, and take the new text.
export function rewrite(element, ...children) {
  const keep = (child, at) => {
    if (child instanceof Text) return child.data;
    const present = element.childNodes[at];
    const isTwin = child instanceof Element && present?.cloneNode().isEqualNode(child.cloneNode());
    return isTwin ? rewrite(present, [...child.childNodes]) : child;
  };
  return put(element, flattened(children).map(keep));
}

const flattened = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function fill(element, attributes, children) {
  return put(set(element, attributes), children);
}
