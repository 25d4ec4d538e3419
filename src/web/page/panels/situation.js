// The words and the buttons of the status line, for each state that the page can be in.

/** @import { Action } from "../controls.js" */
/** @import { Session } from "../session.js" */
/** @import { Puzzles } from "../study/puzzles.js" */
/** @import { Outcome, Seat } from "../types.js" */
import { isOnMainLine } from "../game-tree.js";
import { isWatched, otherSeat, rematch } from "../game.js";
import { capitalised, say, t } from "../language.js";
import { play, playOn } from "../play.js";
import { endPractice } from "../practice.js";
import { backToGame, canGoOn, toggle } from "../study/actions.js";
import { markOf } from "../study/review.js";
import { numbered, playerName } from "../words.js";

/** @typedef {{title: string, detail?: string, mood?: string, actions?: Action[]}} Status */

/**
 * @param {Session} session
 * @param {boolean} isExhibit
 * @returns {Status}
 */
export function situation(session, isExhibit) {
  const { game, view, scene, activity, outcome, trouble, puzzles } = session;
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
  if (activity.practice) return practising(session, activity.practice.loser);
  if (puzzles) return withInput(session, puzzling(session, puzzles));
  if (!session.isAtPlay) return withInput(session, studying(session));
  if (outcome) return { ...ending(session, outcome), actions: afterTheGame(session, isExhibit) };

  const machine = game.seats[scene.to_move];
  if (view.isPaused && (machine || game.timeControl)) {
    /** @type {Action} */
    const resume = [t("Resume"), () => session.change({ isPaused: false }), true];
    return withInput(session, { title: t("Paused"), detail: turn(session), actions: [resume] });
  }
  if (machine) return thinking(session, playerName(machine.player), isExhibit);
  const isAlone = game.seats[otherSeat(scene.to_move)] !== null;
  const title = isAlone ? t("Your move") : t("{side} to move", { side: mover(session) });
  /** @type {Action[]} */
  const actions =
    isExhibit && game.end !== 0 ? [[t("Start again"), () => session.playAgain()]] : [];
  const check = { detail: t("Check! The king is under attack, and must be saved."), mood: "alarm" };
  const detail = howToMove(session);
  return withInput(session, { title, detail, actions, ...(isCheck(session) && check) });
}

/** @param {Session} session */
function howToMove({ scene: { legal, board }, node }) {
  if (node.label === "swap" && node.seat) {
    const side = say(board.sides[node.seat]);
    return t("{side} swapped, and took over the first stone.", { side });
  }
  if (legal.some(({ label }) => label === "swap")) {
    return t("Choose a free cell, or swap to take over the first stone.");
  }
  return legal.some(({ cells }) => cells.from)
    ? t("Drag a piece, or pick it and then its square.")
    : t("Choose a free cell.");
}

/** @param {Session} session */
function mover({ scene }) {
  return say(scene.board.sides[scene.to_move]);
}

/**
 * Before the end of a game, a board highlights nothing but a king in check.
 * @param {Session} session
 */
function isCheck({ scene, node }) {
  return scene.board.highlighted.length > 0 && !node.outcome;
}

/** @param {Session} session */
function turn(session) {
  const side = mover(session);
  return isCheck(session)
    ? t("{side} to move, and in check", { side })
    : t("{side} to move", { side });
}

/**
 * Adds what goes with a move that a person is making.
 * @param {Session} session
 * @param {Status} status
 * @returns {Status}
 */
function withInput(session, status) {
  if (!session.isOpen) return status;
  const { pending, objection, advice } = session.activity;
  const playing = (/** @type {typeof pending} */ move) => () =>
    move && session.isOpen && play(session, move);
  if (pending) {
    const label = t("Play {move}", { move: pending.label });
    const detail = t("Tap it again to play there.");
    return { title: status.title, detail, actions: [[label, playing(pending), true]] };
  }
  const advised = advice?.explanation.candidates[0]?.move;
  /** @type {Action[]} */
  const offTheBoard = session.scene.legal
    .filter(({ cells }) => !cells.to)
    .map((move) => [capitalised(t(move.label)), playing(move), move.text === advised]);
  const complaint = objection && { detail: `${capitalised(objection)}.`, mood: "alarm" };
  return { ...status, ...complaint, actions: [...offTheBoard, ...(status.actions ?? [])] };
}

/**
 * @param {Session} session
 * @param {string} player
 * @param {boolean} isExhibit
 * @returns {Status}
 */
function thinking(session, player, isExhibit) {
  const { activity, game } = session;
  // The buttons are the same from move to move, so that none shifts or goes while it is pressed.
  /** @type {Action[]} */
  const actions = [[t("Move now"), () => session.hurry.abort()]];
  if (isWatched(game)) {
    actions.push([t("Pause"), () => session.change({ isPaused: true })]);
  }
  const title = activity.draw ? t("It draws a bead") : t("{player} is thinking", { player });
  const detail = isCheck(session) ? turn(session) : "";
  return { title, detail, mood: "busy", actions: isExhibit ? [] : actions };
}

/**
 * @param {Session} session
 * @param {Seat | undefined} loser
 * @returns {Status}
 */
function practising(session, loser) {
  const side = loser && say(session.listing.side_names[loser]);
  const detail = side
    ? t("{side} always loses against best play. It practises until it has found that out.", {
        side,
      })
    : t("It plays against random moves until it cannot lose.");
  const actions = /** @type {Action[]} */ ([[t("Stop"), () => endPractice(session)]]);
  return { title: t("Practising"), detail, mood: "busy", actions };
}

/**
 * Any position but the one at which the game is being played.
 * @param {Session} session
 * @returns {Status}
 */
function studying(session) {
  const { game, view, node, outcome } = session;
  const isMain = isOnMainLine(game, view.cursor);
  /** @type {Action[]} */
  const actions = [];
  if (!isMain || canGoOn(session) || !session.isStudying) {
    actions.push([t("Back to the game"), () => backToGame(session)]);
  }
  const isWhereItStands = canGoOn(session) && view.cursor === game.end;
  if (!node.outcome && !isWhereItStands) actions.push([t("Play from here"), () => playOn(session)]);
  if (outcome) return { ...ending(session, outcome), mood: isMain ? "ended" : "aside", actions };
  if (!isMain) return { title: t("A variation"), detail: turn(session), mood: "aside", actions };
  let title = game.source ? t("A loaded game") : t("An earlier position");
  if (view.isAnalysing) title = t("Analysis");
  if (view.isReviewing) title = t("Review");
  return { title, detail: turn(session), actions };
}

/**
 * @param {Session} session
 * @param {Outcome} outcome
 * @returns {Status}
 */
function ending({ game, scene, node, isAtPlay }, outcome) {
  const { sides, ending } = scene.board;
  let title = t("It is a draw");
  if (outcome !== "draw") {
    const [winner, loser] = [game.seats[outcome.win], game.seats[otherSeat(outcome.win)]];
    title = t("{side} wins", { side: say(sides[outcome.win]) });
    if (loser && !winner && isAtPlay) title = t("You win!");
  }
  let reason = node.outcome && ending ? say(ending) : t("the record ends here");
  if (!node.outcome && node.forfeit) {
    const side = say(sides[node.forfeit.loser]);
    const isLate = node.forfeit.termination === "time";
    reason = isLate ? t("{side} ran out of time", { side }) : t("{side} resigned", { side });
  }
  return { title, detail: `${capitalised(reason)}.`, mood: "ended" };
}

/**
 * @param {Session} session
 * @param {boolean} isExhibit
 * @returns {Action[]}
 */
function afterTheGame(session, isExhibit) {
  const { game, learner } = session;
  const { first, second } = game.seats;
  if (learner?.seats.every((seat) => learner.shelf?.hopeless[seat])) {
    const exchanged = { ...rematch(game), seats: { first: second, second: first } };
    return [[t("Exchange sides"), () => session.start(exchanged), true]];
  }
  /** @type {Action} */
  const again = [t("Play again"), () => session.playAgain(), true];
  if (isExhibit || learner || game.end === 0) return [again];
  return [[t("Review the game"), () => toggle(session, "isReviewing")], again];
}

/**
 * @param {Session} session
 * @param {Puzzles} puzzles
 * @returns {Status}
 */
function puzzling(session, puzzles) {
  const { state, fault, faults, index, remark, solved } = puzzles;
  const isLast = index + 1 === faults.length;
  /** @type {Record<string, Action>} */
  const { tell, next, again, stop } = {
    tell: [t("Show the answer"), () => puzzles.tell()],
    next: [isLast ? t("Finish") : t("Next"), () => puzzles.next(), true],
    again: [t("Try again"), () => puzzles.tryAgain(), true],
    stop: [t("Back to the review"), () => puzzles.stop(), true],
  };
  switch (state) {
    case "asking": {
      const move = numbered(fault) + markOf(fault.review)?.symbol;
      const gaps = { move, side: mover(session), number: index + 1, count: faults.length };
      const detail = t("{move} was played here. Find a better move for {side}.", gaps);
      return {
        title: t("Puzzle {number} of {count}", gaps),
        detail,
        mood: "aside",
        actions: [tell],
      };
    }
    case "checking":
      return { title: t("Checking your move"), mood: "busy aside" };
    case "wrong": {
      const detail = remark || t("There is a better move.");
      return { title: t("Not that one"), detail, mood: "alarm", actions: [tell, again] };
    }
    case "right":
      return { title: t("Well found!"), detail: remark, mood: "success", actions: [next] };
    case "told": {
      const title = t("{better} was best.", { better: t(fault.review.better[0].label) });
      return { title, detail: remark, mood: "aside", actions: [next] };
    }
    case "done": {
      const detail = t("Solved at the first try: {solved} of {count}.", {
        solved,
        count: faults.length,
      });
      return { title: t("That was the last"), detail, mood: "success", actions: [stop] };
    }
  }
}
