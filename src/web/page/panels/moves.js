// The moves with their variations and comments, to step through.

/** @import { Session } from "../session.js" */
/** @import { Game, Node } from "../types.js" */
import { enable, iconButton } from "../controls.js";
import { changeDetector, classes, dress, fill, html } from "../dom.js";
import { endOf } from "../game-tree.js";
import { resultOf } from "../game.js";
import { t } from "../language.js";
import { markOf } from "../study/review.js";
import { moveNumber, ownComments, prose, resultText, stepName } from "../words.js";

/** @type {Record<number, string>} The usual numeric annotation glyphs of the PGN standard. */
const GLYPHS = { 1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "□", 10: " =", 13: " ∞", 14: " +=", 15: " =+", 16: " ±", 17: " ∓", 18: " +−", 19: " −+", 146: " N" }; // prettier-ignore
/** Deeper variations are not indented further. */
const MOST_INDENTS = 4;

/** @param {Session} session */
export function movesPanel(session) {
  const step = (/** @type {-1 | 1} */ direction) => session.goTo(session.neighbour(direction));
  const back = [
    iconButton("first", t("To the start"), () => session.goTo(0)),
    iconButton("previous", t("Previous move"), () => step(-1)),
  ];
  const forth = [
    iconButton("next", t("Next move"), () => step(1)),
    iconButton("last", t("To the end"), () =>
      session.goTo(endOf(session.game, session.view.cursor)),
    ),
  ];
  addEventListener("keydown", ({ key, target, altKey, metaKey, defaultPrevented }) => {
    const isTaken = target instanceof Element && target.closest("dialog, select, .level");
    // The moves are out of sight during puzzles, and in the exhibit.
    if (isTaken || altKey || metaKey || defaultPrevented || !element.offsetParent) return;
    if (key === "ArrowLeft") step(-1);
    if (key === "ArrowRight") step(1);
  });

  const onclick = (/** @type {MouseEvent} */ { target }) => {
    if (target instanceof HTMLButtonElement) session.goTo(Number(target.dataset.key));
  };
  const [about, list] = [
    html("p", { class: "about muted" }),
    html("div", { class: "move-list", onclick }),
  ];
  const steps = html("div", { class: "steps" }, back, forth);
  const element = html(
    "section",
    { class: "card moves", "aria-label": t("Moves") },
    about,
    list,
    steps,
  );
  const [hasNewTree, hasMoved] = [changeDetector(), changeDetector()];
  const update = () => {
    const { game, view, edits, listing } = session;
    for (const control of back) enable(control, view.cursor !== 0);
    for (const control of forth) enable(control, session.neighbour(1) !== undefined);
    if (list.matches(":active")) return;
    const isRedrawn = hasNewTree(game, edits);
    if (isRedrawn) {
      const { event, date } = game.source?.heading ?? {};
      const details = game.source ? [event, date, resultText(resultOf(game), listing)] : [];
      about.textContent = details.filter(Boolean).join(" · ");
      const hasMoves = game.nodes[0].children.length > 0;
      const preface = prose(ownComments(game, listing, game.nodes[0]));
      fill(
        list,
        preface ? html("em", {}, preface) : null,
        hasMoves ? drawTree(game) : html("p", { class: "muted" }, t("No moves yet.")),
      );
    }
    const isElsewhere = hasMoved(game, view.cursor, session.isStudying);
    if (!isRedrawn && !isElsewhere) return;
    const old = list.querySelector("[aria-current]");
    const current = list.querySelector(`[data-key="${view.cursor}"]`);
    if (old instanceof HTMLElement) dress(old, { "aria-current": null, tabindex: old.dataset.tab });
    if (current instanceof HTMLElement) dress(current, { "aria-current": true, tabindex: 0 });
    if (!isElsewhere) return;
    list.scrollTop =
      (current instanceof HTMLElement ? current.offsetTop : 0) - list.clientHeight / 3;
  };
  return { element, update };
}

/**
 * The tree as in a book: each variation is a paragraph after the move that it replaces.
 * @param {Game} game
 */
function drawTree(game) {
  /** @type {HTMLElement[]} */
  const paragraphs = [];
  /** @type {{id: number, depth: number, isFirst: boolean}[]} Lines that are still to be drawn. */
  const pending = [];
  const plan = (/** @type {number[]} */ ids, /** @type {number} */ depth) =>
    pending.push(...ids.toReversed().map((id) => ({ id, depth, isFirst: true })));
  if (game.end === 0) plan(game.nodes[0].children, 1);
  else pending.push({ id: game.nodes[0].children[0], depth: 0, isFirst: false });

  for (let line; (line = pending.pop());) {
    const { depth } = line;
    const style = {
      class: classes(depth > 0 && "variation"),
      "--depth": Math.min(depth, MOST_INDENTS),
    };
    const paragraph = html("div", style);
    paragraphs.push(paragraph);
    let needsNumber = true;
    for (let node = game.nodes[line.id], { isFirst } = line; node; isFirst = false) {
      const parts = drawStep(node, needsNumber, isFirst);
      paragraph.append(...parts);
      needsNumber = parts.length > 1;
      const others = isFirst ? [] : game.nodes[node.parent].children.slice(1);
      const isEnd = node.id === game.end;
      if (others.length > 0 || isEnd) {
        if (isEnd) plan(node.children, depth + 1);
        else if (node.children.length > 0)
          pending.push({ id: node.children[0], depth, isFirst: false });
        plan(others, depth + 1);
        break;
      }
      node = game.nodes[node.children[0]];
    }
  }
  return paragraphs;
}

/**
 * @param {Node} node
 * @param {boolean} needsNumber
 * @param {boolean} startsVariation The arrow keys never lead there, so Tab does.
 */
function drawStep(node, needsNumber, startsVariation) {
  const mark = markOf(node.review);
  const nags = (node.nags ?? []).filter((nag) => !mark || nag > 7);
  const glyphs = (mark?.symbol ?? "") + nags.map((nag) => GLYPHS[nag] ?? "").join("");
  const tabindex = startsVariation ? 0 : -1;
  const attributes = { class: mark?.kind, "data-key": node.id, "data-tab": tabindex, tabindex };
  const isNumbered = node.seat === "first" || (needsNumber && node.seat);
  const [before, after] = [node.comments_before, node.comments].map((comments) =>
    prose(comments) ? [html("em", {}, prose(comments))] : [],
  );
  const move = html("button", attributes, stepName(node) + glyphs);
  return [
    ...before,
    html("span", {}, isNumbered && html("small", {}, moveNumber(node)), move),
    ...after,
  ];
}
