// What is going on, in a line, with the one or two things that can be done about it.

/** @import { Exhibit } from "../exhibit.js" */
/** @import { Table } from "../table.js" */
/** @import { Outcome } from "../types.js" */
import { button } from "../controls.js";
import { changeDetector, classes, fill, html } from "../dom.js";
import { otherSeat, SEATS, withoutTrials } from "../game.js";
import { capitalised, say, t } from "../language.js";
import { playerName } from "../words.js";

/**
 * @typedef {[string, () => void]} Action
 * @typedef {{title: string, detail?: string, mood?: string, actions?: Action[]}} Status
 */

/**
 * @param {Table} table
 * @param {Exhibit} exhibit
 */
export function statusPanel(table, exhibit) {
  const [heading, remark] = [html("h2", { "aria-live": "polite" }), html("p")];
  const buttons = html("div", { class: "buttons" });
  const element = html("section", {}, html("div", {}, heading, remark), buttons);
  const [hasNewTitle, hasNewActions] = [changeDetector(), changeDetector()];
  /** @type {Action[]} */
  let offered = [];
  const update = () => {
    const isStale = !table.isSettled && !table.trouble;
    element.ariaBusy = `${isStale}`;
    if (isStale) return;
    const { title, detail = "", mood, actions = [] } = status(table);
    element.className = classes("status", mood);
    if (hasNewTitle(title)) heading.textContent = title;
    remark.textContent = detail;
    offered = exhibit.isOpen && table.activity.thinking ? [] : actions;
    if (!hasNewActions(...offered.map(([label]) => label))) return;
    fill(
      buttons,
      offered.map(([label], index) => button(label, () => offered[index]?.[1]())),
    );
  };
  return { element, update };
}

/**
 * @param {Table} table
 * @returns {Status}
 */
function status(table) {
  const { game, scene, activity, outcome, trouble } = table;
  const side = say(scene.board.sides[scene.to_move]);
  if (trouble) {
    const title = t("The game cannot go on");
    return { title, detail: trouble, actions: [[t("Try again"), () => table.change({})]] };
  }
  if (game.isDemonstration) {
    return {
      title: t("Touch to play"),
      detail: t("Meanwhile, it learns by itself."),
      mood: "ended",
    };
  }
  if (activity.practice) {
    const detail = t("It plays against random moves until it cannot lose.");
    return { title: t("Practising"), detail, mood: "busy" };
  }
  if (outcome) return ending(table, outcome);
  if (game.isAnalysing) return analysing(table, side);
  if (activity.thinking) return thinking(table, playerName(activity.thinking.player));
  if (!table.isOpen) {
    const title = table.isAtEnd ? t("Paused") : t("An earlier position");
    const actions = [/** @type {Action} */ ([t("Play from here"), () => table.playOn()])];
    return { title, detail: t("{side} to move", { side }), actions };
  }
  const isAlone = game.seats[otherSeat(scene.to_move)] !== null;
  const isPlacing = scene.legal.every(({ cells }) => !cells.from);
  return {
    title: isAlone ? t("Your move") : t("{side} to move", { side }),
    detail: isPlacing
      ? t("Choose a free cell.")
      : t("Drag a piece, or pick it and then its square."),
    actions: movesOffTheBoard(table),
  };
}

/**
 * @param {Table} table
 * @returns {Action[]}
 */
function movesOffTheBoard(table) {
  const moves = table.scene.legal.filter(({ cells }) => !cells.to);
  return moves.map((move) => [capitalised(t(move.label)), () => table.isOpen && table.play(move)]);
}

/**
 * @param {Table} table
 * @param {string} player
 * @returns {Status}
 */
function thinking(table, player) {
  const { activity, game } = table;
  /** @type {Action[]} */
  const actions = activity.thinking?.progress ? [[t("Move now"), () => table.hurry.abort()]] : [];
  if (SEATS.every((seat) => game.seats[seat])) {
    actions.push([t("Pause"), () => table.change({ isPaused: true })]);
  }
  const title = activity.draw
    ? t("{player} draws a bead", { player })
    : t("{player} is thinking", { player });
  return { title, mood: "busy", actions };
}

/**
 * @param {Table} table
 * @param {string} side
 * @returns {Status}
 */
function analysing(table, side) {
  const actions = [...movesOffTheBoard(table), ...wayBack(table)];
  actions.push([t("Play from here"), () => table.playOn()]);
  return { title: t("Analysis"), detail: t("{side} to move", { side }), actions };
}

/**
 * @param {Table} table
 * @returns {Action[]}
 */
function wayBack(table) {
  if (!table.game.mainLine) return [];
  return [[t("Back to the game"), () => table.show(withoutTrials(table.game))]];
}

/**
 * @param {Table} table
 * @param {Outcome} outcome
 * @returns {Status}
 */
function ending(table, outcome) {
  const { game, scene } = table;
  const { sides, ending } = scene.board;
  let title = t("It is a draw");
  if (outcome !== "draw") {
    const [winner, loser] = [game.seats[outcome.win], game.seats[otherSeat(outcome.win)]];
    title = t("{side} wins", { side: say(sides[outcome.win]) });
    if (loser && !winner && !game.isAnalysing) title = t("You win!");
  }
  let reason = ending && say(ending);
  if (!reason && game.forfeit) {
    const side = say(sides[game.forfeit.loser]);
    const isLate = game.forfeit.termination === "time";
    reason = isLate ? t("{side} ran out of time", { side }) : t("{side} resigned", { side });
  }
  const detail = reason ? `${capitalised(reason)}.` : "";
  /** @type {Action[]} */
  const actions = game.mainLine ? wayBack(table) : [[t("Play again"), () => table.playAgain()]];
  return { title, detail, mood: "ended", actions };
}
