// One page's past, present and future. A snapshot is a link, and the digest of its work's index or null.

import { SharedFile } from "./wire.js";

const MOST_STEPS = 100;

const isSame = (one, other) => one.link === other.link && one.work === other.work;

export class PageHistory {
  past = [];
  present = null; // until the page is first opened
  future = [];
  files = new Map(); // all that any snapshot needs, by digest
  #indexes = new Map(); // for each index, its paths and their digests

  // From what `record()` gave, and a map of Blobs.
  async load({ past = [], present, future = [] }, blobs) {
    const files = [...blobs].map(([digest, blob]) => new SharedFile(digest, blob));
    const works = new Set([...past, present, ...future].map((snapshot) => snapshot?.work));
    for (const file of files) this.files.set(file.digest, file);
    await Promise.all([...works].map((work) => this.#readIndex(work)));
    Object.assign(this, { past, present, future });
  }

  record() {
    return { past: this.past, present: this.present, future: this.future };
  }

  // Returns the function that moves on to Python's snapshot, once its files are ready.
  async prepare({ link, work, files }) {
    for (const file of files) this.files.set(file.digest, file);
    await this.#readIndex(work);
    return ({ isNewStep }) => {
      if (this.present && isNewStep && !isSame(this.present, { link, work })) {
        this.past = [...this.past, this.present].slice(-MOST_STEPS);
        this.future = [];
      }
      this.present = { link, work };
      this.#dropUnusedFiles();
    };
  }

  undo() {
    if (!this.past.length) return;
    this.future = [...this.future, this.present];
    this.present = this.past.at(-1);
    this.past = this.past.slice(0, -1);
  }

  redo() {
    if (!this.future.length) return;
    this.past = [...this.past, this.present];
    this.present = this.future.at(-1);
    this.future = this.future.slice(0, -1);
  }

  paths() {
    return Object.keys(this.#indexes.get(this.present?.work) ?? {});
  }

  filesOf(work) {
    const digests = work ? [work, ...Object.values(this.#indexes.get(work))] : [];
    return new Map(digests.map((digest) => [digest, this.files.get(digest)]));
  }

  async #readIndex(work) {
    if (work && !this.#indexes.has(work))
      this.#indexes.set(work, JSON.parse(await this.files.get(work).blob.text()));
  }

  #dropUnusedFiles() {
    const works = new Set([...this.past, this.present, ...this.future].map(({ work }) => work));
    const unused = [...this.#indexes.keys()].filter((work) => !works.has(work));
    if (!unused.length) return;
    for (const work of unused) this.#indexes.delete(work);
    this.files = new Map([...works].flatMap((work) => [...this.filesOf(work)]));
  }
}
