// The site's larger files, for the page or the worker. Each folder is named after its content.

import { FOLDERS } from "./contents.js"; // written by building.py

export const SITE = new URL("../../", import.meta.url);
const MS_BETWEEN_TRIES = 700;
const MS_OF_SILENCE = 20_000;
// A file can be missing for a moment while a site is being copied.
const MS_UNTIL_MISSING = 4000;

// A failure that trying again would not mend. Its message says the cause and the cure.
export class Unfixable extends Error {}
class Busy extends Error {}

export const addressIn = (folder, name) => new URL(`${FOLDERS[folder].path}/${name}`, SITE);
export const filesIn = (folder) => FOLDERS[folder].sizes;
export const pause = (ms = MS_BETWEEN_TRIES) => new Promise((resolve) => setTimeout(resolve, ms));
export const unzipped = (stream) =>
  new Response(stream.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

// A file's content, with a .bin unpacked. `onBytes(count, isDown)` hears how much of it is here.
export async function download(folder, name, onBytes) {
  const { pieces, type, content } = await persistently(
    addressIn(folder, name),
    filesIn(folder)[name],
    onBytes,
  );
  if (folder === "network" && !(await isKept(folder, name)))
    await keep(folder, name, new Blob(pieces, { type }));
  return content;
}

// For what the service worker does not fetch ahead. It may not be running yet when that is first wanted.
export const keep = (folder, name, blob) =>
  inCache(folder, (cache) => cache.put(addressIn(folder, name), new Response(blob)));

export const isKept = async (folder, name) =>
  Boolean(await inCache(folder, (cache) => cache.match(addressIn(folder, name))));

// The cache that offline.js uses. There is none without HTTPS, or in a frame whose storage is blocked.
async function inCache(folder, use) {
  try {
    return await use(await caches.open(`logits-to-labels ${SITE} ${FOLDERS[folder].path}`));
  } catch {
    return undefined;
  }
}

// Gives the whole file, however often the connection drops. `size` is checked if it is known.
async function persistently(address, size, onBytes = () => {}) {
  let [cache, firstRefusal] = ["default", null];
  for (;;) {
    try {
      return await fetchWhole(address, size, onBytes, cache);
    } catch (error) {
      // A browser may have kept the server's refusal. After a mere drop, it may carry on where it stopped.
      if (error instanceof Unfixable || error instanceof Busy) cache = "reload";
      firstRefusal = error instanceof Unfixable ? (firstRefusal ?? performance.now()) : null;
      if (firstRefusal === null) onBytes(0, true);
      else if (performance.now() - firstRefusal > MS_UNTIL_MISSING) throw error;
    }
    await pause();
  }
}

async function fetchWhole(address, size, onBytes, cache) {
  // A line that has gone dead gives no error for minutes.
  const giveUp = new AbortController();
  let timer = setTimeout(() => giveUp.abort(), 3 * MS_OF_SILENCE);
  try {
    const response = await fetch(address, { cache, signal: giveUp.signal });
    if (response.status >= 500 || [408, 429].includes(response.status)) throw new Busy();
    if (!response.ok)
      throw new Unfixable(
        `This site’s server answers ${response.status} for ${pathOf(address)}. Copy the site’s whole folder to it again.`,
      );
    const [reader, pieces] = [response.body.getReader(), []];
    // It is unpacked as it arrives.
    const unpacking = address.pathname.endsWith(".bin")
      ? new DecompressionStream("gzip")
      : new TransformStream();
    const [unpacker, unpacked] = [
      unpacking.writable.getWriter(),
      new Response(unpacking.readable).arrayBuffer().catch(ignore),
    ];
    let count = 0;
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      clearTimeout(timer);
      timer = setTimeout(() => giveUp.abort(), MS_OF_SILENCE);
      pieces.push(piece.value);
      unpacker.write(piece.value).catch(ignore);
      count += piece.value.length;
      onBytes(count, false);
    }
    // A server may shorten a script, but only damage changes the size of anything else.
    const hasWrongSize = size !== undefined && count !== size && !address.pathname.endsWith(".js");
    unpacker.close().catch(ignore);
    const content = await unpacked;
    if (hasWrongSize || !content) throw damaged(address);
    return { pieces, type: response.headers.get("Content-Type") ?? "", content };
  } finally {
    clearTimeout(timer);
  }
}

const ignore = () => {};
const pathOf = (address) => address.pathname.slice(SITE.pathname.length);
const damaged = (address) =>
  new Unfixable(
    `The file ${pathOf(address)} arrives damaged. Copy the site to its server again, or try another network.`,
  );

// `load(address)` starts a script, and a browser does not say why that fails. Fetching the script tells a
// dropped connection, which is waited out, from a refusal.
export async function startScript(address, load, onBytes) {
  for (let failures = 0; failures < 3; failures++) {
    try {
      // A browser remembers a failed import by its address.
      return await load(failures ? `${address}?${failures}` : address);
    } catch (error) {
      if (error instanceof Unfixable) throw error;
      console.warn(error);
      await persistently(address, undefined, onBytes);
      await pause();
    }
  }
  throw new Unfixable(
    "The browser will not run this site’s Python. Update the browser, and see that the server’s Content-Security-Policy allows scripts and workers from 'self'.",
  );
}
