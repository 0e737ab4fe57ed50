// Mirrors each page's history into the browser's store, and brings it back. The page works without it.

import { claimTab } from "./browser-tab.js";
import { DEVICE, deleteOwner, readPage, storeName, useStoreOf, writePage } from "./storage.js";

const STORAGE_FAILED =
  "This browser's storage is full or blocked, so a reload may lose your work. “My work” can save it to a file.";
const OTHER_WORK_IS_KEPT =
  "Another tab has kept other work for this page on this device, and a new tab opens that. " +
  "To keep this tab's too, save it from “My work”.";

const keepsKey = () => `${storeName}.keeps`;
const lessonKey = () => `${storeName}.lesson`;

export class Keeper {
  #tab = null;
  #writing = Promise.resolve();
  #waiting = new Set();
  #keptWork = new Map(); // for each page, the work that this tab last read from or wrote to the device
  #notOnDevice = new Set();
  #hasFailed = false;

  constructor(site, say) {
    useStoreOf(site);
    this.say = say;
  }

  async load(sessions) {
    try {
      const { name, isNew } = await claimTab();
      this.#tab = name;
      // A new tab has stored nothing, so its first screen need not wait for the store to open.
      const owners = [!isNew && name, this.keepsOnDevice && DEVICE].filter(Boolean);
      await Promise.all(sessions.map((session) => this.#loadPage(session, owners)));
    } catch (error) {
      this.#fail(error);
    }
  }

  async #loadPage({ page, history, resume }, owners) {
    let stored;
    for (const owner of owners) stored ??= await readPage(owner, page);
    if (stored) {
      await history.load(stored.record, stored.blobs);
      this.#keptWork.set(page, history.present?.work);
      resume(stored.record.pending ?? []);
    } else if (page === "lesson" && localStorage.getItem(lessonKey())) {
      history.present = { link: localStorage.getItem(lessonKey()), work: null };
    }
  }

  get keepsOnDevice() {
    return this.#tab !== null && localStorage.getItem(keepsKey()) !== null;
  }

  // Changes that come while the store is busy share the next write.
  save(session) {
    if (!this.#tab || this.#waiting.has(session)) return this.#writing;
    this.#waiting.add(session);
    return this.#inTurn(async () => {
      this.#waiting.delete(session);
      const { page, history } = session;
      if (!history.present) return;
      if (page === "lesson") localStorage.setItem(lessonKey(), history.present.link);
      await writePage(
        this.#tab,
        page,
        { ...history.record(), pending: session.unanswered() },
        new Map(history.files),
      );
      if (this.keepsOnDevice) await this.#saveOnDevice(session);
    });
  }

  async #saveOnDevice({ page, history }) {
    const { present } = history;
    const seen = this.#keptWork.get(page) ?? null;
    const isChanged = present.work !== seen;
    // Another tab may have kept other work since. Only work that this tab has had may be replaced.
    const mayReplace = ({ present: { work } }) =>
      work === present.work || (isChanged && (work === null || work === seen || history.files.has(work)));
    if (await writePage(DEVICE, page, { present }, history.filesOf(present.work), mayReplace)) {
      this.#keptWork.set(page, present.work);
      this.#notOnDevice.delete(page);
    } else {
      this.#notOnDevice.add(page);
      if (isChanged) this.say(OTHER_WORK_IS_KEPT);
    }
  }

  // Whether a page's work will outlast this tab.
  isKept(page) {
    return this.keepsOnDevice && !this.#hasFailed && !this.#notOnDevice.has(page);
  }

  keepOnDevice(isWanted, sessions) {
    if (!this.#tab) return this.#fail();
    this.#keptWork.clear();
    if (!isWanted) {
      localStorage.removeItem(keepsKey());
      return this.#inTurn(() => deleteOwner(DEVICE));
    }
    localStorage.setItem(keepsKey(), "yes");
    return Promise.all(sessions.map((session) => this.save(session)));
  }

  forget() {
    const tab = this.#tab;
    this.#tab = null;
    return this.#inTurn(async () => {
      if (!tab) return;
      for (const key of [keepsKey(), lessonKey()]) localStorage.removeItem(key);
      await Promise.all([tab, DEVICE].map(deleteOwner));
    });
  }

  written() {
    return this.#writing;
  }

  #inTurn(write) {
    this.#writing = this.#writing.then(write).catch((error) => this.#fail(error));
    return this.#writing;
  }

  #fail(error) {
    console.warn(error);
    this.#hasFailed = true;
    this.say(STORAGE_FAILED);
  }
}
