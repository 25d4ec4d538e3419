// A game as the page keeps it: its tree, who plays it, and how it ended.

/** @import { Game, Listing, Node, Outcome, Seat, Seats, Table } from "./types.js" */
/** @import { TimeControl, TimeLeft, Tree, View } from "./types.js" */
import { addStep, endMainLineAt, leadsTo, pathTo, preorder } from "./game-tree.js";
import { firstStrength } from "./strength.js";

/** That of stored games and shelves. Version 1 was a tab's own storage, in release 0.1. */
export const VERSION = 2;

/** @type {Seat[]} */
export const SEATS = ["first", "second"];

/** The view in which a game is played. */
export const PLAYING = { isAnalysing: false, isReviewing: false, isPaused: false };

/**
 * @param {Seat} seat
 * @returns {Seat}
 */
export function otherSeat(seat) {
  return seat === "first" ? "second" : "first";
}

/** Unlike `crypto.randomUUID`, this works on a site that is served without TLS. */
export function newId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/**
 * A game to play on from the end of a tree.
 * @param {Tree} tree
 * @param {Seats} seats
 * @param {TimeControl | null} timeControl
 * @returns {Game}
 */
export function newGame(
  { game: name, settings, start, first_number, nodes, end },
  seats,
  timeControl,
) {
  const top = { ...nodes[0], id: 0, number: first_number, children: [] };
  const game = { ...blank({ game: name, settings, start }, top), seats, timeControl, end };
  for (const step of nodes.slice(1)) addStep(game, step);
  return game;
}

/**
 * @param {Game["root"]} root
 * @param {Node} top
 */
function blank(root, top) {
  const identity = { version: VERSION, id: newId(), revision: null, created: Date.now() };
  const tree = { root, nodes: { 0: top }, lastId: 0, end: 0, undone: null };
  return { ...identity, ...tree, source: null, lesson: null };
}

/**
 * What a file held. A whole game is for looking through, and a bare position for playing from.
 * @param {Tree} tree
 * @param {Game} previous Its players stay for the next game.
 * @returns {Game}
 */
export function loadedGame(tree, { seats, timeControl }) {
  const { tags, heading, end, nodes } = tree;
  const isBare = nodes.length === 1 && tags.length === 0 && !nodes[0].comments;
  if (isBare) return newGame(tree, seats, timeControl);
  return { ...newGame(tree, seats, null), source: { tags, heading, end } };
}

/**
 * A person against the game's default player.
 * @param {Listing} listing
 * @param {Tree} tree
 * @returns {Table}
 */
export function firstTable(listing, tree) {
  const [listed] = listing.players;
  const second = { player: listed.name, ...firstStrength(listed) };
  // The value of every move is what there is to see of minimax.
  const showsValues = listed.name === "minimax";
  return newTable(newGame(tree, { first: null, second }, null), {
    showsValues,
    showsThinking: true,
  });
}

/**
 * A game, shown at its end.
 * @param {Game} game
 * @param {Pick<View, "showsValues" | "showsThinking">} wishes
 * @returns {Table}
 */
export function newTable(game, { showsValues, showsThinking }) {
  const isFlipped = !game.source && game.seats.first !== null && game.seats.second === null;
  const view = { cursor: game.end, left: timeLeft(game), isFlipped, showsValues, showsThinking };
  return { game, view: { ...view, ...PLAYING } };
}

/**
 * The same players from the same start.
 * @param {Game} game
 * @returns {Game}
 */
export function rematch({ root, nodes, seats, timeControl, isDemonstration }) {
  return { ...blank(root, bareTop(nodes[0])), seats, timeControl, isDemonstration };
}

/**
 * A node's position as the root of a tree.
 * @param {Node} node
 * @returns {Node}
 */
function bareTop({ number, seat, outcome }) {
  const step = { text: "", label: "", seat: null, cells: { from: null, to: null, becomes: null } };
  const place = { id: 0, parent: 0, children: [], number: number + Number(seat === "second") };
  return { ...step, ...place, outcome, kind: "note" };
}

/**
 * A copy of a game to play on from one of its nodes, which leaves the original as it is.
 * Play has only moves, so the copy starts at the last pass or set-up before that node.
 * @param {Game} original
 * @param {number} from
 * @returns {Game}
 */
export function playableCopy(original, from) {
  const { root, nodes, seats, timeControl } = original;
  const edit = pathTo(original, from).findLast(({ kind }) => kind === "pass" || kind === "set_up");
  const start = { ...root, start: edit?.text ?? root.start };
  const game = { ...blank(start, bareTop(edit ?? nodes[0])), seats, timeControl };
  const copies = new Map([[edit?.id ?? 0, 0]]);
  for (const node of preorder(original, edit?.id).slice(1)) {
    const parent = copies.get(node.parent);
    if (parent === undefined || (node.kind !== "move" && node.kind !== "note")) continue;
    const step = { ...structuredClone(node), parent, properties: undefined, forfeit: undefined };
    copies.set(node.id, node.kind === "move" ? addStep(game, step).id : parent);
  }
  endMainLineAt(game, copies.get(from) ?? 0);
  return game;
}

/**
 * The clocks as they stood after the main line's last move.
 * @param {Game} game
 * @returns {TimeLeft | null}
 */
export function timeLeft(game) {
  if (!game.timeControl) return null;
  const { base } = game.timeControl;
  const logged = pathTo(game, game.end).findLast(({ left }) => left)?.left;
  const left = { first: base, second: base, ...logged };
  const { forfeit } = game.nodes[game.end];
  return forfeit?.termination === "time" ? { ...left, [forfeit.loser]: 0 } : left;
}

/**
 * How the game stands at a node, if it is over there: by the rules, by a forfeit, or by the word of
 * its file.
 * @param {Game} game
 * @param {Node} node
 * @returns {Outcome | null}
 */
export function outcomeAt(game, node) {
  if (node.outcome || node.id !== game.end) return node.outcome;
  return (
    node.forfeit?.outcome ?? (hasNewEnding(game) ? null : game.source?.heading.outcome) ?? null
  );
}

/**
 * The main line's result.
 * @param {Game} game
 */
export function resultOf(game) {
  return outcomeAt(game, game.nodes[game.end]);
}

/**
 * Whether a loaded game's main line has left behind the result that its file gave.
 * @param {Game} game
 */
export function hasNewEnding(game) {
  const { source, end, nodes } = game;
  if (!source || source.end === end) return false;
  const isLonger = source.end in nodes && leadsTo(game, source.end, end);
  return !isLonger || !source.heading.outcome || nodes[end].outcome !== null;
}

/**
 * Whether there is nothing in it to lose.
 * @param {Game} game
 */
export function isEmpty({ nodes, source }) {
  return !source && nodes[0].children.length === 0 && !nodes[0].comments?.length;
}

/**
 * Whether machines have both seats.
 * @param {Game} game
 */
export function isWatched({ seats }) {
  return SEATS.every((seat) => seats[seat]);
}

/**
 * Where Undo leads: to the last turn of a person, if one is playing.
 * @param {Game} game
 */
export function undoneEnd(game) {
  return pathTo(game, game.end).findLast((node) => isWatched(game) || isPersons(game, node))
    ?.parent;
}

/**
 * Where Redo leads: to the next such turn.
 * @param {Game} game
 */
export function redoneEnd(game) {
  if (game.undone === null || game.undone === game.end) return undefined;
  const later = pathTo(game, game.undone).slice(pathTo(game, game.end).length + 1);
  return later.find((node) => isWatched(game) || isPersons(game, node))?.parent ?? game.undone;
}

/**
 * @param {Game} game
 * @param {Node} node
 */
function isPersons({ seats }, { seat }) {
  return seat !== null && !seats[seat];
}
