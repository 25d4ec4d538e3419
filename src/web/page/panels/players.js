// Who plays each side, whose turn it is, and the clocks.

/** @import { Session } from "../session.js" */
/** @import { Seat } from "../types.js" */
import { pieceIcon } from "../board/pieces.js";
import { clockText } from "../clock.js";
import { changeDetector, fill, html } from "../dom.js";
import { SEATS } from "../game.js";
import { say } from "../language.js";
import { strengthText } from "../strength.js";
import { sitterName } from "../words.js";

const TICK_MILLISECONDS = 100;

/** @param {Session} session */
export function playersPanel(session) {
  const plates = SEATS.map((seat) => namePlate(session, seat));
  const update = () => {
    session.timekeeper.settle();
    for (const plate of plates) plate.update();
  };
  setInterval(() => session.game.clock && update(), TICK_MILLISECONDS);
  return {
    element: html("div", { class: "players" }, plates[0].element, plates[1].element),
    update,
  };
}

/**
 * @param {Session} session
 * @param {Seat} seat
 */
function namePlate(session, seat) {
  const element = html("div", { class: "player" });
  const clock = html("span", { class: "clock", role: "timer" });
  const hasChanged = changeDetector();
  const update = () => {
    const { game, scene, listing, outcome } = session;
    const [machine, piece] = [game.seats[seat], listing.pieces[seat]];
    element.classList.toggle("to-move", scene.to_move === seat && !outcome);
    clock.textContent = game.clock && clockText(game.clock.left[seat]);
    if (!hasChanged(machine, listing)) return;
    const listed = listing.players.find(({ name }) => name === machine?.player);
    const strength = machine && listed?.effort.time && strengthText(listed, machine);
    const side = html(
      "span",
      { class: "side-name" },
      say(listing.side_names[seat]),
      strength && " · ",
    );
    const details = html("small", {}, side, strength && html("span", {}, strength));
    const name = html("div", {}, html("strong", {}, sitterName(machine)), details);
    fill(element, piece && pieceIcon(piece), name, clock);
  };
  return { element, update };
}
