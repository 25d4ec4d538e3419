// A player's explanation in words and figures: live while it thinks, and in full afterwards.

/** @import { Session } from "../session.js" */
/** @import { Figures, Insight, Progress } from "../types.js" */
import { heated } from "../board/heat.js";
import { hasVerdict } from "../board/overlay.js";
import { button } from "../controls.js";
import { changeDetector, fill, html } from "../dom.js";
import { capitalised, say, t } from "../language.js";
import { MOST_CANDIDATES } from "../turns.js";
import { playerName, stepName } from "../words.js";
import { candidateList } from "./candidates.js";

/**
 * The player that is to move, or else the one that has just moved.
 * @param {Session} session
 */
export function reasonsPanel(session) {
  return insightPanel(session, "reasons", () => {
    const { thinking, practice } = session.activity;
    const insight = thinking ?? session.reasons;
    // The learner's panels tell its own, and a review has the last word on a move.
    const isToldElsewhere =
      insight?.explanation.open_box || insight?.player === session.learner?.name;
    return practice || isToldElsewhere || session.view.isReviewing ? undefined : insight;
  });
}

/**
 * A hint, or an analysis.
 * @param {Session} session
 */
export function advicePanel(session) {
  return insightPanel(session, "advice", () => {
    const { advice } = session.activity;
    // Values that are written on the board need no list, unless they were asked for.
    const isOnBoard = advice?.kind === "analysis" && session.scene.board.grid === "lined";
    return isOnBoard && !session.view.isAnalysing ? undefined : advice;
  });
}

/**
 * @param {Session} session
 * @param {string} name
 * @param {() => Insight | undefined} current
 */
function insightPanel(session, name, current) {
  const [heading, body] = [html("h2"), html("div")];
  const stop = button(t("Stop"), () => session.hurry.abort(), { class: "small" });
  const element = html(
    "section",
    { class: `card ${name}` },
    html("header", {}, heading, stop),
    body,
  );
  const [hasChanged, listOf] = [changeDetector(), candidateList(session)];
  const update = () => {
    const insight = current();
    element.hidden = !insight;
    // A button that is replaced while it is pressed would lose its click.
    if (insight?.progress && body.matches(":active")) return;
    const isPresent = insight !== session.reasons;
    const isDrawn =
      isPresent || (session.view.showsThinking && !session.outcome && !session.activity.advice);
    if (!hasChanged(insight, isPresent, isDrawn) || !insight) return;
    const { explanation, progress, kind } = insight;
    const { summary, candidates, tables } = explanation;
    const listed = candidates.slice(0, MOST_CANDIDATES);
    heading.textContent = title(session, insight);
    stop.hidden = !progress || kind === "move";
    fill(
      body,
      summary.slice(0, 1).map((phrase) => html("p", { class: "lead" }, say(phrase))),
      listOf(insight, listed, isPresent),
      progress && html("p", { class: "muted live" }, effortText(progress)),
      html("p", { class: "muted" }, summary.slice(1).map(say).join(" ")),
      isDrawn && legend(session, insight, isPresent),
      tables.map(figures),
    );
  };
  return { element, update };
}

/**
 * @param {Session} session
 * @param {Insight} insight
 */
function title(session, insight) {
  const player = playerName(insight.player);
  const side = say(session.scene.board.sides[insight.seat]);
  if (insight.kind === "hint") return t("A hint for {side}", { side });
  if (insight.kind === "analysis") return t("The best moves for {side}", { side });
  if (insight !== session.node.insight) return t("What {player} sees", { player });
  return t("Why {player} played {move}", { player, move: stepName(session.node) });
}

/** @param {Progress} progress */
function effortText({ depth, nodes, candidates }) {
  if (candidates[0]?.unit === "visits") return t("Tries: {count}", { count: nodes });
  return nodes > 0 ? t("Depth {depth} · {nodes} positions", { depth, nodes }) : "";
}

/**
 * Says what each thing drawn on the board means.
 * @param {Session} session
 * @param {Insight} insight
 * @param {boolean} isPresent
 */
function legend(session, { explanation, seat }, isPresent) {
  const { marks, candidates } = explanation;
  const keys = marks.map(({ kind, meaning }) => [kind, capitalised(say(meaning))]);
  const [hottest] = candidates[0]?.cells?.to === null ? [] : heated(candidates);
  if (hottest?.unit === "visits") {
    keys.push(["heat", t("The larger and deeper the patch, the more often it tried that cell")]);
  } else if (hottest) {
    keys.push(["heat", t("The larger and deeper the patch, the better it found that cell")]);
  }
  if (candidates[0]?.chance != null) {
    const side = say(session.scene.board.sides[seat]);
    keys.push(["chance", t("How likely {side} is to win after that move", { side })]);
  }
  if (isPresent && candidates.some(hasVerdict)) {
    keys.push(["verdict", t("The result with best play, in moves of the winner")]);
  }
  return html(
    "ul",
    { class: "legend" },
    keys.map(([kind, text]) => html("li", { class: `key-${kind}` }, text)),
  );
}

/** @param {Figures} figures */
function figures({ title, columns, rows }) {
  const headings = columns.map((column) => html("th", { scope: "col" }, say(column)));
  const lines = rows.map(([label, cells]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, say(label)),
      cells.map((cell) => html("td", {}, cell)),
    ),
  );
  const table = html("table", {}, html("tr", {}, html("td"), headings), lines);
  return html(
    "details",
    {},
    html("summary", {}, say(title)),
    html("div", { class: "figures" }, table),
  );
}
