// One page's conversation with Python: edits wait in a queue, and each answer becomes a step of history.

import { PageHistory } from "./history.js";
import { uploadsIn } from "./wire.js";

// A visitor who has waited this long presses again because nothing happened, not to go further.
const PATIENCE_MS = 500;
const CHANGES = ["edit", "undo", "redo"];

export class PageSession {
  history = new PageHistory();
  tab = null; // the title of the open one
  #jobs = [];
  #running = null;
  #shown = new Map();
  #lastReply = null;
  #lastEditMadeAStep = false;
  #laterLinks = new Map(); // for an address that was left before its edits were answered, where they led

  // `visit` offers `connection`, `signal`, `progress()`, `changed(session)` and `answered(session, job, reply)`,
  // and may offer `stepped(session, "undo" or "redo", name)`.
  constructor(page, visit) {
    Object.assign(this, { page, visit });
  }

  get isBusy() {
    return this.#jobs.length > 0;
  }

  get hasEdits() {
    return this.#jobs.some(({ kind }) => kind === "edit");
  }

  get awaitsLink() {
    return this.#jobs.some(({ kind }) => kind === "link");
  }

  // The edits, undos and redos that Python has yet to answer.
  get changes() {
    return this.#jobs.filter(({ kind }) => CHANGES.includes(kind));
  }

  get uploads() {
    return this.changes.flatMap(({ message }) => uploadsIn(message));
  }

  // A job's kind is "show", "link", "edit", "undo" or "redo". It is done when Python has answered.
  // `first` is called, and awaited, when its turn comes.
  add(job, delay = 0) {
    const last = this.#jobs.at(-1);
    if (last?.timer && job.kind === "edit" && isSameControl(last.message, job.message)) {
      clearTimeout(last.timer);
      this.#jobs.pop();
      last.finish();
    }
    this.#stopWaiting();
    const done = new Promise((finish) => {
      const timer = delay && setTimeout(() => this.flush(), delay);
      this.#enqueue({ ...job, timer, finish });
    });
    this.visit.changed(this);
    this.#run();
    return done;
  }

  // Done when all that is waiting has been answered.
  async flush() {
    this.#stopWaiting();
    await this.#run();
  }

  // What a reload must not lose. Uploads are large, so they are only stored while they cannot be sent.
  unanswered() {
    const kept = this.changes.filter(
      ({ message }) => this.visit.connection.isDown || !uploadsIn(message).length,
    );
    return kept.map(({ kind, message, joinsLast }) => ({ kind, message, joinsLast }));
  }

  resume(jobs) {
    for (const job of jobs) this.#enqueue({ ...job, finish() {} });
  }

  // The visitor has left an address that says `link`. Coming back to it should find the edits made there.
  leftAddress(link) {
    const last = this.changes.at(-1);
    if (last) last.leftAddress ??= link;
  }

  // For requests that change nothing. They do not hold up the edits that follow.
  async ask(kind, message, { quietly } = {}) {
    await this.flush();
    return (await this.#request({ kind, message, tab: this.tab }, quietly)).reply;
  }

  #enqueue(job) {
    const last = this.#jobs.at(-1);
    const repeats = last && isSamePress(last, job) ? (last.repeats ?? last) : null;
    this.#jobs.push({ ...job, repeats, addedAt: performance.now() });
  }

  #stopWaiting() {
    for (const job of this.#jobs) job.timer = clearTimeout(job.timer);
  }

  #run() {
    this.#running ??= this.#doJobs().finally(() => {
      this.#running = null;
      if (this.isBusy && !this.#jobs[0].timer) this.#run();
    });
    return this.#running;
  }

  async #doJobs() {
    while (this.isBusy && !this.#jobs[0].timer) {
      const [job] = this.#jobs;
      const reply = await this.#do(job).catch((error) => {
        if (!this.visit.signal.aborted) console.error(error);
        return { refusal: "Something went wrong in the browser. Reload the page: your work is kept." };
      });
      if (job.leftAddress !== undefined) this.#laterLinks.set(job.leftAddress, this.history.present?.link);
      this.#jobs.shift();
      this.visit.changed(this);
      this.visit.answered(this, job, reply);
      job.finish(reply);
    }
  }

  async #do(job) {
    if (job.first) await job.first();
    const { history } = this;
    if (job.kind === "undo" || job.kind === "redo") this.#step(job);
    if (job.kind === "link" && job.isReturn) this.#correctLink(job);
    const isImpatient = job.repeats && performance.now() - job.repeats.addedAt > PATIENCE_MS;

    const { kind, message } = job;
    const undone = kind === "show" ? [] : history.future.map(({ link }) => link);
    const { reply, files } = await this.#request({ kind, message, undone, tab: this.tab });
    if (!reply.snapshot) return reply;
    const hasMoved = kind === "edit" && reply.place !== this.#lastReply?.place;
    if (isImpatient && (hasMoved || job.repeats.hasOnlyMoved) && this.#lastReply) return this.#lastReply;
    job.hasMoved = hasMoved;
    for (const file of reply.snapshot.files) files.delete(file.digest); // the history holds those
    this.#shown = files;
    this.#lastReply = reply;
    job.lostFiles = history.lost().length;
    await this.#commit(job, reply);
    // The first edit of an example also moves, to a copy. Pressing that again is meant.
    job.hasOnlyMoved = hasMoved && !job.changedWork;
    return reply;
  }

  #step(job) {
    const { kind } = job;
    const name = this.history[kind]();
    job.kind = "show";
    if (name) this.history.changedAt = Date.now();
    if (name) this.visit.stepped?.(this, kind, name);
  }

  #correctLink(job) {
    const { link } = job.message;
    job.message = { link: this.#laterLinks.get(link) ?? link };
    this.#laterLinks.delete(link);
  }

  async #commit(job, reply) {
    const { history } = this;
    const commit = await history.prepare(reply.snapshot);
    if (job.kind !== "edit") {
      // Showing a page may tidy its link, which is no step. Neither it nor a link takes Redo away.
      const name = job.kind === "link" ? "following a link" : reply.refusal && "resetting the page";
      return commit({ name, keepsRedo: true });
    }
    // Whatever a page calls its message, a change in what the visitor has made can be undone.
    job.changedWork = String(reply.snapshot.made) !== String(history.present?.made);
    const name = reply.step ?? (job.changedWork && "a change");
    const joins = job.joinsLast && this.#lastEditMadeAStep;
    const isStep = commit({ name: !joins && name }) || joins;
    if (name && isStep) history.changedAt = Date.now();
    if (name) this.#lastEditMadeAStep = isStep;
  }

  async #request(fields, quietly) {
    const progress = this.visit.progress();
    try {
      const options = {
        shown: this.#shown,
        signal: this.visit.signal,
        onProgress: quietly ? () => {} : progress.show,
      };
      return await this.visit.connection.request({ ...fields, page: this.page }, options);
    } finally {
      progress.remove();
    }
  }
}

const isSameControl = (one, other) => one.do === other.do && one.index === other.index;

const isSamePress = (one, other) =>
  one.kind === "edit" &&
  other.kind === "edit" &&
  !uploadsIn(other.message).length &&
  JSON.stringify(one.message) === JSON.stringify(other.message);
