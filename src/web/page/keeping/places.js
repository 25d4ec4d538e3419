// Which game is on the board for each kind of game, and how it is shown.

/** @import { Connection } from "../connection.js" */
/** @import { Game, Listing, Table } from "../types.js" */
import { firstTable, isWatched, newTable, resultOf } from "../game.js";
import { browserStore, tabStore } from "../storage.js";
import { load } from "./library.js";

/** @param {Table} table */
export function rememberPlace({ game, view }) {
  if (game.isDemonstration) return;
  for (const store of [tabStore, browserStore]) {
    store.set(`place ${game.root.game}`, { id: game.id, end: game.end, view });
    store.set("shown", game.root.game);
  }
}

/** @returns {string | null} */
export function lastShown() {
  return tabStore.get("shown") ?? browserStore.get("shown");
}

/**
 * This tab's game of that kind, or else the one that any tab last had, or else a first one.
 * @param {Connection} connection
 * @param {Listing} listing
 * @returns {Promise<Table>}
 */
export async function tableOf(connection, listing) {
  for (const store of [tabStore, browserStore]) {
    const place = store.get(`place ${listing.name}`);
    const game = place && (await load(place.id));
    if (!game) continue;
    const fresh = newTable(seated(game, listing), place.view);
    const isSame = game.end === place.end && place.view.cursor in game.nodes;
    const table = isSame ? { game, view: { ...fresh.view, ...place.view } } : fresh;
    return store === tabStore ? table : resting(table);
  }
  return tableForNewcomer(connection, listing);
}

/**
 * @param {Connection} connection
 * @param {Listing} listing
 */
export async function tableForNewcomer(connection, listing) {
  const rules = { game: listing.name, settings: listing.first_settings };
  return firstTable(listing, await connection.ask(rules, "deal"));
}

/**
 * A game that is taken up again waits to be resumed, if it would run on without a person.
 * @param {Table} table
 * @returns {Table}
 */
export function resting({ game, view }) {
  const runs = game.timeControl !== null || isWatched(game);
  const isPaused = runs && game.end !== 0 && !game.source && !resultOf(game);
  return { game, view: { ...view, isPaused: view.isPaused || isPaused } };
}

/**
 * Gives a person any seat whose player, or whose level, this release does not have.
 * @param {Game} game
 * @param {Listing} listing
 */
export function seated(game, { players }) {
  const exists = (/** @type {Game["seats"]["first"]} */ machine) =>
    players.some(
      ({ name, levels }) => name === machine?.player && (machine.level ?? -1) < levels.length,
    );
  const { first, second } = game.seats;
  game.seats = { first: exists(first) ? first : null, second: exists(second) ? second : null };
  return game;
}
