// Gets a reply from Python, however long the connection is down and whatever the server has forgotten.

import { pack, readReply, revive } from "./wire.js";

const RETRY_MS = 1000;
const BATCH_BYTES = 4 * 2 ** 20;
const RESTORES_BEFORE_A_PAUSE = 8;

const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));

const DOWN = "The connection is down. Your changes wait here, and will show when it returns.";

// A failure that trying again would not mend. The request is given up.
export class Refusal extends Error {}

// Python is out of reach for a known reason, which is not the connection. The request waits, and is sent again.
export class Obstacle extends Error {}

export class Connection {
  trouble = ""; // why Python cannot be reached

  // `post(packet, signal, request)` gives a stream of packets, and throws if Python cannot be reached.
  constructor(post, sessions, onChange) {
    Object.assign(this, { post, sessions, onChange });
  }

  get isDown() {
    return this.trouble !== "";
  }

  // `shown` holds the files that need not be sent again. Gives the reply, and a map of the files in it.
  async request(fields, { shown, signal, onProgress }) {
    for (let restores = 1; ; restores++) {
      const histories = [...this.sessions].filter(([, { history }]) => history.present);
      const snapshots = Object.fromEntries(
        histories.map(([page, { history }]) => [page, history.forPython()]),
      );
      const { files } = this.sessions.get(fields.page).history;
      const known = (digest) => shown.get(digest) ?? files.get(digest);
      const answer = await this.#send(
        { ...fields, snapshots, has: [...shown.keys()] },
        known,
        signal,
        onProgress,
      );
      if (!answer.reply.missing) return answer;
      if (restores % RESTORES_BEFORE_A_PAUSE === 0) await pause();
      const refused = await this.#restore(answer.reply.missing, signal, onProgress);
      if (refused) return refused;
    }
  }

  async #restore({ page, digests }, signal, onProgress) {
    const { history } = this.sessions.get(page);
    const files = digests.map((digest) => history.files.get(digest)).filter(Boolean);
    for (let sent = 0; sent < files.length; ) {
      // The server keeps room for the rest, and for reading the largest of them.
      const sizes = files.slice(sent).map(({ blob }) => blob.size);
      const toCome = sizes.reduce((sum, size) => sum + size) + 2 * Math.max(...sizes);
      const batch = [];
      for (let size = 0; size < BATCH_BYTES && sent < files.length; size += batch.at(-1).blob.size)
        batch.push(files[sent++]);
      const report = () => onProgress((sent - batch.length) / files.length, "Bringing your work back");
      report();
      const request = { kind: "restore", batch: batch.map(({ blob }) => blob), toCome };
      const answer = await this.#send(request, () => null, signal, report);
      if (answer.reply.refusal) return answer;
      for (const [at, { digest }] of batch.entries())
        if (answer.reply.received[at] !== digest) history.discard(digest);
    }
  }

  async #send(request, known, signal, onProgress) {
    const { packet, uploads } = pack(request);
    for (;;) {
      if (packet.size > BATCH_BYTES && request.kind !== "restore") onProgress(0, "Sending");
      let received;
      try {
        const stream = await this.post(packet, signal, request);
        this.#setTrouble("");
        received = await readReply(stream, onProgress);
      } catch (error) {
        signal.throwIfAborted();
        if (error instanceof Refusal) {
          this.#setTrouble("");
          return refusal(error.message);
        }
        if (!(await areReadable(uploads))) return refusal("A file could not be read. Choose it again.");
        this.#setTrouble(error instanceof Obstacle ? error.message : DOWN);
        await pause();
        continue;
      }
      return revive(received, known, uploads);
    }
  }

  #setTrouble(trouble) {
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.onChange();
  }
}

const refusal = (text) => ({ reply: { refusal: text }, files: new Map() });

// A request also fails if a chosen file has been moved since, and trying again would never end.
const areReadable = (blobs) =>
  Promise.all(blobs.map((blob) => blob.slice(0, 1).arrayBuffer())).then(
    () => true,
    () => false,
  );
