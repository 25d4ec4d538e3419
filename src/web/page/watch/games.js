// The games to choose from: those on the tables, and those that are finished.

/** @import { Heading, Viewer } from "./viewer.js" */
import { miniature } from "../board/picture.js";
import { changeDetector, dress, fill, html } from "../dom.js";
import { resultText, t, terminationName } from "./words.js";

/** The list of finished games grows by so many rows at a time. */
const PAGE = 50;

/** On a phone, the board is far above the lists. */
function showBoard() {
  document.querySelector(".match-stage")?.scrollIntoView({ block: "nearest" });
}

/** @param {Heading} heading */
function pairing({ names }) {
  return `${names.first} – ${names.second}`;
}

/** @param {Viewer} viewer */
export function tablesPanel(viewer) {
  const [grid, note] = [html("div", { class: "match-tables" }), html("small")];
  const header = html("header", {}, html("h2", {}, t("Now playing")), note);
  const element = html("section", { class: "card" }, header, grid);
  /** @type {{element: HTMLElement, hasChanged: (...values: unknown[]) => boolean}[]} */
  const boards = [];
  const addBoard = (/** @type {number} */ index) => {
    const onclick = () => {
      viewer.followTable(index);
      showBoard();
    };
    const element = grid.appendChild(html("button", { type: "button", onclick }));
    return { element, hasChanged: changeDetector() };
  };
  const update = () => {
    const { tables = [], table_count: all = 0 } = viewer.latest ?? {};
    element.hidden = tables.length === 0 || !viewer.isRunning;
    note.textContent =
      all > tables.length ? t("{some} of {all}", { some: tables.length, all }) : "";
    tables.forEach((table, index) => {
      const { element, hasChanged } = (boards[index] ??= addBoard(index));
      dress(element, { "aria-current": viewer.picked === null && viewer.table === index });
      if (!hasChanged(table.id, table.length)) return;
      const caption = html("small", {}, `${table.number}. ${pairing(table)}`);
      const picture = miniature(table.board, () => []);
      fill(dress(element, { title: pairing(table) }), picture, caption);
    });
  };
  return { element, update };
}

/** @param {Viewer} viewer */
export function finishedPanel(viewer) {
  const [list, note] = [html("div", { class: "match-finished" }), html("small")];
  const header = html("header", {}, html("h2", {}, t("Finished games")), note);
  let [most, listed] = [PAGE, viewer.finished];
  const onclick = () => {
    most += PAGE;
    update();
  };
  const more = html("button", { type: "button", class: "small", onclick }, t("Show earlier games"));
  const scroller = html("div", { class: "match-scroller" }, list, more);
  const element = html("section", { class: "card" }, header, scroller);

  const row = (/** @type {Heading} */ heading) => {
    const { id, number, ending } = heading;
    const onclick = () => {
      viewer.pick(id);
      showBoard();
    };
    const isForfeit =
      ending && !["rules", "adjudication", "resignation"].includes(ending.termination);
    const state = { "aria-current": id === viewer.picked, disabled: viewer.isLost };
    return html(
      "button",
      { type: "button", onclick, "data-key": id, ...state },
      html("small", {}, number),
      html("span", {}, pairing(heading)),
      html("small", { class: "complaint" }, isForfeit && terminationName(ending.termination)),
      html("b", {}, ending && resultText(ending.outcome)),
    );
  };
  const hasChanged = changeDetector();
  const update = () => {
    const { finished, isRunning, picked, standings } = viewer;
    // In a fast match, a row would be gone before it could be clicked.
    const isAimedAt = isRunning && matchMedia("(hover)").matches && scroller.matches(":hover");
    if (!isAimedAt) listed = finished;
    element.hidden = listed.length === 0;
    const all = standings?.games ?? 0;
    const isPart = all > finished.length;
    note.textContent = isPart ? t("The last {some} of {all}", { some: finished.length, all }) : "";
    if (!hasChanged(listed, most, picked, viewer.isLost)) return;
    fill(list, listed.slice(-most).reverse().map(row));
    more.hidden = listed.length <= most;
  };
  return { element, update };
}
