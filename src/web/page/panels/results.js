// How the learner's games have gone, and the buttons that make it practise and forget.

/** @import { Exhibit } from "../exhibit.js" */
/** @import { Learner } from "../learner.js" */
/** @import { Session } from "../session.js" */
import { button, confirmFirst, enable, iconButton } from "../controls.js";
import { changeDetector, dress, fill, html } from "../dom.js";
import { say, t } from "../language.js";
import { endPractice, practise, replaceShelf } from "../practice.js";
import { drawChart } from "./chart.js";

/** Leaving the exhibit takes a press this long, so that no visitor stumbles on Forget. */
const HOLD_MILLISECONDS = 2000;

/**
 * @param {Session} session
 * @param {Exhibit} exhibit
 */
export function resultsPanel(session, exhibit) {
  const canPractise = () => {
    const { learner, game } = session;
    return (
      learner && !game.isDemonstration && !learner.isFull && learner.seatsToPractise.length > 0
    );
  };
  const train = button("", () => {
    if (session.activity.practice) endPractice(session);
    else if (canPractise()) practise(session);
  });
  const askToForget = () =>
    confirmFirst(t("Throw away all that it has learned?"), t("Forget"), () =>
      replaceShelf(session, []),
    );
  const forget = button(t("Forget"), askToForget, { class: "attendants" });
  const screen = iconButton("screen", t("Full screen"), () => exhibit.open());
  dress(screen, { class: "tool labelled attendants" });
  const [chart, proof] = [
    html("div", { class: "chart" }),
    html("p", { class: "proof", role: "status" }),
  ];
  const element = html(
    "section",
    { class: "card results" },
    html("h2", {}, t("Its wins and losses")),
    chart,
    proof,
    html("div", { class: "buttons" }, train, forget, screen, leaveButton(exhibit)),
  );
  const hasChanged = changeDetector();

  const update = () => {
    const { learner, activity, isStudying } = session;
    element.hidden = !learner || isStudying;
    if (!learner || !hasChanged(learner.shelf, !activity.practice, learner.needsMorePractice))
      return;
    train.textContent = activity.practice ? t("Stop") : t("Practise");
    enable(train, activity.practice || canPractise());
    forget.disabled = !learner.shelf?.box_count;
    proof.textContent = achievement(session, learner);
    fill(chart, drawChart(learner.shelf?.results, learner.history));
  };
  return { element, update };
}

/**
 * Why there is no more to practise, if that is so.
 * @param {Session} session
 * @param {Learner} learner
 */
function achievement({ listing }, { seats, shelf, isFull, needsMorePractice }) {
  const lost = seats.find((seat) => shelf?.hopeless[seat]);
  if (lost) {
    const side = say(listing.side_names[lost]);
    return t("It has learned that {side} always loses against best play.", { side });
  }
  if (seats.every((seat) => shelf?.unbeatable[seat])) return t("It can no longer be beaten.");
  if (isFull) {
    return t(
      "Its shelf is full, so practice ends here. Save the shelf, and 'CHESS learn' can go further.",
    );
  }
  return needsMorePractice ? t("It can still be beaten. Practise again to go on.") : "";
}

/** @param {Exhibit} exhibit */
function leaveButton(exhibit) {
  let alarm = 0;
  const release = () => clearTimeout(alarm);
  const hold = () => {
    release();
    alarm = setTimeout(() => exhibit.close(), HOLD_MILLISECONDS);
  };
  return html(
    "button",
    {
      class: "leave",
      onpointerdown: hold,
      onpointerup: release,
      onpointerleave: release,
      onpointercancel: release,
      oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
      // Whoever has a keyboard has Escape too.
      onclick: (/** @type {MouseEvent} */ { detail }) => detail === 0 && exhibit.close(),
    },
    t("Hold to leave"),
  );
}
