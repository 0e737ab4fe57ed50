// Work that the first release stored. It has another database, so a tab still open on that release blocks nothing.
//
//   pages: [owner, page]         → { past, present, future, pending }. An owner is a tab's name, or "device"
//   files: [owner, page, digest] → Blob
//   on the device:  SITE.keeps, SITE.lesson (a link), and logits-to-labels.tab.NAME → { isClosed, at }
//   in the tab:     logits-to-labels.tab → its name

import { randomName } from "./history.js";
import { deviceNotes, tabNotes } from "./notes.js";
import { result, toStored } from "./storage.js";

const DEVICE = "device";
const TAB = "logits-to-labels.tab";
const MS_ASLEEP = 24 * 60 * 60 * 1000;

// An array sorts after every string, so this is every key that begins with these parts.
const under = (...parts) => IDBKeyRange.bound(parts, [...parts, []]);

export class FirstStore {
  constructor(name) {
    this.name = name;
  }

  // What the device kept, and what this tab held before it reloaded into this release.
  async moveInto(store, tab) {
    const [ownName, wasKeeping] = [tabNotes.get(TAB), deviceNotes.get(`${this.name}.keeps`) !== null];
    if (!ownName && !wasKeeping) return;
    if (wasKeeping) tab.keeps = true;
    await this.#using(async (database) => {
      for (const owner of [DEVICE, ownName].filter(Boolean)) {
        for (const { page, stored, blobs } of await readOwner(database, owner)) {
          const record = { ...(await asRecord(page, stored, blobs)), isKept: owner === DEVICE };
          await store.write(record, blobs);
          if (owner === ownName) tab.pointTo(page, [record.id]);
        }
        await deleteOwner(database, owner);
      }
    });
    deviceNotes.remove(`${this.name}.keeps`);
    tabNotes.remove(TAB);
    if (wasKeeping && (await store.records()).some(({ page }) => page === "lesson")) this.forgetLesson();
  }

  // That release kept lesson progress unasked. It opens until the visitor has said whether to keep their work.
  offerLesson({ history }) {
    const link = deviceNotes.get(`${this.name}.lesson`);
    if (!link || history.present) return;
    history.present = asSnapshot({ link, work: null });
    history.changedAt = Date.now();
  }

  forgetLesson() {
    deviceNotes.remove(`${this.name}.lesson`);
  }

  // Deletes what closed tabs left.
  async tidy() {
    const isOpen = (owner) => {
      const note = JSON.parse(deviceNotes.get(`${TAB}.${owner}`));
      return note && Date.now() - note.at < (note.isClosed ? 60_000 : MS_ASLEEP);
    };
    await this.#using(async (database) => {
      const keys = await result(database.transaction("pages").objectStore("pages").getAllKeys());
      const owners = [...new Set(keys.map(([owner]) => owner))];
      const gone = owners.filter((owner) => owner !== DEVICE && !isOpen(owner));
      await Promise.all(gone.map((owner) => deleteOwner(database, owner)));
      for (const owner of gone) deviceNotes.remove(`${TAB}.${owner}`);
    });
  }

  async forget() {
    this.forgetLesson();
    await this.#using((database) => changing(database, (each) => each.clear()));
  }

  async #using(work) {
    const request = indexedDB.open(this.name);
    request.onupgradeneeded = () => request.transaction.abort(); // there is none, so make none
    const database = await result(request).catch(() => null);
    if (database) await work(database).finally(() => database.close());
  }
}

async function readOwner(database, owner) {
  const both = database.transaction(["pages", "files"]);
  const entries = async (name) => {
    const from = both.objectStore(name);
    const [keys, values] = await Promise.all(
      [from.getAllKeys(under(owner)), from.getAll(under(owner))].map(result),
    );
    return keys.map(([, page, digest], at) => ({ page, digest, value: values[at] }));
  };
  const [pages, files] = await Promise.all([entries("pages"), entries("files")]);
  const blobsOf = (page) =>
    new Map(files.filter((file) => file.page === page).map(({ digest, value }) => [digest, value]));
  return pages.map(({ page, value }) => ({ page, stored: value, blobs: blobsOf(page) }));
}

const deleteOwner = (database, owner) => changing(database, (each) => each.delete(under(owner)));

function changing(database, change) {
  const both = database.transaction(["pages", "files"], "readwrite");
  return Promise.all(["pages", "files"].map((name) => result(change(both.objectStore(name)))));
}

// Python says exactly what was made when the page is next shown.
const asSnapshot = ({ link, work }) => ({
  link,
  work,
  made: work || /(^|&)answers=/.test(link) ? ["your work"] : [],
  step: `${work} ${link}`,
});

const asRecord = async (page, { past = [], present, future = [], pending = [] }, blobs) => ({
  id: randomName(),
  page,
  writer: "first release",
  savedAt: Date.now(),
  changedAt: Date.now(),
  past: past.map(asSnapshot),
  present: asSnapshot(present),
  future: future.map(asSnapshot),
  tab: null,
  pending: await toStored(pending),
  files: [...blobs.keys()],
});
