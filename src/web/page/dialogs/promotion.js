// Asks which of several moves between the same cells is meant.

/** @import { LegalMove } from "../types.js" */
import { pieceIcon } from "../board/pieces.js";
import { openDialog } from "../controls.js";
import { html } from "../dom.js";
import { capitalised, t } from "../language.js";
import { shapeName } from "../words.js";

const ORDER = ["queen", "rook", "bishop", "knight"];

/**
 * @param {LegalMove[]} moves
 * @returns {Promise<LegalMove | undefined>} Nothing if the person backs out.
 */
export function choosePromotion(moves) {
  const rank = (/** @type {LegalMove} */ move) => ORDER.indexOf(move.cells.becomes ?? "");
  return new Promise((resolve) => {
    const choices = [...moves]
      .sort((one, other) => rank(one) - rank(other))
      .map((move, index) => {
        const piece = move.changes.find(([, piece]) => piece?.shape === move.cells.becomes)?.[1];
        const onclick = () => {
          resolve(move);
          dialog.close();
        };
        const label = piece ? capitalised(shapeName(piece.shape)) : move.label;
        return html(
          "button",
          { onclick, autofocus: index === 0 },
          piece && pieceIcon(piece),
          label,
        );
      });
    const dialog = openDialog(t("Promote to"), html("div", { class: "promotions" }, choices));
    // The press that opens the dialog ends in a click, on whatever is by then under the finger.
    let isPressed = false;
    dialog.addEventListener("pointerdown", () => (isPressed = true));
    const ignoreStray = (/** @type {MouseEvent} */ event) => {
      if (event.detail > 0 && !isPressed) event.stopPropagation();
      isPressed = true;
    };
    dialog.addEventListener("click", ignoreStray, true);
    dialog.addEventListener("close", () => resolve(undefined));
  });
}
