// The service worker. The build puts `self.BUILD = { name, pages, folders }` in front of it.
// Each folder has a cache of its own, so what a new build has left unchanged is not fetched again.

const { name, pages, folders } = self.BUILD;
const { scope } = self.registration;
// Other sites may share this origin, and so its caches.
const PREFIX = `logits-to-labels ${scope} `;
const PAGES = `${PREFIX}pages ${name}`;
const CACHES = [PAGES, ...Object.keys(folders).map((folder) => PREFIX + folder)];
const IN_USE = `${PREFIX}in use`; // the names of the caches of the build that is active
const FILES_AT_ONCE = 24;
const PATIENCE_MS = 3000;

async function install() {
  await (await caches.open(PAGES)).addAll(pages.map((page) => new Request(page, { cache: "no-cache" })));
  for (const [folder, paths] of Object.entries(folders)) {
    const cache = await caches.open(PREFIX + folder);
    const kept = new Set((await cache.keys()).map(({ url }) => url));
    const wanted = paths.map((path) => `${scope}${folder}/${path}`).filter((url) => !kept.has(url));
    for (let at = 0; at < wanted.length; at += FILES_AT_ONCE)
      await cache.addAll(wanted.slice(at, at + FILES_AT_ONCE));
  }
  await self.skipWaiting();
}

// The build before this one stays, as a tab that is still open on it needs its files.
async function activate() {
  const notes = await caches.open(IN_USE);
  const earlier = await (await notes.match(scope))?.json();
  await notes.put(scope, Response.json(CACHES));
  for (const cache of earlier ? await caches.keys() : []) {
    if (cache.startsWith(PREFIX) && ![IN_USE, ...CACHES, ...earlier].includes(cache))
      await caches.delete(cache);
  }
  await self.clients.claim();
}

// The network comes first, so that a new build shows at once, but bad Wi-Fi is not waited for.
async function page(request) {
  const address = new URL(request.url);
  const path = address.pathname.replace(/(?<!\.txt)\/?(index\.html)?$/, "/");
  const kept = await caches.match(path, { cacheName: PAGES });
  if (!kept) return fetch(request);
  // A page finds its files from its own folder, so its address must end in a slash.
  if (`${address.pathname}/` === path) return Response.redirect(path + address.search);
  // The time limit can also cut a body short, so all of it must have come.
  const fresh = await fetch(request, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) })
    .then((response) =>
      response
        .clone()
        .arrayBuffer()
        .then(() => response),
    )
    .catch(() => null);
  return fresh?.ok ? fresh : kept;
}

// A file never changes, as its folder is named after its content.
async function file(request, folder) {
  const kept = await caches.match(request, { cacheName: PREFIX + folder, ignoreVary: true });
  if (kept && request.cache !== "reload") return kept;
  // files.js asks for a "reload" if it doubts the kept copy. So does a browser whose own cache is off.
  const fetched = await fetch(request).catch((error) => kept ?? Promise.reject(error));
  if (fetched !== kept && fetched.status === 200 && folder in folders) {
    const copy = fetched.clone();
    caches
      .open(PREFIX + folder)
      .then((cache) => cache.put(request, copy))
      .catch(console.warn);
  }
  return fetched.ok ? fetched : (kept ?? fetched);
}

const startScript = async (request) =>
  (await caches.match(request, { cacheName: PAGES, ignoreVary: true })) ?? fetch(request);

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.replace(scope, "");
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (path === "start.js") event.respondWith(startScript(request));
  else if (/^[0-9a-f]{12}\//.test(path)) event.respondWith(file(request, path.slice(0, 12)));
});
