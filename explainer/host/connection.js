// Gets a reply from Python, however long the connection is down and whatever the server has forgotten.

import { pack, readReply, revive } from "./wire.js";

const RETRY_MS = 1000;
const BATCH_BYTES = 4 * 2 ** 20;
const RESTORES_BEFORE_A_PAUSE = 8;

const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));

// A failure that trying again would not mend.
export class Refusal extends Error {}

export class Connection {
  isDown = false;

  // `post(packet, signal, request)` gives a stream of packets, and throws if Python cannot be reached.
  constructor(post, sessions, onChange) {
    Object.assign(this, { post, sessions, onChange });
  }

  // `shown` holds the files that need not be sent again. Gives the reply, and a map of the files in it.
  async request(fields, { shown, signal, onProgress }) {
    for (let restores = 1; ; restores++) {
      const histories = [...this.sessions].filter(([, { history }]) => history.present);
      const snapshots = Object.fromEntries(histories.map(([page, { history }]) => [page, history.present]));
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
    const { files } = this.sessions.get(page).history;
    const blobs = digests.map((digest) => files.get(digest)?.blob);
    if (blobs.includes(undefined))
      return refusal("This browser has lost part of your work. Undo may find it.");
    for (let sent = 0; sent < blobs.length; ) {
      const batch = [];
      for (let size = 0; size < BATCH_BYTES && sent < blobs.length; size += batch.at(-1).size)
        batch.push(blobs[sent++]);
      const report = () => onProgress((sent - batch.length) / blobs.length, "Bringing your work back");
      report();
      const answer = await this.#send({ kind: "restore", batch }, () => null, signal, report);
      if (answer.reply.refusal) return answer;
    }
  }

  async #send(request, known, signal, onProgress) {
    const { packet, uploads } = pack(request);
    for (;;) {
      if (packet.size > BATCH_BYTES && request.kind !== "restore") onProgress(0, "Sending");
      let received;
      try {
        const stream = await this.post(packet, signal, request);
        this.#setDown(false);
        received = await readReply(stream, onProgress);
      } catch (error) {
        signal.throwIfAborted();
        if (error instanceof Refusal) return refusal(error.message);
        if (!(await areReadable(uploads))) return refusal("A file could not be read. Choose it again.");
        this.#setDown(true);
        await pause();
        continue;
      }
      return revive(received, known, uploads);
    }
  }

  #setDown(isDown) {
    if (isDown === this.isDown) return;
    this.isDown = isDown;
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
