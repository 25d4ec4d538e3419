// The board that is played on, as layers that are each redrawn only when they change.

/** @import { Session } from "../session.js" */
/** @import { BoardView, LegalMove, MoveView, Seat } from "../types.js" */
import { choosePromotion } from "../dialogs/promotion.js";
import { changeDetector, classes, dress, fill, html, svg } from "../dom.js";
import { otherSeat } from "../game.js";
import { t } from "../language.js";
import { evaluationBar } from "../panels/evaluation.js";
import { pieceName } from "../words.js";
import { Geometry } from "./geometry.js";
import { drawHeat } from "./heat.js";
import { BoardInput } from "./input.js";
import { drawBeads, drawForeseen, drawInsight, drawPointer } from "./overlay.js";
import { drawGround, drawLabels } from "./picture.js";
import { drawPiece } from "./pieces.js";

/** Arrows that suit a small lid would hide the pieces of a large board. */
const BEAD_SCALE = 0.6;
const SLIDE = { duration: 200, easing: "ease-out" };
/** @type {LegalMove[]} */
const NO_MOVES = [];

/** @param {Session} session */
export function boardPanel(session) {
  const board = new Board(session);
  const bar = evaluationBar(session);
  const update = () => {
    board.update();
    bar.update();
  };
  return { element: html("div", { class: "board-row" }, bar.element, board.element), update };
}

class Board {
  #layers = {
    ground: layer(),
    under: layer(),
    heat: layer(),
    labels: layer(),
    pieces: layer(),
    thinking: layer(),
    over: layer(),
    pointer: layer(),
    cells: layer(),
  };
  #hasNewMoves = changeDetector();
  #wasDragged = false;
  #cursor = 0;
  #session;
  #input;
  #geometry;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#geometry = new Geometry(session.scene.board);
    const groups = Object.values(this.#layers).map(({ group }) => group);
    this.element = svg("svg", { role: "group", "aria-label": t("Board") }, groups);
    this.#input = new BoardInput(this.element, {
      onSelect: () => session.announce(),
      onMove: async (moves, wasDragged) => {
        const { scene } = session;
        const move = moves.length === 1 ? moves[0] : await choosePromotion(moves);
        if (!move || session.scene !== scene || !session.isOpen) return;
        this.#wasDragged = wasDragged;
        session.play(move);
      },
    });
    session.addEventListener("point", (event) => {
      const { cells, line, seat } = (event instanceof CustomEvent && event.detail) || {};
      const pieces = [seat, otherSeat(seat)].map(
        (/** @type {Seat} */ each) => session.listing.pieces[each],
      );
      fill(
        this.#layers.pointer.group,
        cells && drawPointer(this.#geometry, cells),
        cells && !cells.from && drawForeseen(this.#geometry, line, pieces),
      );
    });
  }

  update() {
    const { game, scene, activity, isOpen, listing } = this.#session;
    const board = activity.practice?.board ?? scene.board;
    const last = activity.practice ? undefined : scene.history[game.cursor - 1]?.cells;
    const legal = isOpen ? scene.legal : NO_MOVES;
    const { ground, under, pieces, over, pointer, cells } = this.#layers;

    const shape = [listing.name, board.row_labels, board.column_labels, game.isFlipped].join();
    if (ground.hasChanged(shape)) this.#layOut(board);
    if (this.#hasNewMoves(legal, shape)) this.#input.offer(legal, this.#geometry);
    const { selected } = this.#input;
    const placing = board.cells.map(({ piece }) => piece && piece.shade + piece.shape).join();
    if (pieces.hasChanged(placing, shape)) this.#drawPieces(board, last);
    this.#cursor = game.cursor;
    if (under.hasChanged(board, last, selected, shape)) this.#drawUnder(board, last);
    if (over.hasChanged(board, last, legal, selected, shape)) this.#drawOver(board, last, legal);
    if (cells.hasChanged(placing, legal, selected, shape)) this.#describeCells(board, legal);
    if (pointer.hasChanged(board, shape)) fill(pointer.group);
    this.#drawThinking(shape);
  }

  /** @param {BoardView} board */
  #layOut(board) {
    const geometry = (this.#geometry = new Geometry(board, this.#session.game.isFlipped));
    const [, , width, height] = geometry.frame;
    dress(this.element, { viewBox: geometry.frame.join(" "), class: `board ${board.grid}` });
    document.body.style.setProperty("--board-ratio", `${width / height}`);
    fill(this.#layers.ground.group, drawGround(board, geometry));
    fill(this.#layers.labels.group, drawLabels(board, geometry));
    const middle =
      Math.floor(geometry.rows / 2) * geometry.columns + Math.floor(geometry.columns / 2);
    const cells = board.cells.map(({ name }, index) => {
      const tabindex = index === middle ? 0 : -1;
      return svg("path", {
        d: geometry.outline(name),
        "data-cell": name,
        role: "button",
        tabindex,
      });
    });
    fill(this.#layers.cells.group, cells);
  }

  /**
   * @param {BoardView} board
   * @param {MoveView | undefined} last
   */
  #drawPieces({ cells }, last) {
    const geometry = this.#geometry;
    const isStill = this.#wasDragged || matchMedia("(prefers-reduced-motion)").matches;
    const isNextMove = this.#session.game.cursor === this.#cursor + 1;
    const { group } = this.#layers.pieces;
    const drawn = cells.map(({ name, piece }) => {
      if (!piece) return null;
      const attributes = { "data-piece": name, transform: geometry.onto(name) };
      return svg("g", attributes, drawPiece(piece));
    });
    fill(group, drawn);
    const moved = drawn[cells.findIndex(({ name }) => name === last?.to)];
    if (moved && last?.to && isNextMove && !isStill) {
      const [[x, y], [toX, toY]] = [
        geometry.centre(last.from ?? last.to),
        geometry.centre(last.to),
      ];
      const scale = [last.from ? 1 : 0.6, 1];
      group.append(moved);
      moved.firstElementChild?.animate(
        { translate: [`${x - toX}px ${y - toY}px`, "0 0"], scale },
        SLIDE,
      );
    }
    this.#wasDragged = false;
  }

  /**
   * @param {BoardView} board
   * @param {MoveView | undefined} last
   */
  #drawUnder({ highlighted, ending }, last) {
    const tint = (/** @type {string} */ kind, /** @type {string | null=} */ name) =>
      name && svg("path", { class: kind, d: this.#geometry.outline(name, 0.94) });
    fill(
      this.#layers.under.group,
      [last?.from, last?.to].map((name) => tint("last-move", name)),
      highlighted.map((name) => tint(classes("decisive", !ending && "danger"), name)),
      tint("selected", this.#input.selected),
    );
  }

  /**
   * @param {BoardView} board
   * @param {MoveView | undefined} last
   * @param {LegalMove[]} legal
   */
  #drawOver({ cells, highlighted, ending }, last, legal) {
    const [geometry, { selected }] = [this.#geometry, this.#input];
    const targets = new Set(legal.map((move) => move.cells.from === selected && move.cells.to));
    const dot = (/** @type {string} */ name, /** @type {string} */ kind, /** @type {number} */ r) =>
      svg("circle", { class: kind, r, transform: geometry.onto(name) });
    const isTarget = (/** @type {{name: string}} */ { name }) => targets.has(name);
    const isStone = cells.some(({ name, piece }) => name === last?.to && piece?.shape === "stone");
    fill(
      this.#layers.over.group,
      selected &&
        cells
          .filter(isTarget)
          .map(({ name, piece }) => dot(name, piece ? "capture" : "target", piece ? 44 : 13)),
      ending && geometry.isHexagonal && drawChain(geometry, highlighted),
      isStone && last?.to && dot(last.to, "last-stone", 11),
    );
  }

  /** @param {string} shape */
  #drawThinking(shape) {
    const { activity, reasons, game, outcome } = this.#session;
    const { thinking, advice, draw, practice } = activity;
    const { group, hasChanged } = this.#layers.thinking;
    const insight = thinking ?? advice ?? (outcome || practice ? undefined : reasons);
    const isShown = game.showsThinking || (advice && insight === advice);
    const [geometry, isPast] = [this.#geometry, insight === reasons];
    if (!hasChanged(insight, isPast, draw, isShown, shape)) return;
    const shown = isShown ? insight : undefined;
    const box = shown?.explanation.open_box;
    const chosen = draw === "drawn" ? box?.drawn : null;
    fill(this.#layers.heat.group, shown && drawHeat(geometry, shown.explanation.candidates));
    if (box) fill(group, draw && drawBeads(geometry, box.contents.beads, chosen, BEAD_SCALE));
    else fill(group, shown && drawInsight(geometry, shown, isPast));
  }

  /**
   * Names each cell for screen readers, and marks those that answer to a click.
   * @param {BoardView} board
   * @param {LegalMove[]} legal
   */
  #describeCells({ cells }, legal) {
    const { selected } = this.#input;
    const movable = new Set(legal.map((move) => move.cells.from));
    const targets = new Set(legal.map((move) => move.cells.from === selected && move.cells.to));
    cells.forEach(({ name, piece }, index) => {
      const element = /** @type {SVGElement} */ (this.#layers.cells.group.children[index]);
      dress(element, {
        class: classes("cell", movable.has(name) && "movable", targets.has(name) && "playable"),
        "aria-label": piece ? `${name}: ${pieceName(piece)}` : name,
        "aria-disabled": !movable.has(name) && !targets.has(name),
        "aria-pressed": movable.has(name) ? name === selected : null,
      });
    });
  }
}

function layer() {
  return { group: svg("g"), hasChanged: changeDetector() };
}

/**
 * Joins each of the cells to those of them that it touches.
 * @param {Geometry} geometry
 * @param {string[]} cells
 */
function drawChain(geometry, cells) {
  const points = cells.map((name) => geometry.centre(name));
  const steps = points.flatMap(([x, y], index) =>
    points
      .slice(index)
      .filter(([toX, toY]) => Math.hypot(toX - x, toY - y) < 101)
      .map((neighbour) => `M${x} ${y}L${neighbour}`),
  );
  return svg("path", { class: "chain", d: steps.join("") });
}
