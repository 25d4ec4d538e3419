// What the learner knows about each board. All tabs share it.

/** @import { Line } from "../types.js" */
import { newId, VERSION } from "../game.js";
import { settled, transact } from "./database.js";

/**
 * @typedef {object} Knowledge
 * @property {string} memory The text of a memory file.
 * @property {number[][]} history Games won, drawn and lost, at some moments of the past.
 * @property {{game: string, before: string} | null} last The memory before its latest lesson.
 *
 * @typedef {Knowledge & {version: number, revision: string | null}} Stored
 */

/** @type {Stored} */
const NOTHING = { version: VERSION, revision: null, memory: "", history: [], last: null };
/** @type {Map<string, Stored>} Those that are not to be stored, or that the browser refused. */
const unstored = new Map();

/** @param {Line} line */
export function shelfKey({ game, settings: { size, line } }) {
  return [game, size && `${size.columns}x${size.rows}`, line].filter(Boolean).join(" ");
}

/**
 * Replaces a shelf by what `change` makes of it. If another tab was quicker, `change` is called
 * again with what that tab stored.
 * @param {string} key
 * @param {(known: Knowledge) => Promise<Knowledge>} change
 * @param {boolean} isKept
 * @returns {Promise<boolean>} Whether it is stored.
 */
export async function changeShelf(key, change, isKept = true) {
  for (;;) {
    const read = () => transact("readonly", ({ shelves }) => settled(shelves.get(key)));
    /** @type {Stored} */
    const old = unstored.get(key) ?? (isKept ? (await read())?.value : null) ?? NOTHING;
    const changed = { ...old, ...(await change(old)) };
    if (changed.memory === old.memory && changed.last === old.last) return !unstored.has(key);
    const written = isKept ? await write(key, changed) : null;
    if (written?.value) {
      unstored.delete(key);
      return true;
    }
    if (!written || unstored.has(key)) {
      unstored.set(key, changed);
      return false;
    }
  }
}

/**
 * Stores a shelf, unless the stored one is no longer that from which it was made.
 * @param {string} key
 * @param {Stored} shelf
 */
function write(key, shelf) {
  return transact("readwrite", async ({ shelves }) => {
    const isCurrent = ((await settled(shelves.get(key)))?.revision ?? null) === shelf.revision;
    if (isCurrent) shelves.put({ ...shelf, revision: newId() }, key);
    return isCurrent;
  });
}
