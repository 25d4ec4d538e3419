// Has the moves of a game judged one at a time, and adds up the judgements.

/** @import { Session } from "../session.js" */
/** @import { Game, Line, MoveReview, Node, Seat } from "../types.js" */
import { lineTo, mainLine } from "../game-tree.js";

/** @typedef {Node & {review: MoveReview}} Reviewed */

export const JUDGEMENTS = /** @type {const} */ (["inaccuracy", "mistake", "blunder"]);
const SYMBOLS = { inaccuracy: "?!", mistake: "?", blunder: "??", missed: "?", only: "!" };

/** @type {WeakMap<Node, Promise<void>>} */
const underWay = new WeakMap();

/**
 * The moves of the main line that a review judges.
 * @param {Game} game
 */
export function reviewable(game) {
  return mainLine(game).filter(({ kind }) => kind === "move");
}

/**
 * Judges those that have not been. Stepping through the game meanwhile loses no work.
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export async function reviewGame(session, signal) {
  for (const node of reviewable(session.game)) {
    if (node.review) continue;
    await reviewMove(session, node);
    signal.throwIfAborted();
  }
}

/**
 * @param {Session} session
 * @param {Node} node
 */
export function reviewMove(session, node) {
  const { game } = session;
  const run = async () => {
    try {
      node.review = await judge(session, lineTo(game, node.id), node.outcome !== null);
      session.edited(game);
    } finally {
      underWay.delete(node);
    }
  };
  const running = underWay.get(node) ?? run();
  underWay.set(node, running);
  return running;
}

/**
 * @param {Session} session
 * @param {Line} line Its last move is the one to judge.
 * @param {boolean} isLast
 * @returns {Promise<MoveReview>}
 */
export function judge({ connection, adviser }, line, isLast) {
  return connection.start(line, { player: adviser.name, work: { judge: { is_last: isLast } } }, {});
}

/**
 * How a move is marked, if it is.
 * @param {MoveReview | undefined} review
 */
export function markOf(review) {
  if (!review?.verdict) return null;
  const kind = review.judgement ?? (review.better.length > 0 ? "missed" : "only");
  return { kind, symbol: SYMBOLS[kind] };
}

/**
 * A seat's moves that have been judged.
 * @param {Game} game
 * @param {Seat} seat
 */
function reviewedMoves(game, seat) {
  return /** @type {Reviewed[]} */ (mainLine(game).filter((it) => it.seat === seat && it.review));
}

/**
 * Those of them for which there was a better one.
 * @param {Game} game
 * @param {Seat} seat
 */
export function faultsOf(game, seat) {
  return reviewedMoves(game, seat).filter(({ review }) => review.better.length > 0);
}

/**
 * The weighted mean of a seat's moves, from 0 to 100, if it has any.
 * @param {Game} game
 * @param {Seat} seat
 */
export function accuracyOf(game, seat) {
  let [sum, weights] = [0, 0];
  for (const { review } of reviewedMoves(game, seat)) {
    [sum, weights] = [sum + review.weight * review.accuracy, weights + review.weight];
  }
  return weights > 0 ? sum / weights : null;
}

/**
 * One of a move's chances, as the first seat sees it.
 * @param {Node} node
 * @param {number} chance
 */
export function forFirstSeat({ seat }, chance) {
  return seat === "first" ? chance : 1 - chance;
}
