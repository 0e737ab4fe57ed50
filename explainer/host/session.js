// One page's conversation with Python: edits wait in a queue, and each answer becomes a step of history.

import { PageHistory } from "./history.js";

const holdsUpload = (value) =>
  value instanceof Blob ||
  (value !== null && typeof value === "object" && Object.values(value).some(holdsUpload));

export class PageSession {
  history = new PageHistory();
  tab = null; // the title of the open one
  #jobs = [];
  #running = null;
  #shown = new Map();
  #lastEditMadeAStep = false;

  // `visit` offers `connection`, `signal`, `progress()`, `changed(session)` and `answered(session, job, reply)`.
  constructor(page, visit) {
    Object.assign(this, { page, visit });
  }

  get isBusy() {
    return this.#jobs.length > 0;
  }

  get hasEdits() {
    return this.#jobs.some(({ kind }) => kind === "edit");
  }

  get isSendingUploads() {
    return this.#jobs.some(({ message }) => holdsUpload(message));
  }

  get awaitsLink() {
    return this.#jobs.some(({ kind }) => kind === "link");
  }

  // A job's kind is "show", "link", "edit", "undo", "redo" or "load-saved". It is done when Python has answered.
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
      this.#jobs.push({ ...job, timer, finish });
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
    const edits = this.#jobs.filter(({ kind }) => ["edit", "undo", "redo"].includes(kind));
    const kept = edits.filter(({ message }) => this.visit.connection.isDown || !holdsUpload(message));
    return kept.map(({ kind, message, joinsLast }) => ({ kind, message, joinsLast }));
  }

  resume = (jobs) => this.#jobs.push(...jobs.map((job) => ({ ...job, finish() {} })));

  // For requests that change nothing. They do not hold up the edits that follow.
  async ask(kind, message) {
    await this.flush();
    return (await this.#request({ kind, message })).reply;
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
        console.error(error);
        return { refusal: "Something went wrong in the browser. Reload the page: your work is kept." };
      });
      this.#jobs.shift();
      this.visit.changed(this);
      this.visit.answered(this, job, reply);
      job.finish(reply);
    }
  }

  async #do(job) {
    if (job.kind === "load-saved") (await this.history.prepare(job.snapshot))({ isNewStep: true });
    if (job.kind === "undo" || job.kind === "redo") this.history[job.kind]();
    if (job.kind !== "edit" && job.kind !== "link") job.kind = "show";

    const { kind, message } = job;
    const undone = kind === "show" ? [] : this.history.future.map(({ link }) => link);
    const { reply, files } = await this.#request({ kind, message, undone, tab: this.tab });
    if (!reply.snapshot) return reply;
    for (const file of reply.snapshot.files) files.delete(file.digest); // the history holds those
    this.#shown = files;
    const commit = await this.history.prepare(reply.snapshot);
    const { past } = this.history;
    const joins = job.joinsLast && this.#lastEditMadeAStep;
    // Showing a page may tidy its link. That adds no step for Undo.
    commit({ isNewStep: (job.kind !== "show" || Boolean(reply.refusal)) && !joins });
    if (job.kind === "edit") this.#lastEditMadeAStep = joins || past !== this.history.past;
    return reply;
  }

  async #request(fields) {
    const progress = this.visit.progress();
    try {
      const options = { shown: this.#shown, signal: this.visit.signal, onProgress: progress.show };
      return await this.visit.connection.request({ ...fields, page: this.page }, options);
    } finally {
      progress.remove();
    }
  }
}

const isSameControl = (one, other) => one.do === other.do && one.index === other.index;
