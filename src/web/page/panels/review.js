// A game's review: the graph of its chances, each player's figures, and the way to the puzzles.

/** @import { Action } from "../controls.js" */
/** @import { Session } from "../session.js" */
/** @import { Game, Node, Seat } from "../types.js" */
import { actionRow, button } from "../controls.js";
import { changeDetector, dress, fill, html, svg } from "../dom.js";
import { branchPoint } from "../game-tree.js";
import { SEATS } from "../game.js";
import { say, t } from "../language.js";
import { Puzzles } from "../study/puzzles.js";
import {
  accuracyOf,
  faultsOf,
  forFirstSeat,
  JUDGEMENTS,
  markOf,
  reviewable,
} from "../study/review.js";
import { nameInSeat, percentage } from "../words.js";

const PLOT = { width: 500, height: 100, margin: 7 };

/** @param {Session} session */
export function reviewPanel(session) {
  const { width, height, margin } = PLOT;
  /** @type {Node[]} */
  let moves = [];
  const pick = (/** @type {PointerEvent} */ { clientX, clientY, buttons }) => {
    if (buttons !== 1) return;
    const { x } = new DOMPoint(clientX, clientY).matrixTransform(graph.getScreenCTM()?.inverse());
    const ply = Math.min(moves.length, Math.max(0, Math.round((x / width) * moves.length)));
    session.goTo(moves[ply - 1]?.id ?? 0);
  };
  const [curve, cursor] = [svg("g"), svg("path", { class: "cursor" })];
  const viewBox = [-margin, -margin, width + 2 * margin, height + 2 * margin].join(" ");
  const label = t("Each side's chances through the game. Pick a point to see that move.");
  const attributes = { class: "graph", viewBox, role: "img", "aria-label": label };
  const graph = svg(
    "svg",
    { ...attributes, onpointerdown: pick, onpointermove: pick },
    svg("title", {}, label),
    curve,
    cursor,
  );
  const [progress, table, row] = [html("p", { class: "muted" }), html("table"), actionRow()];
  const overview = html("div", { class: "overview" }, graph, table, progress);
  const caption = html("strong", {}, t("Learn from your mistakes"));
  const element = html(
    "section",
    { class: "card review", "aria-label": t("Review") },
    overview,
    html("div", { class: "lessons" }, caption, row.element),
  );
  const hasChanged = changeDetector();

  const update = () => {
    const { game, view, edits, puzzles } = session;
    element.hidden = !view.isReviewing;
    overview.hidden = puzzles !== null;
    if (element.hidden) return;
    if (!table.matches(":active") && hasChanged(game, edits)) {
      moves = reviewable(game);
      fill(curve, drawCurve(session, moves));
      fill(table, drawFigures(session));
    }
    const done = moves.filter(({ review }) => review).length;
    const isDone = done === moves.length;
    const isFlawless = isDone && SEATS.every((seat) => faultsOf(game, seat).length === 0);
    element.ariaBusy = `${!isDone}`;
    progress.textContent = isFlawless ? t("No errors were found.") : "";
    if (!isDone) {
      progress.textContent = t("Reviewing: {done} of {count} moves", { done, count: moves.length });
    }
    const shown = branchPoint(game, view.cursor);
    const x = (width * moves.filter(({ id }) => id <= shown).length) / (moves.length || 1);
    dress(cursor, { d: `M${x} ${-margin}V${height + margin}` });
    const offered = isDone && !puzzles ? lessons(session) : [];
    caption.hidden = offered.length === 0 || loneSeat(game) !== undefined;
    row.offer(puzzles ? [[t("Leave the puzzles"), () => puzzles.stop()]] : offered);
  };
  return { element, update };
}

/**
 * @param {Session} session
 * @param {Node[]} moves
 */
function drawCurve({ listing }, moves) {
  const { width, height } = PLOT;
  const at = (/** @type {number} */ ply, /** @type {number} */ chance) => [
    (width * ply) / moves.length,
    height * (1 - chance),
  ];
  const after = moves.map(
    (node, ply) => node.review && at(ply + 1, forFirstSeat(node, node.review.chance_after)),
  );
  const start = moves[0]?.review && at(0, forFirstSeat(moves[0], moves[0].review.chance_before));
  const points = [start, ...after].filter((point) => point !== undefined);
  const outline = [[0, height / 2], ...points, [points.at(-1)?.[0] ?? 0, height / 2]].join(" ");
  // Each half of the plot shows its own part of the outline, in its side's colour.
  const halves = SEATS.map((seat, half) => {
    const frame = { x: 0, y: (half * height) / 2, width, height: height / 2 };
    const area = svg("polygon", { class: `area ${listing.pieces[seat]?.shade}`, points: outline });
    return svg("svg", { ...frame, viewBox: Object.values(frame).join(" ") }, area);
  });
  const names = SEATS.map((seat, half) =>
    svg(
      "text",
      { x: 4, y: half ? height - 5 : 13 },
      t("{side} ahead", { side: say(listing.side_names[seat]) }),
    ),
  );
  const dots = moves.map(({ review }, ply) => {
    const [mark, [cx, cy] = []] = [markOf(review), after[ply]];
    return mark && svg("circle", { class: mark.kind, cx, cy, r: 5 });
  });
  const line = svg("polyline", { points: points.join(" ") });
  return [svg("rect", { width, height, rx: 3 }), ...halves, line, ...names, ...dots];
}

/** @param {Session} session */
function drawFigures(session) {
  const { game, listing } = session;
  const names = { inaccuracy: t("Inaccuracies"), mistake: t("Mistakes"), blunder: t("Blunders") };
  const headings = [t("Accuracy"), ...JUDGEMENTS.map((kind) => names[kind])];
  const rows = SEATS.map((seat) => {
    const accuracy = accuracyOf(game, seat);
    const name = nameInSeat({ ...game, heading: game.source?.heading }, listing, seat);
    const side = say(listing.side_names[seat]);
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, name === side ? side : `${side}: ${name}`),
      html(
        "td",
        { class: "accuracy" },
        accuracy === null ? "–" : percentage(Math.round(accuracy) / 100),
      ),
      JUDGEMENTS.map((kind) => html("td", {}, count(session, seat, kind, names[kind]))),
    );
  });
  const heads = headings.map((text) => html("th", { scope: "col" }, text));
  return [html("tr", {}, html("td"), heads), ...rows];
}

/**
 * How many errors of a kind a seat made. Each press shows the next of them.
 * @param {Session} session
 * @param {Seat} seat
 * @param {string} kind
 * @param {string} name
 */
function count(session, seat, kind, name) {
  const errors = faultsOf(session.game, seat).filter(({ review }) => review.judgement === kind);
  if (errors.length === 0) return "0";
  const show = () => {
    const shown = branchPoint(session.game, session.view.cursor);
    session.goTo((errors.find(({ id }) => id > shown) ?? errors[0]).id);
  };
  const title = t("{kind}: {count}. Show the next", { kind: name, count: errors.length });
  const attributes = { class: `tag ${kind}`, title, "aria-label": title, "data-key": seat + kind };
  return button(`${errors.length}`, show, attributes);
}

/**
 * The puzzles on offer: those of the one person who played, or else each side's.
 * @param {Session} session
 * @returns {Action[]}
 */
function lessons(session) {
  const { game, listing } = session;
  const lone = loneSeat(game);
  return (lone ? [lone] : SEATS)
    .filter((seat) => faultsOf(game, seat).length > 0)
    .map((seat) => {
      const side = say(listing.side_names[seat]);
      const label = lone ? t("Learn from your mistakes") : t("As {side}", { side });
      return [label, () => Puzzles.start(session, seat), true];
    });
}

/**
 * The seat of the person who played a machine, if the game was like that.
 * @param {Game} game
 */
function loneSeat({ source, seats }) {
  const people = SEATS.filter((seat) => !source && !seats[seat]);
  return people.length === 1 ? people[0] : undefined;
}
