// The buttons and switches under the board.

/** @import { Table } from "../table.js" */
import { checkbox, confirmFirst, iconButton } from "../controls.js";
import { openSetup } from "../dialogs/setup.js";
import { openTransfer } from "../dialogs/transfer.js";
import { dress, html } from "../dom.js";
import { nearestTurn, withoutTrials } from "../game.js";
import { t } from "../language.js";

/** @param {Table} table */
export function toolbarPanel(table) {
  const turn = (/** @type {-1 | 1} */ direction) => {
    const { game, scene, isAtEnd } = table;
    const isOwnForfeit = game.forfeit && isAtEnd && !game.seats[game.forfeit.loser];
    if (direction < 0 && isOwnForfeit) return () => table.playOn();
    const cursor = nearestTurn(game, scene.history, direction);
    return cursor === null ? null : () => table.change({ cursor });
  };
  const resign = () => table.isOpen && table.forfeit(table.scene.to_move, "resignation");
  const tools = {
    start: iconButton("add", t("New game"), () => openSetup(table)),
    undo: iconButton("undo", t("Undo"), () => turn(-1)?.()),
    redo: iconButton("redo", t("Redo"), () => turn(1)?.()),
    hint: iconButton("hint", t("Hint"), () => table.isOpen && table.hint()),
    analyse: iconButton("analyse", t("Analyse"), () =>
      table.show({ ...withoutTrials(table.game), isAnalysing: !table.game.isAnalysing }),
    ),
    flip: iconButton("flip", t("Flip"), () => table.adjust({ isFlipped: !table.game.isFlipped })),
    resign: iconButton("flag", t("Resign"), () =>
      confirmFirst(t("Give up this game?"), t("Resign"), resign),
    ),
    transfer: iconButton("file", t("Save or load"), () => openTransfer(table)),
  };
  tools.start.classList.add("primary");
  const update = () => {
    const { game, scene, isOpen, isAtEnd } = table;
    tools.undo.disabled = !turn(-1);
    tools.redo.disabled = !turn(1);
    tools.hint.disabled = !isOpen || game.isAnalysing;
    tools.resign.disabled = !isOpen || !isAtEnd || game.isAnalysing;
    tools.flip.hidden = scene.board.grid !== "checkered";
    dress(tools.analyse, { "aria-pressed": game.isAnalysing });
  };
  return { element: html("div", { class: "toolbar" }, Object.values(tools)), update };
}

/** @param {Table} table */
export function switchesPanel(table) {
  const thinking = checkbox(t("Draw its thinking on the board"), {
    onchange: () => table.adjust({ showsThinking: thinking.input.checked }),
  });
  const values = checkbox(t("Show what my moves are worth"), {
    onchange: () => table.change({ showsValues: values.input.checked }),
  });
  const update = () => {
    thinking.input.checked = table.game.showsThinking;
    if (table.isSettled) values.input.checked = table.game.showsValues;
  };
  return { element: html("div", { class: "switches" }, thinking.element, values.element), update };
}
