// The buttons and switches under the board.

/** @import { Session } from "../session.js" */
import { checkbox, confirmFirst, enable, iconButton } from "../controls.js";
import { openSetup } from "../dialogs/setup.js";
import { openTransfer } from "../dialogs/transfer.js";
import { dress, html } from "../dom.js";
import { t } from "../language.js";
import { forfeit, undoing } from "../play.js";
import { hint, toggle } from "../study/actions.js";

/** @param {Session} session */
export function toolbarPanel(session) {
  const canHint = () => session.isOpen && !session.view.isAnalysing && !session.view.isReviewing;
  const canResign = () => session.isOpen && session.isAtPlay;
  const canReview = () => session.game.end !== 0 || session.view.isReviewing;
  const resign = () => canResign() && forfeit(session, "resignation");
  const tools = {
    start: iconButton("add", t("New game"), () => openSetup(session)),
    undo: iconButton("undo", t("Undo"), () => undoing(session, -1)?.()),
    redo: iconButton("redo", t("Redo"), () => undoing(session, 1)?.()),
    hint: iconButton("hint", t("Hint"), () => canHint() && hint(session)),
    analyse: iconButton("analyse", t("Analyse"), () => toggle(session, "isAnalysing")),
    review: iconButton("review", t("Review"), () => canReview() && toggle(session, "isReviewing")),
    flip: iconButton("flip", t("Flip"), () =>
      session.adjust({ isFlipped: !session.view.isFlipped }),
    ),
    resign: iconButton(
      "flag",
      t("Resign"),
      () => canResign() && confirmFirst(t("Give up this game?"), t("Resign"), resign),
    ),
    transfer: iconButton("file", t("Save or load"), () => openTransfer(session)),
  };
  tools.start.classList.add("primary");
  const update = () => {
    const { view, scene } = session;
    enable(tools.undo, undoing(session, -1));
    enable(tools.redo, undoing(session, 1));
    enable(tools.hint, canHint());
    enable(tools.review, canReview());
    enable(tools.resign, canResign());
    tools.flip.hidden = scene.board.grid !== "checkered";
    dress(tools.analyse, { "aria-pressed": view.isAnalysing });
    dress(tools.review, { "aria-pressed": view.isReviewing });
  };
  return { element: html("div", { class: "toolbar" }, Object.values(tools)), update };
}

/** @param {Session} session */
export function switchesPanel(session) {
  const thinking = checkbox(t("Draw its thinking on the board"), {
    onchange: () => session.adjust({ showsThinking: thinking.input.checked }),
  });
  const values = checkbox(t("Show what my moves are worth"), {
    onchange: () => session.change({ showsValues: values.input.checked }),
  });
  const update = () => {
    thinking.input.checked = session.view.showsThinking;
    values.input.checked = session.view.showsValues;
  };
  return { element: html("div", { class: "switches" }, thinking.element, values.element), update };
}
