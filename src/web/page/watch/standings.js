// The standings, and in a match of two its statistics.

/** @import { Viewer } from "./viewer.js" */
import { changeDetector, fill, html } from "../dom.js";
import { fixed, percent, signed, t, terminationName } from "./words.js";

/**
 * These are as in `summary.json`.
 * @typedef {object} Performance
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number[]} pairs
 * @property {number | null} score
 * @property {number | null} elo
 * @property {number | null} elo_low
 * @property {number | null} elo_high
 * @property {number | null} los
 *
 * @typedef {Performance & {name: string, forfeits: Record<string, number>}} Engine
 * @typedef {{elo0: number, elo1: number, llr: number, bounds: number[], accepted: string | null}} Sprt
 *
 * @typedef {object} Standings
 * @property {boolean} complete
 * @property {number} games
 * @property {number} games_planned
 * @property {Engine[]} ranking
 * @property {Performance & {engine: string} | null} duel
 * @property {Sprt | null} sprt
 */

/** @param {Viewer} viewer */
export function standingsPanel(viewer) {
  const headings = [t("Engine"), t("Won"), t("Drawn"), t("Lost"), t("Points"), "Elo (95%)"];
  const head = headings.map((text) => html("th", { scope: "col" }, text));
  const [body, notes] = [html("tbody"), html("div")];
  const table = html("table", {}, html("thead", {}, html("tr", {}, head)), body);
  const element = html(
    "section",
    { class: "card match-standings" },
    html("h2", {}, t("Standings")),
    html("div", { class: "match-scroller" }, table),
    notes,
  );
  const hasChanged = changeDetector();
  const update = () => {
    const { standings } = viewer;
    element.hidden = !standings;
    if (!standings || !hasChanged(standings)) return;
    const { ranking, duel, sprt } = standings;
    fill(body, ranking.map(row));
    fill(notes, duel && duelNote(duel), sprt && sprtNote(sprt), ranking.map(forfeitsNote));
  };
  return { element, update };
}

/** @param {Engine} engine */
function row(engine) {
  const { name, wins, draws, losses, score } = engine;
  const counts = [wins, draws, losses].map((count) => fixed(count, 0));
  const cells = [...counts, percent(score), eloText(engine)].map((text) => html("td", {}, text));
  return html("tr", {}, html("th", { scope: "row", title: name }, name), cells);
}

/**
 * An interval may be skewed, so both its ends are given.
 * @param {Performance} performance
 */
function eloText({ elo, elo_low, elo_high }) {
  const [middle, low, high] = [elo, elo_low, elo_high].map((it) => it !== null && signed(it, 0));
  if (low && high) {
    return html("span", {}, middle, " ", html("small", {}, `(${low}…${high})`));
  }
  return low ? `≥ ${low}` : high ? `≤ ${high}` : middle || "–";
}

/** @param {Performance & {engine: string}} duel */
function duelNote({ engine, pairs, los }) {
  const gaps = { engine, los: percent(los), pairs: pairs.join(" · ") };
  const text = t("{engine}: LOS {los}. Pairs with 0 to 2 points: {pairs}", gaps);
  return html("p", { class: "muted" }, text);
}

/** @param {Sprt} sprt */
function sprtNote({ elo0, elo1, llr, bounds: [lower, upper], accepted }) {
  const verdict = accepted ? t("{hypothesis} accepted", { hypothesis: accepted }) : t("undecided");
  const share = Math.max(0, Math.min(1, (llr - lower) / (upper - lower)));
  const gauge = html("span", { class: "gauge", "--share": share });
  return [
    html("p", {}, html("b", {}, `SPRT [${elo0}, ${elo1}]: `), `LLR ${fixed(llr, 2)}, ${verdict}`),
    html("p", { class: "match-llr" }, `H0 ${fixed(lower, 2)}`, gauge, `${signed(upper, 2)} H1`),
  ];
}

/** @param {Engine} engine */
function forfeitsNote({ name, forfeits }) {
  const counts = Object.entries(forfeits).map(
    ([how, count]) => `${terminationName(how)} (${count})`,
  );
  const text = t("Forfeits by {name}: {forfeits}", { name, forfeits: counts.join(", ") });
  return counts.length > 0 && html("p", { class: "complaint" }, text);
}
