// The bar beside the board that shows who is ahead.

/** @import { Session } from "../session.js" */
/** @import { Seat } from "../types.js" */
import { dress, html } from "../dom.js";
import { say, t } from "../language.js";
import { forFirstSeat } from "../study/review.js";
import { percentage, verdict } from "../words.js";

/** A lead of this many centipawns fills about three quarters of the bar. */
const SCALE = 250;

/** @typedef {{share: number, text: string}} Reading Both are for the first seat: in chess, White. */

/** @param {Session} session */
export function evaluationBar(session) {
  const figure = html("span");
  const element = html("div", { class: "evaluation", role: "meter" }, figure);
  const update = () => {
    const { view, adviser, listing } = session;
    element.hidden = !adviser.ranks_lines;
    element.classList.toggle("flipped", view.isFlipped && session.scene.board.grid === "checkered");
    element.classList.toggle("inverted", listing.pieces.first?.shade === "dark");
    const { share, text } = readingOf(session) ?? {};
    if (share === undefined) return;
    figure.textContent = text ?? "";
    element.classList.toggle("behind", share < 0.5);
    dress(element, {
      "--share": share,
      "aria-label": t("Evaluation"),
      "aria-valuenow": Math.round(100 * share),
      "aria-valuetext": text,
      title:
        text && t("Who is ahead. Scores are for {side}.", { side: sideName(session, "first") }),
    });
  };
  return { element, update };
}

/**
 * @param {Session} session
 * @returns {Reading | undefined} Nothing while a new value is on its way, so that the old stays.
 */
function readingOf(session) {
  const { activity, reasons, node, outcome, puzzles, isSettled } = session;
  const isByChance = session.scene.board.grid === "hexagonal";
  const ofChance = (/** @type {number} */ share) => {
    const leader = sideName(session, share < 0.5 ? "second" : "first");
    return { share, text: `${leader} ${percentage(Math.max(share, 1 - share))}` };
  };
  if (puzzles) return { share: 0.5, text: "" };
  if (outcome === "draw") return { share: 0.5, text: "½" };
  if (outcome) {
    const share = Number(outcome.win === "first");
    return isByChance ? ofChance(share) : { share, text: share ? "1–0" : "0–1" };
  }
  const insights = [activity.thinking, activity.advice, node.review ? undefined : reasons];
  const insight = insights.find((each) => each?.explanation.candidates.length);
  if (insight) {
    const { value, unit, chance } = insight.explanation.candidates[0];
    const isFirst = insight.seat === "first";
    if (chance != null && isByChance) return ofChance(isFirst ? chance : 1 - chance);
    return ofScore(isFirst ? value : -value, unit);
  }
  if (node.review) {
    const { score, chance_after } = node.review;
    if (score && !isByChance) return ofScore(score.value, score.unit);
    return ofChance(forFirstSeat(node, chance_after));
  }
  return isSettled && !activity.thinking && !activity.advice ? { share: 0.5, text: "" } : undefined;
}

/**
 * @param {number} lead
 * @param {string} unit
 * @returns {Reading | undefined}
 */
function ofScore(lead, unit) {
  const sign = lead > 0 ? "+" : lead < 0 ? "−" : "";
  if (unit === "centipawns") {
    const pawns = Math.abs(lead) / 100;
    const text = pawns < 0.05 ? "0.0" : sign + pawns.toFixed(pawns < 9.95 ? 1 : 0);
    return { share: 1 / (1 + Math.exp(-lead / SCALE)), text };
  }
  if (unit !== "plies_to_end") return undefined;
  const text = lead === 0 ? "½" : `#${lead < 0 ? sign : ""}${verdict(lead).moves}`;
  return { share: (Math.sign(lead) + 1) / 2, text };
}

/**
 * @param {Session} session
 * @param {Seat} seat
 */
function sideName({ listing }, seat) {
  return say(listing.side_names[seat]);
}
