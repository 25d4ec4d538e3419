// Turns clicks, drags, touches and keys on a board into legal moves.

/** @import { BoardView, LegalMove } from "../types.js" */
/** @import { Geometry } from "./geometry.js" */

/** A press that moves less than this many pixels is a click. */
const DRAG_PIXELS = 5;
/** A finger easily misses a cell that is smaller than this. */
const FINGER_PIXELS = 40;
/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Listener
 * @property {(moves: LegalMove[], wasDragged: boolean) => void} onMove Several share their cells.
 * @property {(move: LegalMove) => void} onAim A tap that may have missed, and needs confirming.
 * @property {(from: string, to: string) => void} onIllegal
 * @property {() => void} onSelect
 */

export class BoardInput {
  /** @type {string | null} The cell of the piece that has been picked up. */
  selected = null;
  /** @type {Set<string>} The cells of the mover's pieces, even of those that have no move. */
  own = new Set();
  /** @type {LegalMove[]} */
  #legal = [];
  /** @type {BoardView["cells"]} */
  #cells = [];
  /** @type {Geometry | undefined} */
  #geometry;
  /** @type {{x: number, y: number, wasSelected: boolean, piece?: SVGElement} | null} */
  #press = null;
  #isTouched = false;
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
    board.addEventListener("mousedown", leaveArrowKeys);
    board.addEventListener("click", (event) => this.#place(cellOf(event.target)));
    board.addEventListener("keydown", (event) => this.#key(event));
    addEventListener("pointermove", (event) => this.#drag(event));
    addEventListener("pointerup", (event) => this.#drop(event));
    addEventListener("pointercancel", () => this.#letGo());
  }

  /**
   * @param {LegalMove[]} legal
   * @param {BoardView} board
   * @param {Geometry} geometry
   */
  offer(legal, { cells }, geometry) {
    this.#letGo();
    [this.#legal, this.#cells, this.#geometry, this.selected] = [legal, cells, geometry, null];
    const shade = cells.find(({ name }) => name === legal[0]?.cells.from)?.piece?.shade;
    const own = cells.filter(({ piece }) => shade && piece?.shade === shade);
    this.own = new Set(own.map(({ name }) => name));
  }

  /**
   * The moves that a press on a cell would make, with the piece that is picked up if there is one.
   * @param {string | null} cell
   */
  movesTo(cell) {
    const moves = this.#legal.filter(({ cells }) => cells.from === this.selected);
    const direct = moves.filter(({ cells }) => cell && cells.to === cell);
    if (direct.length > 0 || !this.selected || cell === this.selected) return direct;
    // Castling moves two pieces, so it may be given by the other piece or by where the first lands.
    const mover = this.#cells.find(({ name }) => name === this.selected)?.piece;
    return moves.filter(({ changes }) =>
      changes.some(([index, piece]) => {
        const { name } = this.#cells[index];
        return name === cell && (this.own.has(name) || piece?.shape === mover?.shape);
      }),
    );
  }

  /** @param {string | null} cell */
  #select(cell) {
    this.selected = cell && this.own.has(cell) ? cell : null;
    this.#listener.onSelect();
  }

  /**
   * Plays to a cell if that is legal, and has it explained if it is not.
   * @param {string | null} cell
   */
  #tryMove(cell, wasDragged = false) {
    const [from, moves] = [this.selected, this.movesTo(cell)];
    if (moves.length > 0) {
      this.#select(null);
      this.#listener.onMove(moves, wasDragged);
    } else if (from && cell && cell !== from && (wasDragged || !this.own.has(cell))) {
      this.#listener.onIllegal(from, cell);
    }
    return moves.length > 0;
  }

  /**
   * Waits for the click, so that a finger can scroll the page from an empty cell.
   * @param {string | null} cell
   */
  #place(cell) {
    const [move] = this.selected ? [] : this.movesTo(cell);
    if (!move) return;
    const cellPixels = 100 * (this.#board.getScreenCTM()?.a ?? 1);
    if (this.#isTouched && cellPixels < FINGER_PIXELS) this.#listener.onAim(move);
    else this.#tryMove(cell);
  }

  /** @param {PointerEvent} event */
  #pickUp({ target, button, pointerType, clientX: x, clientY: y }) {
    const cell = cellOf(target);
    this.#isTouched = pointerType === "touch";
    if (button !== 0 || (this.selected && this.#tryMove(cell))) return;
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
    if (cell === this.selected ? press.wasSelected : !this.#tryMove(cell, true)) {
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
    else if (!this.#tryMove(cell)) this.#select(cell === this.selected ? null : cell);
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

/**
 * A cell that has the focus takes the arrow keys. After a move by mouse they should step through
 * the game, so a press gives the focus to nothing.
 * @param {MouseEvent} event
 */
function leaveArrowKeys(event) {
  event.preventDefault();
  const focused = document.activeElement;
  if (focused instanceof HTMLElement || focused instanceof SVGElement) focused.blur();
}

/** @param {EventTarget | null} target */
function cellOf(target) {
  return target instanceof Element ? target.getAttribute("data-cell") : null;
}
