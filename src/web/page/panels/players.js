// Who plays each side, whose turn it is, and the clocks.

/** @import { Session } from "../session.js" */
/** @import { Seat } from "../types.js" */
import { pieceIcon } from "../board/pieces.js";
import { clockText, isLow } from "../clock.js";
import { changeDetector, fill, html } from "../dom.js";
import { SEATS } from "../game.js";
import { say } from "../language.js";
import { strengthText } from "../strength.js";
import { nameInSeat } from "../words.js";

const TICK_MILLISECONDS = 100;

/** @param {Session} session */
export function playersPanel(session) {
  const plates = SEATS.map((seat) => namePlate(session, seat));
  const update = () => {
    session.timekeeper.settle();
    for (const plate of plates) plate.update();
  };
  setInterval(() => session.view.left && update(), TICK_MILLISECONDS);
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
    const { game, view, scene, listing, outcome } = session;
    const [machine, piece] = [game.source ? null : game.seats[seat], listing.pieces[seat]];
    const left = view.left?.[seat];
    element.classList.toggle("to-move", scene.to_move === seat && !outcome);
    clock.textContent = left === undefined ? "" : clockText(left);
    clock.classList.toggle("low", Boolean(game.timeControl && isLow(left ?? 0, game.timeControl)));
    if (!hasChanged(machine, game.source, listing)) return;
    const listed = listing.players.find(({ name }) => name === machine?.player);
    const hasStrength = listed?.effort.time || machine?.level != null;
    const strength = machine && listed && hasStrength && strengthText(listed, machine);
    const sitter = nameInSeat({ ...game, heading: game.source?.heading }, listing, seat);
    const isNameless = game.source && !game.source.heading.players[seat];
    const side = html(
      "span",
      { class: "side-name" },
      say(listing.side_names[seat]),
      strength && " · ",
    );
    const details = html("small", {}, side, strength && html("span", {}, strength));
    const name = html("div", {}, html("strong", { title: sitter }, sitter), !isNameless && details);
    fill(element, piece && pieceIcon(piece), name, clock);
  };
  return { element, update };
}
