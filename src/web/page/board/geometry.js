// Where a board's cells lie. Neighbouring centres are 100 units apart.

/** @import { BoardView } from "../types.js" */
/** @typedef {[number, number]} Point */

const HEXAGON_RADIUS = 100 / Math.sqrt(3);
/** How far the coloured edges reach past the outer cells' centres, in cells. */
export const EDGE_REACH = 1.25;
/** The sharp corners of those edges are cut off here. */
export const EDGE_CUT = 0.2;

export class Geometry {
  #indexes;

  /**
   * @param {BoardView} board
   * @param {boolean} isFlipped
   * @param {boolean} isUpright Hexagons are turned by 30 degrees, to be tall and not wide.
   */
  constructor(board, isFlipped = false, isUpright = false) {
    this.columns = board.column_labels.length;
    this.rows = board.row_labels.length;
    this.isHexagonal = board.grid === "hexagonal";
    this.isFlipped = isFlipped && board.grid === "checkered";
    this.isUpright = isUpright && this.isHexagonal;
    this.#indexes = new Map(board.cells.map(({ name }, index) => [name, index]));
  }

  /** The left, top, width and height of the picture. */
  get frame() {
    if (!this.isHexagonal) return [-50, -50, this.columns * 100, this.rows * 100];
    const [[left], [, top]] = [this.at(-EDGE_REACH, -EDGE_CUT), this.at(-EDGE_CUT, -EDGE_REACH)];
    const [right, bottom] = this.at(this.columns - 1, this.rows - 1);
    return [left - 8, top - 8, right - 2 * left + 16, bottom - 2 * top + 16];
  }

  /**
   * @param {number} column
   * @param {number} row Counted from the top.
   * @returns {Point}
   */
  at(column, row) {
    if (this.isUpright) return [1.5 * HEXAGON_RADIUS * column, 100 * row + 50 * column];
    if (this.isHexagonal) return [100 * column + 50 * row, 1.5 * HEXAGON_RADIUS * row];
    if (this.isFlipped) return [100 * (this.columns - 1 - column), 100 * (this.rows - 1 - row)];
    return [100 * column, 100 * row];
  }

  /** @param {string} name */
  has(name) {
    return this.#indexes.has(name);
  }

  /**
   * A cell's column and row.
   * @param {string} name
   * @returns {Point}
   */
  place(name) {
    const index = this.#indexes.get(name) ?? 0;
    return [index % this.columns, Math.floor(index / this.columns)];
  }

  /** @param {string} name */
  centre(name) {
    return this.at(...this.place(name));
  }

  /**
   * The transform that puts something on a cell.
   * @param {string} name
   */
  onto(name) {
    return `translate(${this.centre(name)})`;
  }

  /**
   * A cell's border, as a path.
   * @param {string} name
   */
  outline(name, scale = 1) {
    const [x, y] = this.centre(name);
    const [half, tip] = [50 * scale, HEXAGON_RADIUS * scale];
    if (!this.isHexagonal) return `M${x - half} ${y - half}h${2 * half}v${2 * half}h${-2 * half}z`;
    const slope = tip / 2;
    if (this.isUpright) {
      return `M${x - tip} ${y}l${slope} ${half}h${tip}l${slope} ${-half}l${-slope} ${-half}h${-tip}z`;
    }
    return `M${x} ${y - tip}l${half} ${slope}v${tip}l${-half} ${slope}l${-half} ${-slope}v${-tip}z`;
  }
}
