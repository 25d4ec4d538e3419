// Draws an empty board, and small pictures of whole positions.

/** @import { Child } from "../dom.js" */
/** @import { BoardView } from "../types.js" */
/** @import { Point } from "./geometry.js" */
import { classes, svg } from "../dom.js";
import { EDGE_CUT, EDGE_REACH, Geometry } from "./geometry.js";
import { drawPiece } from "./pieces.js";

/**
 * @param {BoardView} board
 * @param {Geometry} geometry
 */
export function drawGround({ cells, grid }, geometry) {
  const outlines = (/** @type {{name: string}[]} */ some, scale = 1) =>
    some.map(({ name }) => geometry.outline(name, scale)).join("");
  if (grid === "hexagonal") {
    return [...drawEdges(geometry), svg("path", { class: "hexagons", d: outlines(cells) })];
  }
  if (grid === "lined") {
    return [
      svg("path", { class: "grout", d: outlines(cells) }),
      svg("path", { class: "tiles", d: outlines(cells, 0.88) }),
    ];
  }
  const dark = cells.filter(({ name }) => isDark(geometry, ...geometry.place(name)));
  return [
    svg("path", { class: "light-squares", d: outlines(cells) }),
    svg("path", { class: "dark-squares", d: outlines(dark) }),
  ];
}

/**
 * @param {Geometry} geometry
 * @param {number} column
 * @param {number} row
 */
function isDark({ rows }, column, row) {
  return (column + rows - row) % 2 === 1;
}

/**
 * The bands that show whose edges are whose. Two are drawn, and each is turned to make its twin.
 * @param {Geometry} geometry
 */
function drawEdges(geometry) {
  const [right, bottom] = [geometry.columns - 1, geometry.rows - 1];
  const [far, cut, corner] = [-EDGE_REACH, -EDGE_CUT, -(EDGE_REACH + EDGE_CUT) / 2];
  /** @type {Record<string, number[][]>} */
  const bands = {
    dark: [[0, 0], [corner, corner], [cut, far], [right - far, far], [right, 0]], // prettier-ignore
    light: [[0, 0], [corner, corner], [far, cut], [far, bottom - far], [0, bottom]], // prettier-ignore
  };
  return Object.entries(bands).map(([shade, near]) => {
    const twin = near.map(([column, row]) => [right - column, bottom - row]);
    const paths = [near, twin].map((band) => band.map(([x, y]) => geometry.at(x, y)).join(" "));
    return svg("path", { class: `edge ${shade}`, d: `M${paths.join("zM")}z` });
  });
}

/**
 * The names of the columns and rows: on the edges of hexagons, and in the corners of squares.
 * @param {BoardView} board
 * @param {Geometry} geometry
 */
export function drawLabels({ column_labels, row_labels, grid }, geometry) {
  const { columns, rows, isFlipped, isHexagonal } = geometry;
  const size = isHexagonal ? 32 : 4 + 1.6 * Math.max(columns, rows);
  const inset = 50 - size * (grid === "lined" ? 1.1 : 0.65);
  /** @type {(text: string, cell: Point, shift: number, ground: string) => SVGElement} */
  const label = (text, cell, shift, ground) => {
    const [x, y] = geometry.at(...cell);
    const attributes = { x: x + shift, y: y + shift, "font-size": size };
    return svg(
      "text",
      { class: classes("coordinate", ground && `on-${ground}`), ...attributes },
      text,
    );
  };
  if (isHexagonal) {
    return [
      ...column_labels.map((text, column) => label(text, [column + 0.45, -0.94], 0, "black")),
      ...row_labels.map((text, row) => label(text, [-0.87, row], 0, "white")),
    ];
  }
  const [left, bottom] = isFlipped ? [columns - 1, 0] : [0, rows - 1];
  return [
    ...column_labels.map((text, column) => label(text, [column, bottom], inset, "")),
    ...row_labels.map((text, row) => label(text, [left, row], -inset, "")),
  ];
}

/**
 * The same for a picture that is too small to have them inside, and so has a margin for them.
 * @param {BoardView} board
 * @param {Geometry} geometry
 */
function drawMarginLabels({ column_labels, row_labels }, geometry) {
  const [left, top, width, height] = geometry.frame;
  const size = Math.min(70, width / 6);
  const label = (/** @type {string} */ text, /** @type {number} */ x, /** @type {number} */ y) =>
    svg("text", { class: "margin-label", x, y, "font-size": size }, text);
  const labels = [
    ...column_labels.map((text, at) => label(text, geometry.at(at, 0)[0], top + height + size / 2)),
    ...row_labels.map((text, at) => label(text, left - 0.45 * size, geometry.at(0, at)[1])),
  ];
  return { labels, frame: [left - 0.9 * size, top, width + 0.9 * size, height + 1.1 * size] };
}

/**
 * A position as a small picture.
 * @param {BoardView} board
 * @param {(geometry: Geometry) => Child[]} drawOver
 */
export function miniature(board, drawOver, isFlipped = false, isLabelled = false) {
  const geometry = new Geometry(board, isFlipped);
  const margin = isLabelled ? drawMarginLabels(board, geometry) : null;
  return svg(
    "svg",
    {
      class: "miniature",
      viewBox: (margin?.frame ?? geometry.frame).join(" "),
      "aria-hidden": true,
    },
    margin?.labels,
    drawGround(board, geometry),
    board.cells.map(
      ({ name, piece }) => piece && drawPiece(piece, { transform: geometry.onto(name) }),
    ),
    drawOver(geometry),
  );
}
