// Packets between the browser and Python. wire.py describes them.

// Content that Python knows by its digest. Views use `url` for a picture and `bytes` for an array.
export class SharedFile {
  static #urls = new FinalizationRegistry((url) => URL.revokeObjectURL(url));
  #url;

  constructor(digest, blob) {
    Object.assign(this, { digest, blob });
  }

  get url() {
    if (!this.#url) {
      this.#url = URL.createObjectURL(new Blob([this.blob], { type: this.type }));
      SharedFile.#urls.register(this, this.#url);
    }
    return this.#url;
  }
}

export function uploadsIn(value) {
  if (value instanceof Blob) return [value];
  return value !== null && typeof value === "object" ? Object.values(value).flatMap(uploadsIn) : [];
}

// JSON that names each upload by its place in `uploads`.
export function asText(request) {
  const uploads = [];
  const text = JSON.stringify(request, (_, value) => {
    if (value instanceof Blob) return { $upload: uploads.push(value) - 1, name: value.name ?? "" };
    return typeof value === "number" && !Number.isFinite(value) ? { $number: String(value) } : value;
  });
  return { text, uploads };
}

// Gives the packet as a Blob, and the uploads in it.
export function pack(request) {
  const { text, uploads } = asText(request);
  const header = new TextEncoder().encode(
    JSON.stringify({ request: text, sizes: uploads.map(({ size }) => size) }),
  );
  const length = new DataView(new ArrayBuffer(4));
  length.setUint32(0, header.length);
  return { packet: new Blob([length, header, ...uploads]), uploads };
}

// Reads a stream of packets, passing on their progress, up to the one that holds the reply.
export async function readReply(stream, onProgress) {
  const take = byteTaker(stream);
  for (;;) {
    const length = new DataView(await take(4)).getUint32(0);
    const header = JSON.parse(new TextDecoder().decode(await take(length)));
    if (header.reply.progress) {
      onProgress(...header.reply.progress);
      continue;
    }
    const contents = new Map();
    for (const [digest, size] of header.sizes) contents.set(digest, await take(size));
    return { ...header, contents };
  }
}

// The reply with a SharedFile for each file that it names, and a map of those files.
export async function revive({ reply, contents, uploaded }, known, uploads) {
  const files = new Map();
  const fileFor = ({ $file: digest, type }) => {
    const file = files.get(digest) ?? known(digest) ?? new SharedFile(digest);
    file.type ||= type;
    return files.set(digest, file).get(digest);
  };
  const fill = async (file) => {
    // An upload is copied, so that the work survives if the original is moved or deleted.
    const content = contents.get(file.digest) ?? (await uploads[uploaded[file.digest]]?.arrayBuffer());
    file.blob ??= new Blob([content]);
    if (file.type === "application/octet-stream") file.bytes ??= content ?? (await file.blob.arrayBuffer());
  };
  const visit = (value) => {
    if (value === null || typeof value !== "object") return value;
    if ("$file" in value) return fileFor(value);
    if ("$number" in value) return Number(value.$number);
    for (const key of Object.keys(value)) value[key] = visit(value[key]);
    return value;
  };
  visit(reply);
  await Promise.all([...files.values()].map(fill));
  return { reply, files };
}

// Returns `take(count)`, which gives the stream's next bytes as an ArrayBuffer.
function byteTaker(stream) {
  const reader = stream.getReader();
  let chunk = new Uint8Array(0);
  return async (count) => {
    const bytes = new Uint8Array(count);
    for (let filled = 0; filled < count; ) {
      if (!chunk.length) chunk = (await reader.read()).value;
      if (!chunk) throw new TypeError("The reply was cut short.");
      const piece = chunk.subarray(0, count - filled);
      bytes.set(piece, filled);
      filled += piece.length;
      chunk = chunk.subarray(piece.length);
    }
    return bytes.buffer;
  };
}
