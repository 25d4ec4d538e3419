// The browser's IndexedDB, which all tabs share. Its transactions keep them from overwriting each
// other, and it has room for thousands of games with their explanations.

import { t } from "../language.js";
import { warn } from "../notices.js";

/** `summaries` has a short entry for each of `games`, so that listing them is quick. */
const STORES = /** @type {const} */ (["games", "summaries", "shelves"]);

/** @typedef {Record<(typeof STORES)[number], IDBObjectStore>} Stores */

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  const request = indexedDB.open("matchbox", 1);
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
  const database = await settled(request);
  // A later release may need to upgrade it, and the person may clear it.
  database.onversionchange = database.onclose = () => {
    database.close();
    opening = undefined;
  };
  return database;
}

/**
 * Runs `work` as one transaction. If the browser refuses, it says so on the page and gives null.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(stores: Stores) => Promise<T>} work It may wait for nothing but its own requests.
 * @returns {Promise<{value: T} | null>}
 */
export async function transact(mode, work) {
  try {
    const transaction = (await (opening ??= open())).transaction(STORES, mode);
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [games, summaries, shelves] = STORES.map((name) => transaction.objectStore(name));
    const [value] = await Promise.all([work({ games, summaries, shelves }), ended]);
    return { value };
  } catch (error) {
    console.warn(error);
    warn(
      "storage",
      t(
        "This browser is not storing your games or the shelf: its storage is full or turned off. Download what you want to keep.",
      ),
    );
    return null;
  }
}
