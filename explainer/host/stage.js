// The page that is on screen: its view, its tabs, and the `python` object that its scripts are given.

import { html } from "../views/common/dom.js";
import { saveFile } from "../views/common/files.js";
import { mountPart } from "../views/common/parts.js";
import { tabs } from "./tabs.js";

export class Stage {
  #lifetime = new AbortController();
  #isHeld = false;
  #latest = null;
  #drawing = Promise.resolve();
  #asking = 0;
  #onDrawn;

  constructor(session, { complain, loadVegaEmbed, protect = (work) => work }) {
    this.session = session;
    this.python = {
      hold: () => {
        this.#isHeld = true;
        this.#mark("preview");
      },
      send: (message, { delay, joinsLast } = {}) => {
        if (!joinsLast) complain("");
        return this.add({ kind: "edit", message, joinsLast }, delay);
      },
      ask: (message, options) => this.ask("ask", message, options),
      refresh: () => this.add({ kind: "show" }),
      isEditing: () => this.#isHeld || session.isBusy,
      signal: this.#lifetime.signal,
      coverTabs: (reason) => this.tabs.cover(reason),
      openTab: (title) => this.tabs.openTab(title),
      protect,
      complain,
      loadVegaEmbed,
    };
    const view = html("div");
    this.tabs = tabs(this.python, (title) => {
      session.tab = title;
      this.python.refresh();
    });
    this.element = html("div.host-stage", { "data-page": session.page }, view, this.tabs.element);
    this.mounted = mountPart(`${session.page}/view`, view, this.python);
    this.firstDrawn = new Promise((resolve) => {
      this.#onDrawn = resolve;
    });
    this.#mark("loading");
  }

  add(job, delay) {
    if (job.kind !== "show") this.#isHeld = false;
    if (this.#latest) this.#mark("preview");
    const done = this.session.add(job, delay);
    if (job.kind === "undo") this.#dropUndonePreview();
    return done;
  }

  // While Python is slow, undoing all that waits for it can be shown at once: it is the last answer again.
  #dropUndonePreview() {
    const { changes } = this.session;
    const undos = changes.filter(({ kind }) => kind === "undo");
    if (!this.#latest || !undos.length || 2 * undos.length !== changes.length) return;
    const redraw = async () => (await this.mounted)(this.#latest.data);
    this.#drawing = this.#drawing.then(redraw).catch(reportError);
  }

  async ask(kind, message, options) {
    this.element.dataset.asking = ++this.#asking;
    const { data, refusal } = await this.session.ask(kind, message, options);
    this.element.dataset.asking = --this.#asking;
    if (refusal) this.python.complain(refusal);
    if (data?.download) saveFile(data.download);
    return data ?? null;
  }

  // Python's answer replaces the preview, unless the visitor has already gone further.
  draw(reply) {
    if (reply.data) this.#latest = reply;
    const draw = async () => {
      const update = await this.mounted;
      if (this.python.isEditing() || this.python.signal.aborted) return;
      const shown = this.#latest;
      if (shown) {
        this.#mark("drawing");
        await update(shown.data, reply.refusal);
        await this.tabs.draw(shown.tabs, this.session.tab, shown.blocks);
      }
      if (!this.python.isEditing() && shown === this.#latest) this.#mark("python");
      this.#onDrawn();
    };
    this.#drawing = this.#drawing.then(draw).catch(reportError);
  }

  leave() {
    this.#lifetime.abort();
    this.session.flush();
    this.element.remove();
  }

  #mark(source) {
    if (this.element.dataset.source !== source) this.element.dataset.source = source;
  }
}
