// The game on show, and all that a person can do to it.

/** @import { Connection } from "./connection.js" */
/** @import { BoardView, Explanation, Game, Insight, LegalMove } from "./types.js" */
/** @import { Listing, Scene, Seat, Welcome } from "./types.js" */
import { pressed, Timekeeper } from "./clock.js";
import { Refusal } from "./connection.js";
import { cutAtCursor, firstGame, outcomeOf, rematch, save, saved } from "./game.js";
import { Learner } from "./learner.js";
import { advise, practise, proceed } from "./turns.js";

/**
 * @typedef {object} Activity What the players are doing about the position on the board.
 * @property {Insight} [thinking] A player is choosing its move.
 * @property {"shaking" | "drawn"} [draw] A learner is drawing its bead.
 * @property {Insight} [advice] A hint or an analysis.
 * @property {{board: BoardView, lesson: Explanation | null}} [practice] Its latest game.
 */

export class Session extends EventTarget {
  /** @type {Activity} */
  activity = {};
  /** @type {Learner | null} */
  learner = null;
  /** False from a change of position until the server has said what is legal there. */
  isSettled = false;
  /** Why the game cannot go on, if it cannot. */
  trouble = "";
  timekeeper = new Timekeeper();
  /** Makes whoever is thinking answer now. */
  hurry = new AbortController();
  /** Drops all the work on a position when another takes its place. */
  #work = new AbortController();

  /**
   * @param {Connection} connection
   * @param {Welcome} welcome
   * @param {Game} game
   * @param {Scene} scene
   */
  constructor(connection, welcome, game, scene) {
    super();
    this.connection = connection;
    this.welcome = welcome;
    this.game = game;
    this.scene = scene;
    addEventListener("pagehide", () => {
      this.timekeeper.settle();
      save(this.game);
    });
  }

  /**
   * The tab's game of that kind, or else a first one.
   * @param {Connection} connection
   * @param {Listing} listing
   * @returns {Promise<[Game, Scene]>}
   */
  static async load(connection, listing) {
    const kept = saved(listing);
    const scene =
      kept && (await connection.ask(kept.line, { look: kept.cursor }).catch(() => null));
    if (kept && scene) return [kept, scene];
    const line = await connection.ask({ game: listing.name }, "deal");
    return [firstGame(listing, line), await connection.ask(line, { look: 0 })];
  }

  get listing() {
    const { games } = this.welcome;
    return games.find(({ name }) => name === this.game.line.game) ?? games[0];
  }

  /** Gives hints and analysis. Asking it teaches a learner nothing. */
  get adviser() {
    return this.listing.players.find(({ learns }) => !learns) ?? this.listing.players[0];
  }

  get outcome() {
    return outcomeOf(this.game, this.scene);
  }

  get isAtEnd() {
    return this.game.cursor === this.game.line.moves.length;
  }

  /** Whether a person may move now. */
  get isOpen() {
    const { seats, isAnalysing } = this.game;
    const isPersonsTurn = isAnalysing || !seats[this.scene.to_move];
    return this.isSettled && isPersonsTurn && !this.outcome && !this.activity.practice;
  }

  /** The reasons behind the position on the board: for the last move, or for a resignation. */
  get reasons() {
    const { reasons, cursor, forfeit } = this.game;
    return (forfeit && this.isAtEnd && reasons[cursor]) || reasons[cursor - 1];
  }

  announce() {
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Changes something that leaves the players at their work.
   * @param {Partial<Game>} changes
   */
  adjust(changes) {
    this.game = { ...this.game, ...changes };
    save(this.game);
    this.announce();
  }

  /**
   * Puts a game on the board, and lets it go on from there.
   * @param {Game} game
   * @param {Scene} [scene] What there is to see of it, if that is known already.
   */
  show(game, scene) {
    this.timekeeper.stop();
    this.isSettled = false;
    this.#begin(async (signal) => {
      this.scene =
        scene ?? (await this.connection.ask(game.line, { look: game.cursor }, { signal }));
      [this.game, this.activity, this.isSettled, this.trouble] = [game, {}, true, ""];
      this.learner = Learner.of(this.connection, this.listing, game, this.learner);
      this.adjust({});
      await proceed(this, signal);
    });
  }

  /** @param {Partial<Game>} changes */
  change(changes) {
    this.show({ ...this.game, ...changes });
  }

  /** @param {Listing} listing */
  switchTo(listing) {
    this.timekeeper.stop();
    save(this.game);
    this.#begin(async (signal) => {
      const [game, scene] = await Session.load(this.connection, listing);
      if (!signal.aborted) this.show(game, scene);
    });
  }

  /**
   * Makes a move, and draws it without waiting for the server.
   * @param {LegalMove} move
   * @param {Insight} [insight] Why a player chose it.
   */
  play(move, insight) {
    const { line, cursor, isAnalysing } = this.game;
    if (isAnalysing && line.moves[cursor] === move.text) return this.change({ cursor: cursor + 1 });
    this.timekeeper.stop();
    const game = cutAtCursor(this.game);
    game.line.moves.push(move.text);
    game.cursor += 1;
    game.clock &&= pressed(game.clock, move.seat);
    if (insight) game.reasons[cursor] = insight;

    const history = [...this.scene.history.slice(0, cursor), move];
    this.scene = { ...this.scene, board: boardAfter(this.scene.board, move), history, legal: [] };
    this.activity = {};
    this.show(game);
    this.adjust(game);
  }

  /**
   * @param {Seat} loser
   * @param {"resignation" | "time"} termination
   */
  forfeit(loser, termination) {
    this.timekeeper.stop();
    this.show({ ...cutAtCursor(this.game), forfeit: { loser, termination } });
  }

  playOn() {
    this.show({ ...cutAtCursor({ ...this.game, isAnalysing: false }), isPaused: false });
  }

  playAgain() {
    this.show(rematch(this.game));
  }

  hint() {
    this.#begin((signal) => advise(this, "hint", signal));
  }

  practise() {
    this.timekeeper.stop();
    [this.game, this.scene] = [rematch(this.game), { ...this.scene, history: [] }];
    this.#begin((signal) => practise(this, signal));
  }

  /**
   * Starts some work in place of any other.
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  async #begin(work) {
    this.#work.abort();
    const { signal } = (this.#work = new AbortController());
    try {
      await work(signal);
    } catch (error) {
      if (error === signal.reason) return;
      if (!(error instanceof Refusal)) throw error;
      this.timekeeper.stop();
      [this.trouble, this.activity, this.isSettled] = [error.message, {}, false];
      this.announce();
    }
  }
}

/**
 * @param {BoardView} board
 * @param {LegalMove} move
 * @returns {BoardView}
 */
export function boardAfter(board, { changes }) {
  const cells = [...board.cells];
  for (const [index, piece] of changes) cells[index] = { ...cells[index], piece };
  return { ...board, cells, highlighted: [] };
}
