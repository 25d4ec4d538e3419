// What the players do by themselves once a position is on the board.

/** @import { Session } from "./session.js" */
/** @import { Explanation, Insight, Machine, Progress } from "./types.js" */
import { lineSoFar } from "./game.js";

/** How long things stay on show, in milliseconds, so that the eye can follow. */
const PACE = { move: 450, shaking: 800, drawn: 900, practice: 220, proof: 900 };
const ADVICE_MILLISECONDS = 1000;
/** In a seat that loses to best play, a learner never becomes unbeatable. */
const MOST_PRACTICE_GAMES = 100_000;

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export async function proceed(session, signal) {
  const { game, scene, learner } = session;
  if (learner && !learner.shelf) {
    await learner.work(game.line, "shelf", { signal });
    session.announce();
  }
  if (session.outcome)
    return session.isAtEnd && !game.isAnalysing ? teach(session, signal) : undefined;

  const isLive = session.isAtEnd && !game.isAnalysing && !game.isPaused;
  if (isLive && game.clock && game.cursor > 0) {
    session.timekeeper.start(game.clock, scene.to_move, () =>
      session.forfeit(scene.to_move, "time"),
    );
  }
  const machine = game.seats[scene.to_move];
  if (isLive && machine) await takeTurn(session, machine, signal);
  else if (game.isAnalysing || game.showsValues) await advise(session, "analysis", signal);
}

/**
 * @param {Session} session
 * @param {Machine} machine
 * @param {AbortSignal} signal
 */
async function takeTurn(session, { player, time, depth, level }, signal) {
  const { activity, scene, game } = session;
  const began = performance.now();
  const clock = game.clock && [Math.floor(game.clock.left[scene.to_move]), game.clock.increment];
  const limits = { time, depth, level, clock };
  const { move, resigns, insight } = await consult(session, "move", player, limits, signal);
  const stayFor = async (/** @type {number} */ milliseconds) => {
    session.announce();
    if (!game.clock && !session.hurry.signal.aborted) await pause(milliseconds, signal);
  };
  if (insight.explanation.open_box) {
    activity.draw = "shaking";
    await stayFor(PACE.shaking);
    activity.draw = "drawn";
    await stayFor(PACE.drawn);
  } else {
    await stayFor(PACE.move - (performance.now() - began));
  }

  const chosen = scene.legal.find(({ text }) => text === move);
  if (chosen && !resigns) return session.play(chosen, insight);
  const reasons = { ...game.reasons, [game.cursor]: insight };
  session.change({ reasons, forfeit: { loser: scene.to_move, termination: "resignation" } });
}

/**
 * @param {Session} session
 * @param {"hint" | "analysis"} kind
 * @param {AbortSignal} signal
 */
export async function advise(session, kind, signal) {
  const isThorough = kind === "analysis" && session.game.isAnalysing;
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
  const [line, work] = [lineSoFar(session.game), { think: limits }];
  const steering = { signal, hurry: session.hurry.signal, onProgress };
  const { move, resigns, explanation } = await (learner?.name === player
    ? learner.work(line, work, steering)
    : connection.start(line, { player, work }, steering));
  return { move, resigns, insight: display(explanation) };
}

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
async function teach(session, signal) {
  const { learner, game } = session;
  if (!learner || game.isTaught) return;
  const { seats } = learner;
  const resigned =
    game.forfeit?.termination === "resignation" && seats.includes(game.forfeit.loser);
  const { explanation } = await learner.work(game.line, { learn: { seats, resigned } }, { signal });
  session.adjust({ lesson: explanation, isTaught: true });
}

/**
 * Has the learner play by itself, slowly at first and then ever faster, until it cannot lose.
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export async function practise(session, signal) {
  const { learner, game, welcome } = session;
  if (!learner) return;
  const seats = [...learner.seats];
  session.activity = { practice: { board: session.scene.board, lesson: null } };
  for (let played = 0; played < MOST_PRACTICE_GAMES && !learner.isUnbeatable;) {
    const games = Math.min(welcome.most_games, 1 + Math.floor(played / 12));
    const work = { practise: { seats: seats.reverse(), games } };
    const { board, explanation } = await learner.work(game.line, work, { signal });
    /** @type {Explanation | null} */
    const lesson = explanation?.open_box
      ? explanation
      : (session.activity.practice?.lesson ?? null);
    session.activity = { practice: { board, lesson } };
    session.announce();
    played += games;
    await pause(learner.isUnbeatable ? PACE.proof : PACE.practice, signal);
  }
  session.playAgain();
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
