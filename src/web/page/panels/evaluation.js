// The bar beside the board that shows who is ahead.

/** @import { Session } from "../session.js" */
import { dress, html } from "../dom.js";
import { say, t } from "../language.js";
import { percentage, verdict } from "../words.js";

/** A lead of this many centipawns fills about three quarters of the bar. */
const SCALE = 250;

/** @param {Session} session */
export function evaluationBar(session) {
  const figure = html("span");
  const element = html("div", { class: "evaluation", role: "meter" }, figure);

  const show = (/** @type {number} */ share, /** @type {string} */ text) => {
    const side = say(session.listing.side_names[share < 0.5 ? "second" : "first"]);
    figure.textContent = text;
    element.classList.toggle("behind", share < 0.5);
    dress(element, {
      "--share": share,
      "aria-label": t("Evaluation"),
      "aria-valuenow": Math.round(100 * share),
      "aria-valuetext": t("{score} for {side}", { score: text, side }),
    });
  };
  const update = () => {
    const { activity, reasons, outcome, game, adviser, listing } = session;
    element.hidden = !adviser.ranks_lines;
    element.classList.toggle("flipped", game.isFlipped);
    element.classList.toggle("inverted", listing.pieces.first?.shade === "dark");

    if (outcome) {
      const share = outcome === "draw" ? 0.5 : Number(outcome.win === "first");
      const whole = session.scene.board.grid === "hexagonal" ? percentage(1) : "1";
      return show(share, outcome === "draw" ? "½" : whole);
    }
    const insights = [activity.thinking, activity.advice, reasons];
    const insight = insights.find((each) => each?.explanation.candidates.length);
    // While a new value is on its way, the old one stays.
    if (!insight)
      return session.isSettled && !activity.thinking && !activity.advice && show(0.5, "");
    const { value, unit, chance } = insight.explanation.candidates[0];
    const lead = insight.seat === "first" ? value : -value;
    if (chance != null) {
      const share = insight.seat === "first" ? chance : 1 - chance;
      show(share, percentage(Math.max(share, 1 - share)));
    } else if (unit === "centipawns") {
      show(1 / (1 + Math.exp(-lead / SCALE)), (Math.abs(lead) / 100).toFixed(1));
    } else if (unit === "plies_to_end") {
      show((Math.sign(lead) + 1) / 2, lead === 0 ? "½" : `#${verdict(lead).moves}`);
    }
  };
  return { element, update };
}
