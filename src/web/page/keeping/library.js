// Every game that has been played or loaded in this browser.

/** @import { Game, Heading, Outcome, Seats, Settings } from "../types.js" */
import { mainLine } from "../game-tree.js";
import { isEmpty, newId, resultOf, VERSION } from "../game.js";
import { browserStore } from "../storage.js";
import { settled, transact } from "./database.js";

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} revision
 * @property {string} writer
 * @property {string} game
 * @property {Settings} settings
 * @property {number} created
 * @property {number} updated
 * @property {Seats} seats
 * @property {Heading | null} heading Only a loaded game has one.
 * @property {Outcome | null} outcome
 * @property {number} plies
 * @property {boolean} isEmpty
 */

/** Tells this page's writes from those of other tabs. */
const WRITER = newId();
/** @type {Map<Game, symbol>} Games whose latest change is not yet known to be stored. */
const unsaved = new Map();

// A page that closes has no time for a transaction, so the next one to open finishes the job.
addEventListener("pagehide", () => {
  for (const game of unsaved.keys())
    browserStore.set(`unsaved ${game.id}`, { game, writer: WRITER });
});

/** Stores the changes that closing pages have left behind. */
export async function saveLeftovers() {
  for (const key of browserStore.keysStarting("unsaved ")) {
    const { game, writer } = browserStore.get(key) ?? {};
    if (game?.version === VERSION && (await save(game, writer))) browserStore.set(key, null);
  }
}

/**
 * Stores a game, and says whether it could. If another tab has changed the stored copy meanwhile,
 * that stays, and this one gets a new id.
 * @param {Game} game
 */
export async function save(game, writer = WRITER) {
  if (game.isDemonstration) return true;
  const [change, revision] = [Symbol(), newId()];
  unsaved.set(game, change);
  const written = await transact("readwrite", async ({ games, summaries }) => {
    /** @type {Summary | undefined} */
    const stored = await settled(summaries.get(game.id));
    if (stored && stored.revision !== game.revision && stored.writer !== writer) game.id = newId();
    games.put({ ...game, revision }, game.id);
    summaries.put({ ...summarised(game), revision, writer }, game.id);
  });
  if (!written) return false;
  game.revision = revision;
  if (unsaved.get(game) === change) unsaved.delete(game);
  return true;
}

/**
 * @param {string} id
 * @returns {Promise<Game | undefined>} Nothing for one that is gone, or that a later release wrote.
 */
export async function load(id) {
  const own = [...unsaved.keys()].find((game) => game.id === id);
  const game = own ?? (await transact("readonly", ({ games }) => settled(games.get(id))))?.value;
  return game?.version === VERSION ? game : undefined;
}

/**
 * The games of one kind that have anything in them, the latest first.
 * @param {string} name
 */
export async function list(name) {
  const stored = await transact("readonly", ({ summaries }) => settled(summaries.getAll()));
  /** @type {Omit<Summary, "revision" | "writer">[]} */
  const all = [...(stored?.value ?? []), ...[...unsaved.keys()].map(summarised)];
  return [...new Map(all.map((summary) => [summary.id, summary])).values()]
    .filter(({ game, isEmpty }) => game === name && !isEmpty)
    .sort((one, other) => other.updated - one.updated);
}

/**
 * @param {string} id
 * @param {(stored: Summary) => boolean} isUnwanted
 */
export async function remove(id, isUnwanted = () => true) {
  for (const game of unsaved.keys()) if (game.id === id) unsaved.delete(game);
  await transact("readwrite", async ({ games, summaries }) => {
    const stored = await settled(summaries.get(id));
    if (stored && isUnwanted(stored)) for (const store of [games, summaries]) store.delete(id);
  });
}

/**
 * @param {Game} game
 * @returns {Omit<Summary, "revision" | "writer">}
 */
function summarised(game) {
  const { id, root, created, seats, source } = game;
  return {
    id,
    game: root.game,
    settings: root.settings,
    created,
    updated: Date.now(),
    seats,
    heading: source?.heading ?? null,
    outcome: resultOf(game),
    plies: mainLine(game).filter(({ seat }) => seat).length,
    isEmpty: isEmpty(game),
  };
}
