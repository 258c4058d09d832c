// The service worker. It keeps one whole release, so that the page works offline and never mixes
// the files of two. A new release takes over once every tab of the old one is closed.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other folders of the same site have caches too. */
const PREFIX = `boardline ${scope} `;
const CACHE = PREFIX + RELEASE.id;

async function keepRelease() {
  const cache = await caches.open(CACHE);
  await cache.addAll(RELEASE.urls.map((url) => new Request(url, { cache: "no-cache" })));
}

async function takeOver() {
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {FetchEvent} event */
async function answer(event) {
  const { request } = event;
  const isPage = [scope, `${scope}index.html`].includes(request.url.split(/[?#]/)[0]);
  const kept = await caches.match(isPage ? scope : request, { cacheName: CACHE, ignoreVary: true });
  // Another program of the same site may have cleared the cache.
  if (isPage && !kept) event.waitUntil(keepRelease());
  return kept ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event)));
