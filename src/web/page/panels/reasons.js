// A player's explanation in words and figures: live while it thinks, and in full afterwards.

/** @import { Session } from "../session.js" */
/** @import { Candidate, Figures, Insight, Progress } from "../types.js" */
import { heated, shares } from "../board/heat.js";
import { hasVerdict } from "../board/overlay.js";
import { button } from "../controls.js";
import { changeDetector, classes, fill, html } from "../dom.js";
import { capitalised, say, t } from "../language.js";
import { playerName, verdict, worth } from "../words.js";

const MOST_CANDIDATES = 4;

/**
 * The player that is to move, or else the one that has just moved.
 * @param {Session} session
 */
export function reasonsPanel(session) {
  return insightPanel(session, "reasons", () => {
    const { thinking, practice } = session.activity;
    const insight = thinking ?? session.reasons;
    return practice || insight?.player === session.learner?.name ? undefined : insight;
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
    return isOnBoard && !session.game.isAnalysing ? undefined : advice;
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
  const hasChanged = changeDetector();
  const update = () => {
    const insight = current();
    element.hidden = !insight;
    // A button that is replaced while it is pressed would lose its click.
    if (insight?.progress && body.matches(":active")) return;
    const isPresent = insight !== session.reasons;
    const isDrawn =
      isPresent || (session.game.showsThinking && !session.outcome && !session.activity.advice);
    if (!hasChanged(insight, isPresent, isDrawn) || !insight) return;
    const { explanation, progress, kind } = insight;
    const { summary, candidates, tables } = explanation;
    const listed = candidates.slice(0, MOST_CANDIDATES);
    heading.textContent = title(session, insight);
    stop.hidden = !progress || kind === "move";
    fill(
      body,
      summary.slice(0, 1).map((phrase) => html("p", { class: "lead" }, say(phrase))),
      html(
        "ol",
        { class: "candidates" },
        shares(listed).map((share, rank) => row(session, insight, listed[rank], share, isPresent)),
      ),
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
  if (insight.kind === "hint") return t("A hint from {player}", { player });
  if (insight.kind === "analysis") return t("The best moves for {side}", { side });
  const played = insight === session.reasons && session.scene.history[session.game.cursor - 1];
  if (!played) return t("What {player} sees", { player });
  return t("Why {player} played {move}", { player, move: t(played.label) });
}

/** @param {Progress} progress */
function effortText({ depth, nodes, candidates }) {
  if (candidates[0]?.unit === "visits") return t("Tries: {count}", { count: nodes });
  return nodes > 0 ? t("Depth {depth} · {nodes} positions", { depth, nodes }) : "";
}

/**
 * @param {Session} session
 * @param {Insight} insight
 * @param {Candidate} candidate
 * @param {number} share Its value, as a part of the best one.
 * @param {boolean} isPresent It is a move in the position on the board.
 */
function row(session, { seat }, candidate, share, isPresent) {
  const { label, line, numbered_line, note, unit, value, cells } = candidate;
  const point = (/** @type {unknown} */ detail) => () =>
    session.dispatchEvent(new CustomEvent("point", { detail }));
  const onclick = () => {
    const move = session.scene.legal.find(({ text }) => text === candidate.move);
    if (move && session.isOpen) session.play(move);
  };
  const details = note ? say(note) : (numbered_line ?? line.slice(1).join(" "));
  const parts = [
    html("strong", {}, t(label)),
    html(
      "span",
      { class: classes("worth", unit === "plies_to_end" && verdict(value).kind) },
      worth(candidate),
    ),
    unit === "visits" &&
      value > 0 &&
      html("span", { class: "tries", "--share": share }, t("Tries: {count}", { count: value })),
    html("span", { class: note ? "note" : "line", title: details }, details),
  ];
  const contents = isPresent
    ? html("button", { onclick, "data-key": label }, parts)
    : html("div", {}, parts);
  return html(
    "li",
    { onpointerenter: point({ cells, line, seat }), onpointerleave: point(null) },
    contents,
  );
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
  const [hottest] = heated(candidates);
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
