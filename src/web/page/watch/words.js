// This page's own translations, and its figures as people read them.

/** @import { Outcome } from "../types.js" */
/** @import { Score } from "./viewer.js" */
import { language, t as shared } from "../language.js";
import italian from "./italian.json" with { type: "json" };

/** @type {Map<string, string>} */
const translations = new Map(language === "it" ? Object.entries(italian) : []);

/**
 * @param {string} template
 * @param {Record<string, string | number>} gaps
 */
export function t(template, gaps = {}) {
  return shared(translations.get(template) ?? template, gaps);
}

/** @type {Intl.NumberFormat[]} By the number of decimals. Making one is slow. */
const formats = [];

/**
 * @param {number} value
 * @param {number} decimals
 */
export function fixed(value, decimals) {
  const options = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  formats[decimals] ??= new Intl.NumberFormat(language, options);
  return formats[decimals].format(value).replace("-", "−");
}

/**
 * @param {number} value
 * @param {number} decimals
 */
export function signed(value, decimals) {
  const size = fixed(Math.abs(value), decimals);
  return /[1-9]/.test(size) ? `${value > 0 ? "+" : "−"}${size}` : size;
}

/** @param {number | null} share */
export function percent(share) {
  return share === null ? "–" : `${fixed(100 * share, 1)}%`;
}

/**
 * A forced win is counted in moves of the winner.
 * @param {Score} score
 */
export function scoreText(score) {
  if ("centipawns" in score) return signed(score.centipawns / 100, 2);
  return `#${score.winner === "first" ? "" : "−"}${Math.ceil(score.plies / 2)}`;
}

/** @param {Outcome} outcome */
export function resultText(outcome) {
  return outcome === "draw" ? "½–½" : outcome.win === "first" ? "1–0" : "0–1";
}

/** @param {string} termination Any but `rules`. */
export function terminationName(termination) {
  /** @type {Record<string, string>} */
  const names = {
    resignation: t("resignation"),
    adjudication: t("adjudication"),
    time: t("out of time"),
    illegal_move: t("illegal move"),
    crash: t("crash"),
    stall: t("stall"),
    flood: t("flood of output"),
    not_text: t("output that is not text"),
  };
  return names[termination] ?? termination;
}
