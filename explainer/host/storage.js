// The browser's store of work, in IndexedDB. An owner is a tab, or DEVICE for "Keep on this device".
//
//   pages: [owner, page]         → { past, present, future, pending }
//   files: [owner, page, digest] → Blob

export const DEVICE = "device";
const FORMAT = 1;

export let storeName;

// Two courses' sites may share an origin, and so its storage. Each keeps to a name of its own.
export function useStoreOf(site) {
  storeName = `logits-to-labels${new URL(site).pathname.replace(/\/$/, "")}`;
}

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
// An array sorts after every string, so this is every key that begins with these parts.
const under = (...parts) => IDBKeyRange.bound(parts, [...parts, []]);

let opening;

function open() {
  const request = indexedDB.open(storeName, FORMAT);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("pages");
    request.result.createObjectStore("files");
  };
  return result(request).then((database) => {
    // Phones close it while they sleep.
    database.onclose = () => {
      opening = null;
    };
    return database;
  });
}

// All of `work` is stored or none of it, so a record never names a file that is not there.
async function transaction(mode, work) {
  opening ??= open();
  const both = (await opening).transaction(["pages", "files"], mode);
  const finished = new Promise((resolve, reject) => {
    both.oncomplete = resolve;
    both.onabort = () => reject(both.error);
  });
  const working = work(both.objectStore("pages"), both.objectStore("files"));
  working.catch(() => both.error || both.abort());
  return (await Promise.all([working, finished]))[0];
}

export const readPage = (owner, page) =>
  transaction("readonly", async (pages, files) => {
    const range = under(owner, page);
    const requests = [pages.get([owner, page]), files.getAllKeys(range), files.getAll(range)];
    const [record, keys, blobs] = await Promise.all(requests.map(result));
    return record && { record, blobs: new Map(keys.map((key, at) => [key[2], blobs[at]])) };
  });

// `wanted` maps digests to SharedFiles. `mayReplace` is shown the record that is there, and may refuse.
// Gives whether the record was written.
export const writePage = (owner, page, record, wanted, mayReplace = () => true) =>
  transaction("readwrite", async (pages, files) => {
    const requests = [pages.get([owner, page]), files.getAllKeys(under(owner, page))];
    const [existing, keys] = await Promise.all(requests.map(result));
    if (existing && !mayReplace(existing)) return false;
    const stored = new Set(keys.map((key) => key[2]));
    for (const digest of stored) if (!wanted.has(digest)) files.delete([owner, page, digest]);
    for (const [digest, file] of wanted) if (!stored.has(digest)) files.put(file.blob, [owner, page, digest]);
    pages.put(record, [owner, page]);
    return true;
  });

export const owners = () =>
  transaction(
    "readonly",
    async (pages) => new Set((await result(pages.getAllKeys())).map(([owner]) => owner)),
  );

export const deleteOwner = (owner) =>
  transaction("readwrite", async (pages, files) => {
    pages.delete(under(owner));
    files.delete(under(owner));
  });
