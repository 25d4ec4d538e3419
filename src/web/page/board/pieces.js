// The pieces, each drawn once in a square of 100 by 100 and used wherever it stands.

/** @import { Attributes } from "../dom.js" */
/** @import { Piece } from "../types.js" */
import { svg } from "../dom.js";

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
function ball(x, y, radius) {
  const arc = `a${radius} ${radius} 0 1 0`;
  return `M${x - radius} ${y}${arc} ${2 * radius} 0${arc} ${-2 * radius} 0z`;
}

const BASE = "M25 88h50a3 3 0 0 0 3-3v-2a7 7 0 0 0-7-7H29a7 7 0 0 0-7 7v2a3 3 0 0 0 3 3z";

/** @type {Record<string, {parts: string[], detail?: string}>} Parts go from back to front. */
const SHAPES = {
  pawn: {
    parts: [
      "M35 77c6-7 9-15 9-26h12c0 11 3 19 9 26z",
      ball(50, 33, 12.5),
      "M39 44h22a3.5 3.5 0 0 1 0 7H39a3.5 3.5 0 0 1 0-7z",
      "M30 88h40a3 3 0 0 0 3-3v-2a7 7 0 0 0-7-7H34a7 7 0 0 0-7 7v2a3 3 0 0 0 3 3z",
    ],
  },
  knight: {
    parts: [
      "M31 77c0-13 9-18 16-28-4 2-8 3-12 4l-5 6c-2 2-5 2-7 0l-4-3c-2-2-2-4-1-6l13-21c2-3 5-5 8-6" +
        "l1-11 10 9c18 2 28 19 22 56z",
      BASE,
    ],
    detail: "M37 34l-1.5 2M24.5 51v.1M55 29c9 6 12 19 10 38",
  },
  bishop: {
    parts: [
      "M36 77c5-5 7-9 7-15h14c0 6 2 10 7 15z",
      "M50 19c11 9 17 17 17 25 0 7-4 12-9 14H42c-5-2-9-7-9-14 0-8 6-16 17-25z",
      ball(50, 15, 4.5),
      "M38 57h24a3.5 3.5 0 0 1 0 7H38a3.5 3.5 0 0 1 0-7z",
      BASE,
    ],
    detail: "M56 33l-7 11",
  },
  rook: {
    parts: ["M32 77l4-38h28l4 38z", "M28 17h10v8h7v-8h10v8h7v-8h10v17l-7 7H35l-7-7z", BASE],
    detail: "M35 33h30M39 69h22",
  },
  queen: {
    parts: [
      "M31 77 16 34l18 17-2-29 13 26 5-31 5 31 13-26-2 29 18-17-15 43z",
      ball(15, 31, 4.5) + ball(32, 20, 4.5) + ball(50, 15, 4.5),
      ball(68, 20, 4.5) + ball(85, 31, 4.5),
      BASE,
    ],
    detail: "M35 68q15-5 30 0",
  },
  king: {
    parts: [
      "M47 7h6v6h6v6h-6v11h-6V19h-6v-6h6z",
      "M50 26c6 0 9 5 9 10s-5 12-9 18c-4-6-9-13-9-18s3-10 9-10z",
      "M31 77c-2-10-14-16-14-27 0-8 6-13 14-13s15 6 19 15c4-9 11-15 19-15s14 5 14 13" +
        "c0 11-12 17-14 27z",
      BASE,
    ],
    detail: "M35 69q15-5 30 0M50 56v9",
  },
  cross: { parts: ["M29 29l42 42M71 29 29 71"] },
  nought: { parts: [ball(50, 50, 24)] },
  stone: { parts: [ball(50, 50, 38)] },
};

/** The drawings that every piece on the page refers to. */
export function pieceDefinitions() {
  const drawings = Object.entries(SHAPES).map(([shape, { parts, detail }]) =>
    svg(
      "g",
      { id: `shape-${shape}`, transform: "translate(-50 -50)" },
      parts.map((d) => svg("path", { d })),
      detail && svg("path", { d: detail, fill: "none", stroke: "currentColor" }),
    ),
  );
  return svg("svg", { class: "definitions", "aria-hidden": true }, svg("defs", {}, drawings));
}

/**
 * A piece centred on the origin.
 * @param {Piece} piece
 * @param {Attributes} attributes
 */
export function drawPiece({ shape, shade }, attributes = {}) {
  const href = `#shape-${shape in SHAPES ? shape : "stone"}`;
  return svg("use", { href, class: `piece ${shade} ${shape}`, ...attributes });
}

/**
 * A piece as a picture of its own.
 * @param {Piece} piece
 */
export function pieceIcon(piece) {
  const attributes = { class: "emblem", viewBox: "-50 -50 100 100", "aria-hidden": true };
  return svg("svg", attributes, drawPiece(piece));
}
