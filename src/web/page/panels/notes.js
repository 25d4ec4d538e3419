// What is known of the move on the board: its review and its comment, and what can be done to it.

/** @import { Action } from "../controls.js" */
/** @import { Session } from "../session.js" */
/** @import { MoveReview, Node } from "../types.js" */
import { actionRow, confirmFirst } from "../controls.js";
import { editComment } from "../dialogs/comment.js";
import { changeDetector, classes, fill, html } from "../dom.js";
import { isOnMainLine, variationStart } from "../game-tree.js";
import { say, t } from "../language.js";
import { deleteVariation, judgeMove, promoteVariation, showLine } from "../study/actions.js";
import { markOf } from "../study/review.js";
import { numbered, percentage, prose } from "../words.js";

/** With no more of a chance than this, no move can lose enough to be marked. */
const HOPELESS = 0.05;

/** @param {Session} session */
export function notesPanel(session) {
  const [body, row] = [html("div", { "aria-live": "polite" }), actionRow("small")];
  const element = html("section", { class: "card notes" }, body, row.element);
  const hasChanged = changeDetector();
  const update = () => {
    const { node, activity, isSettled } = session;
    if (!isSettled) return;
    const comment = prose([...(node.comments_before ?? []), ...(node.comments ?? [])]);
    // While a game is being played, there is enough to look at.
    element.hidden = session.isAtPlay && !comment && !node.review;
    if (element.hidden) return;
    row.offer(actions(session));
    if (!hasChanged(node, node.review, comment, activity.isJudging)) return;
    const mark = markOf(node.review);
    const name = node.id === 0 ? t("The start") : numbered(node) + (mark?.symbol ?? "");
    const verdict =
      node.review && html("span", { class: classes("tag", mark?.kind) }, verdictOf(node.review));
    fill(
      body,
      html("h2", {}, name, verdict),
      node.review && describe(session, node, node.review),
      activity.isJudging && html("p", { class: "muted" }, t("Checking this move…")),
      html("p", { class: "comment" }, comment || null),
    );
  };
  return { element, update };
}

/** @param {MoveReview} review */
function verdictOf({ verdict, is_best, chance_before }) {
  if (verdict) return say(verdict);
  if (chance_before <= HOPELESS) return t("Lost already");
  return is_best ? t("Best move") : t("Good move");
}

/**
 * @param {Session} session
 * @param {Node} node
 * @param {MoveReview} review
 */
function describe(
  { listing },
  { seat },
  { reason, judgement, better, chance_before, chance_after },
) {
  const [before, after] = [chance_before, chance_after].map(percentage);
  const side = say(listing.side_names[seat ?? "first"]);
  const remarks = [
    judgement && t("{side}'s chance fell from {before} to {after}.", { side, before, after }),
    better.length > 0 && t("{better} was best.", { better: t(better[0].label) }),
  ];
  return [
    html("p", { class: "lead" }, say(reason)),
    html("p", { class: "muted" }, remarks.filter(Boolean).join(" ") || null),
  ];
}

/**
 * @param {Session} session
 * @returns {Action[]}
 */
function actions(session) {
  const { game, node, view, activity } = session;
  const { better = [], refutation = [] } = node.review ?? {};
  const isMain = isOnMainLine(game, node.id);
  const canJudge = node.kind === "move" && !node.review && !activity.isJudging;
  const remove = () => {
    const move = numbered(game.nodes[variationStart(game, node.id)]);
    const question = t("Delete the variation from {move}?", { move });
    confirmFirst(question, t("Delete"), () => deleteVariation(session));
  };
  /** @type {(Action | false)[]} */
  const all = [
    better.length > 0 && [t("Show the better line"), () => showLine(session, node.parent, better)],
    refutation.length > 0 && [t("Show what follows"), () => showLine(session, node.id, refutation)],
    canJudge && !(view.isReviewing && isMain) && [t("Was it good?"), () => judgeMove(session)],
    [t("Comment"), () => editComment(session, node)],
    !isMain && [t("Make it the main line"), () => promoteVariation(session)],
    !isMain && [t("Delete the variation"), remove],
  ];
  return all.filter((action) => action !== false);
}
