// The game on show, and the work on its position. `play.js` and `study/` change the game itself.

/** @import { Connection } from "./connection.js" */
/** @import { Puzzles } from "./study/puzzles.js" */
/** @import { BoardView, Explanation, Game, Insight, LegalMove } from "./types.js" */
/** @import { Scene, Seat, Table, View, Welcome } from "./types.js" */
import { Timekeeper } from "./clock.js";
import { Refusal } from "./connection.js";
import { lineTo, nextOf } from "./game-tree.js";
import { isEmpty, newTable, outcomeAt, rematch } from "./game.js";
import { remove, save } from "./keeping/library.js";
import { rememberPlace } from "./keeping/places.js";
import { Learner } from "./learner.js";
import { proceed } from "./turns.js";

/**
 * @typedef {object} Activity What is going on about the position on the board.
 * @property {Insight} [thinking] A player is choosing its move.
 * @property {"shaking" | "drawn"} [draw] A learner is drawing its bead.
 * @property {Insight} [advice] A hint or an analysis.
 * @property {{board: BoardView, lesson: Explanation | null, loser?: Seat}} [practice] Its latest
 * game, and its seat if that is known to lose.
 * @property {LegalMove} [pending] A move that waits for a second tap.
 * @property {string} [objection] Why the move that was just tried is against the rules.
 * @property {boolean} [isJudging] The last move is being reviewed.
 */

export class Session extends EventTarget {
  /** @type {Activity} */
  activity = {};
  /** @type {Learner | null} */
  learner = null;
  /** @type {Puzzles | null} */
  puzzles = null;
  /** Counts the changes to the game, which is changed in place. */
  edits = 0;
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
   * @param {Table} table
   * @param {Scene} scene
   */
  constructor(connection, welcome, { game, view }, scene) {
    super();
    this.connection = connection;
    this.welcome = welcome;
    this.game = game;
    this.view = view;
    this.scene = scene;
    /** The node that `scene` shows. For a moment after each step, the cursor is ahead of it. */
    this.node = game.nodes[view.cursor];
    addEventListener("pagehide", () => {
      this.timekeeper.settle();
      rememberPlace(this);
    });
  }

  get listing() {
    const { games } = this.welcome;
    return games.find(({ name }) => name === this.game.root.game) ?? games[0];
  }

  /** Gives hints and analysis. Asking it teaches a learner nothing. */
  get adviser() {
    return this.listing.players.find(({ learns }) => !learns) ?? this.listing.players[0];
  }

  get outcome() {
    return outcomeAt(this.game, this.node);
  }

  get isStudying() {
    return this.game.source !== null || this.view.isAnalysing || this.view.isReviewing;
  }

  /** Whether a move now is one of the game itself. Any other is a trial, and makes a variation. */
  get isAtPlay() {
    return !this.isStudying && this.view.cursor === this.game.end;
  }

  /** Whether a person may move now. */
  get isOpen() {
    if (!this.isSettled || this.node.outcome || this.activity.practice) return false;
    if (this.puzzles) return this.puzzles.state === "asking";
    return !this.isAtPlay || (!this.outcome && !this.game.seats[this.scene.to_move]);
  }

  /** The reasons behind the position on the board: for a resignation, or for the last move. */
  get reasons() {
    if (this.puzzles) return undefined;
    return (this.node.id === this.game.end && this.node.forfeit?.insight) || this.node.insight;
  }

  announce() {
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Changes something in the view that leaves the players at their work.
   * @param {Partial<View>} changes
   */
  adjust(changes) {
    this.view = { ...this.view, ...changes };
    rememberPlace(this);
    this.announce();
  }

  /** Keeps a game that has been changed. */
  edited(game = this.game) {
    this.edits += 1;
    this.announce();
    // It may get a new id on the way.
    save(game).then(() => game === this.game && rememberPlace(this));
  }

  /**
   * Changes the view at once, and lets the game go on from there.
   * @param {Partial<View>} changes
   * @param {Scene} [scene] What there is to see then, if that is known already.
   */
  change(changes, scene) {
    this.#halt();
    this.adjust(changes);
    const { game, view, connection } = this;
    this.begin(async (signal) => {
      this.scene = scene ?? (await connection.ask(lineTo(game, view.cursor), "look", { signal }));
      this.node = game.nodes[view.cursor];
      [this.activity, this.isSettled, this.trouble] = [{}, true, ""];
      this.learner = Learner.of(connection, this.listing, game, this.learner);
      this.announce();
      await proceed(this, signal);
    });
  }

  /** @param {number | undefined} cursor */
  goTo(cursor) {
    if (cursor === undefined || (cursor === this.view.cursor && !this.puzzles)) return;
    this.puzzles = null;
    this.change({ cursor });
  }

  /**
   * The node before (-1) or after (1) the cursor's, if there is one.
   * @param {-1 | 1} direction
   */
  neighbour(direction) {
    const { cursor } = this.view;
    if (direction > 0) return nextOf(this.game, cursor);
    return cursor === 0 ? undefined : this.game.nodes[cursor].parent;
  }

  /**
   * Puts another game on the board. The one that was there stays in the library.
   * @param {Table | Promise<Table>} coming
   */
  open(coming) {
    this.#halt();
    rememberPlace(this);
    this.begin(async (signal) => {
      const [{ game, view }, old] = [await coming, this.game];
      if (game.revision === null) save(game);
      const scene = await this.connection.ask(lineTo(game, view.cursor), "look", { signal });
      const isReplaced = old.root.game === game.root.game && old.id !== game.id;
      if (isReplaced && isEmpty(old) && !game.isDemonstration) remove(old.id, (it) => it.isEmpty);
      [this.game, this.view, this.puzzles] = [game, view, null];
      this.change({}, scene);
    });
  }

  /** @param {Game} game */
  start(game) {
    this.open(newTable(game, this.view));
  }

  playAgain() {
    const { game, view } = newTable(rematch(this.game), this.view);
    this.open({ game, view: { ...view, isFlipped: this.view.isFlipped } });
  }

  /**
   * Starts some work in place of any other.
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  async begin(work) {
    this.#work.abort();
    const { signal } = (this.#work = new AbortController());
    try {
      await work(signal);
    } catch (error) {
      if (error === signal.reason) return;
      if (!(error instanceof Refusal)) throw error;
      if (signal.aborted) return;
      this.#halt();
      [this.trouble, this.activity] = [error.message, {}];
      this.announce();
    }
  }

  #halt() {
    this.timekeeper.stop();
    this.isSettled = false;
  }
}
