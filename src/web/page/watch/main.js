// The page of `CHESS match --watch`.

import { pieceDefinitions } from "../board/pieces.js";
import { html } from "../dom.js";
import { language } from "../language.js";
import { boardPanel } from "./board.js";
import { finishedPanel, tablesPanel } from "./games.js";
import { graphPanel } from "./graph.js";
import { headerPanel } from "./header.js";
import { follow } from "./link.js";
import { movesPanel, stepsPanel } from "./moves.js";
import { captionPanel, playersPanel } from "./players.js";
import { standingsPanel } from "./standings.js";
import { Viewer } from "./viewer.js";

const viewer = new Viewer();

/** @param {(viewer: Viewer) => {element: Element, update: () => void}} panel */
function place(panel) {
  const { element, update } = panel(viewer);
  viewer.addEventListener("change", update);
  return element;
}

const stage = [captionPanel, playersPanel, boardPanel, stepsPanel];
const side = [graphPanel, movesPanel, standingsPanel, tablesPanel, finishedPanel];
const notice = html("p", { class: "notice", role: "alert", hidden: true });
const main = html(
  "main",
  { class: "match" },
  html("div", { class: "match-stage" }, stage.map(place)),
  html("div", { class: "match-side" }, side.map(place)),
);
document.documentElement.lang = language;
document.body.append(pieceDefinitions(), notice, place(headerPanel), main);
viewer.announce();
follow(viewer, (reason) => ([notice.textContent, notice.hidden] = [reason, false]));
