// A game as the page keeps it: who plays, the moves so far, and which of them are on the board.

/** @import { Game, Line, Listing, Machine, Move, Scene, Seat } from "./types.js" */
import { newClock } from "./clock.js";
import { tabStore } from "./storage.js";
import { firstStrength } from "./strength.js";

/** @type {Seat[]} */
export const SEATS = ["first", "second"];

/**
 * @param {Seat} seat
 * @returns {Seat}
 */
export function otherSeat(seat) {
  return seat === "first" ? "second" : "first";
}

/**
 * @param {Line} line
 * @param {Record<Seat, Machine | null>} seats
 * @param {{base: number, increment: number} | null} timeControl
 * @returns {Game}
 */
export function newGame(line, seats, timeControl) {
  return {
    line,
    cursor: line.moves.length,
    seats,
    clock: timeControl && newClock(timeControl),
    forfeit: null,
    reasons: {},
    lesson: null,
    isTaught: false,
    mainLine: null,
    isFlipped: seats.first !== null && seats.second === null,
    isPaused: false,
    isAnalysing: false,
    showsValues: false,
    showsThinking: true,
    isDemonstration: false,
  };
}

/**
 * A person against the game's default player.
 * @param {Listing} listing
 * @param {Line} line
 * @returns {Game}
 */
export function firstGame(listing, line) {
  const [listed] = listing.players;
  const second = { player: listed.name, ...firstStrength(listed) };
  const game = newGame(line, { first: null, second }, null);
  // The value of every move is what there is to see of minimax.
  return { ...game, showsValues: listed.name === "minimax" };
}

/**
 * The same players from the same start.
 * @param {Game} game
 * @returns {Game}
 */
export function rematch(game) {
  const { line, seats, clock, isFlipped, showsValues, showsThinking, isDemonstration } = game;
  const kept = { isFlipped, showsValues, showsThinking, isDemonstration };
  return { ...newGame({ ...line, moves: [] }, seats, clock), ...kept };
}

/**
 * Drops whatever came after the position on the board.
 * @param {Game} game
 * @returns {Game}
 */
export function cutAtCursor(game) {
  const { line, cursor, clock, forfeit, lesson, isTaught, isAnalysing } = game;
  const whole = { line, clock, forfeit, lesson, isTaught };
  const isCut = cursor < line.moves.length || forfeit !== null;
  const log = clock?.log.slice(0, cursor + 1) ?? [];
  return {
    ...game,
    line: lineSoFar(game),
    reasons: Object.fromEntries(Object.entries(game.reasons).filter(([ply]) => +ply < cursor)),
    clock: clock && isCut ? { ...clock, log, left: { ...(log.at(-1) ?? clock.left) } } : clock,
    mainLine: isAnalysing ? (game.mainLine ?? whole) : null,
    forfeit: null,
    lesson: null,
    isTaught: false,
  };
}

/**
 * Drops the trial moves of an analysis, and shows the position at which they left the game.
 * @param {Game} game
 * @returns {Game}
 */
export function withoutTrials(game) {
  const { line, mainLine } = game;
  if (!mainLine) return game;
  const { moves } = mainLine.line;
  const parting = moves.findIndex((move, ply) => move !== line.moves[ply]);
  const cursor = parting < 0 ? moves.length : parting;
  return { ...game, ...mainLine, cursor, mainLine: null, reasons: {} };
}

/**
 * @param {Game} game
 * @returns {Line}
 */
export function lineSoFar({ line, cursor }) {
  return { ...line, moves: line.moves.slice(0, cursor) };
}

/**
 * Where undo (-1) or redo (1) leads: to the nearest turn of a person, if one is playing.
 * @param {Game} game
 * @param {Move[]} history
 * @param {-1 | 1} direction
 */
export function nearestTurn({ cursor, seats, isAnalysing }, history, direction) {
  const isWatching = isAnalysing || SEATS.every((seat) => seats[seat]);
  for (let ply = cursor + direction; ply >= 0 && ply <= history.length; ply += direction) {
    if (isWatching || ply === history.length || !seats[history[ply].seat]) return ply;
  }
  return null;
}

/**
 * How the game ended, if its end is on the board.
 * @param {Game} game
 * @param {Scene} scene
 */
export function outcomeOf({ forfeit, cursor, line }, scene) {
  if (!forfeit || cursor !== line.moves.length) return scene.outcome;
  const winner = otherSeat(forfeit.loser);
  return forfeit.termination === "time" && !scene.can_win[winner] ? "draw" : { win: winner };
}

/**
 * Keeps a game for a reload. Explanations can be large, so only the newest is kept.
 * @param {Game} game
 */
export function save(game) {
  if (game.isDemonstration) return;
  const reasons = Object.fromEntries(Object.entries(game.reasons).slice(-1));
  tabStore.set(`game ${game.line.game}`, { ...game, reasons });
  tabStore.set("shown", game.line.game);
}

/**
 * @param {Listing} listing
 * @returns {Game | null}
 */
export function saved({ name, players }) {
  /** @type {Game | null} */
  const game = tabStore.get(`game ${name}`);
  const canSit = (/** @type {Machine | null} */ machine) =>
    !machine ||
    players.some(
      ({ name, levels }) => name === machine.player && (machine.level ?? -1) < levels.length,
    );
  return game && Object.values(game.seats).every(canSit) ? game : null;
}
