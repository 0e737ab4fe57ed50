// A visit: the six pages' sessions, the one on screen, and the address that follows it.

import { html } from "../views/common/dom.js";
import { counted } from "../views/common/format.js";
import { asksToPresent, fitsInAddress, isEmbedded, linkInAddress, writeAddress } from "./address.js";
import { listenToClicksAndKeys } from "./clicks-and-keys.js";
import { Connection } from "./connection.js";
import { tellNotesTheHeight } from "./frame.js";
import { keepQuestion } from "./keep-question.js";
import { Keeper } from "./keeping.js";
import { Leaving } from "./leaving.js";
import { notices } from "./notices.js";
import { PageSession } from "./session.js";
import { shell } from "./shell.js";
import { Stage } from "./stage.js";
import { linkWithTab, splitLink } from "./tabs.js";

const STORAGE_FAILED =
  "This browser's storage is full or blocked, so a reload may lose your work. “My work” can save it to a file.";
const UNREADABLE =
  "This browser's storage could not be read, so earlier work is not shown. Reload to try again.";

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
  #inAddress = null; // the session and the link that the address last stood for
  #hasSaidFailure = false;
  signal = this.#lifetime.signal;
  notices = notices();
  progress = this.notices.progress;
  isPresenting = false;
  stage = null;

  constructor(settings, host) {
    Object.assign(this, { settings, host });
    this.sessions = new Map(Object.keys(settings.menu).map((page) => [page, new PageSession(page, this)]));
    this.keeper = new Keeper(host.site, [...this.sessions.values()], () => this.#showKeeping());
    this.connection = new Connection(host.post, this.sessions, () => {
      this.notices.say("connection", this.connection.trouble, { canDismiss: false });
      for (const session of this.sessions.values()) if (session.isBusy) this.changed(session);
    });
    this.leaving = new Leaving(this);
    this.question = keepQuestion(this.keeper);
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
    this.loaded = isEmbedded ? Promise.resolve() : this.#loadWork();
  }

  async #loadWork() {
    const cutShort = (await this.keeper.load(this.signal)).join(" and ");
    if (cutShort)
      this.notices.say("cut short", `${cutShort} was cut short by the reload. Add what is missing again.`, {
        isProblem: true,
      });
    if (this.keeper.isUnreadable) this.notices.say("storage", UNREADABLE);
    // Showing a page mends it, and reports the damage.
    for (const session of this.sessions.values())
      if (session.history.lost().length) session.add({ kind: "show" });
  }

  #showKeeping() {
    const isAtRisk = (session) => this.keeper.hasFailed(session) && this.leaving.hasUnsavedWork(session);
    const hasFailed = this.keeper.sessions.some(isAtRisk);
    if (hasFailed !== this.#hasSaidFailure) this.notices.say("storage", hasFailed ? STORAGE_FAILED : "");
    this.#hasSaidFailure = hasFailed;
    this.question.draw();
    this.element.toggleAttribute("data-storing", this.keeper.isWriting);
  }

  arrive(page) {
    if (this.stage?.session.page === page) return;
    this.question.giveWay(this.stage !== null);
    this.stage?.leave();
    this.stage = new Stage(this.sessions.get(page), {
      complain: (text) => this.complain(text),
      protect: this.leaving.protect,
      loadVegaEmbed: this.host.loadVegaEmbed,
    });
    this.element.append(this.stage.element);
    this.path = location.pathname;
    this.#openAddress();
  }

  async #openAddress() {
    const { stage } = this;
    const { session } = stage;
    const address = linkInAddress();
    const [link, tab] = address === null ? [null, session.tab] : splitLink(address);
    const isReturn = history.state !== null; // a followed link has none
    this.#inAddress?.session.leftAddress(this.#inAddress.link);
    this.#inAddress = { session, link };
    this.complain("");
    this.present(this.isPresenting || asksToPresent(), { keepAddress: true });
    await this.loaded;
    if (address !== null) session.tab = tab;
    for (const each of this.sessions.values()) each.flush();
    // A link that says what the page already holds is a reload, which must not undo edits on their way.
    const isNews = link !== null && (link !== session.history.present?.link || session.awaitsLink);
    stage.add(isNews ? { kind: "link", message: { link }, isReturn } : { kind: "show" });
  }

  follow(address) {
    const target = this.host.addressOf(new URL(address));
    if (isEmbedded && target.pathname !== location.pathname) return window.open(target);
    if (isEmbedded) target.searchParams.set("embed", "true");
    // A frame shares Back with the notes around it.
    history[isEmbedded ? "replaceState" : "pushState"](null, "", target);
    dispatchEvent(new PopStateEvent("popstate")); // from here on it is the same as Forward
    this.host.navigated();
  }

  add(page, job) {
    return this.stage.session.page === page ? this.stage.add(job) : this.sessions.get(page).add(job);
  }

  async step(kind) {
    const { stage } = this;
    this.complain("");
    await this.loaded;
    stage.add({ kind });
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

  // The three below are called by sessions.
  changed(session) {
    this.keeper.save(session);
    this.leaving.noteUnfinished();
    if (session === this.stage?.session) this.shell.draw(session);
  }

  stepped(session, kind, name) {
    this.changed(session);
    if (session !== this.stage?.session) return;
    this.notices.mention(`${kind === "undo" ? "Undid" : "Redid"} ${name}`);
    // Otherwise a reload before Python's answer would follow the old address, and so take the step back.
    if (!session.awaitsLink) this.#writeAddress(false);
  }

  answered(session, job, reply) {
    if (this.signal.aborted) return;
    this.leaving.protectUntilStored(session);
    if (reply.refusal) this.complain(reply.refusal);
    if (job.lostFiles) {
      const lost = `${counted(job.lostFiles, "file")} of your work on ${this.settings.menu[session.page].title}`;
      this.notices.say("damage", `This browser has lost ${lost}. The rest is still there.`, {
        isProblem: true,
      });
    }
    if (session !== this.stage?.session) {
      // The page on screen may be showing that one's model or results.
      if (job.kind === "edit" && !session.isBusy) this.stage?.python.refresh();
      return;
    }
    if (job.hasMoved || job.changedWork) this.question.giveWay(!job.changedWork);
    // Leave the address alone while a followed link waits for its answer.
    if (!session.awaitsLink) this.#writeAddress(job.hasMoved && !isEmbedded);
    this.stage.draw(reply);
  }

  async #writeAddress(isNewEntry) {
    const address = ({ history, tab }) => linkWithTab(history.present?.link, tab);
    // A link that is too long leaves the address only once the store has it.
    if (!fitsInAddress(address(this.stage.session))) await this.keeper.written();
    const { session } = this.stage;
    if (!session.history.present || !this.#isAtItsAddress()) return;
    writeAddress(address(session), { isPresenting: this.isPresenting, isNewEntry });
    this.#inAddress = { session, link: session.history.present.link };
  }

  #isAtItsAddress() {
    return location.pathname === this.path;
  }
}
