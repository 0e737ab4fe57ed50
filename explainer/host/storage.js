// The browser's store of work, in IndexedDB. records.js says what a record is.
//
//   records: id     → record
//   files:   digest → ArrayBuffer, shared by every record that lists it. Safari's private windows refuse a Blob.

import { isRecord } from "./records.js";
import { asText } from "./wire.js";

const FORMAT = 1;

export const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// A record's unanswered changes, as the store can hold them: text, and the uploads that it names.
export async function toStored(changes) {
  const store = async (change) => {
    const { text, uploads } = asText(change);
    return { text, uploads: await Promise.all(uploads.map((blob) => blob.arrayBuffer())) };
  };
  return Promise.all(changes.map(store));
}

export const fromStored = (changes) =>
  changes.map(({ text, uploads }) =>
    JSON.parse(text, (_, value) => {
      if (value?.$upload !== undefined) return new File([uploads[value.$upload]], value.name);
      return value?.$number ? Number(value.$number) : value;
    }),
  );

export class Store {
  #opening = null;

  constructor(name) {
    this.name = name;
  }

  records() {
    return this.#transaction("readonly", allRecords);
  }

  // A map of Blobs. A file that is missing or cannot be read is left out.
  files(digests) {
    return this.#transaction("readonly", async (_, files) => {
      const blobs = new Map();
      const read = (digest) =>
        new Promise((done) => {
          const request = files.get(digest);
          request.onsuccess = () => done(request.result && blobs.set(digest, new Blob([request.result])));
          request.onerror = (event) => done(event.preventDefault()); // which lets the transaction go on
        });
      await Promise.all(digests.map(read));
      return blobs;
    });
  }

  // The record and its files are stored together or not at all. `blobs` maps its digests to their content.
  async write(record, blobs) {
    const contents = new Map();
    // A transaction cannot wait for a Blob to be read, so it says what it lacks and is tried again.
    for (;;) {
      const lacking = await this.#transaction("readwrite", (...both) => put(record, contents, ...both));
      if (!lacking.length) return;
      await Promise.all(
        lacking.map(async (digest) => contents.set(digest, await blobs.get(digest).arrayBuffer())),
      );
    }
  }

  // `choose` is shown all the records, and gives those to delete.
  delete(choose) {
    return this.#transaction("readwrite", async (records, files) => {
      const chosen = choose(await allRecords(records));
      for (const { id } of chosen) records.delete(id);
      if (chosen.length) await deleteUnusedFiles(records, files);
    });
  }

  deleteFiles(digests) {
    return this.#transaction("readwrite", async (_, files) => digests.map((digest) => files.delete(digest)));
  }

  clear() {
    return this.#transaction("readwrite", async (...both) => both.map((each) => each.clear()));
  }

  async #open() {
    const request = indexedDB.open(this.name, FORMAT);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("records", { keyPath: "id" });
      request.result.createObjectStore("files");
    };
    const database = await result(request);
    // Phones close it while they sleep, and a newer release cannot upgrade it while this tab holds it open.
    database.onclose = database.onversionchange = () => {
      database.close();
      this.#opening = null;
    };
    return database;
  }

  async #transaction(mode, work) {
    this.#opening ??= this.#open();
    let both;
    try {
      both = (await this.#opening).transaction(["records", "files"], mode);
    } catch (error) {
      this.#opening = null;
      throw error;
    }
    const finished = new Promise((resolve, reject) => {
      both.oncomplete = resolve;
      both.onabort = () => reject(both.error);
    });
    const working = work(both.objectStore("records"), both.objectStore("files"));
    working.catch(() => both.error || both.abort());
    return (await Promise.all([working, finished]))[0];
  }
}

const allRecords = async (records) => (await result(records.getAll())).filter(isRecord);

async function put(record, contents, records, files) {
  const before = new Set((await result(records.get(record.id)))?.files);
  const added = record.files.filter((digest) => !before.has(digest));
  const stored = new Set(added.length ? await result(files.getAllKeys()) : []);
  const unstored = added.filter((digest) => !stored.has(digest));
  const lacking = unstored.filter((digest) => !contents.has(digest));
  if (lacking.length) return lacking;
  for (const digest of unstored) files.put(contents.get(digest), digest);
  records.put(record);
  if (record.files.length - added.length < before.size) await deleteUnusedFiles(records, files);
  return [];
}

async function deleteUnusedFiles(records, files) {
  const [all, digests] = await Promise.all([allRecords(records), result(files.getAllKeys())]);
  const used = new Set(all.flatMap((record) => record.files));
  for (const digest of digests) if (!used.has(digest)) files.delete(digest);
}
