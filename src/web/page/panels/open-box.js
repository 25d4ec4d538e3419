// The matchbox in use, with the bead that comes out of it, and what the learner has to say.

/** @import { Session } from "../session.js" */
/** @import { OpenBox } from "../types.js" */
import { icon } from "../controls.js";
import { changeDetector, classes, fill, html } from "../dom.js";
import { say, t } from "../language.js";
import { lessonOf } from "../learner.js";
import { drawMatchbox } from "./matchbox.js";

/**
 * The last thing that the learner explained.
 * @param {Session} session
 */
export function learnersNews({ activity, game, node, learner }) {
  const { thinking, draw, practice } = activity;
  if (practice) return practice.lesson;
  if (draw) return thinking?.explanation;
  const lesson = node.id === game.end && lessonOf(game)?.explanation;
  if (lesson) return lesson;
  const recent = [node.insight, game.nodes[node.parent]?.insight];
  return recent.find((insight) => insight?.player === learner?.name)?.explanation;
}

/** @param {Session} session */
export function openBoxPanel(session) {
  const element = html("section", { class: "card open-box", "aria-live": "polite" });
  const hasChanged = changeDetector();
  const update = () => {
    element.hidden = !session.learner || session.isStudying;
    const [news, isShaking] = [learnersNews(session), session.activity.draw === "shaking"];
    if (element.hidden || !hasChanged(news?.summary, isShaking, session.view.isFlipped)) return;
    const open = news?.open_box;
    const isLesson = open?.drawn != null && open.contents.beads[open.drawn].thrown_away;
    const sentences = news?.summary.slice(0, isShaking ? 1 : undefined).map(say) ?? [
      t(
        "It has a matchbox for each position, and in it a bead for each move. It plays by drawing a bead.",
      ),
      t("Beat it, and it throws away the bead that lost."),
    ];
    let title = t("A machine that learns");
    if (open) title = isLesson ? t("It learns from its loss") : t("The open box");
    fill(
      element,
      open
        ? drawOpen(open, isShaking, session.view.isFlipped)
        : html("img", { src: "icon.svg", alt: "" }),
      html(
        "div",
        {},
        html("h2", {}, title),
        sentences.map((text) => html("p", {}, text)),
      ),
    );
  };
  return { element, update };
}

/**
 * @param {OpenBox} open
 * @param {boolean} isShaking
 * @param {boolean} isFlipped
 */
function drawOpen({ contents, drawn, place, turned }, isShaking, isFlipped) {
  const number = place !== null && t("Box {number}", { number: place + 1 });
  return html(
    "figure",
    { class: classes("matchbox", isShaking && "shaking", turned && "turned") },
    html(
      "figcaption",
      { title: turned && t("Mirrored or turned") },
      number,
      turned && icon("mirror"),
    ),
    drawMatchbox(contents, isShaking ? null : drawn, isFlipped),
  );
}
