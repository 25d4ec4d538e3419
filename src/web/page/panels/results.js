// How the learner's games have gone, and the buttons that make it practise and forget.

/** @import { Exhibit } from "../exhibit.js" */
/** @import { Session } from "../session.js" */
/** @import { Results } from "../types.js" */
import { button, confirmFirst, iconButton } from "../controls.js";
import { changeDetector, dress, fill, html, svg } from "../dom.js";
import { t } from "../language.js";

const PLOT = { width: 300, height: 84 };
/** The chart has room for this many games from the start, so that it visibly fills. */
const FEWEST_GAMES = 10;

/**
 * @param {Session} session
 * @param {Exhibit} exhibit
 */
export function resultsPanel(session, exhibit) {
  const practise = button("", () =>
    session.activity.practice ? session.playAgain() : session.practise(),
  );
  const forget = button(t("Forget"), () =>
    confirmFirst(t("Throw away all that it has learned?"), t("Forget"), () => {
      session.learner?.forget();
      session.playAgain();
    }),
  );
  const screen = iconButton("screen", t("Full screen"), () =>
    exhibit.isOpen ? exhibit.close() : exhibit.open(),
  );
  const [chart, proof] = [html("div", { class: "chart" }), html("p", { class: "proof" })];
  const buttons = html("div", { class: "buttons" }, practise, forget, screen);
  const element = html(
    "section",
    { class: "card results" },
    html("h2", {}, t("Its wins and losses")),
    chart,
    proof,
    buttons,
  );
  const hasChanged = changeDetector();

  const update = () => {
    const { learner, activity, game } = session;
    element.hidden = !learner;
    if (!learner) return;
    dress(screen, { "aria-pressed": exhibit.isOpen });
    if (!hasChanged(learner.shelf, !activity.practice, game.isDemonstration)) return;
    practise.textContent = activity.practice ? t("Stop") : t("Practise");
    practise.disabled = game.isDemonstration || (learner.isUnbeatable && !activity.practice);
    forget.disabled = game.isDemonstration || !learner.shelf?.box_count;
    proof.textContent = learner.isUnbeatable ? t("It can no longer be beaten.") : "";
    fill(chart, drawChart(learner.shelf?.results ?? { won: 0, drawn: 0, lost: 0, recent: "" }));
  };
  return { element, update };
}

/**
 * Running totals over the latest games. The line of losses levels out as it learns.
 * @param {Results} results
 */
function drawChart({ won, drawn, lost, recent }) {
  const series = [
    { letter: "W", kind: "win", label: t("Won: {count}", { count: won }) },
    { letter: "D", kind: "draw", label: drawn > 0 && t("Drawn: {count}", { count: drawn }) },
    { letter: "L", kind: "loss", label: t("Lost: {count}", { count: lost }) },
  ].filter(({ label }) => label);
  const totals = series.map(({ letter }) => {
    let total = 0;
    return [0, ...Array.from(recent, (result) => (total += Number(result === letter)))];
  });
  const { width, height } = PLOT;
  const [across, highest] = [Math.max(recent.length, FEWEST_GAMES), Math.max(5, ...totals.flat())];
  const lines = series.map(({ kind }, index) => {
    const points = totals[index].map((total, game) => [
      (width * game) / across,
      height * (1 - total / highest),
    ]);
    const [cx, cy] = points[points.length - 1];
    return svg(
      "g",
      { class: kind },
      svg("polyline", { points: points.join(" ") }),
      svg("circle", { cx, cy, r: 3.5 }),
    );
  });
  const skipped = won + drawn + lost - recent.length;
  const below = height + 15;
  return [
    svg(
      "svg",
      { viewBox: `-6 -6 ${width + 12} ${height + 26}`, "aria-hidden": true },
      svg("path", { class: "axes", d: `M0 0V${height}H${width}` }),
      svg("text", { x: 5, y: 8 }, highest),
      svg("text", { y: below }, t("{count}", { count: skipped })),
      svg(
        "text",
        { x: width, y: below, "text-anchor": "end" },
        t("{count} games", { count: skipped + across }),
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
