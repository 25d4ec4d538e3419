// Keeps one whole version of the site, and serves it with or without a network.
//
// `scripts/site.rs` fills in the three constants. A browser looks at this script on each visit,
// and installs it afresh if it has changed.

const VERSION = "{version}";
const FILES = ["{files}"];
/** @type {Record<string, number>} The bytes of each file that has the version in its address. */
const SIZES = { "{sizes}": 0 };
const DOCUMENT = "./";

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other sites may share the origin, as they do on GitHub Pages. */
const PREFIX = `matchbox ${scope.registration.scope} `;
const CACHE = PREFIX + VERSION;

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));

/** Unless every file arrives, the earlier version stays, and the next visit tries again. */
async function install() {
  const responses = await Promise.all(
    FILES.map((file) =>
      // The page has just fetched the files that have a version in their address. But the browser
      // may also have kept a bad copy.
      download(file, file in SIZES ? "force-cache" : "no-cache").catch(() =>
        download(file, "reload"),
      ),
    ),
  );
  const cache = await caches.open(CACHE);
  await Promise.all(FILES.map((file, index) => cache.put(file, responses[index])));
  await scope.skipWaiting();
}

/**
 * While the site is being uploaded, a server sends half a file, or the last version's, as if all
 * were well. Kept, that would break the site until the version after.
 * @param {string} file
 * @param {RequestCache} cache
 */
async function download(file, cache) {
  const response = await fetch(file, { cache });
  const body = await response.clone().blob();
  const isOfThisVersion =
    file === DOCUMENT
      ? (await body.text()).includes(VERSION)
      : body.size === (SIZES[file] ?? body.size);
  if (!response.ok || !isOfThisVersion) throw new Error(`${file} is not that of ${VERSION}`);
  return response;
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
