// Draws what is said about the game itself: a review's marks, a winning chain, a move to confirm.

/** @import { BoardView, LegalMove, MoveView } from "../types.js" */
/** @import { Geometry } from "./geometry.js" */
import { classes, svg } from "../dom.js";
import { arrowScale, drawPointer } from "./overlay.js";
import { drawPiece } from "./pieces.js";

/**
 * @param {Geometry} geometry
 * @param {string} kind
 * @param {(string | null | undefined)[]} names
 */
export function drawTints(geometry, kind, names) {
  return names.map((name) => name && svg("path", { class: kind, d: geometry.outline(name, 0.94) }));
}

/**
 * The cells that decide the game, or a king in check or checkmate.
 * @param {Geometry} geometry
 * @param {BoardView} board
 */
export function drawHighlights(geometry, { cells, highlighted }) {
  const isKing = cells.some(
    ({ name, piece }) => name === highlighted[0] && piece?.shape === "king",
  );
  return drawTints(geometry, classes("decisive", isKing && "danger"), highlighted);
}

/**
 * Shows a move of the game, or one that should have been, in the colour of a review's mark.
 * @param {Geometry} geometry
 * @param {MoveView} move
 * @param {string} kind
 */
export function drawJudged(geometry, move, kind) {
  return svg("g", { class: `judged ${kind}` }, drawPointer(geometry, move));
}

/**
 * A review's mark, on the corner of the cell that the move reached.
 * @param {Geometry} geometry
 * @param {string} cell
 * @param {{kind: string, symbol: string}} mark
 */
export function drawBadge(geometry, cell, { kind, symbol }) {
  const [[x, y], [left, top, width]] = [geometry.centre(cell), geometry.frame];
  const radius = geometry.isHexagonal ? 30 : 23 * arrowScale(geometry);
  const centre = [Math.min(x + 36, left + width - radius), Math.max(y - 36, top + radius)];
  return svg(
    "g",
    { class: `badge ${kind}`, transform: `translate(${centre})` },
    svg("circle", { r: radius }),
    svg("text", { "font-size": 1.15 * radius }, symbol),
  );
}

/**
 * The piece that a second tap would place.
 * @param {Geometry} geometry
 * @param {LegalMove} move
 */
export function drawPending(geometry, { cells, changes: [[, piece]] }) {
  const cell = cells.to ?? "";
  return svg(
    "g",
    { class: "pending" },
    piece && drawPiece(piece, { transform: geometry.onto(cell) }),
    // The ring is wide enough to be seen around the finger.
    svg("circle", { r: 85, transform: geometry.onto(cell) }),
  );
}

/**
 * Joins each of the cells to those of them that it touches.
 * @param {Geometry} geometry
 * @param {string[]} cells
 */
export function drawChain(geometry, cells) {
  const points = cells.map((name) => geometry.centre(name));
  const steps = points.flatMap(([x, y], index) =>
    points
      .slice(index)
      .filter(([toX, toY]) => Math.hypot(toX - x, toY - y) < 101)
      .map((neighbour) => `M${x} ${y}L${neighbour}`),
  );
  return svg("path", { class: "chain", d: steps.join("") });
}
