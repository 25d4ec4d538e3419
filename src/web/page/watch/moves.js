// The list of moves, and the buttons and keys that step through it.

/** @import { Game, Viewer } from "./viewer.js" */
import { button, iconButton } from "../controls.js";
import { changeDetector, dress, fill, html } from "../dom.js";
import { t } from "./words.js";

/** @param {Viewer} viewer */
export function stepsPanel(viewer) {
  /** @type {Record<string, () => void>} */
  const steps = {
    Home: () => viewer.goTo(0),
    ArrowLeft: () => viewer.goTo(viewer.cursor - 1),
    ArrowRight: () => viewer.goTo(viewer.cursor + 1),
    End: () => viewer.goTo(Infinity),
  };
  addEventListener("keydown", (event) => {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    if (!steps[key] || altKey || ctrlKey || metaKey || target instanceof HTMLSelectElement) return;
    event.preventDefault();
    steps[key]();
  });
  const buttons = [
    iconButton("first", t("To the start"), steps.Home),
    iconButton("previous", t("Previous move"), steps.ArrowLeft),
    iconButton("next", t("Next move"), steps.ArrowRight),
    iconButton("last", t("To the end"), steps.End),
  ];
  const element = html("div", { class: "match-steps" }, buttons);
  const update = () => {
    element.hidden = !viewer.game;
    buttons.forEach((step, index) => (step.disabled = index < 2 ? !viewer.cursor : viewer.isAtEnd));
  };
  return { element, update };
}

/** @param {Viewer} viewer */
export function movesPanel(viewer) {
  const list = html("div", { class: "move-list" });
  const element = html("section", { class: "card", "aria-label": t("Moves") }, list);
  const [isOtherGame, hasMoved] = [changeDetector(), changeDetector()];
  /** @type {HTMLElement[]} */
  let moves = [];
  const update = () => {
    const { game, cursor } = viewer;
    element.hidden = !game;
    if (isOtherGame(game?.heading.id)) fill(list, (moves = []));
    if (!game) return;
    // Moves are only added, so that a click on one is not lost to a redrawing.
    for (let index = moves.length; index < game.plies.length; index++) {
      const { label, time } = game.plies[index];
      const attributes = { class: time === null && "book", tabindex: -1 };
      moves.push(button(t(label), () => viewer.goTo(index + 1), attributes));
      list.append(html("span", {}, numberBefore(game, index), moves[index]));
    }
    if (!hasMoved(game.heading.id, cursor)) return;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    if (cursor > 0) dress(moves[cursor - 1], { "aria-current": true });
    list.scrollTop = (moves[cursor - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
  };
  return { element, update };
}

/**
 * The number of the move that a ply belongs to.
 * @param {Game} game
 * @param {number} index
 */
export function moveNumber({ first_number, plies }, index) {
  return first_number + Math.floor((index + (plies[0]?.seat === "second" ? 1 : 0)) / 2);
}

/**
 * @param {Game} game
 * @param {number} index
 */
function numberBefore(game, index) {
  const isFirst = game.plies[index].seat === "first";
  return (isFirst || !index) && html("small", {}, moveNumber(game, index), isFirst ? "." : "…");
}
