// One page's past, present and future. A snapshot holds:
//
//   link, work   the page's link, and the digest of its files' index or null
//   made         what the visitor would be sorry to lose, such as ["14 pictures"]
//   step, name   a random name for the step that led here, and the words that follow "Undo"

import { SharedFile } from "./wire.js";

const MOST_STEPS = 100;

const isSame = (one, other) => one.link === other.link && one.work === other.work;

export const randomName = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );

export const snapshotsOf = ({ past, present, future }) => (present ? [...past, present, ...future] : []);

export class PageHistory {
  past = [];
  present = null; // until the page is first opened
  future = [];
  changedAt = 0; // when the visitor last changed the page themselves
  files = new Map(); // all that any snapshot needs, by digest
  damaged = new Set(); // digests whose stored content proved to be wrong
  #indexes = new Map(); // for each index, its paths and their digests

  // From what `record()` gave, and a map of Blobs, some of which may be missing.
  async load({ past, present, future, changedAt, index }, blobs) {
    const works = new Set(snapshotsOf({ past, present, future }).map(({ work }) => work));
    if (index) blobs.set(present.work, new Blob([index]));
    for (const [digest, blob] of blobs) this.files.set(digest, new SharedFile(digest, blob));
    await Promise.all([...works].map((work) => this.#readIndex(work)));
    Object.assign(this, { past: past.slice(-MOST_STEPS), present, future, changedAt });
    this.#dropUnusedFiles();
  }

  // The present index is stored twice, since without it every one of its files would be lost.
  record() {
    const { past, present, future, changedAt } = this;
    return { past, present, future, changedAt, index: this.#indexes.get(present.work)?.text };
  }

  // Returns the function that moves on to Python's snapshot, once its files are ready. Given a `name`, that
  // is a step of Undo. It gives whether it made one.
  async prepare({ link, work, files, made = [] }) {
    for (const file of files) this.files.set(file.digest, file);
    await this.#readIndex(work);
    return ({ name, keepsRedo }) => {
      const isStep = Boolean(name && this.present && !isSame(this.present, { link, work }));
      if (isStep) this.past = [...this.past, this.present].slice(-MOST_STEPS);
      if (isStep && !keepsRedo) this.future = [];
      const origin = isStep || !this.present ? { step: randomName(), name } : this.present;
      this.present = { link, work, made, step: origin.step, name: origin.name };
      this.#dropUnusedFiles();
      return isStep;
    };
  }

  // These two give the name of the step, or null if there is none.
  undo() {
    if (!this.past.length) return null;
    this.future = [...this.future, this.present];
    this.present = this.past.at(-1);
    this.past = this.past.slice(0, -1);
    return this.future.at(-1).name ?? "a change";
  }

  redo() {
    if (!this.future.length) return null;
    this.past = [...this.past, this.present];
    this.present = this.future.at(-1);
    this.future = this.future.slice(0, -1);
    return this.present.name ?? "a change";
  }

  // What Python is told of the present.
  forPython() {
    const { link, work } = this.present;
    const lost = this.lost();
    return lost.length ? { link, work, lost } : { link, work };
  }

  // The digests of the present's files that this browser no longer has.
  lost() {
    return this.#digestsOf(this.present?.work).filter((digest) => !this.files.has(digest));
  }

  discard(digest) {
    this.files.delete(digest);
    this.damaged.add(digest);
  }

  // The present's files, as [path, Blob] pairs.
  contents() {
    const paths = Object.entries(this.#indexes.get(this.present?.work)?.paths ?? {});
    return paths.map(([path, digest]) => [path, this.files.get(digest)?.blob]).filter(([, blob]) => blob);
  }

  #digestsOf(work) {
    return work ? [work, ...Object.values(this.#indexes.get(work)?.paths ?? {})] : [];
  }

  async #readIndex(work) {
    if (!this.files.has(work) || this.#indexes.has(work)) return;
    try {
      const text = await this.files.get(work).blob.text();
      this.#indexes.set(work, { text, paths: JSON.parse(text) });
    } catch {
      this.discard(work);
    }
  }

  #dropUnusedFiles() {
    const works = new Set(snapshotsOf(this).map(({ work }) => work));
    const unused = [...this.#indexes.keys()].filter((work) => !works.has(work));
    if (!unused.length) return;
    for (const work of unused) this.#indexes.delete(work);
    const used = new Set([...works].flatMap((work) => this.#digestsOf(work)));
    for (const digest of this.files.keys()) if (!used.has(digest)) this.files.delete(digest);
  }
}
