// Takes over what a tab of release 0.1 holds: one list of moves for each kind of game, and a memory
// for each board.

/** @import { Connection } from "../connection.js" */
/** @import { Insight, Listing, Tree } from "../types.js" */
import { Refusal } from "../connection.js";
import { addLine, lineTo, mainLine } from "../game-tree.js";
import { newGame, newTable, otherSeat } from "../game.js";
import { endingOf } from "../learner.js";
import { oldTabStore, tabStore } from "../storage.js";
import { save } from "./library.js";
import { rememberPlace, seated } from "./places.js";
import { changeShelf, shelfKey } from "./shelves.js";

/**
 * Each old value is removed once it is safely stored. One that cannot be read stays as it is.
 * @param {Connection} connection
 * @param {Listing[]} listings
 */
export async function takeOverOldTab(connection, listings) {
  const shown = oldTabStore.get("shown");
  for (const key of oldTabStore.keysStarting("")) {
    const [, kind, name] = key.match(/^(game|memory) (?:\[")?(\w+)/) ?? [];
    const listing = listings.find((each) => each.name === name);
    if (!listing) continue;
    try {
      const take = kind === "game" ? takeGame : takeMemory;
      if (await take(connection, listing, key)) oldTabStore.set(key, null);
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof TypeError)) throw error;
    }
  }
  if (!shown) return;
  tabStore.set("shown", shown);
  if (oldTabStore.get("exhibit")) history.replaceState(null, "", `#${shown}?exhibit`);
  for (const key of ["shown", "exhibit"]) oldTabStore.set(key, null);
}

/**
 * @param {Connection} connection
 * @param {Listing} listing
 * @param {string} key
 */
async function takeGame(connection, listing, key) {
  const old = oldTabStore.get(key);
  // During an analysis, `line` had the trial moves, and the game was put aside as `mainLine`.
  const { line, clock, forfeit, lesson, isTaught } = old.mainLine ?? old;
  /** @type {Tree[]} */
  const [played, tried] = await Promise.all(
    [line, old.line].map((each) => connection.ask(each, "spell")),
  );
  const timeControl = clock && { base: clock.base, increment: clock.increment };
  const game = seated(newGame(played, old.seats, timeControl), listing);
  const shown = addLine(game, 0, tried.nodes.slice(1));
  mainLine(game).forEach((node, ply) => (node.left = clock?.log[ply + 1]));
  /** @type {Insight[]} */
  const reasons = old.reasons;
  shown.forEach((node, ply) => (node.insight = reasons[ply]));
  if (forfeit) {
    const winner = otherSeat(forfeit.loser);
    const { can_win } = await connection.ask(lineTo(game, game.end), "look");
    const outcome = forfeit.termination === "time" && !can_win[winner] ? "draw" : { win: winner };
    game.nodes[game.end].forfeit = { ...forfeit, outcome, insight: reasons[line.moves.length] };
  }
  const ending = endingOf(game);
  if (isTaught && ending) game.lesson = { ending, explanation: lesson };

  const { isFlipped, isPaused, isAnalysing } = old;
  const place = { cursor: shown[old.cursor - 1]?.id ?? 0, left: clock?.left ?? null };
  const view = { ...newTable(game, old).view, ...place, isFlipped, isPaused, isAnalysing };
  rememberPlace({ game, view });
  return save(game);
}

/**
 * Several old tabs may each have a memory for one board, so it joins what is stored.
 * @param {Connection} connection
 * @param {Listing} listing
 * @param {string} key
 */
async function takeMemory(connection, listing, key) {
  const [game, settings, isDemonstration] = JSON.parse(key.slice("memory ".length));
  const player = listing.players.find(({ learns }) => learns)?.name;
  const merge = [...new TextEncoder().encode(oldTabStore.get(key))];
  if (isDemonstration || !player || merge.length === 0) return true;
  return changeShelf(shelfKey({ game, settings }), async ({ memory }) => {
    const task = { player, memory, work: { merge } };
    const { learner } = await connection.start({ game, settings }, task, {});
    return { memory: learner.memory, history: [], last: null };
  });
}
