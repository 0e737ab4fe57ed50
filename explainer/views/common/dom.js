// Building elements. Strings always become text nodes, so a user's words never become markup.

// html("p.lead.prose", { id: "first" }, "some text", child). The classes and the attributes are optional.
export const html = builder("http://www.w3.org/1999/xhtml");
export const svg = builder("http://www.w3.org/2000/svg");

function builder(namespace) {
  return (selector, ...contents) => {
    const [tag, ...classes] = selector.split(".");
    const attributes = contents[0]?.constructor === Object ? contents.shift() : {};
    const element = document.createElementNS(namespace, tag);
    return put(set(element, { class: classes.join(" ") || null, ...attributes }), contents);
  };
}

export const chip = (text, onclick, attributes) =>
  html("button.chip", { type: "button", onclick, ...attributes }, text);

// `onclick` and its kin add listeners; null, undefined and false remove an attribute.
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === null || value === undefined || value === false) element.removeAttribute(name);
    else if (element.getAttribute(name) !== textOf(value)) element.setAttribute(name, textOf(value));
  }
  return element;
}

const textOf = (value) => (value === true ? "" : String(value));

// Not the Enter that confirms a word typed through an input method. Safari marks that one with code 229.
export const isEnter = (event) => event.key === "Enter" && !event.isComposing && event.keyCode !== 229;

export const press = (button, isOn) => set(button, { "aria-pressed": String(isOn) });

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

// `put` that moves only the nodes that are out of place. Moving one takes the focus, or a click, from it.
export function arrange(parent, nodes) {
  const wanted = new Set(nodes);
  for (const node of [...parent.childNodes]) if (!wanted.has(node)) node.remove();
  for (const [at, node] of nodes.entries()) {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  }
}

// Returns a function that fills `element` with `draw(...values)`, but only when the values have changed.
// That keeps the focus, a list that is open, and a click that is under way.
export function redrawer(element, draw) {
  let last;
  return (...values) => {
    const text = JSON.stringify(values, (_, value) => value?.url ?? value);
    if (text !== last) put(element, draw(...values));
    last = text;
  };
}

// The options of a <select>, from [value, text] pairs.
export const options = (pairs) => [...pairs].map(([value, text]) => html("option", { value }, text));

const flattened = (children) => children.flat(Infinity).filter((child) => child || child === 0);
