// A visit: the six pages' sessions, the one on screen, and the address that follows it.

import { html } from "../views/common/dom.js";
import { asksToPresent, fitsInAddress, isEmbedded, linkInAddress, writeAddress } from "./address.js";
import { listenToClicksAndKeys } from "./clicks-and-keys.js";
import { Connection } from "./connection.js";
import { tellNotesTheHeight } from "./frame.js";
import { Keeper } from "./keeping.js";
import { notices } from "./notices.js";
import { PageSession } from "./session.js";
import { shell } from "./shell.js";
import { Stage } from "./stage.js";

const CONNECTION_DOWN =
  "The connection is down. Carry on here: your changes are kept, and sent when it returns.";

// `host` is what differs between the app and the static site:
//   site                  the address of the first page
//   links                 a selector for the links that stay inside
//   addressOf(url)        the address that such a link stands for
//   post                  as connection.js describes it
//   navigated()           a link was followed
//   release({ now })      Python may drop this visitor's files
//   loadVegaEmbed()
// It calls `arrive` at first, and whenever "popstate" finds another page in the address.
export class Visit {
  #lifetime = new AbortController();
  #places = new Map();
  signal = this.#lifetime.signal;
  notices = notices();
  progress = this.notices.progress;
  isPresenting = false;
  stage = null;

  constructor(settings, host) {
    Object.assign(this, { settings, host });
    this.keeper = new Keeper(host.site, (text) => this.notices.say("storage", text));
    this.sessions = new Map(Object.keys(settings.menu).map((page) => [page, new PageSession(page, this)]));
    this.connection = new Connection(host.post, this.sessions, () => {
      this.notices.say("connection", this.connection.isDown ? CONNECTION_DOWN : "", { canDismiss: false });
      for (const session of this.sessions.values()) if (session.isBusy) this.keeper.save(session);
    });
    this.shell = shell(this);
    this.element = html("div.host", html("div.live.host-frame", this.shell.element));
    document.documentElement.classList.toggle("embedded", isEmbedded);
    if (isEmbedded) tellNotesTheHeight(this.element);
    listenToClicksAndKeys(this);
    addEventListener("popstate", () => this.#isAtItsAddress() && this.#openAddress(), {
      signal: this.signal,
    });
    addEventListener("pagehide", () => host.release({ now: false }), { signal: this.signal });
    // Frames in one page of notes share its storage, and each should open as its author wrote it.
    this.loaded = isEmbedded ? Promise.resolve() : this.keeper.load([...this.sessions.values()]);
  }

  arrive(page) {
    if (this.stage?.session.page === page) return;
    this.stage?.leave();
    this.stage = new Stage(this.sessions.get(page), {
      complain: (text) => this.complain(text),
      loadVegaEmbed: this.host.loadVegaEmbed,
    });
    this.element.append(this.stage.element);
    this.path = location.pathname;
    this.#openAddress();
  }

  async #openAddress() {
    const { stage } = this;
    const link = linkInAddress();
    this.complain("");
    this.present(this.isPresenting || asksToPresent(), { keepAddress: true });
    await this.loaded;
    for (const session of this.sessions.values()) session.flush();
    // A link that says what the page already holds is a reload, which must not undo edits on their way.
    const isNews = link !== null && link !== stage.session.history.present?.link;
    stage.add(isNews ? { kind: "link", message: { link } } : { kind: "show" });
  }

  follow(address) {
    const target = this.host.addressOf(new URL(address));
    if (isEmbedded && target.pathname !== location.pathname) return window.open(target);
    if (isEmbedded) target.searchParams.set("embed", "true");
    history.pushState(null, "", target);
    dispatchEvent(new PopStateEvent("popstate")); // from here on it is the same as Forward
    this.host.navigated();
  }

  add(page, job) {
    return this.stage.session.page === page ? this.stage.add(job) : this.sessions.get(page).add(job);
  }

  step(kind) {
    this.complain("");
    this.stage.add({ kind });
  }

  present(isPresenting, { keepAddress } = {}) {
    this.isPresenting = isPresenting;
    document.documentElement.classList.toggle("presenting", isPresenting);
    this.shell.draw(this.stage.session);
    if (!keepAddress) this.#writeAddress(false);
  }

  complain(text) {
    this.notices.say("news", text, { isProblem: true });
  }

  async forget() {
    this.#lifetime.abort();
    await Promise.allSettled([this.keeper.forget(), this.host.release({ now: true })]);
    location.replace(location.pathname);
  }

  // The two below are called by sessions.
  changed(session) {
    this.keeper.save(session);
    if (session === this.stage?.session) this.shell.draw(session);
  }

  answered(session, job, reply) {
    if (reply.refusal) this.complain(reply.refusal);
    if (session !== this.stage?.session) {
      // The page on screen may be showing that one's model or results.
      if (job.kind === "edit" && !session.isBusy) this.stage?.python.refresh();
      return;
    }
    const hasMoved = job.kind === "edit" && reply.snapshot && reply.place !== this.#places.get(session);
    if (reply.snapshot) this.#places.set(session, reply.place);
    // Leave the address alone while a followed link waits for its answer.
    if (!session.awaitsLink) this.#writeAddress(hasMoved);
    this.stage.draw(reply);
  }

  async #writeAddress(isNewEntry) {
    // A link that is too long leaves the address only once the store has it.
    if (!fitsInAddress(this.stage.session.history.present?.link ?? "")) await this.keeper.written();
    const { present } = this.stage.session.history;
    if (present && this.#isAtItsAddress())
      writeAddress(present.link, { isPresenting: this.isPresenting, isNewEntry });
  }

  #isAtItsAddress() {
    return location.pathname === this.path;
  }
}
