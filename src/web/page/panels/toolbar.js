// The buttons and switches under the board.

/** @import { Session } from "../session.js" */
import { checkbox, confirmFirst, iconButton } from "../controls.js";
import { openSetup } from "../dialogs/setup.js";
import { openTransfer } from "../dialogs/transfer.js";
import { dress, html } from "../dom.js";
import { nearestTurn, withoutTrials } from "../game.js";
import { t } from "../language.js";

/** @param {Session} session */
export function toolbarPanel(session) {
  const turn = (/** @type {-1 | 1} */ direction) => {
    const { game, scene, isAtEnd } = session;
    const isOwnForfeit = game.forfeit && isAtEnd && !game.seats[game.forfeit.loser];
    if (direction < 0 && isOwnForfeit) return () => session.playOn();
    const cursor = nearestTurn(game, scene.history, direction);
    return cursor === null ? null : () => session.change({ cursor });
  };
  const resign = () => session.isOpen && session.forfeit(session.scene.to_move, "resignation");
  const tools = {
    start: iconButton("add", t("New game"), () => openSetup(session)),
    undo: iconButton("undo", t("Undo"), () => turn(-1)?.()),
    redo: iconButton("redo", t("Redo"), () => turn(1)?.()),
    hint: iconButton("hint", t("Hint"), () => session.isOpen && session.hint()),
    analyse: iconButton("analyse", t("Analyse"), () =>
      session.show({ ...withoutTrials(session.game), isAnalysing: !session.game.isAnalysing }),
    ),
    flip: iconButton("flip", t("Flip"), () =>
      session.adjust({ isFlipped: !session.game.isFlipped }),
    ),
    resign: iconButton("flag", t("Resign"), () =>
      confirmFirst(t("Give up this game?"), t("Resign"), resign),
    ),
    transfer: iconButton("file", t("Save or load"), () => openTransfer(session)),
  };
  tools.start.classList.add("primary");
  const update = () => {
    const { game, scene, isOpen, isAtEnd } = session;
    tools.undo.disabled = !turn(-1);
    tools.redo.disabled = !turn(1);
    tools.hint.disabled = !isOpen || game.isAnalysing;
    tools.resign.disabled = !isOpen || !isAtEnd || game.isAnalysing;
    tools.flip.hidden = scene.board.grid !== "checkered";
    dress(tools.analyse, { "aria-pressed": game.isAnalysing });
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
    thinking.input.checked = session.game.showsThinking;
    if (session.isSettled) values.input.checked = session.game.showsValues;
  };
  return { element: html("div", { class: "switches" }, thinking.element, values.element), update };
}
