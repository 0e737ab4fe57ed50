// Draws what blocks.py describes. Elements are reused where they can be, so focus survives a redraw.

import { arrange, chip, html, put, set } from "./dom.js";
import { copyText, uploadButton } from "./files.js";
import { lifetimeWithin, mountPart } from "./parts.js";

// Returns `draw(blocks)`, which is done when charts and scripts are.
export function blockDrawer(parent, python) {
  let drawn = [];
  return async (blocks) => {
    const wanted = blocks.filter(Boolean);
    const before = drawn;
    drawn = wanted.map((block, at) =>
      before[at]?.kind === kindOf(block) ? before[at] : create(block, python),
    );
    for (const old of before) if (!drawn.includes(old)) old.lifetime?.abort();
    const nodes = drawn.map(({ node }) => node);
    arrange(parent, nodes);
    await Promise.all(drawn.map((each, at) => each.draw(wanted[at])));
  };
}

const kindOf = (block) =>
  typeof block === "string"
    ? "text"
    : [block.tag, block.control, block.script, block.name, block.accept].join();

function create(block, python) {
  if (typeof block === "string") {
    const node = new Text();
    return {
      kind: "text",
      node,
      draw: (text) => node.data === text || node.replaceData(0, node.length, text),
    };
  }
  const lifetime = lifetimeWithin(python.signal);
  const made = { kind: kindOf(block), lifetime };
  const make = block.tag ? element : CONTROLS[block.control];
  const { node, draw } = make(block, { ...python, signal: lifetime.signal }, () => made.block);
  made.node = node;
  made.draw = (newer) => {
    made.block = newer;
    return draw(newer);
  };
  return made;
}

function element({ tag }, python) {
  const node = html(tag);
  const drawChildren = blockDrawer(node, python);
  const draw = ({ attributes, children }) => {
    for (const name of node.getAttributeNames()) if (!(name in attributes)) node.removeAttribute(name);
    for (const [name, value] of Object.entries(attributes)) set(node, { [name]: value?.url ?? value });
    return drawChildren(children);
  };
  return { node, draw };
}

async function askFrom(button, python, message) {
  set(button, { disabled: true });
  python.complain("");
  const reply = await python.ask(message);
  set(button, { disabled: false });
  if (reply && !reply.download) python.refresh();
}

const drawButton = (node, { text, primary, chosen }) =>
  set(put(node, text), {
    class: primary ? "chip primary" : "chip",
    "aria-pressed": typeof chosen === "boolean" && String(chosen),
  });

// Each is given its first block, Python, and a function that gives its latest block.
const CONTROLS = {
  button(_, python, latest) {
    const node = chip("", () => python.send(latest().message));
    return { node, draw: (block) => drawButton(node, block) };
  },
  ask(_, python, latest) {
    const node = chip("", () => askFrom(node, python, latest().message));
    return { node, draw: (block) => drawButton(node, block) };
  },
  field(_, python, latest) {
    const [caption, input] = [html("span.caption"), html("input.field")];
    const submit = html("button.chip");
    const onsubmit = (event) => {
      event.preventDefault();
      askFrom(submit, python, { ...latest().message, text: input.value });
    };
    const node = html("form.row", { onsubmit }, html("label.row", caption, input), submit);
    return { node, draw: ({ label, action }) => [put(caption, label), put(submit, action)] };
  },
  upload(block, python, latest) {
    const node = uploadButton(block.text, block, python, (files) =>
      python.send({ ...latest().message, files }),
    );
    return { node, draw: ({ text }) => put(node.firstChild, text) };
  },
  code(_, _python, latest) {
    const listing = html("pre", { tabindex: 0, role: "group" });
    const copy = chip("Copy", () => put(copy, copyText(latest().source) ? "Copied" : "Select it to copy"));
    const draw = ({ source, label }) => {
      if (listing.textContent !== source) put(copy, "Copy");
      set(put(listing, source), { "aria-label": label });
    };
    return { node: html("div.code", listing, copy), draw };
  },
  chart(block, python) {
    const node = html("div.chart", { role: "img" });
    const drawer = import("./charts.js").then(({ chartDrawer }) => chartDrawer(block.name, node, python));
    return { node, draw: async (newer) => (await drawer)(newer) };
  },
  part({ script }, python) {
    const node = html("div");
    const mounted = mountPart(script, node, python);
    return { node, draw: async ({ data }) => (await mounted)(data) };
  },
};
