// Runs a live component: loads its module and styles, and keeps the browser's preview and Python's
// answer from fighting. A module exports `mount(root, python)`, which returns `update(data, refusal)`.

const RETRY_MS = 1500;
const instances = new WeakMap();
const stylesheets = new Map();

export async function render(component) {
  const { parentElement } = component;
  const [name] = component.data;
  if (instances.get(parentElement)?.name !== name) {
    instances.get(parentElement)?.stop();
    instances.set(parentElement, new Instance(name, parentElement));
  }
  const instance = instances.get(parentElement);
  await instance.receive(component);
  // Streamlit also cleans up after a render that newer data overtook, while the component is still there.
  return () => parentElement.isConnected || instance.stop();
}

export const isConnected = () =>
  document.querySelector(".stApp")?.dataset.testConnectionState === "CONNECTED";
// Not dom.js: this file imports nothing, so that it can report any file that does not arrive.
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const isIdle = () => document.querySelector(".stApp")?.dataset.testScriptState === "notRunning";

class Instance {
  constructor(name, parent) {
    this.name = name;
    this.root = element("div", { className: `live ${name}` });
    this.lifetime = new AbortController();
    this.unanswered = null;
    this.held = false;
    this.ready = load(name, parent).then((module) => {
      parent.append(this.root);
      this.update = module.mount(this.root, {
        hold: () => this.hold(),
        send: (value, delay) => this.send(value, delay),
        isEditing: () => this.isEditing(),
        signal: this.lifetime.signal,
      });
    });
  }

  async receive(component) {
    this.component = component;
    await this.ready;
    const [, content, answered] = this.component.data;
    const isAnswer = this.unanswered !== null && this.unanswered.id === answered.id;
    if (isAnswer) this.unanswered = null;
    if (this.isEditing()) return;
    this.root.dataset.source = "loading";
    await this.update(content, isAnswer ? answered.refusal : null);
    if (!this.isEditing() && this.component === component) this.root.dataset.source = "python";
  }

  isEditing() {
    return this.held || this.unanswered !== null;
  }

  // The visitor is in the middle of something: keep Python's data out until the next send.
  hold() {
    clearTimeout(this.timer);
    this.held = true;
    this.root.dataset.source = "preview";
  }

  // A later value replaces one that is still on its way, so send whole states, not differences.
  send(value, delay = 0) {
    this.hold();
    this.held = false;
    this.unanswered = { id: Math.random().toString(36).slice(2), value };
    const deliver = (isRetry) => {
      if (!this.unanswered) return;
      if (isConnected() && (!isRetry || isIdle())) this.component.setTriggerValue("edit", this.unanswered);
      this.timer = setTimeout(deliver, RETRY_MS, true);
    };
    if (delay) this.timer = setTimeout(deliver, delay, false);
    else deliver(false);
  }

  stop() {
    clearTimeout(this.timer);
    this.lifetime.abort();
    this.root.remove();
  }
}

// A crowded network drops requests. Asking again keeps the uploads that a reload would lose.
async function load(name, parent) {
  try {
    const [module] = await Promise.all([import(`./${name}.js`), loadStyles(name)]);
    return module;
  } catch (error) {
    console.error(error);
    const notice = element("p", { className: "live notice problem", role: "alert" });
    const again = element("button", { className: "chip", textContent: "Try again" });
    notice.append("Part of this page did not arrive. Check the connection, and reload if this stays. ", again);
    parent.append(notice);
    await new Promise((resolve) => (again.onclick = resolve));
    notice.remove();
    return load(name, parent);
  }
}

function loadStyles(name) {
  if (!stylesheets.has(name)) {
    const link = element("link", { rel: "stylesheet", href: new URL(`${name}.css`, import.meta.url) });
    const loading = new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
    stylesheets.set(name, loading);
    loading.catch(() => stylesheets.delete(name));
    document.head.append(link);
  }
  return stylesheets.get(name);
}
