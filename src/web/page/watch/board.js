// The large board.

/** @import { BoardView } from "../types.js" */
/** @import { Game, Viewer } from "./viewer.js" */
import { Geometry } from "../board/geometry.js";
import { drawHighlights, drawTints } from "../board/marks.js";
import { drawGround, drawLabels } from "../board/picture.js";
import { drawPiece } from "../board/pieces.js";
import { changeDetector, dress, fill, svg } from "../dom.js";
import { t } from "./words.js";

/**
 * @param {Game} game
 * @param {number} cursor
 * @returns {BoardView}
 */
function boardAfter({ start, plies }, cursor) {
  const cells = start.cells.map((cell) => ({ ...cell }));
  for (const [index, piece] of plies.slice(0, cursor).flatMap((ply) => ply.changes)) {
    cells[index].piece = piece;
  }
  const { highlighted } = plies[cursor - 1] ?? start;
  return { ...start, cells, highlighted };
}

/** @param {Viewer} viewer */
export function boardPanel(viewer) {
  const element = svg("svg", { role: "img", "aria-label": t("Board") });
  const hasChanged = changeDetector();
  const update = () => {
    const { game, cursor } = viewer;
    if (!hasChanged(game?.heading.id, cursor)) return;
    dress(element, { hidden: !game });
    if (!game) return;
    const [board, last] = [boardAfter(game, cursor), game.plies[cursor - 1]?.cells];
    const geometry = new Geometry(board);
    const [, , width, height] = geometry.frame;
    dress(element, { viewBox: geometry.frame.join(" "), class: `board ${board.grid}` });
    dress(document.body, { "--board-ratio": width / height });
    const isStone = board.cells.some(
      ({ name, piece }) => name === last?.to && piece?.shape === "stone",
    );
    fill(
      element,
      drawGround(board, geometry),
      drawTints(geometry, "last-move", [last?.from, last?.to]),
      drawHighlights(geometry, board),
      drawLabels(board, geometry),
      board.cells.map(
        ({ name, piece }) =>
          piece && drawPiece(piece, { "data-piece": name, transform: geometry.onto(name) }),
      ),
      isStone &&
        last.to &&
        svg("circle", { class: "last-stone", r: 11, transform: geometry.onto(last.to) }),
    );
  };
  return { element, update };
}
