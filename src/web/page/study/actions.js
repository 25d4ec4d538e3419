// What a person can do to a game as its student: analysis, review, variations and comments.

/** @import { Session } from "../session.js" */
/** @import { Move } from "../types.js" */
import {
  addLine,
  branchPoint,
  endMainLineAt,
  endOf,
  removeBranch,
  variationStart,
} from "../game-tree.js";
import { PLAYING, resultOf, timeLeft } from "../game.js";
import { advise, proceed } from "../turns.js";
import { reviewMove } from "./review.js";

/**
 * Whether the game is one that is still being played.
 * @param {Session} session
 */
export function canGoOn({ game }) {
  return !game.source && !resultOf(game);
}

/**
 * Leaves a variation. A game that is still being played is taken up where it stands.
 * @param {Session} session
 */
export function backToGame(session) {
  const { game, view } = session;
  session.puzzles = null;
  if (canGoOn(session)) return session.change({ ...PLAYING, cursor: game.end });
  const cursor = branchPoint(game, view.cursor);
  session.change({ cursor: cursor === view.cursor ? game.end : cursor });
}

/**
 * @param {Session} session
 * @param {"isAnalysing" | "isReviewing"} mode
 */
export function toggle(session, mode) {
  const view = { ...session.view, [mode]: !session.view[mode] };
  session.puzzles = null;
  // A review has its own opinion of each position, and needs the player's time.
  if (mode === "isReviewing") view.isAnalysing = false;
  const isLeaving = !view.isAnalysing && !view.isReviewing && !session.game.source;
  session.change(isLeaving ? { ...view, cursor: session.game.end } : view);
}

/** @param {Session} session */
export function hint(session) {
  session.begin((signal) => advise(session, "hint", signal));
}

/**
 * Reviews the move on the board, wherever it is in the tree.
 * @param {Session} session
 */
export function judgeMove(session) {
  session.begin(async (signal) => {
    session.activity = { isJudging: true };
    session.announce();
    await reviewMove(session, session.node);
    signal.throwIfAborted();
    session.activity = {};
    session.announce();
    await proceed(session, signal);
  });
}

/**
 * Adds a line as a variation, and shows its first move.
 * @param {Session} session
 * @param {number} from
 * @param {Move[]} moves
 */
export function showLine(session, from, moves) {
  const [first] = addLine(session.game, from, moves);
  session.edited();
  session.goTo(first.id);
}

/**
 * Makes the variation on the board the main line. Nobody plays on from its end until asked to.
 * @param {Session} session
 */
export function promoteVariation(session) {
  const { game, view } = session;
  endMainLineAt(game, endOf(game, view.cursor));
  session.edited();
  session.change({ left: timeLeft(game), isPaused: true });
}

/** @param {Session} session */
export function deleteVariation(session) {
  const { game, view } = session;
  const { id, parent } = game.nodes[variationStart(game, view.cursor)];
  removeBranch(game, id);
  session.edited();
  session.change({ cursor: parent });
}
