// Connects to the server, and puts the page together.

/** @import { Welcome } from "./types.js" */
import { boardPanel } from "./board/panel.js";
import { pieceDefinitions } from "./board/pieces.js";
import { Connection } from "./connection.js";
import { html } from "./dom.js";
import { Exhibit } from "./exhibit.js";
import { language } from "./language.js";
import { headerPanel } from "./panels/header.js";
import { movesPanel } from "./panels/moves.js";
import { openBoxPanel } from "./panels/open-box.js";
import { playersPanel } from "./panels/players.js";
import { advicePanel, reasonsPanel } from "./panels/reasons.js";
import { resultsPanel } from "./panels/results.js";
import { rulesPanel } from "./panels/rules.js";
import { shelfPanel } from "./panels/shelf.js";
import { statusPanel } from "./panels/status.js";
import { switchesPanel, toolbarPanel } from "./panels/toolbar.js";
import { treePanel } from "./panels/tree.js";
import { tabStore } from "./storage.js";
import { Session } from "./session.js";

const connection = new Connection();
const notice = html("p", { class: "notice", role: "alert", hidden: true });
/** @type {Session | undefined} */
let session;

document.documentElement.lang = language;
document.body.append(pieceDefinitions(), notice);
connection.open(welcomed, (reason) => {
  [notice.textContent, notice.hidden] = [reason, false];
  session?.timekeeper.stop();
});

/** @param {Welcome} welcome */
async function welcomed(welcome) {
  notice.hidden = true;
  if (session) return session.change({});
  const named = (/** @type {string} */ name) => welcome.games.find((game) => game.name === name);
  const listing = named(location.hash.slice(1)) ?? named(tabStore.get("shown"));
  const [game, scene] = await Session.load(connection, listing ?? welcome.games[0]);
  session = new Session(connection, welcome, game, scene);
  assemble(session);
  session.show(game, scene);
}

/** @param {Session} session */
function assemble(session) {
  /** @type {(() => void)[]} */
  const updates = [];
  const exhibit = new Exhibit(session);
  /** @param {(session: Session, exhibit: Exhibit) => {element: Element, update: () => void}} panel */
  const place = (panel) => {
    const { element, update } = panel(session, exhibit);
    updates.push(update);
    return element;
  };
  const stage = [playersPanel, boardPanel, toolbarPanel, switchesPanel];
  const learning = [openBoxPanel, resultsPanel, shelfPanel];
  const thinking = [movesPanel, advicePanel, treePanel, reasonsPanel, rulesPanel];
  const main = html(
    "main",
    {},
    place(statusPanel),
    html("div", { class: "stage" }, stage.map(place)),
    html("div", { class: "side" }, learning.map(place), thinking.map(place)),
  );
  document.body.append(place(headerPanel), main);

  // A search reports faster than a screen can show it.
  let isDue = false;
  session.addEventListener("change", () => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      main.classList.toggle("learning", session.learner !== null);
      for (const update of updates) update();
    });
  });
}
