// "Learn from your mistakes": each of a player's errors, set as a puzzle.

/** @import { Session } from "../session.js" */
/** @import { LegalMove, Seat } from "../types.js" */
import { lineTo } from "../game-tree.js";
import { say } from "../language.js";
import { faultsOf, judge } from "./review.js";

export class Puzzles {
  /** @type {"asking" | "checking" | "wrong" | "right" | "told" | "done"} */
  state = "asking";
  index = 0;
  /** How many were solved at the first try. */
  solved = 0;
  /** @type {LegalMove | null} The answer on the board. It never joins the game's tree. */
  answer = null;
  /** What there is to say about that answer. */
  remark = "";
  #hasFailed = false;
  #session;

  /**
   * @param {Session} session
   * @param {Seat} seat
   */
  constructor(session, seat) {
    this.#session = session;
    this.faults = faultsOf(session.game, seat);
  }

  /**
   * @param {Session} session
   * @param {Seat} seat
   */
  static start(session, seat) {
    const puzzles = (session.puzzles = new Puzzles(session, seat));
    session.change({ cursor: puzzles.fault.parent, isFlipped: seat === "second" });
  }

  /** The move that was played in the game. */
  get fault() {
    return this.faults[this.index];
  }

  /**
   * Any move that the review would not fault is right.
   * @param {LegalMove} move
   */
  attempt(move) {
    const [session, { fault }] = [this.#session, this];
    const [best] = fault.review.better;
    this.#show("checking", move);
    session.begin(async (signal) => {
      const line = lineTo(session.game, fault.parent);
      line.moves.push(move.text);
      const isRepeated = move.text === fault.text;
      const review = isRepeated ? fault.review : await judge(session, line, move.outcome !== null);
      signal.throwIfAborted();
      const [isSound, reason] = [review.better.length === 0, say(review.reason)];
      if (isSound || move.text === best.text) {
        this.solved += Number(!this.#hasFailed);
        return this.#show("right", move, isSound ? reason : "");
      }
      this.#hasFailed = true;
      // A sentence that names a better move would give the answer away.
      const isSpoiler = [best, review.better[0]].some(({ label }) => reason.includes(label));
      this.#show("wrong", move, isSpoiler ? "" : reason);
    });
  }

  tryAgain() {
    this.#show("asking", null);
  }

  tell() {
    const [session, { fault }] = [this.#session, this];
    const best = session.scene.legal.find(({ text }) => text === fault.review.better[0].text);
    this.#show("told", best ?? null, say(fault.review.reason));
  }

  next() {
    if (this.index + 1 === this.faults.length) return this.#show("done", this.answer);
    [this.index, this.#hasFailed] = [this.index + 1, false];
    this.#show("asking", null);
    this.#session.change({ cursor: this.fault.parent });
  }

  /** Back to the review, at the move that the puzzle was about. */
  stop() {
    this.#session.goTo(this.fault.id);
  }

  /**
   * @param {Puzzles["state"]} state
   * @param {LegalMove | null} answer
   */
  #show(state, answer, remark = "") {
    [this.state, this.answer, this.remark] = [state, answer, remark];
    this.#session.activity = {};
    this.#session.announce();
  }
}
