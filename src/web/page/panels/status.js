// What is going on, in a line, with the one or two things that can be done about it.

/** @import { Exhibit } from "../exhibit.js" */
/** @import { Session } from "../session.js" */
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
 * @param {Session} session
 * @param {Exhibit} exhibit
 */
export function statusPanel(session, exhibit) {
  const [heading, remark] = [html("h2", { "aria-live": "polite" }), html("p")];
  const buttons = html("div", { class: "buttons" });
  const element = html("section", {}, html("div", {}, heading, remark), buttons);
  const [hasNewTitle, hasNewActions] = [changeDetector(), changeDetector()];
  /** @type {Action[]} */
  let offered = [];
  const update = () => {
    const isStale = !session.isSettled && !session.trouble;
    element.ariaBusy = `${isStale}`;
    if (isStale) return;
    const { title, detail = "", mood, actions = [] } = status(session);
    element.className = classes("status", mood);
    if (hasNewTitle(title)) heading.textContent = title;
    remark.textContent = detail;
    offered = exhibit.isOpen && session.activity.thinking ? [] : actions;
    if (!hasNewActions(...offered.map(([label]) => label))) return;
    fill(
      buttons,
      offered.map(([label], index) => button(label, () => offered[index]?.[1]())),
    );
  };
  return { element, update };
}

/**
 * @param {Session} session
 * @returns {Status}
 */
function status(session) {
  const { game, scene, activity, outcome, trouble } = session;
  const side = say(scene.board.sides[scene.to_move]);
  if (trouble) {
    const title = t("The game cannot go on");
    return { title, detail: trouble, actions: [[t("Try again"), () => session.change({})]] };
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
  if (outcome) return ending(session, outcome);
  if (game.isAnalysing) return analysing(session, side);
  if (activity.thinking) return thinking(session, playerName(activity.thinking.player));
  if (!session.isOpen) {
    const title = session.isAtEnd ? t("Paused") : t("An earlier position");
    const actions = [/** @type {Action} */ ([t("Play from here"), () => session.playOn()])];
    return { title, detail: t("{side} to move", { side }), actions };
  }
  const isAlone = game.seats[otherSeat(scene.to_move)] !== null;
  const isPlacing = scene.legal.every(({ cells }) => !cells.from);
  return {
    title: isAlone ? t("Your move") : t("{side} to move", { side }),
    detail: isPlacing
      ? t("Choose a free cell.")
      : t("Drag a piece, or pick it and then its square."),
    actions: movesOffTheBoard(session),
  };
}

/**
 * @param {Session} session
 * @returns {Action[]}
 */
function movesOffTheBoard(session) {
  const moves = session.scene.legal.filter(({ cells }) => !cells.to);
  return moves.map((move) => [
    capitalised(t(move.label)),
    () => session.isOpen && session.play(move),
  ]);
}

/**
 * @param {Session} session
 * @param {string} player
 * @returns {Status}
 */
function thinking(session, player) {
  const { activity, game } = session;
  /** @type {Action[]} */
  const actions = activity.thinking?.progress ? [[t("Move now"), () => session.hurry.abort()]] : [];
  if (SEATS.every((seat) => game.seats[seat])) {
    actions.push([t("Pause"), () => session.change({ isPaused: true })]);
  }
  const title = activity.draw
    ? t("{player} draws a bead", { player })
    : t("{player} is thinking", { player });
  return { title, mood: "busy", actions };
}

/**
 * @param {Session} session
 * @param {string} side
 * @returns {Status}
 */
function analysing(session, side) {
  const actions = [...movesOffTheBoard(session), ...wayBack(session)];
  actions.push([t("Play from here"), () => session.playOn()]);
  return { title: t("Analysis"), detail: t("{side} to move", { side }), actions };
}

/**
 * @param {Session} session
 * @returns {Action[]}
 */
function wayBack(session) {
  if (!session.game.mainLine) return [];
  return [[t("Back to the game"), () => session.show(withoutTrials(session.game))]];
}

/**
 * @param {Session} session
 * @param {Outcome} outcome
 * @returns {Status}
 */
function ending(session, outcome) {
  const { game, scene } = session;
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
  const actions = game.mainLine ? wayBack(session) : [[t("Play again"), () => session.playAgain()]];
  return { title, detail, mood: "ended", actions };
}
