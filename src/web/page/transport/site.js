// What only the static site does: it downloads the engine, and keeps itself for use offline.

import { html } from "../dom.js";
import { t } from "../language.js";

/** Copying the site into the cache can wait until the board is drawn. */
const FIRST_VIEW_MILLISECONDS = 1000;

/** `make site` puts it in the document. A page from `CHESS serve` has none. */
export const siteVersion = document.querySelector("meta[name=site]")?.getAttribute("content");

/**
 * The version in each address keeps a browser's cache from mixing two builds.
 * @param {string} name
 */
export function siteFile(name) {
  return `${name}?v=${siteVersion}`;
}

/** @type {Promise<WebAssembly.Module> | undefined} */
let engine;
/** @type {RequestCache} */
let cache = "default";

/** It is compiled once for all workers. A failure has a message that is fit to show. */
export function compiledEngine() {
  return (engine ??= compile().catch((cause) => {
    if (cause instanceof WebAssembly.CompileError || cause instanceof ReferenceError) {
      throw new Error(t("This browser is too old to run Matchbox."), { cause });
    }
    // The browser may have kept a damaged copy.
    [engine, cache] = [undefined, "reload"];
    throw new Error(t("The engine could not be downloaded. Check the connection."), { cause });
  }));
}

/** The file is gzip, since a plain file server does not compress. */
async function compile() {
  const unpacking = new DecompressionStream("gzip");
  const bar = html("progress", { class: "download", "aria-label": t("Loading Matchbox") });
  document.body.append(bar);
  try {
    const { ok, status, headers, body } = await fetch(siteFile("engine.bin"), { cache });
    if (!ok || !body) throw new Error(`status ${status}`);
    bar.max = Number(headers.get("content-length"));
    const counting = new TransformStream({
      transform(chunk, next) {
        bar.value += chunk.length;
        next.enqueue(chunk);
      },
    });
    const code = body.pipeThrough(counting).pipeThrough(unpacking);
    const type = { "content-type": "application/wasm" };
    return await WebAssembly.compileStreaming(new Response(code, { headers: type }));
  } finally {
    bar.remove();
  }
}

/** Browsers have service workers only under HTTPS and on localhost. Elsewhere the site needs its server. */
export function keepOffline() {
  const register = () => navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
  setTimeout(register, FIRST_VIEW_MILLISECONDS);
}

// A new version takes over at once if nobody has touched the page, and otherwise at the next visit.
if (siteVersion && navigator.serviceWorker?.controller) {
  const untouched = new AbortController();
  for (const kind of ["pointerdown", "keydown"]) {
    addEventListener(kind, () => untouched.abort(), { capture: true, once: true });
  }
  const { signal } = untouched;
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload(), { signal });
}
