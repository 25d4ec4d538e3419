// The board that is played on, as layers that are each redrawn only when they change.

/** @import { Session } from "../session.js" */
/** @import { BoardView, LegalMove, Move, Seat } from "../types.js" */
import { choosePromotion } from "../dialogs/promotion.js";
import { changeDetector, classes, dress, fill, html, svg } from "../dom.js";
import { otherSeat } from "../game.js";
import { t } from "../language.js";
import { evaluationBar } from "../panels/evaluation.js";
import { boardAfter, objectTo, play } from "../play.js";
import { markOf } from "../study/review.js";
import { pieceName } from "../words.js";
import { Geometry } from "./geometry.js";
import { drawHeat } from "./heat.js";
import { BoardInput } from "./input.js";
import {
  drawBadge,
  drawChain,
  drawHighlights,
  drawJudged,
  drawPending,
  drawTints,
} from "./marks.js";
import { drawBeads, drawForeseen, drawInsight, drawPointer } from "./overlay.js";
import { drawGround, drawLabels } from "./picture.js";
import { drawPiece } from "./pieces.js";

/** Arrows that suit a small lid would hide the pieces of a large board. */
const BEAD_SCALE = 0.6;
const SLIDE = { duration: 200, easing: "ease-out" };
/** @type {LegalMove[]} */
const NO_MOVES = [];
const narrowScreen = matchMedia("(width < 640px) and (orientation: portrait)");

/** @param {Session} session */
export function boardPanel(session) {
  const board = new Board(session);
  const bar = evaluationBar(session);
  const element = html("div", { class: "board-row" }, bar.element, board.element);
  const hasChanged = changeDetector();
  const update = () => {
    board.update();
    bar.update();
    // On a phone, the buttons that bring another game or the puzzles are far below the board.
    const isNew = hasChanged(session.game, session.puzzles);
    if (isNew && scrollY > 0 && element.getBoundingClientRect().top < 0) scrollTo(0, 0);
  };
  return { element, update };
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
    review: layer(),
    pointer: layer(),
    cells: layer(),
  };
  #hasNewMoves = changeDetector();
  #wasDragged = false;
  /** The node that was last drawn. */
  #shown = 0;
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
      onSelect: () => {
        if (this.#input.selected) session.activity.objection = undefined;
        session.announce();
      },
      onIllegal: (from, to) => objectTo(session, from + to),
      onAim: (move) => {
        if (session.activity.pending === move && session.isOpen) return play(session, move);
        session.activity.pending = move;
        session.announce();
      },
      onMove: async (moves, wasDragged) => {
        const { scene } = session;
        const move = moves.length === 1 ? moves[0] : await choosePromotion(moves);
        if (!move || session.scene !== scene || !session.isOpen) return;
        this.#wasDragged = wasDragged;
        play(session, move);
      },
    });
    narrowScreen.addEventListener("change", () => session.announce());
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
    const { view, scene, node, activity, puzzles, isOpen, listing } = this.#session;
    const answer = puzzles?.answer;
    const board =
      activity.practice?.board ?? (answer ? boardAfter(scene.board, answer) : scene.board);
    const last = activity.practice ? undefined : (answer ?? node);
    const legal = isOpen ? scene.legal : NO_MOVES;
    const { ground, under, pieces, over, pointer, cells } = this.#layers;

    const { row_labels, column_labels } = board;
    const shape = [
      listing.name,
      row_labels,
      column_labels,
      view.isFlipped,
      narrowScreen.matches,
    ].join();
    if (ground.hasChanged(shape)) this.#layOut(board);
    if (this.#hasNewMoves(legal, shape)) this.#input.offer(legal, board, this.#geometry);
    const [{ selected }, { pending }] = [this.#input, activity];
    const placing = board.cells.map(({ piece }) => piece && piece.shade + piece.shape).join();
    const isNextMove = Boolean(answer) || (node.parent === this.#shown && node.id !== this.#shown);
    if (pieces.hasChanged(placing, shape)) this.#drawPieces(board, isNextMove ? last : undefined);
    this.#shown = node.id;
    if (under.hasChanged(board, last, selected, shape)) this.#drawUnder(board, last);
    if (over.hasChanged(board, last, legal, selected, pending, shape)) this.#drawOver(board, last);
    if (cells.hasChanged(placing, legal, selected, shape)) this.#describeCells(board, legal);
    if (pointer.hasChanged(board, shape)) fill(pointer.group);
    this.#drawThinking(shape);
    this.#drawReview(shape);
  }

  /** @param {BoardView} board */
  #layOut(board) {
    const geometry = new Geometry(board, this.#session.view.isFlipped, narrowScreen.matches);
    this.#geometry = geometry;
    const [, , width, height] = geometry.frame;
    dress(this.element, { viewBox: geometry.frame.join(" "), class: `board ${board.grid}` });
    document.body.style.setProperty("--board-ratio", `${width / height}`);
    dress(this.element, { "--cells-across": width / 100 });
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
   * @param {Move | undefined} move It is seen to happen.
   */
  #drawPieces({ cells }, move) {
    const [geometry, last] = [this.#geometry, move?.cells];
    const isStill = this.#wasDragged || matchMedia("(prefers-reduced-motion)").matches;
    const { group } = this.#layers.pieces;
    const drawn = cells.map(({ name, piece }) => {
      if (!piece) return null;
      const attributes = { "data-piece": name, transform: geometry.onto(name) };
      return svg("g", attributes, drawPiece(piece));
    });
    fill(group, drawn);
    const moved = drawn[cells.findIndex(({ name }) => name === last?.to)];
    if (moved && last?.to && !isStill) {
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
   * @param {Move | undefined} last
   */
  #drawUnder(board, last) {
    const geometry = this.#geometry;
    fill(
      this.#layers.under.group,
      drawTints(geometry, "last-move", [last?.cells.from, reachedBy(last)]),
      drawHighlights(geometry, board),
      drawTints(geometry, "selected", [this.#input.selected]),
    );
  }

  /**
   * @param {BoardView} board
   * @param {Move | undefined} last
   */
  #drawOver({ cells, highlighted, ending }, last) {
    const [geometry, input, { pending }] = [this.#geometry, this.#input, this.#session.activity];
    const dot = (/** @type {string} */ name, /** @type {string} */ kind, /** @type {number} */ r) =>
      svg("circle", { class: kind, r, transform: geometry.onto(name) });
    const targets = input.selected ? cells.filter(({ name }) => input.movesTo(name).length) : [];
    const stone = cells.find(
      ({ name, piece }) => name === reachedBy(last) && piece?.shape === "stone",
    );
    fill(
      this.#layers.over.group,
      targets.map(({ name, piece }) => dot(name, piece ? "capture" : "target", piece ? 44 : 13)),
      ending && geometry.isHexagonal && drawChain(geometry, highlighted),
      stone && dot(stone.name, "last-stone", 11),
      pending && drawPending(geometry, pending),
    );
  }

  /** @param {string} shape */
  #drawThinking(shape) {
    const { activity, reasons, view, outcome, scene } = this.#session;
    const { thinking, advice, draw, practice } = activity;
    const { group, hasChanged } = this.#layers.thinking;
    const insight =
      thinking ?? advice ?? (outcome || practice || view.isReviewing ? undefined : reasons);
    const isShown = view.showsThinking || (advice && insight === advice);
    const [geometry, isPast] = [this.#geometry, insight === reasons];
    if (!hasChanged(insight, isPast, draw, isShown, shape)) return;
    const shown = isShown ? insight : undefined;
    const { open_box: box, candidates = [] } = shown?.explanation ?? {};
    const chosen = draw === "drawn" ? box?.drawn : null;
    // Beside a swap, the cells that were passed over would only mislead.
    const isOffBoard = candidates[0]?.cells?.to === null;
    const landing = scene.legal.find(({ text }) => text === candidates[0]?.move)?.lands;
    fill(this.#layers.heat.group, !isOffBoard && drawHeat(geometry, candidates));
    if (box) fill(group, draw && drawBeads(geometry, box.contents.beads, chosen, BEAD_SCALE));
    else {
      const ring =
        landing && !isPast && drawPointer(geometry, { from: null, to: landing, becomes: null });
      fill(group, shown && drawInsight(geometry, shown, isPast), ring);
    }
  }

  /** @param {string} shape */
  #drawReview(shape) {
    const [{ node, puzzles, activity }, geometry] = [this.#session, this.#geometry];
    const { group, hasChanged } = this.#layers.review;
    const review = activity.practice ? undefined : node.review;
    if (!hasChanged(review, puzzles?.fault, puzzles?.state, shape)) return;
    if (puzzles) {
      const { state, fault, answer } = puzzles;
      const [cell, isWrong] = [reachedBy(answer ?? undefined), state === "wrong"];
      const mark = isWrong ? { kind: "blunder", symbol: "✕" } : { kind: "better", symbol: "✓" };
      if (state === "asking") fill(group, drawJudged(geometry, fault.cells, "blunder"));
      else fill(group, cell && (isWrong || state === "right") && drawBadge(geometry, cell, mark));
      return;
    }
    const [mark, cell, better] = [markOf(review), reachedBy(node), review?.better[0]];
    fill(
      group,
      better && drawJudged(geometry, better.cells, "better"),
      mark && cell && drawBadge(geometry, cell, mark),
    );
  }

  /**
   * Names each cell for screen readers, and marks those that answer to a click.
   * @param {BoardView} board
   * @param {LegalMove[]} legal
   */
  #describeCells({ cells }, legal) {
    const { selected, own } = this.#input;
    const movable = new Set(legal.map((move) => move.cells.from));
    cells.forEach(({ name, piece }, index) => {
      const isTarget = this.#input.movesTo(name).length > 0;
      const element = /** @type {SVGElement} */ (this.#layers.cells.group.children[index]);
      dress(element, {
        class: classes("cell", movable.has(name) && "movable", isTarget && "playable"),
        "aria-label": piece ? `${name}: ${pieceName(piece)}` : name,
        "aria-disabled": !own.has(name) && !isTarget,
        "aria-pressed": own.has(name) ? name === selected : null,
      });
    });
  }
}

function layer() {
  return { group: svg("g"), hasChanged: changeDetector() };
}

/** @param {Move | undefined} move */
function reachedBy(move) {
  return move?.cells.to ?? move?.lands;
}
