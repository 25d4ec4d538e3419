// The learner's running totals, from its first game on. The line of losses levels out as it learns.

/** @import { Results } from "../types.js" */
import { html, svg } from "../dom.js";
import { t } from "../language.js";

const PLOT = { width: 300, height: 84 };
/** The chart has room for this many games from the start, so that it visibly fills. */
const FEWEST_GAMES = 10;
const LETTERS = ["W", "D", "L"];

/** @param {number[]} counts */
function sum(counts) {
  return counts.reduce((total, count) => total + count, 0);
}

/**
 * @param {Results | undefined} results
 * @param {number[][]} history Its totals at earlier moments, as far as they are known.
 */
export function drawChart(
  { won, drawn, lost, recent } = { won: 0, drawn: 0, lost: 0, recent: "" },
  history = [],
) {
  const latest = [[won, drawn, lost]];
  for (const letter of [...recent].reverse()) {
    latest.push(
      latest[latest.length - 1].map((count, at) => count - Number(LETTERS[at] === letter)),
    );
  }
  latest.reverse();
  const earlier = [[0, 0, 0], ...history].filter((moment) => sum(moment) < sum(latest[0]));
  const moments = [...earlier, ...latest];

  const { width, height } = PLOT;
  const [across, highest] = [
    Math.max(won + drawn + lost, FEWEST_GAMES),
    Math.max(5, won, drawn, lost),
  ];
  const series = [
    { at: 0, kind: "win", label: t("Won: {count}", { count: won }) },
    { at: 1, kind: "draw", label: drawn > 0 && t("Drawn: {count}", { count: drawn }) },
    { at: 2, kind: "loss", label: t("Lost: {count}", { count: lost }) },
  ].filter(({ label }) => label);
  const lines = series.map(({ at, kind }) => {
    const points = moments.map((moment) => [
      (width * sum(moment)) / across,
      height * (1 - moment[at] / highest),
    ]);
    const [cx, cy] = points[points.length - 1];
    const parts = [
      svg("polyline", { points: points.join(" ") }),
      svg("circle", { cx, cy, r: 3.5 }),
    ];
    return svg("g", { class: kind }, parts);
  });
  const below = height + 15;
  return [
    svg(
      "svg",
      { viewBox: `-6 -6 ${width + 12} ${height + 26}`, "aria-hidden": true },
      svg("path", { class: "axes", d: `M0 0V${height}H${width}` }),
      svg("text", { x: 5, y: 8 }, t("{count}", { count: highest })),
      svg("text", { y: below }, 0),
      svg(
        "text",
        { x: width, y: below, "text-anchor": "end" },
        t("{count} games", { count: across }),
      ),
      lines,
    ),
    html(
      "ul",
      { class: "legend" },
      series.map(({ kind, label }) => html("li", { class: `key-${kind}` }, label)),
    ),
  ];
}
