// Connects to the server, and puts the page together.

/** @import { Listing, Scene, Table, Welcome } from "./types.js" */
import { listingAtAddress, tableAtAddress } from "./address.js";
import { boardPanel } from "./board/panel.js";
import { pieceDefinitions } from "./board/pieces.js";
import { Connection, Refusal } from "./connection.js";
import { acceptDrops } from "./dialogs/loading.js";
import { html } from "./dom.js";
import { Exhibit } from "./exhibit.js";
import { lineTo } from "./game-tree.js";
import { save, saveLeftovers } from "./keeping/library.js";
import { takeOverOldTab } from "./keeping/old-tab.js";
import { lastShown, tableForNewcomer } from "./keeping/places.js";
import { language } from "./language.js";
import { notices, warn, withdraw } from "./notices.js";
import { headerPanel } from "./panels/header.js";
import { movesPanel } from "./panels/moves.js";
import { notesPanel } from "./panels/notes.js";
import { openBoxPanel } from "./panels/open-box.js";
import { playersPanel } from "./panels/players.js";
import { advicePanel, reasonsPanel } from "./panels/reasons.js";
import { resultsPanel } from "./panels/results.js";
import { reviewPanel } from "./panels/review.js";
import { rulesPanel } from "./panels/rules.js";
import { shelfPanel } from "./panels/shelf.js";
import { statusPanel } from "./panels/status.js";
import { switchesPanel, toolbarPanel } from "./panels/toolbar.js";
import { treePanel } from "./panels/tree.js";
import { Session } from "./session.js";

const FIRST_SAVE_MILLISECONDS = 300;

const connection = new Connection();
/** @type {Session | undefined} */
let session;

document.documentElement.lang = language;
document.body.append(pieceDefinitions(), notices);
connection.open(welcomed, (reason) => {
  warn("connection", reason);
  session?.timekeeper.stop();
});

/** @param {Welcome} welcome */
async function welcomed(welcome) {
  withdraw("connection");
  if (session) return session.change({});
  await saveLeftovers();
  await takeOverOldTab(connection, welcome.games);
  const { games } = welcome;
  const [table, scene] = await firstSight(
    listingAtAddress(games) ?? games.find((game) => game.name === lastShown()) ?? games[0],
  );
  const started = (session = new Session(connection, welcome, table, scene));
  assemble(started);
  started.change({}, scene);
  addEventListener("hashchange", () => {
    const listing = listingAtAddress(games);
    if (listing) started.open(tableAtAddress(connection, listing));
  });
}

/**
 * A stored game that cannot be shown must not keep the page from starting.
 * @param {Listing} listing
 * @returns {Promise<[Table, Scene]>}
 */
async function firstSight(listing) {
  const look = (/** @type {Table} */ { game, view }) =>
    connection.ask(lineTo(game, view.cursor), "look");
  const table = await tableAtAddress(connection, listing);
  try {
    const scene = await look(table);
    // Making the database takes a while, so the first view goes ahead of it.
    if (table.game.revision === null) setTimeout(() => save(table.game), FIRST_SAVE_MILLISECONDS);
    return [table, scene];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const fresh = await tableForNewcomer(connection, listing);
    return [fresh, await look(fresh)];
  }
}

/** @param {Session} session */
function assemble(session) {
  /** @type {(() => void)[]} */
  const updates = [];
  const exhibit = new Exhibit(session);
  acceptDrops(session, exhibit);
  /** @param {(session: Session, exhibit: Exhibit) => {element: Element, update: () => void}} panel */
  const place = (panel) => {
    const { element, update } = panel(session, exhibit);
    updates.push(update);
    return element;
  };
  const stage = [playersPanel, boardPanel, toolbarPanel, switchesPanel];
  const learning = [openBoxPanel, resultsPanel, shelfPanel];
  const studying = [movesPanel, reviewPanel, notesPanel];
  const thinking = [advicePanel, treePanel, reasonsPanel, rulesPanel];
  const main = html(
    "main",
    { class: "table" },
    place(statusPanel),
    html("div", { class: "stage" }, stage.map(place)),
    html("div", { class: "side" }, [...learning, ...studying, ...thinking].map(place)),
  );
  document.body.append(place(headerPanel), main);

  // A search reports faster than a screen can show it.
  let isDue = false;
  session.addEventListener("change", () => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      main.classList.toggle("learning", session.learner !== null && !session.isStudying);
      main.classList.toggle("studying", session.isStudying);
      main.classList.toggle("puzzling", session.puzzles !== null);
      for (const update of updates) update();
    });
  });
  // Panels put off redrawing what is being pressed, since that would lose the click.
  for (const kind of ["pointerup", "pointercancel"]) {
    addEventListener(kind, () => setTimeout(() => session.announce(), 200));
  }
}
