// A game's tree of moves. The main line runs from the root to `game.end`, by first children.

/** @import { Game, Line, Move, Node, Step } from "./types.js" */

/**
 * The nodes that lead from the root to one, which is the last of them. The root is left out.
 * @param {Game} game
 * @param {number} id
 */
export function pathTo({ nodes }, id) {
  const path = [];
  for (let node = nodes[id]; node.id !== 0; node = nodes[node.parent]) path.push(node);
  return path.reverse();
}

/** @param {Game} game */
export function mainLine(game) {
  return pathTo(game, game.end);
}

/**
 * Whether the way to `id` passes `ancestor`, or ends there.
 * @param {Game} game
 * @param {number} ancestor
 * @param {number} id
 */
export function leadsTo({ nodes }, ancestor, id) {
  // A node is younger than its parent.
  while (id > ancestor) id = nodes[id].parent;
  return id === ancestor;
}

/**
 * @param {Game} game
 * @param {number} id
 */
export function isOnMainLine(game, id) {
  return leadsTo(game, id, game.end);
}

/**
 * A node's position as the server takes it: the moves since the last pass or set-up.
 * @param {Game} game
 * @param {number} id
 * @returns {Line & {moves: string[]}}
 */
export function lineTo(game, id) {
  let line = { ...game.root, moves: /** @type {string[]} */ ([]) };
  for (const { kind, text } of pathTo(game, id)) {
    if (kind === "move") line.moves.push(text);
    else if (kind !== "note") line = { ...line, start: text, moves: [] };
  }
  return line;
}

/**
 * Where one step forward leads.
 * @param {Game} game
 * @param {number} id
 * @returns {number | undefined}
 */
export function nextOf(game, id) {
  // A game with no moves of its own has only its variations to step through.
  return id === game.end && id !== 0 ? undefined : game.nodes[id].children[0];
}

/**
 * The last node of the line that a node is on.
 * @param {Game} game
 * @param {number} id
 */
export function endOf(game, id) {
  for (let next; (next = nextOf(game, id)) !== undefined;) id = next;
  return id;
}

/**
 * The first node of the innermost variation that holds a node off the main line.
 * @param {Game} game
 * @param {number} id
 */
export function variationStart(game, id) {
  const starts = (/** @type {Node} */ { id, parent }) =>
    parent === game.end || game.nodes[parent].children[0] !== id;
  return pathTo(game, id).findLast(starts)?.id ?? id;
}

/**
 * The last node that the way to `id` shares with the main line.
 * @param {Game} game
 * @param {number} id
 */
export function branchPoint(game, id) {
  const main = mainLine(game);
  return pathTo(game, id).findLast((node, ply) => main[ply] === node)?.id ?? 0;
}

/**
 * A node and all that follow it, each before its children and its younger siblings.
 * @param {Game} game
 */
export function preorder({ nodes }, id = 0) {
  const [found, pending] = [/** @type {Node[]} */ ([]), [id]];
  for (let next; (next = pending.pop()) !== undefined;) {
    found.push(nodes[next]);
    pending.push(...nodes[next].children.toReversed());
  }
  return found;
}

/**
 * Adds a step as its parent's last child.
 * @param {Game} game
 * @param {Step} step
 */
export function addStep(game, step) {
  const parent = game.nodes[step.parent];
  const [id, number] = [++game.lastId, parent.number + Number(parent.seat === "second")];
  parent.children.push(id);
  return (game.nodes[id] = { ...step, id, number, children: [] });
}

/**
 * The node of a move from a position, which is added unless the tree has it.
 * @param {Game} game
 * @param {number} from
 * @param {Move} move
 */
export function addMove(game, from, { text, label, seat, cells, lands, outcome }) {
  for (let parent = game.nodes[from]; ; parent = game.nodes[parent.parent]) {
    const children = parent.children.map((id) => game.nodes[id]);
    const known = children.find((child) => child.kind === "move" && child.text === text);
    if (known) return known;
    // A note, such as a resignation, has its parent's position, and no move should follow it.
    if (parent.kind === "note" && parent.id !== 0) continue;
    const step = { text, label, seat, cells, lands, outcome, parent: parent.id };
    return addStep(game, { ...step, kind: "move" });
  }
}

/**
 * @param {Game} game
 * @param {number} from
 * @param {Move[]} moves
 */
export function addLine(game, from, moves) {
  return moves.map((move) => game.nodes[(from = addMove(game, from, move).id)]);
}

/**
 * Makes the main line lead to a node and end there. The moves that it had become variations.
 * @param {Game} game
 * @param {number} id
 */
export function endMainLineAt(game, id) {
  for (const node of pathTo(game, id)) {
    const { children } = game.nodes[node.parent];
    children.unshift(...children.splice(children.indexOf(node.id), 1));
  }
  [game.end, game.undone] = [id, null];
}

/**
 * Deletes a node off the main line, with all that follow it.
 * @param {Game} game
 * @param {number} id
 */
export function removeBranch(game, id) {
  const { children } = game.nodes[game.nodes[id].parent];
  children.splice(children.indexOf(id), 1);
  for (const node of preorder(game, id)) delete game.nodes[node.id];
  if (game.undone !== null && !game.nodes[game.undone]) game.undone = null;
}
