// Draws a player's thinking on a board: arrows, values, marks and beads.

/** @import { Attributes, Child } from "../dom.js" */
/** @import { Bead, Candidate, Insight, Link, Mark, MoveView, Piece } from "../types.js" */
/** @import { Geometry, Point } from "./geometry.js" */
import { classes, svg } from "../dom.js";
import { verdict } from "../words.js";
import { drawPiece } from "./pieces.js";

const MOST_ARROWS = 3;

/**
 * @param {Geometry} geometry
 * @param {Insight} insight
 * @param {boolean} isPast Its move has been played, so its arrows and verdicts no longer apply.
 * @returns {Child[]}
 */
export function drawInsight(geometry, { explanation, kind }, isPast) {
  const { candidates, marks } = explanation;
  const drawn = marks.flatMap((mark) => drawMark(geometry, mark));
  if (isPast) return drawn;
  const best = candidates[0]?.cells;
  const arrows = candidates.slice(0, kind === "hint" ? 1 : MOST_ARROWS);
  return [
    ...drawn,
    ...candidates.map((candidate) => drawVerdict(geometry, candidate)),
    ...arrows.map((candidate, rank) => drawRanked(geometry, candidate, rank)).reverse(),
    kind === "hint" && best && !best.from && drawPointer(geometry, best),
  ];
}

/**
 * Points at one move.
 * @param {Geometry} geometry
 * @param {MoveView} move
 */
export function drawPointer(geometry, { from, to }) {
  if (!to) return null;
  if (!from) return svg("path", { class: "pointer", d: geometry.outline(to, 0.86) });
  return drawArrow(geometry.centre(from), geometry.centre(to), arrowScale(geometry), {
    class: "arrow",
  });
}

/**
 * The play that a player expects, as numbered pieces, for as long as its moves name cells.
 * @param {Geometry} geometry
 * @param {string[]} line
 * @param {(Piece | null)[]} pieces The mover's, and then the opponent's.
 */
export function drawForeseen(geometry, line, pieces) {
  const end = line.findIndex((name) => !geometry.has(name));
  return line.slice(0, end < 0 ? line.length : end).map((name, ply) => {
    const piece = pieces[ply % 2];
    const attributes = { class: "foreseen", transform: geometry.onto(name) };
    return svg("g", attributes, piece && drawPiece(piece), svg("text", {}, ply + 1));
  });
}

/**
 * Keeps arrows about the same size on the screen, however large the cells are.
 * @param {Geometry} geometry
 */
export function arrowScale({ columns, rows }) {
  return Math.min(1, 0.3 + Math.max(columns, rows) / 12);
}

/**
 * @param {Point} tail
 * @param {Point} tip
 * @param {number} scale
 * @param {Attributes} attributes
 * @param {Child} tag Written on its head.
 */
function drawArrow([x, y], [toX, toY], scale, attributes, tag = null) {
  const distance = Math.hypot(toX - x, toY - y);
  const angle = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  // It stops short of the centre, so that arrows to one cell do not hide each other.
  const [half, wing, point] = [9 * scale, 27 * scale, distance - 6];
  const neck = point - 46 * scale;
  const d = `M22 ${-half}H${neck}V${-wing}L${point} 0 ${neck} ${wing}V${half}H22z`;
  const share = (neck + 14 * scale) / distance;
  const place = { x: x + (toX - x) * share, y: y + (toY - y) * share, "font-size": 25 * scale };
  return svg(
    "g",
    attributes,
    svg("path", { d, transform: `translate(${x} ${y}) rotate(${angle})` }),
    tag && svg("text", place, tag),
  );
}

/**
 * @param {Geometry} geometry
 * @param {Candidate} candidate
 * @param {number} rank
 */
function drawRanked(geometry, { cells }, rank) {
  if (!cells?.from || !cells.to) return null;
  const [tail, tip] = [geometry.centre(cells.from), geometry.centre(cells.to)];
  return drawArrow(
    tail,
    tip,
    arrowScale(geometry) * (1 - rank / 8),
    { class: `arrow rank-${rank}` },
    `${rank + 1}`,
  );
}

/**
 * Whether the candidate puts a piece on a cell, and is proved to win, draw or lose.
 * @param {Candidate} candidate
 */
export function hasVerdict({ cells, unit }) {
  return Boolean(cells?.to && !cells.from) && unit === "plies_to_end";
}

/**
 * @param {Geometry} geometry
 * @param {Candidate} candidate
 */
function drawVerdict(geometry, candidate) {
  if (!hasVerdict(candidate)) return null;
  const { kind, word, when } = verdict(candidate.value);
  return svg(
    "g",
    { class: `verdict ${kind}`, transform: geometry.onto(candidate.cells?.to ?? "") },
    svg("rect", { x: -35, y: when ? -18 : -11, width: 70, height: when ? 36 : 22, rx: 8 }),
    svg("text", { y: when ? -6 : 0 }, word),
    when && svg("text", { y: 8, class: "when" }, when),
  );
}

/**
 * @param {Geometry} geometry
 * @param {Mark} mark
 */
function drawMark(geometry, { kind, cells = [], links = [] }) {
  if (kind === "links") return links.map((link) => drawLink(geometry, link));
  if (kind === "route") {
    const points = cells.map((name) => geometry.centre(name)).join(" ");
    return [svg("polyline", { class: "mark route", points })];
  }
  const d = cells.map((name) => geometry.outline(name, 0.7)).join("");
  return [svg("path", { class: "mark cells", d })];
}

/**
 * A line between the ends of a link, with a dot on each cell that it relies on.
 * @param {Geometry} geometry
 * @param {Link} link
 */
function drawLink(geometry, { from, to, through }) {
  const [start, carriers] = [geometry.centre(from), through.map((name) => geometry.centre(name))];
  const pastCarriers = (/** @type {number} */ axis) => {
    const middle = carriers.reduce((sum, point) => sum + point[axis], 0) / carriers.length;
    return start[axis] + 1.6 * (middle - start[axis]);
  };
  const end = to ? geometry.centre(to) : [pastCarriers(0), pastCarriers(1)];
  const dots = carriers.map(([x, y]) => `M${x} ${y}h0`).join("");
  return svg("path", { class: "mark links", d: `M${start}L${end}${dots}` });
}

/**
 * The moves of the beads that are in a box, each in its bead's colour and with its number.
 * @param {Geometry} geometry
 * @param {Bead[]} beads
 * @param {number | null} chosen A bead that has been drawn, or is being thrown away.
 */
export function drawBeads(geometry, beads, chosen = null, scale = 1.15) {
  return beads.flatMap(({ cells, colour, thrown_away }, index) => {
    if (thrown_away && index !== chosen) return [];
    const state = chosen !== null && (index !== chosen ? "passed-over" : thrown_away && "leaving");
    const attributes = { class: classes("bead-move", colour, state) };
    return cells.map(({ from, to }) => {
      if (!to) return null;
      const [[x, y], number] = [geometry.centre(to), `${index + 1}`];
      if (from) return drawArrow(geometry.centre(from), [x, y], scale, attributes, number);
      const parts = [
        svg("circle", { cx: x, cy: y, r: 30 * scale }),
        svg("text", { x, y, "font-size": 38 * scale }, number),
      ];
      return svg("g", attributes, parts);
    });
  });
}
