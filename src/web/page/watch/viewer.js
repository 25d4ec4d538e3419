// What the page knows of the match, and which game and move it shows.

/** @import { BoardView, MoveView, Outcome, Phrase, Piece, Seat } from "../types.js" */
/** @import { Standings } from "./standings.js" */

/**
 * Times are in milliseconds, and scores are from the first seat's side.
 * @typedef {{centipawns: number} | {winner: Seat, plies: number}} Score
 * @typedef {{outcome: Outcome, termination: string, reason: string}} Ending
 * @typedef {{table: number} | {game: number}} Wish
 *
 * @typedef {object} Heading
 * @property {number} id
 * @property {number} number
 * @property {Record<Seat, string>} names
 * @property {Ending | null} ending
 * @property {number} length In plies.
 *
 * @typedef {object} Ply
 * @property {Seat} seat
 * @property {string} label
 * @property {MoveView} cells
 * @property {[number, Piece | null][]} changes
 * @property {string[]} highlighted
 * @property {Score | null} score
 * @property {number | null} depth
 * @property {number | null} time Null for a move of the opening.
 * @property {number | null} clock
 *
 * @typedef {object} Game
 * @property {Heading} heading
 * @property {BoardView} start
 * @property {number} first_number
 * @property {Record<Seat, number | null>} first_clocks
 * @property {number} known How many plies an update leaves out.
 * @property {Ply[]} plies
 * @property {Seat} to_move
 * @property {number} thought Since the last move.
 * @property {Phrase | null} rules_ending
 *
 * @typedef {object} Update
 * @property {string} title
 * @property {boolean} is_over
 * @property {number} revision
 * @property {Standings | null} standings Null if they are as they were.
 * @property {(Heading & {board: BoardView})[]} tables
 * @property {number} table_count
 * @property {Heading[]} finished Those that are new, oldest first.
 * @property {number} finished_count
 * @property {number} kept_count
 * @property {Wish | null} wish
 * @property {Game | null} game
 */

/** A game's end stays on view for this long before the next game on its table. */
const HOLD_MILLISECONDS = 1500;

/** Sends `change` when there is more to draw, and `wish` when there is more to ask for. */
export class Viewer extends EventTarget {
  /** @type {Update | null} */
  latest = null;
  /** @type {Standings | null} */
  standings = null;
  /** @type {Heading[]} Oldest first. */
  finished = [];
  /** @type {Game | null} */
  game = null;
  /** The table that is followed from game to game, or was until a game or a move was picked. */
  table = 0;
  /** @type {number | null} The game that was picked. */
  picked = null;
  /** @type {number | null} The plies on the board, unless it keeps up with the game. */
  #cursor = null;
  /** When the game's last move was made, and when its end was first shown. */
  movedAt = 0;
  #endedAt = 0;
  #isNewTable = true;
  isLost = false;

  get isRunning() {
    return this.latest?.is_over === false && !this.isLost;
  }

  /** Whether nothing more can come without a new wish. */
  get isSettled() {
    const { latest } = this;
    return latest?.is_over && JSON.stringify(latest.wish) === JSON.stringify(this.#wish());
  }

  get cursor() {
    return this.#cursor ?? this.game?.plies.length ?? 0;
  }

  get isAtEnd() {
    return this.cursor === (this.game?.plies.length ?? 0);
  }

  /** Whether the game that was picked has made way for later ones. */
  get isGone() {
    const { wish, game } = this.latest ?? {};
    const isAnswered = wish && "game" in wish && wish.game === this.picked;
    return Boolean(isAnswered && !game && this.game?.heading.id !== this.picked);
  }

  /** @returns {Wish} */
  #wish() {
    if (this.picked !== null) return { game: this.picked };
    const { game, latest } = this;
    if (!game || this.#isNewTable || !latest?.game || latest.is_over) return { table: this.table };
    const isDone = game.heading.ending && performance.now() > this.#endedAt + HOLD_MILLISECONDS;
    return isDone ? { table: this.table } : { game: game.heading.id };
  }

  request() {
    const { game, latest } = this;
    const known = game && [game.heading.id, game.plies.length];
    const { finished_count = 0, revision = 0 } = latest ?? {};
    return { wish: this.#wish(), known, finished_count, revision };
  }

  /** @param {Update} update */
  take(update) {
    const { wish, game, finished, kept_count } = update;
    // The last update comes unasked, and may repeat games.
    const fresh = update.finished_count - (this.latest?.finished_count ?? 0);
    if (fresh > 0) this.finished = [...this.finished, ...finished.slice(-fresh)].slice(-kept_count);
    // An answer may be to an earlier wish.
    const isWished = JSON.stringify(wish) === JSON.stringify(this.#wish());
    const isShown = game?.heading.id === this.game?.heading.id;
    [this.latest, this.standings] = [update, update.standings ?? this.standings];
    if (game && (isWished || isShown)) this.#takeGame(game);
    if (isWished) this.#isNewTable = false;
    if (this.isGone) this.game = null;
    this.announce();
  }

  /** @param {Game} game */
  #takeGame(game) {
    const earlier = this.game?.heading.id === game.heading.id ? this.game : null;
    if (!earlier && game.known > 0) return;
    if (!earlier) this.#cursor = null;
    if (!earlier?.heading.ending) this.#endedAt = performance.now();
    this.game = { ...game, plies: [...(earlier?.plies.slice(0, game.known) ?? []), ...game.plies] };
    this.movedAt = performance.now() - game.thought;
  }

  lose() {
    this.isLost = true;
    this.announce();
  }

  /** @param {number} table */
  followTable(table) {
    [this.table, this.picked, this.#cursor, this.#isNewTable] = [table, null, null, true];
    this.#wishAnew();
  }

  /** @param {number} id */
  pick(id) {
    this.picked = id;
    this.#wishAnew();
  }

  /**
   * Shows the board after so many plies, and stays with this game.
   * @param {number} plies
   */
  goTo(plies) {
    if (!this.game) return;
    this.#cursor = plies >= this.game.plies.length ? null : Math.max(0, plies);
    if (this.#cursor !== null) this.picked = this.game.heading.id;
    this.announce();
  }

  #wishAnew() {
    this.dispatchEvent(new Event("wish"));
    this.announce();
  }

  announce() {
    this.dispatchEvent(new Event("change"));
  }
}
