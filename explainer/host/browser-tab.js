// What a tab remembers of itself through a reload, and how other tabs learn that it has closed.
//
//   in the tab:     SITE.visit        { writer, records: {page: ids}, answer, unfinished }
//   on the device:  SITE.keeping      a name that lasts from the first "Keep" until "Forget my work"
//                   SITE.declined     the last answer was no, so a new tab opens nothing and asks again
//                   SITE.left.WRITER  when that tab closed, reloaded or went to another site

import { randomName } from "./history.js";
import { deviceNotes, tabNotes } from "./notes.js";

export const MS_FOR_A_RELOAD = 30_000;
// A tab that has crashed looks like one that a phone has put to sleep, so it is given this long.
const MS_ASLEEP = 24 * 60 * 60 * 1000;
const NO = "no";

export class BrowserTab {
  // "Duplicate tab" copies the tab's notes. A new name at every load keeps the two from writing one record.
  writer = randomName();
  #site;
  #note;

  constructor(site) {
    this.#site = site;
    const earlier = this.#readNote();
    // "Reopen closed tab" brings the notes back too, and by then someone else may be at the keyboard.
    const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
    const isSameVisit = earlier && (isReload || !this.#hasLeft(earlier.writer, performance.timeOrigin));
    const answer = deviceNotes.get(`${site}.declined`) ? null : this.#keeping();
    this.#note = { records: {}, answer, unfinished: [], ...(isSameVisit && earlier) };
    this.#write({ writer: this.writer });
  }

  // While this tab slept, another may have forgotten everything, or taken this one for closed.
  listen(onWake, signal) {
    document.addEventListener("visibilitychange", () => document.hidden || onWake(), { signal });
    addEventListener("storage", ({ key }) => key === `${this.#site}.forgotten` && onWake(), { signal });
    const leave = ({ persisted }) => persisted || deviceNotes.set(this.#leftKey(this.writer), Date.now());
    addEventListener("pagehide", leave, { signal });
    // Back may wake a page that is older than the tab's work.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#isOutdated() && location.reload(), {
      signal,
    });
  }

  // True or false, or null if the visitor has not said. Forgetting, in any tab, takes every yes back.
  get keeps() {
    const { answer } = this.#note;
    if (answer === NO) return false;
    return answer && answer === this.#keeping() ? true : null;
  }

  set keeps(isWanted) {
    if (isWanted && !this.#keeping()) deviceNotes.set(`${this.#site}.keeping`, randomName());
    if (isWanted) deviceNotes.remove(`${this.#site}.declined`);
    else if (this.#keeping()) deviceNotes.set(`${this.#site}.declined`, "yes");
    this.#write({ answer: isWanted ? this.#keeping() : NO });
  }

  // For each page, the records to open after a reload: its own, and until that is stored, the one before.
  get records() {
    return this.#note.records;
  }

  pointTo(page, ids) {
    this.#write({ records: { ...this.records, [page]: ids } });
  }

  // What a reload would cut short.
  get unfinished() {
    return this.#note.unfinished;
  }

  set unfinished(names) {
    if (String(names) !== String(this.unfinished)) this.#write({ unfinished: names });
  }

  // Whether a record's tab will never write again.
  isFinished = ({ writer, savedAt }) =>
    writer !== this.writer && (this.#hasLeft(writer) || Date.now() - savedAt > MS_ASLEEP);

  tidyNotes() {
    for (const key of deviceNotes.keys().filter((key) => key.startsWith(this.#leftKey(""))))
      if (Date.now() - deviceNotes.get(key) > MS_ASLEEP) deviceNotes.remove(key);
  }

  forget() {
    tabNotes.remove(`${this.#site}.visit`);
    for (const name of ["keeping", "declined"]) deviceNotes.remove(`${this.#site}.${name}`);
    for (const key of deviceNotes.keys()) if (key.startsWith(this.#leftKey(""))) deviceNotes.remove(key);
  }

  // Tabs that are still open store what they hold again, no longer as kept.
  tellOthersOfForgetting() {
    deviceNotes.set(`${this.#site}.forgotten`, "now");
    deviceNotes.remove(`${this.#site}.forgotten`);
  }

  #keeping() {
    return deviceNotes.get(`${this.#site}.keeping`);
  }

  #leftKey(writer) {
    return `${this.#site}.left.${writer}`;
  }

  #hasLeft(writer, now = Date.now()) {
    const leftAt = deviceNotes.get(this.#leftKey(writer));
    return leftAt !== null && now - leftAt > MS_FOR_A_RELOAD;
  }

  #isOutdated() {
    return this.#readNote()?.writer !== this.writer;
  }

  #readNote() {
    try {
      return JSON.parse(tabNotes.get(`${this.#site}.visit`));
    } catch {
      return null;
    }
  }

  #write(changes) {
    tabNotes.set(`${this.#site}.visit`, JSON.stringify(Object.assign(this.#note, changes)));
  }
}
