// The service worker. The build puts `self.BUILD = { folder, pages, files }` in front of it.

const { folder, pages, files } = self.BUILD;
// Other sites may share this origin, and so its caches.
const PREFIX = `logits-to-labels ${self.registration.scope} `;
const CACHE = PREFIX + folder;
const IN_A_BUILD = /^[0-9a-f]{12}\//;
const FILES_AT_ONCE = 24;
const PATIENCE_MS = 3000;

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(pages.map((page) => new Request(page, { cache: "no-cache" })));
  for (let at = 0; at < files.length; at += FILES_AT_ONCE)
    await cache.addAll(files.slice(at, at + FILES_AT_ONCE));
  await self.skipWaiting();
}

// The build before this one stays, as a tab that is still open on it needs its files.
async function activate() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  for (const name of earlier.slice(0, -1)) await caches.delete(name);
  await self.clients.claim();
}

// The network comes first, so that a new build shows at once, but bad Wi-Fi is not waited for.
async function page(request) {
  const address = new URL(request.url);
  const path = address.pathname.replace(/(?<!\.txt)\/?(index\.html)?$/, "/");
  const kept = await caches.match(path, { cacheName: CACHE });
  if (!kept) return fetch(request);
  // A page finds its files from its own folder, so its address must end in a slash.
  if (`${address.pathname}/` === path) return Response.redirect(path + address.search);
  const fresh = await fetch(request, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) }).catch(
    () => null,
  );
  return fresh?.ok ? fresh : kept;
}

// A file never changes, as its folder is named after its content.
async function file(request) {
  const kept = await caches.match(request);
  if (kept) return kept;
  const fetched = await fetch(request);
  if (fetched.ok && request.url.includes(folder)) (await caches.open(CACHE)).put(request, fetched.clone());
  return fetched;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate") event.respondWith(page(event.request));
  else if (IN_A_BUILD.test(event.request.url.replace(self.registration.scope, "")))
    event.respondWith(file(event.request));
});
