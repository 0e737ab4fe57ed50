// Mirrors each page's history into a record of this tab's own, and brings it back. The page works without it.

import { BrowserTab, MS_FOR_A_RELOAD } from "./browser-tab.js";
import { FirstStore } from "./first-store.js";
import { PageHistory, randomName, snapshotsOf } from "./history.js";
import { isCoveredBy, keptInOrder, leftovers, otherWork, stepsWithWork } from "./records.js";
import { fromStored, Store, toStored } from "./storage.js";

export class Keeper {
  tab = null; // until `load`, and after `forget`
  isUnreadable = false; // then nothing is written or deleted, so that a reload can still find the work
  #ids = new Map(); // for each session, the record that it writes
  #writing = Promise.resolve();
  #turns = 0;
  #waiting = new Set();
  #unstored = new Set();
  #storedWork = new Map();

  // `onChange` is called when the answer to `keeps`, `isWriting` or `hasFailed` may be another.
  constructor(site, sessions, onChange) {
    // Two courses' sites may share an origin, and so its storage. Each keeps to a name of its own.
    this.name = `logits-to-labels${new URL(site).pathname.replace(/\/$/, "")}`;
    this.store = new Store(`${this.name}.records`);
    this.firstStore = new FirstStore(this.name);
    Object.assign(this, { sessions, onChange });
  }

  get keeps() {
    return this.tab?.keeps ?? null;
  }

  get isWriting() {
    return this.#turns > 0;
  }

  // Files take long enough to store that a tab can be closed meanwhile.
  lacksFilesOf(session) {
    return (session.history.present?.work ?? null) !== (this.#storedWork.get(session) ?? null);
  }

  hasFailed(session) {
    return this.#unstored.has(session);
  }

  // Gives the names of any work that a reload cut short.
  async load(signal) {
    this.tab = new BrowserTab(this.name);
    this.tab.listen(() => this.keeps || this.#saveAll(), signal);
    const { unfinished } = this.tab;
    await this.firstStore.moveInto(this.store, this.tab).catch(console.warn);
    // A new tab on a device that keeps nothing need not wait for the store to open.
    if (this.keeps || Object.keys(this.tab.records).length) {
      await this.#openRecords().catch((error) => {
        console.warn(error);
        this.isUnreadable = true;
      });
    }
    this.firstStore.offerLesson(this.sessions.find(({ page }) => page === "lesson"));
    this.#saveAll();

    for (const delay of [1000, MS_FOR_A_RELOAD + 1000])
      setTimeout(() => this.tidy().catch(console.warn), delay);
    return unfinished;
  }

  async #openRecords() {
    const records = await this.store.records();
    const open = async (session) => {
      const own = (this.tab.records[session.page] ?? []).map((id) => records.find((each) => each.id === id));
      const kept = this.keeps ? keptInOrder(records).filter(({ page }) => page === session.page) : [];
      const record = [...own, ...kept].find(Boolean);
      if (!record) return;
      this.tab.pointTo(session.page, [record.id]);
      await session.history.load(record, await this.store.files(record.files));
      this.#storedWork.set(session, record.present.work);
      if (own.includes(record)) session.tab = record.tab;
      session.resume(fromStored(record.pending));
    };
    await Promise.all(this.sessions.map(open));
  }

  // Changes that come while the store is busy share the next write.
  save(session) {
    if (!this.tab || this.#waiting.has(session)) return this.#writing;
    this.#waiting.add(session);
    return this.#inTurn(async () => {
      this.#waiting.delete(session);
      if (!this.tab || !session.history.present) return;
      try {
        await this.#write(session);
        this.#unstored.delete(session);
      } catch (error) {
        console.warn(error);
        this.#unstored.add(session);
      }
    });
  }

  async #write(session) {
    if (this.isUnreadable) throw new Error("The store could not be read.");
    const { tab } = this;
    const { page, history } = session;
    const earlier = tab.records[page] ?? [];
    if (!this.#ids.has(session)) this.#ids.set(session, randomName());
    const id = this.#ids.get(session);
    if (!earlier.includes(id)) tab.pointTo(page, [id, ...earlier]);

    const blobs = new Map([...history.files].map(([digest, { blob }]) => [digest, blob]));
    const record = {
      ...history.record(),
      id,
      page,
      writer: tab.writer,
      tab: session.tab,
      savedAt: Date.now(),
    };
    record.isKept = this.keeps === true;
    record.files = [...blobs.keys()];
    record.pending = await toStored(session.unanswered());
    if (record.pending.length) record.changedAt = record.savedAt;
    if (history.damaged.size) await this.store.deleteFiles([...history.damaged]);
    history.damaged.clear();
    await this.store.write(record, blobs);
    this.#storedWork.set(session, record.present.work);
    if (this.tab && tab.records[page].length > 1) tab.pointTo(page, [id]);
  }

  // After a no, the work goes on in new records, so that what was kept stays as it is.
  async choose(keeps) {
    await this.#inTurn(() => {
      if (this.keeps && !keeps) this.#ids.clear();
      this.tab.keeps = keeps;
      this.#storedWork.clear();
    });
    this.firstStore.forgetLesson();
    // Otherwise a browser may clear its storage when space is short, or when a site has not been used lately.
    if (keeps) navigator.storage?.persist?.().catch(console.warn);
    await this.#saveAll();
  }

  async others() {
    await this.written();
    return otherWork(await this.store.records(), [...this.#ids.values()]);
  }

  // The session goes on from this record. What it held is still in the list if it was kept, or else behind Undo.
  async continueFrom(record, session) {
    await this.save(session);
    const [before, after] = [session.history, new PageHistory()];
    const blobs = await this.store.files(record.files);
    const past = [...record.past];
    if (stepsWithWork(before).length && (!this.keeps || this.hasFailed(session))) {
      past.push(...snapshotsOf(before).filter((each) => each !== before.present), before.present);
      for (const [digest, { blob }] of before.files) blobs.set(digest, blob);
    }
    await after.load({ ...record, past, changedAt: Date.now() }, blobs);
    await this.#inTurn(() => {
      if (this.keeps) this.#ids.delete(session);
      session.history = after;
    });
    session.resume(fromStored(record.pending));
  }

  // Its copies go with it, or one of them would take its place in the list.
  forgetOne(record) {
    const isOwn = ({ id }) => [...this.#ids.values()].includes(id);
    const goes = (each) =>
      each.id === record.id || (each.isKept && !isOwn(each) && isCoveredBy(each, record));
    return this.store.delete((records) => records.filter(goes));
  }

  async forget() {
    const { tab } = this;
    this.tab = null;
    await this.written();
    tab?.forget();
    await Promise.all([this.store.clear(), this.firstStore.forget()]);
    tab?.tellOthersOfForgetting();
  }

  written() {
    return this.#writing;
  }

  #saveAll() {
    return Promise.all(this.sessions.map((session) => this.save(session)));
  }

  // Deletes what finished tabs have left.
  async tidy() {
    await this.written();
    const { tab } = this;
    if (!tab || this.isUnreadable) return;
    await this.store.delete((records) => leftovers(records, tab.isFinished));
    await this.firstStore.tidy();
    tab.tidyNotes();
  }

  #inTurn(write) {
    const finish = () => {
      this.#turns--;
      this.onChange();
    };
    if (!this.#turns++) queueMicrotask(this.onChange);
    this.#writing = this.#writing.then(write).catch(console.warn).then(finish);
    return this.#writing;
  }
}
