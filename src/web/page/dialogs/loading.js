// Takes in games and positions: pasted, picked from the disk, or dropped on the page.

/** @import { Exhibit } from "../exhibit.js" */
/** @import { Contents, Upload } from "../records.js" */
/** @import { Session } from "../session.js" */
/** @import { Listing, Table, Tree } from "../types.js" */
import { showAddress } from "../address.js";
import { Refusal } from "../connection.js";
import { button, closeDialogs, field, fileButton, openDialog, tellOfFailure } from "../controls.js";
import { html } from "../dom.js";
import { loadedGame, newTable, SEATS } from "../game.js";
import { tableOf } from "../keeping/places.js";
import { say, t } from "../language.js";
import { read, uploadOf } from "../records.js";
import { nameInSeat, resultText } from "../words.js";
import { gameList, lengthText } from "./game-list.js";
import { loadShelf } from "./shelf-file.js";

/**
 * @typedef {object} Reading A file that has been read as one kind of game.
 * @property {Listing} listing
 * @property {Table} table The last one of that kind. Its rules hold where the file gives none.
 * @property {Upload} upload
 * @property {Contents} contents
 */

/** @type {Map<string, Reading>} For each kind of game, the last file of several. */
const lastFiles = new Map();

/**
 * The part of a dialog in which to paste a text or pick a file.
 * @param {Session} session
 */
export function loader(session) {
  const { listing } = session;
  const placeholder =
    {
      pgn: t("Paste a FEN or a PGN"),
      sgf: t("Paste an SGF, a HexWorld link, a position, or a list of moves"),
    }[listing.extension] ?? t("Paste a position, or a list of moves");
  const pasted = html("textarea", { rows: 2, placeholder, spellcheck: "false" });
  const complaint = html("p", { class: "complaint", role: "alert" });
  const load = (/** @type {File} */ file) =>
    loadFile(session, file, ({ message: reason }) => {
      complaint.textContent = t("That could not be loaded: {reason}", { reason });
    });
  pasted.addEventListener("input", () => (complaint.textContent = ""));
  const last = lastFiles.get(listing.name);
  const reopen = () => {
    closeDialogs();
    if (last) chooseGame(session, { ...last, table: session });
  };
  return html(
    "section",
    { class: "loader" },
    field(t("Load a position or a game"), pasted),
    complaint,
    html(
      "div",
      { class: "buttons end" },
      last && button(t("Back to the last file"), reopen),
      fileButton(t("Open a file…"), load),
      button(t("Load"), () => load(new File([pasted.value], "")), { class: "primary" }),
    ),
  );
}

/**
 * Loads a file that is dropped on the page, which the browser would otherwise leave for the file.
 * @param {Session} session
 * @param {Exhibit} exhibit
 */
export function acceptDrops(session, exhibit) {
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    if (exhibit.isOpen) return;
    if (session.learner && /\.json$/i.test(file.name)) loadShelf(session, file);
    else loadFile(session, file, tellOfFailure);
  });
}

/**
 * Shows a file's game or its list of games, in place of any dialog.
 * @param {Session} session
 * @param {File} file
 * @param {(refusal: Refusal) => void} complain
 */
async function loadFile(session, file, complain) {
  try {
    const reading = await readAsItsKind(session, await uploadOf(file, session.welcome));
    closeDialogs();
    if (reading.contents.tree) return show(session, reading, reading.contents.tree);
    lastFiles.set(reading.listing.name, reading);
    chooseGame(session, reading);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    complain(error);
  }
}

/**
 * An extension that only one kind of game uses, such as `.pgn`, goes before the kind on the board.
 * @param {Session} session
 * @param {Upload} upload
 * @returns {Promise<Reading>}
 */
async function readAsItsKind(session, upload) {
  const { connection, welcome, game, view } = session;
  const readAs = async (/** @type {Listing} */ listing, /** @type {Table} */ table) => {
    return { listing, table, upload, contents: await read(connection, table.game.root, upload) };
  };
  const readAsShown = () => readAs(session.listing, { game, view });
  const owners = welcome.games.filter((it) => it.extension === upload.extension.toLowerCase());
  if (owners.length !== 1 || owners[0] === session.listing) return readAsShown();
  try {
    return await readAs(owners[0], await tableOf(connection, owners[0]));
  } catch (error) {
    // Its name may mislead.
    return readAsShown().catch(() => Promise.reject(error));
  }
}

/**
 * @param {Session} session
 * @param {Reading} reading
 */
function chooseGame(session, reading) {
  const { listing, table, upload, contents } = reading;
  const { games = [], is_cut } = contents;
  const open = async (/** @type {number} */ number) => {
    try {
      const { tree } = await read(session.connection, table.game.root, upload, number);
      dialog.close();
      if (tree) show(session, reading, tree);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      tellOfFailure(error);
    }
  };
  const rows = games.map(({ game, fault }, index) => {
    const number = index + 1;
    if (!game) {
      const title = `${number}. ${t("This game cannot be read")}`;
      return { title, details: [fault && say(fault)], result: "", open: null };
    }
    const { heading, plies } = game;
    const names = SEATS.map((seat) => nameInSeat({ ...table.game, heading }, listing, seat));
    return {
      title: `${number}. ${names.join(" – ")}`,
      details: [heading.date, heading.event, lengthText(plies)],
      result: resultText(heading.outcome, listing),
      open: () => open(number),
    };
  });
  const count = games.length;
  const title = is_cut ? t("The first {count} games", { count }) : t("{count} games", { count });
  const dialog = openDialog(title, gameList(rows));
}

/**
 * @param {Session} session
 * @param {Reading} reading
 * @param {Tree} tree
 */
function show(session, { listing, table }, tree) {
  const { game, view } = newTable(loadedGame(tree, table.game), table.view);
  const isAnalysing = table.view.isAnalysing || game.source !== null;
  showAddress(listing.name);
  session.open({ game, view: { ...view, isAnalysing } });
}
