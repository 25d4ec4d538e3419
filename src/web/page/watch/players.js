// Above the board: which game it is and how it ended, and each engine's score and clock.

/** @import { Seat } from "../types.js" */
/** @import { Ending, Game, Viewer } from "./viewer.js" */
import { button } from "../controls.js";
import { html } from "../dom.js";
import { SEATS } from "../game.js";
import { language, say } from "../language.js";
import { fixed, resultText, scoreText, t, terminationName } from "./words.js";

const TICK_MILLISECONDS = 100;
/** Below this, a clock shows tenths of a second. */
const SHORT_MILLISECONDS = 20_000;

/**
 * Setting the same text again would drop a selection, and make the browser lay the page out.
 * @param {Element} element
 * @param {string} text
 */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Viewer} viewer */
export function captionPanel(viewer) {
  const [title, state] = [html("h2"), html("p", { class: "muted" })];
  const live = button(t("Follow live"), () => viewer.followTable(viewer.table), { class: "small" });
  const update = () => {
    const { game, isRunning, picked } = viewer;
    write(title, game ? t("Game {number}", { number: game.heading.number }) : "");
    write(state, stateText(viewer));
    live.hidden = picked === null || !isRunning;
  };
  return { element: html("div", { class: "match-caption" }, title, state, live), update };
}

/** @param {Viewer} viewer */
function stateText({ game, isRunning, isGone, latest }) {
  if (isGone) return t("That game is now only in the match's folder.");
  if (!game) return latest?.is_over ? t("The games are in the match's folder.") : "";
  const { ending } = game.heading;
  if (ending) return `${resultText(ending.outcome)} · ${reason(ending, game)}`;
  return isRunning ? t("In progress") : t("Unfinished, and not counted");
}

/**
 * The runner's own words say more, but are only in English.
 * @param {Ending} ending
 * @param {Game} game
 */
function reason({ termination, reason }, { rules_ending }) {
  if (termination === "rules" && rules_ending) return say(rules_ending);
  return language === "en" ? reason : terminationName(termination);
}

/** @param {Viewer} viewer */
export function playersPanel(viewer) {
  const cards = SEATS.map((seat) => playerCard(viewer, seat));
  const element = html(
    "div",
    { class: "match-players" },
    cards.map((card) => card.element),
  );
  const update = () => {
    element.hidden = !viewer.game;
    for (const card of cards) card.update();
  };
  setInterval(() => document.hidden || update(), TICK_MILLISECONDS);
  return { element, update };
}

/**
 * @param {Viewer} viewer
 * @param {Seat} seat
 */
function playerCard(viewer, seat) {
  const [name, clock] = [html("b"), html("span", { class: "match-clock" })];
  const [side, search] = [html("small"), html("small")];
  const element = html("div", { class: `card match-player ${seat}` }, name, clock, search, side);
  const update = () => {
    const { game, cursor, isAtEnd, isRunning, movedAt } = viewer;
    if (!game) return;
    const { names, ending } = game.heading;
    const isToMove = (game.plies[cursor]?.seat ?? (!ending && game.to_move)) === seat;
    const last = game.plies.findLast(
      (ply, index) => index < cursor && ply.seat === seat && ply.time !== null,
    );
    const left = last ? last.clock : game.first_clocks[seat];
    const spent = isToMove && isAtEnd && isRunning ? performance.now() - movedAt : 0;
    const hasFlagged = isAtEnd && ending?.termination === "time" && game.to_move === seat;
    const figures = [
      last?.score && scoreText(last.score),
      last?.depth && t("depth {depth}", { depth: last.depth }),
      last?.time != null && `${fixed(last.time / 1000, 2)} s`,
    ];
    element.classList.toggle("to-move", isToMove);
    write(name, (name.title = names[seat]));
    write(side, say(game.start.sides[seat]));
    write(search, figures.filter(Boolean).join(" · "));
    write(clock, left === null ? "" : clockText(hasFlagged ? 0 : Math.max(0, left - spent)));
  };
  return { element, update };
}

/** @param {number} milliseconds */
function clockText(milliseconds) {
  if (milliseconds < SHORT_MILLISECONDS) return fixed(Math.floor(milliseconds / 100) / 10, 1);
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}
