// A heat map of the empty cells that a player weighed.

/** @import { Candidate } from "../types.js" */
/** @import { Geometry } from "./geometry.js" */
import { classes, svg } from "../dom.js";
import { language } from "../language.js";
import { percentage } from "../words.js";
import { hasVerdict } from "./overlay.js";

/** More figures than this would hide the board. */
const MOST_FIGURES = 12;
/** A chance is only a guess where a search has spent less than this share of its best effort. */
const LEAST_SHARE = 0.02;

/**
 * The candidates that a heat map shows, whatever their unit: unproved moves onto a cell.
 * Distances are left out, because a route shows them better.
 * @param {Candidate[]} candidates
 */
export function heated(candidates) {
  const placed = candidates.filter(
    (each) => each.cells?.to && !each.cells.from && !hasVerdict(each),
  );
  const alike = placed.filter(({ unit }) => unit === placed[0].unit && unit !== "distance");
  return alike.length > 1 ? alike : [];
}

/**
 * Places each value from 0 for the worst to 1 for the best. Candidates come best first, which
 * tells whether more of an unknown unit is better or worse.
 * @param {Candidate[]} candidates
 */
export function shares(candidates) {
  const values = candidates.map(({ value }) => value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  if (candidates[0]?.unit === "visits") return values.map((value) => value / (most || 1));
  const isMoreBetter = values[0] >= values[values.length - 1];
  return values.map((value) =>
    most === least ? 0.4 : (isMoreBetter ? value - least : most - value) / (most - least),
  );
}

/**
 * A better cell gets a patch that is both larger and deeper in colour.
 * @param {Geometry} geometry
 * @param {Candidate[]} candidates
 */
export function drawHeat(geometry, candidates) {
  const shown = heated(candidates);
  if (shown.length === 0) return [];
  const compact = new Intl.NumberFormat(language, {
    notation: "compact",
    maximumSignificantDigits: 2,
  });
  const size = Math.min(34, 10 + 3 * geometry.columns);
  return shares(shown).map((share, rank) => {
    const { cells, value, chance } = shown[rank];
    const [name, heat] = [cells?.to ?? "", Math.sqrt(share)];
    const [x, y] = geometry.centre(name);
    const isTold =
      chance == null
        ? share > 0.05 || shown.length < 30
        : rank === 0 || (rank < MOST_FIGURES && share >= LEAST_SHARE);
    const figure = chance == null ? compact.format(value) : percentage(chance);
    // The best move may be a swap, or proved, and then it is none of these.
    return svg(
      "g",
      { class: classes("heat", shown[rank] === candidates[0] && "best") },
      svg("path", {
        d: geometry.outline(name, 0.3 + 0.62 * Math.sqrt(heat)),
        "fill-opacity": 0.25 + 0.6 * heat,
      }),
      isTold && svg("text", { x, y, "font-size": size }, figure),
    );
  });
}
