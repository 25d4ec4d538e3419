// The choices for a new game: who plays, how well, on what board and with what clock.

/** @import { Session } from "../session.js" */
/** @import { Listing, Machine, PlayerListing, Seat, Settings } from "../types.js" */
/** @import { Strength, TimeControl } from "../types.js" */
import { pieceIcon } from "../board/pieces.js";
import { Refusal } from "../connection.js";
import { button, checkbox, field, openDialog, options } from "../controls.js";
import { fill, html } from "../dom.js";
import { newGame, SEATS } from "../game.js";
import { capitalised, say, t } from "../language.js";
import {
  firstStrength,
  fullStrengths,
  gentleStrengths,
  strengthText,
  USUAL_STRENGTH,
} from "../strength.js";
import { playerName } from "../words.js";

/** Minutes, and seconds added for each move. */
const TIME_CONTROLS = ["1+0", "3+2", "5+3", "10+5", "15+10", "30+0"];

/** @param {Session} session */
export function openSetup(session) {
  const { listing, game } = session;
  const seats = SEATS.map((seat) => seatChooser(listing, seat, game.seats[seat]));
  const [rules, clock] = [
    rulesChooser(listing, game.root.settings),
    clockChooser(game.timeControl),
  ];
  const complaint = html("p", { class: "complaint", role: "alert" });
  const exchange = () => {
    const [first, second] = seats.map((seat) => seat.chosen());
    seats[0].choose(second);
    seats[1].choose(first);
  };
  const start = async () => {
    try {
      const tree = await session.connection.ask(
        { game: listing.name, settings: rules.chosen() },
        "deal",
      );
      const [first, second] = seats.map((seat) => seat.chosen());
      session.start(newGame(tree, { first, second }, clock.chosen()));
      dialog.close();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      complaint.textContent = t("That cannot be played: {reason}", { reason: error.message });
    }
  };
  const dialog = openDialog(
    t("New game"),
    html("div", { class: "seats" }, seats[0].element, seats[1].element),
    html("div", { class: "fields" }, rules.fields, clock.element),
    rules.switches,
    complaint,
    html(
      "div",
      { class: "buttons end" },
      button(t("Exchange sides"), exchange),
      button(t("Start"), start, { class: "primary", autofocus: true }),
    ),
  );
}

/**
 * @param {Listing} listing
 * @param {Seat} seat
 * @param {Machine | null} sitting
 */
function seatChooser({ players, side_names, pieces }, seat, sitting) {
  const [who, strength] = [html("select"), html("select")];
  const [about, strengthField] = [html("p", { class: "muted" }), field(t("Strength"), strength)];
  /** @returns {Machine | null} */
  const chosen = () =>
    who.value
      ? { player: who.value, ...(strength.value ? JSON.parse(strength.value) : USUAL_STRENGTH) }
      : null;
  /** @type {[string, string][]} */
  const names = players.map(({ name }) => [name, playerName(name)]);
  const offer = (/** @type {string} */ player, /** @type {Strength | null} */ wanted) => {
    const listed = players.find(({ name }) => name === player);
    fill(who, options([["", t("Human")], ...names], player));
    fill(strength, listed && strengthOptions(listed, wanted));
    strengthField.hidden = strength.length === 0;
    about.textContent = listed
      ? `${capitalised(t(listed.about))} (${t(listed.name)}).`
      : t("You, or a friend.");
  };
  const choose = (/** @type {Machine | null} */ machine) => offer(machine?.player ?? "", machine);
  who.addEventListener("change", () => offer(who.value, strength.value ? chosen() : null));
  choose(sitting);
  const [piece, side] = [pieces[seat], say(side_names[seat])];
  const title = seat === "first" ? t("{side} (starts)", { side }) : side;
  const legend = html("legend", {}, piece && pieceIcon(piece), title);
  const element = html("fieldset", {}, legend, field(t("Player"), who), about, strengthField);
  return { element, chosen, choose };
}

/**
 * @param {PlayerListing} listed
 * @param {Strength | null} wanted It is chosen if this player has it.
 */
function strengthOptions(listed, wanted) {
  const [gentle, full] = [gentleStrengths(listed), fullStrengths(listed)];
  const isWanted = (/** @type {Strength} */ { time, depth, level }) =>
    time === wanted?.time && depth === wanted.depth && level === (wanted.level ?? null);
  const chosen = [...gentle, ...full].find(isWanted) ?? firstStrength(listed);
  const list = (/** @type {Strength[]} */ strengths) =>
    options(
      strengths.map((each) => [JSON.stringify(each), capitalised(strengthText(listed, each))]),
      JSON.stringify(chosen),
    );
  const best = listed.levels.at(-1);
  if (!best) return list(full);
  return [...list(gentle), html("optgroup", { label: say(best.name) }, list(full))];
}

/**
 * @param {Listing} listing
 * @param {Settings} current
 */
function rulesChooser({ settings, side_lengths: lengths }, current) {
  const numbers = (/** @type {number[]} */ values, /** @type {unknown} */ chosen) =>
    options(
      values.map((value) => [value, `${value}`]),
      chosen,
    );
  const columns = html("select", {}, numbers(lengths?.columns ?? [], current.size?.columns));
  const rows = html("select", {}, numbers(lengths?.rows ?? [], current.size?.rows));
  const line = html(
    "select",
    {},
    options([["", t("Usual")]], ""),
    numbers(lengths?.columns ?? [], current.line),
  );
  const swap = checkbox(t("Swap rule"), { checked: current.swap });
  const chess960 = checkbox(t("Chess960: shuffle the back row"), { checked: current.chess960 });
  // A square board stays square, and a line that suited the old size may not suit the new one.
  let width = columns.value;
  columns.addEventListener("change", () => {
    if (rows.value === width && lengths?.rows.includes(+columns.value)) rows.value = columns.value;
    [width, line.value] = [columns.value, ""];
  });
  rows.addEventListener("change", () => (line.value = ""));
  return {
    fields: [
      lengths && field(t("Columns"), columns),
      lengths && field(t("Rows"), rows),
      settings.includes("line") && field(t("Line to win"), line),
    ],
    switches: [
      settings.includes("swap") && swap.element,
      settings.includes("chess960") && chess960.element,
    ],
    /** @returns {Settings} */
    chosen: () => ({
      size: lengths && { columns: +columns.value, rows: +rows.value },
      line: line.value ? +line.value : null,
      swap: swap.input.checked,
      chess960: chess960.input.checked,
    }),
  };
}

/** @param {TimeControl | null} current */
function clockChooser(current) {
  /** @type {[string, string][]} */
  const choices = TIME_CONTROLS.map((text) => [text, `${text.replace("+", " min + ")} s`]);
  const set = current ? `${current.base / 60_000}+${current.increment / 1000}` : "";
  const select = html("select", {}, options([["", t("None")], ...choices], set));
  const chosen = () => {
    const [minutes, seconds] = select.value.split("+").map(Number);
    return select.value ? { base: minutes * 60_000, increment: seconds * 1000 } : null;
  };
  return { element: field(t("Clock"), select), chosen };
}
