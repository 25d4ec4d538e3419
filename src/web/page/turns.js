// What the players do by themselves once a position is on the board.

/** @import { Table } from "./table.js" */
/** @import { Explanation, Insight, Machine, Progress } from "./types.js" */
import { lineSoFar } from "./game.js";

/** How long things stay on show, in milliseconds, so that the eye can follow. */
const PACE = { move: 450, shaking: 800, drawn: 900, practice: 220, proof: 900 };
const ADVICE_MILLISECONDS = 1000;
/** In a seat that loses to best play, a learner never becomes unbeatable. */
const MOST_PRACTICE_GAMES = 100_000;

/**
 * @param {Table} table
 * @param {AbortSignal} signal
 */
export async function proceed(table, signal) {
  const { game, scene, learner } = table;
  if (learner && !learner.shelf) {
    await learner.work(game.line, "shelf", { signal });
    table.announce();
  }
  if (table.outcome) return table.isAtEnd && !game.isAnalysing ? teach(table, signal) : undefined;

  const isLive = table.isAtEnd && !game.isAnalysing && !game.isPaused;
  if (isLive && game.clock && game.cursor > 0) {
    table.timekeeper.start(game.clock, scene.to_move, () => table.forfeit(scene.to_move, "time"));
  }
  const machine = game.seats[scene.to_move];
  if (isLive && machine) await takeTurn(table, machine, signal);
  else if (game.isAnalysing || game.showsValues) await advise(table, "analysis", signal);
}

/**
 * @param {Table} table
 * @param {Machine} machine
 * @param {AbortSignal} signal
 */
async function takeTurn(table, { player, time, depth, level }, signal) {
  const { activity, scene, game } = table;
  const began = performance.now();
  const clock = game.clock && [Math.floor(game.clock.left[scene.to_move]), game.clock.increment];
  const allowance = { time, depth, level, clock };
  const { move, resigns, insight } = await consult(table, "move", player, allowance, signal);
  const stayFor = async (/** @type {number} */ milliseconds) => {
    table.announce();
    if (!game.clock && !table.hurry.signal.aborted) await pause(milliseconds, signal);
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
  if (chosen && !resigns) return table.play(chosen, insight);
  const reasons = { ...game.reasons, [game.cursor]: insight };
  table.change({ reasons, forfeit: { loser: scene.to_move, termination: "resignation" } });
}

/**
 * @param {Table} table
 * @param {"hint" | "analysis"} kind
 * @param {AbortSignal} signal
 */
export async function advise(table, kind, signal) {
  const isThorough = kind === "analysis" && table.game.isAnalysing;
  const time = isThorough ? table.welcome.longest_thought : ADVICE_MILLISECONDS;
  await consult(table, kind, table.adviser.name, { time }, signal);
  table.announce();
}

/**
 * Has a player think about the position on the board, in view.
 * @param {Table} table
 * @param {Insight["kind"]} kind
 * @param {string} player
 * @param {object} allowance
 * @param {AbortSignal} signal
 */
async function consult(table, kind, player, allowance, signal) {
  const { activity, scene, learner, connection } = table;
  const cellsOf = new Map(scene.legal.map(({ text, cells }) => [text, cells]));
  const display = (/** @type {Explanation} */ found, /** @type {Progress?} */ progress = null) => {
    const candidates = found.candidates.map((each) => ({ ...each, cells: cellsOf.get(each.move) }));
    const explanation = { ...found, candidates };
    const insight = { kind, player, seat: scene.to_move, explanation, progress };
    return (activity[kind === "move" ? "thinking" : "advice"] = insight);
  };
  // The other players report one line, with a score that only the protocols need.
  const ranksLines = table.listing.players.some((each) => each.name === player && each.ranks_lines);
  const onProgress = (/** @type {Progress} */ progress) => {
    const candidates = ranksLines ? progress.candidates : [];
    display({ summary: [], candidates, marks: [], tables: [] }, progress);
    table.announce();
  };
  onProgress({ depth: 0, nodes: 0, candidates: [] });

  table.hurry = new AbortController();
  const [line, work] = [lineSoFar(table.game), { think: allowance }];
  const steering = { signal, hurry: table.hurry.signal, onProgress };
  const { move, resigns, explanation } = await (learner?.name === player
    ? learner.work(line, work, steering)
    : connection.start(line, { player, work }, steering));
  return { move, resigns, insight: display(explanation) };
}

/**
 * @param {Table} table
 * @param {AbortSignal} signal
 */
async function teach(table, signal) {
  const { learner, game } = table;
  if (!learner || game.isTaught) return;
  const { seats } = learner;
  const resigned =
    game.forfeit?.termination === "resignation" && seats.includes(game.forfeit.loser);
  const { explanation } = await learner.work(game.line, { learn: { seats, resigned } }, { signal });
  table.adjust({ lesson: explanation, isTaught: true });
}

/**
 * Has the learner play by itself, slowly at first and then ever faster, until it cannot lose.
 * @param {Table} table
 * @param {AbortSignal} signal
 */
export async function practise(table, signal) {
  const { learner, game, welcome } = table;
  if (!learner) return;
  const seats = [...learner.seats];
  table.activity = { practice: { board: table.scene.board, lesson: null } };
  for (let played = 0; played < MOST_PRACTICE_GAMES && !learner.isUnbeatable;) {
    const games = Math.min(welcome.most_games, 1 + Math.floor(played / 12));
    const work = { practise: { seats: seats.reverse(), games } };
    const { board, explanation } = await learner.work(game.line, work, { signal });
    /** @type {Explanation | null} */
    const lesson = explanation?.open_box ? explanation : (table.activity.practice?.lesson ?? null);
    table.activity = { practice: { board, lesson } };
    table.announce();
    played += games;
    await pause(learner.isUnbeatable ? PACE.proof : PACE.practice, signal);
  }
  table.playAgain();
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
