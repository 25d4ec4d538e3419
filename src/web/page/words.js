// Names and values as people read them.

/** @import { Candidate, Machine, Piece } from "./types.js" */
import { capitalised, language, say, t } from "./language.js";

/** @param {string} player */
export function playerName(player) {
  return capitalised(t(player));
}

/** @param {Machine | null} machine */
export function sitterName(machine) {
  return machine ? playerName(machine.player) : t("Human");
}

/** @param {string} shape */
export function shapeName(shape) {
  /** @type {Record<string, string>} */
  const names = {
    pawn: t("pawn"),
    knight: t("knight"),
    bishop: t("bishop"),
    rook: t("rook"),
    queen: t("queen"),
    king: t("king"),
    stone: t("stone"),
    cross: "X",
    nought: "O",
  };
  return names[shape] ?? shape;
}

/** @param {Piece} piece */
export function pieceName({ shape, shade }) {
  if (shape === "cross" || shape === "nought") return shapeName(shape);
  return `${shapeName(shape)}, ${shade === "light" ? t("White") : t("Black")}`;
}

/**
 * A proved result for the mover, counted in moves of the winner.
 * @param {number} plies
 */
export function verdict(plies) {
  const moves = Math.ceil(Math.abs(plies) / 2);
  if (plies === 0) return { kind: "draw", word: t("Draw"), when: "", moves };
  const [kind, word] = plies > 0 ? ["win", t("Win")] : ["loss", t("Loss")];
  return { kind, word, when: t("in {moves}", { moves }), moves };
}

/**
 * Only a certainty rounds to none or to all.
 * @param {number} chance From 0 to 1.
 */
export function percentage(chance) {
  const shown = Number.isInteger(chance) ? chance : Math.min(0.99, Math.max(0.01, chance));
  return shown.toLocaleString(language, { style: "percent" });
}

/**
 * A candidate's worth. A unit that is not known here counts something.
 * @param {Candidate} candidate
 */
export function worth({ value, unit, chance, score }) {
  if (score) return say(score).replace(/^-/, "−");
  if (chance != null) return percentage(chance);
  const sign = value > 0 ? "+" : value < 0 ? "−" : "";
  switch (unit) {
    case "plies_to_end":
      return `${verdict(value).word} ${verdict(value).when}`.trim();
    case "estimate":
      return `${sign}${Math.abs(value)}?`;
    case "distance":
      return t("{stones} to go", { stones: value });
    default:
      return t("{count}", { count: value });
  }
}
