// Keeps one whole version of the site, and serves it with or without a network.
//
// `scripts/site.rs` fills in the version and the files. A browser looks at this script on each
// visit, and installs it afresh if it has changed.

const VERSION = "{version}";
const FILES = ["{files}"];

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other sites may share the origin, as they do on GitHub Pages. */
const PREFIX = `matchbox ${scope.registration.scope} `;
const CACHE = PREFIX + VERSION;

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));

/** If any file fails to arrive, the earlier version stays. */
async function install() {
  // The page has just fetched the files that have a version in their address.
  const request = (/** @type {string} */ file) =>
    new Request(file, { cache: file.endsWith(VERSION) ? "force-cache" : "no-cache" });
  // The browser may also have kept a failure, from while the site was being uploaded.
  const afresh = (/** @type {string} */ file) => new Request(file, { cache: "reload" });
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map(request)).catch(() => cache.addAll(FILES.map(afresh)));
  await scope.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const url = new URL(request.url);
  url.pathname = url.pathname.replace(/\/index\.html$/, "/");
  const kept = await caches.match(url, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  return kept ?? fetch(request);
}
