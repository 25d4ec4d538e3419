// Both engines' scores through the game. Where the lines part, the engines disagree.

/** @import { Game, Score, Viewer } from "./viewer.js" */
import { changeDetector, fill, html, svg } from "../dom.js";
import { SEATS } from "../game.js";
import { say } from "../language.js";
import { moveNumber } from "./moves.js";
import { signed, t } from "./words.js";

/** The scale reaches the first of these that holds all scores, in centipawns, or else the last. */
const REACHES = [100, 200, 400, 800];
const [HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [170, 34, 10, 8, 20];
/** A young game takes only the left of the graph. */
const FEWEST_PLIES = 10;

/** @param {Viewer} viewer */
export function graphPanel(viewer) {
  const picture = svg("svg", { height: HEIGHT, role: "img", "aria-label": t("Scores") });
  const note = html("small");
  const header = html("header", {}, html("h2", {}, t("Scores")), note);
  const element = html("section", { class: "card match-graph" }, header, picture);
  let width = 0;
  const pliesAcross = () => Math.max(FEWEST_PLIES, viewer.game?.plies.length ?? 0);
  picture.addEventListener("click", ({ clientX }) => {
    const x = clientX - picture.getBoundingClientRect().left;
    viewer.goTo(Math.round(((x - LEFT) / (width - LEFT - RIGHT)) * pliesAcross()));
  });
  const hasChanged = changeDetector();
  const update = () => {
    const { game, cursor } = viewer;
    element.hidden = !game;
    if (!game || !width || !hasChanged(game.heading.id, game.plies.length, cursor, width)) return;
    note.textContent = t("Above zero favours {side}", { side: say(game.start.sides.first) });
    const x = (/** @type {number} */ ply) => LEFT + ((width - LEFT - RIGHT) * ply) / pliesAcross();
    const mark = svg("path", { class: "cursor", d: `M${x(cursor)} ${TOP}V${HEIGHT - BOTTOM}` });
    fill(picture, drawGraph(game, x, width), drawNumbers(game, x), mark);
  };
  new ResizeObserver(([{ contentRect }]) => {
    width = contentRect.width;
    update();
  }).observe(element);
  return { element, update };
}

/**
 * @param {Game} game
 * @param {(ply: number) => number} x
 * @param {number} width
 */
function drawGraph({ plies }, x, width) {
  const sizes = plies.map(({ score }) => (score && "centipawns" in score ? score.centipawns : 0));
  const holdsAll = (/** @type {number} */ reach) => sizes.every((size) => Math.abs(size) <= reach);
  const reach = REACHES.find(holdsAll) ?? Math.max(...REACHES);
  const y = (/** @type {number} */ share) => TOP + ((HEIGHT - TOP - BOTTOM) * (1 - share)) / 2;
  const share = (/** @type {Score} */ score) => {
    if ("winner" in score) return score.winner === "first" ? 1 : -1;
    return Math.max(-1, Math.min(1, score.centipawns / reach));
  };
  const grid = [1, 0.5, 0, -0.5, -1].flatMap((level) => [
    svg("path", { class: level ? "grid" : "axis", d: `M${LEFT} ${y(level)}H${width - RIGHT}` }),
    svg(
      "text",
      { class: "level", x: LEFT - 5, y: y(level) },
      signed((level * reach) / 100, (level * reach) % 100 ? 1 : 0),
    ),
  ]);
  const lines = SEATS.map((seat) => {
    const points = plies.flatMap(({ seat: mover, score }, index) =>
      mover === seat && score ? [`${x(index + 1)} ${y(share(score))}`] : [],
    );
    // The first point comes twice, so that it shows even alone.
    const d = points.length > 0 && `M${points[0]}L${points.join("L")}`;
    return svg("path", { class: `score ${seat}`, d });
  });
  return [...grid, ...lines];
}

/**
 * @param {Game} game
 * @param {(ply: number) => number} x
 */
function drawNumbers(game, x) {
  const { length } = game.plies;
  const step = [1, 2, 5, 10, 20, 50, 100].find((each) => length <= 16 * each) ?? 500;
  return game.plies.map(({ seat }, index) => {
    const number = moveNumber(game, index);
    const isShown = seat === "first" && number % step === 0;
    return isShown && svg("text", { x: x(index + 1), y: HEIGHT - 8 }, number);
  });
}
