// Turns clicks, drags, touches and keys on a board into legal moves.

/** @import { LegalMove } from "../types.js" */
/** @import { Geometry } from "./geometry.js" */

/** A press that moves less than this many pixels is a click. */
const DRAG_PIXELS = 5;
/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Listener
 * @property {(moves: LegalMove[], wasDragged: boolean) => void} onMove Several share their cells.
 * @property {() => void} onSelect
 */

export class BoardInput {
  /** @type {string | null} The cell of the piece that has been picked up. */
  selected = null;
  /** @type {LegalMove[]} */
  #legal = [];
  /** @type {Geometry | undefined} */
  #geometry;
  /** @type {{x: number, y: number, wasSelected: boolean, piece?: SVGElement} | null} */
  #press = null;
  #board;
  #listener;

  /**
   * @param {SVGSVGElement} board Its cells carry `data-cell`, and its pieces `data-piece`.
   * @param {Listener} listener
   */
  constructor(board, listener) {
    this.#board = board;
    this.#listener = listener;
    board.addEventListener("pointerdown", (event) => this.#pickUp(event));
    board.addEventListener("click", (event) => this.#place(cellOf(event.target)));
    board.addEventListener("keydown", (event) => this.#key(event));
    addEventListener("pointermove", (event) => this.#drag(event));
    addEventListener("pointerup", (event) => this.#drop(event));
    addEventListener("pointercancel", () => this.#letGo());
  }

  /**
   * @param {LegalMove[]} legal
   * @param {Geometry} geometry
   */
  offer(legal, geometry) {
    this.#letGo();
    [this.#legal, this.#geometry, this.selected] = [legal, geometry, null];
  }

  /** @param {string | null} cell */
  #select(cell) {
    this.selected = this.#legal.some(({ cells }) => cells.from === cell) ? cell : null;
    this.#listener.onSelect();
  }

  /**
   * Plays from one cell to another, if that is legal.
   * @param {string | null} from
   * @param {string | null} to
   */
  #tryMove(from, to, wasDragged = false) {
    const moves = this.#legal.filter(({ cells }) => to && cells.from === from && cells.to === to);
    if (moves.length > 0) {
      this.#select(null);
      this.#listener.onMove(moves, wasDragged);
    }
    return moves.length > 0;
  }

  /**
   * Waits for the click, so that a finger can scroll the page from an empty cell.
   * @param {string | null} cell
   */
  #place(cell) {
    return this.#tryMove(null, cell);
  }

  /** @param {PointerEvent} event */
  #pickUp({ target, button, clientX: x, clientY: y }) {
    const cell = cellOf(target);
    if (button !== 0 || (this.selected && this.#tryMove(this.selected, cell))) return;
    const wasSelected = cell === this.selected;
    this.#select(cell);
    if (this.selected) this.#press = { x, y, wasSelected };
  }

  /** @param {PointerEvent} event */
  #drag({ clientX, clientY }) {
    const press = this.#press;
    if (!press || !this.selected || !this.#geometry) return;
    if (!press.piece && Math.hypot(clientX - press.x, clientY - press.y) < DRAG_PIXELS) return;
    const piece = this.#board.querySelector(`[data-piece="${CSS.escape(this.selected)}"]`);
    if (!(piece instanceof SVGElement)) return;
    if (!press.piece) piece.parentNode?.append(piece);
    const point = new DOMPoint(clientX, clientY);
    const { x, y } = point.matrixTransform(this.#board.getScreenCTM()?.inverse());
    const [homeX, homeY] = this.#geometry.centre(this.selected);
    press.piece = piece;
    piece.style.translate = `${x - homeX}px ${y - homeY}px`;
  }

  /** @param {PointerEvent} event */
  #drop({ clientX, clientY }) {
    const press = this.#press;
    this.#letGo();
    if (!press) return;
    const cell = cellOf(document.elementFromPoint(clientX, clientY));
    if (cell === this.selected ? press.wasSelected : !this.#tryMove(this.selected, cell, true)) {
      this.#select(null);
    }
  }

  #letGo() {
    this.#press?.piece?.style.removeProperty("translate");
    this.#press = null;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const cell = cellOf(event.target);
    if (!cell || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in STEPS) this.#moveFocus(cell, STEPS[event.key]);
    else if (event.key === "Escape") this.#select(null);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!this.#tryMove(this.selected, cell))
      this.#select(cell === this.selected ? null : cell);
    event.preventDefault();
  }

  /**
   * @param {string} cell
   * @param {[number, number]} step
   */
  #moveFocus(cell, [right, down]) {
    if (!this.#geometry) return;
    const { columns, rows, isFlipped } = this.#geometry;
    const [[column, row], sign] = [this.#geometry.place(cell), isFlipped ? -1 : 1];
    const [toColumn, toRow] = [column + sign * right, row + sign * down];
    if (toColumn < 0 || toColumn >= columns || toRow < 0 || toRow >= rows) return;
    const cells = this.#board.querySelectorAll("[data-cell]");
    const next = cells[toRow * columns + toColumn];
    for (const each of cells) each.setAttribute("tabindex", each === next ? "0" : "-1");
    if (next instanceof SVGElement) next.focus();
  }
}

/** @param {EventTarget | null} target */
function cellOf(target) {
  return target instanceof Element ? target.getAttribute("data-cell") : null;
}
