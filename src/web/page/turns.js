// What the players do by themselves once a position is on the board.

/** @import { Session } from "./session.js" */
/** @import { Explanation, Insight, Machine, Progress } from "./types.js" */
import { lineTo } from "./game-tree.js";
import { isWatched } from "./game.js";
import { forfeit, play } from "./play.js";
import { reviewGame } from "./study/review.js";

/** How long things stay on show, in milliseconds, so that the eye can follow. */
const PACE = { move: 450, watched: 800, shaking: 800, drawn: 900, browsing: 120 };
const ADVICE_MILLISECONDS = 1000;
/** Only so many candidates are listed, so the others are kept without their lines. */
export const MOST_CANDIDATES = 4;

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export async function proceed(session, signal) {
  const { game, view, scene, learner } = session;
  if (learner) {
    if (await learner.catchUp(game)) session.edited(game);
    if (!learner.shelf) await learner.refresh();
    signal.throwIfAborted();
    session.announce();
  }
  if (view.isReviewing) await reviewGame(session, signal);
  if (session.puzzles || session.node.outcome || (session.isAtPlay && session.outcome)) return;

  const isLive = session.isAtPlay && !view.isPaused;
  if (isLive && view.left && game.end !== 0) {
    session.timekeeper.start(view.left, scene.to_move, () => forfeit(session, "time"));
  }
  const machine = game.seats[scene.to_move];
  if (isLive && machine) return takeTurn(session, machine, signal);
  // A review has marks of its own on the board, which values would only crowd.
  if (!view.isAnalysing && (!view.showsValues || view.isReviewing)) return;
  // Positions that are only stepped through need no search.
  if (!isLive) await pause(PACE.browsing, signal);
  await advise(session, "analysis", signal);
}

/**
 * @param {Session} session
 * @param {Machine} machine
 * @param {AbortSignal} signal
 */
async function takeTurn(session, { player, time, depth, level }, signal) {
  const { activity, scene, game, view } = session;
  const began = performance.now();
  const clock = view.left && [Math.floor(view.left[scene.to_move]), game.timeControl?.increment];
  const limits = { time, depth, level, clock };
  const { move, resigns, insight } = await consult(session, "move", player, limits, signal);

  // The pauses for the eye are off the clock. A person who has one wants none.
  session.timekeeper.stop();
  const stayFor = async (/** @type {number} */ milliseconds) => {
    session.announce();
    await pause(isWatched(game) || !clock ? milliseconds : 0, signal, session.hurry.signal);
  };
  if (insight.explanation.open_box) {
    activity.draw = "shaking";
    await stayFor(PACE.shaking);
    activity.draw = "drawn";
    await stayFor(PACE.drawn);
  } else {
    await stayFor((isWatched(game) ? PACE.watched : PACE.move) - (performance.now() - began));
  }

  const chosen = scene.legal.find(({ text }) => text === move);
  if (chosen && !resigns) play(session, chosen, trimmed(insight));
  else forfeit(session, "resignation", trimmed(insight));
}

/**
 * Drops what is never shown once the move is played.
 * @param {Insight} insight
 * @returns {Insight}
 */
function trimmed(insight) {
  const candidates = insight.explanation.candidates.map((each, rank) => ({
    ...each,
    replies: [],
    line: rank < MOST_CANDIDATES ? each.line : [],
  }));
  return { ...insight, explanation: { ...insight.explanation, candidates } };
}

/**
 * @param {Session} session
 * @param {"hint" | "analysis"} kind
 * @param {AbortSignal} signal
 */
export async function advise(session, kind, signal) {
  const isThorough = kind === "analysis" && session.view.isAnalysing;
  const time = isThorough ? session.welcome.longest_thought : ADVICE_MILLISECONDS;
  await consult(session, kind, session.adviser.name, { time }, signal);
  session.announce();
}

/**
 * Has a player think about the position on the board, in view.
 * @param {Session} session
 * @param {Insight["kind"]} kind
 * @param {string} player
 * @param {object} limits
 * @param {AbortSignal} signal
 */
async function consult(session, kind, player, limits, signal) {
  const { activity, scene, learner, connection } = session;
  const cellsOf = new Map(scene.legal.map(({ text, cells }) => [text, cells]));
  const display = (/** @type {Explanation} */ found, /** @type {Progress?} */ progress = null) => {
    const candidates = found.candidates.map((each) => ({ ...each, cells: cellsOf.get(each.move) }));
    const explanation = { ...found, candidates };
    const insight = { kind, player, seat: scene.to_move, explanation, progress };
    return (activity[kind === "move" ? "thinking" : "advice"] = insight);
  };
  // The other players report one line, with a score that only the protocols need.
  const ranksLines = session.listing.players.some(
    (each) => each.name === player && each.ranks_lines,
  );
  const onProgress = (/** @type {Progress} */ progress) => {
    const candidates = ranksLines ? progress.candidates : [];
    display({ summary: [], candidates, marks: [], tables: [] }, progress);
    session.announce();
  };
  onProgress({ depth: 0, nodes: 0, candidates: [] });

  session.hurry = new AbortController();
  const [line, work] = [lineTo(session.game, session.node.id), { think: limits }];
  const steering = { signal, hurry: session.hurry.signal, onProgress };
  const { move, resigns, explanation } = await (learner?.name === player
    ? learner.think(line, work, steering)
    : connection.start(line, { player, work }, steering));
  signal.throwIfAborted();
  return { move, resigns, insight: display(explanation) };
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @param {AbortSignal} [hurry] Cuts it short.
 */
export async function pause(milliseconds, signal, hurry) {
  if (milliseconds > 0 && !hurry?.aborted) {
    await new Promise((resolve) => {
      setTimeout(resolve, milliseconds);
      hurry?.addEventListener("abort", resolve);
    });
  }
  signal.throwIfAborted();
}
