// What players do to a game: moves, resignations, Undo, and playing on from another position.

/** @import { Session } from "./session.js" */
/** @import { BoardView, Insight, LegalMove } from "./types.js" */
import { addMove, endMainLineAt, lineTo } from "./game-tree.js";
import {
  isWatched,
  otherSeat,
  playableCopy,
  PLAYING,
  redoneEnd,
  resultOf,
  timeLeft,
  undoneEnd,
} from "./game.js";
import { say } from "./language.js";

/**
 * Makes a move, and draws it without waiting for the server.
 * @param {Session} session
 * @param {LegalMove} move
 * @param {Insight} [insight] Why a player chose it.
 */
export function play(session, move, insight) {
  if (session.puzzles) return void session.puzzles.attempt(move);
  session.timekeeper.stop();
  const { game, view, scene, isAtPlay } = session;
  const node = addMove(game, view.cursor, move);
  let { left, isPaused } = view;
  if (isAtPlay) {
    const bonus = game.timeControl?.increment ?? 0;
    left &&= { ...left, [scene.to_move]: left[scene.to_move] + bonus };
    // A move that was taken back is played anew.
    Object.assign(node, { insight, left: left ? { ...left } : undefined, forfeit: undefined });
    endMainLineAt(game, node.id);
    isPaused = false;
  }
  session.scene = { ...scene, board: boardAfter(scene.board, move), legal: [] };
  [session.node, session.activity] = [node, {}];
  session.edited();
  session.change({ cursor: node.id, left, isPaused });
}

/**
 * @param {BoardView} board
 * @param {LegalMove} move
 * @returns {BoardView}
 */
export function boardAfter(board, { changes }) {
  const cells = [...board.cells];
  for (const [index, piece] of changes) cells[index] = { ...cells[index], piece };
  return { ...board, cells, highlighted: [], ending: null };
}

/**
 * Says why a move is against the rules.
 * @param {Session} session
 * @param {string} text
 */
export async function objectTo(session, text) {
  const { activity, game, node, connection } = session;
  const reason = await connection.ask(lineTo(game, node.id), { why_not: text }).catch(() => null);
  activity.objection = reason ? say(reason) : undefined;
  session.announce();
}

/**
 * Ends the game against the side to move.
 * @param {Session} session
 * @param {"resignation" | "time"} termination
 * @param {Insight} [insight] Why a player resigns.
 */
export function forfeit(session, termination, insight) {
  session.timekeeper.stop();
  const { game, scene } = session;
  const [loser, winner] = [scene.to_move, otherSeat(scene.to_move)];
  const outcome = termination === "time" && !scene.can_win[winner] ? "draw" : { win: winner };
  game.nodes[game.end].forfeit = { loser, termination, outcome, insight };
  game.undone = null;
  session.edited();
  session.change(termination === "time" ? { left: timeLeft(game) } : {});
}

/**
 * What Undo (-1) or Redo (1) would do, if anything. In play they move the end of the main line,
 * and elsewhere only the cursor.
 * @param {Session} session
 * @param {-1 | 1} direction
 */
export function undoing(session, direction) {
  const { game } = session;
  if (!session.isAtPlay) {
    const cursor = session.neighbour(direction);
    return cursor === undefined ? null : () => session.goTo(cursor);
  }
  const loser = game.nodes[game.end].forfeit?.loser;
  if (direction < 0 && loser && !game.seats[loser]) return () => reopen(session);
  const end = direction < 0 ? undoneEnd(game) : redoneEnd(game);
  if (end === undefined) return null;
  return () => {
    [game.undone, game.end] = [game.undone ?? game.end, end];
    session.edited();
    session.change({ cursor: end, left: timeLeft(game), isPaused: isWatched(game) });
  };
}

/**
 * Plays from the position on the board. A game that is over or loaded goes on in a copy.
 * @param {Session} session
 */
export function playOn(session) {
  const { game, view } = session;
  if (game.source || resultOf(game)) session.start(playableCopy(game, view.cursor));
  else reopen(session);
}

/**
 * Ends the main line at the cursor, with no result. Its later moves become a variation.
 * @param {Session} session
 */
function reopen(session) {
  const { game, view } = session;
  endMainLineAt(game, view.cursor);
  delete game.nodes[game.end].forfeit;
  session.edited();
  session.change({ ...PLAYING, left: timeLeft(game) });
}
