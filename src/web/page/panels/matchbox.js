// Draws one matchbox: its lid, and the beads in its tray.

/** @import { Box } from "../types.js" */
import { drawBeads } from "../board/overlay.js";
import { miniature } from "../board/picture.js";
import { classes, html } from "../dom.js";
import { t } from "../language.js";

/**
 * @param {Box} box
 * @param {number | null} chosen The bead that has been drawn, or is being thrown away.
 * @param {boolean} isFlipped
 */
export function drawMatchbox({ board, beads }, chosen, isFlipped) {
  const lid = miniature(board, (geometry) => drawBeads(geometry, beads, chosen), isFlipped, true);
  const tray = beads.map(({ colour, moves, thrown_away }, index) => {
    const gaps = { colour: t(colour), move: moves.join("/") };
    const title = thrown_away
      ? t("{colour} bead for {move}, thrown away", gaps)
      : t("{colour} bead for {move}", gaps);
    const state = index === chosen && (thrown_away ? "leaving" : "drawn");
    const bead = html(
      "span",
      { class: classes("bead", colour, state), "--order": index },
      index + 1,
    );
    const attributes = { class: classes("hollow", thrown_away && "emptied"), role: "img", title };
    return html("span", attributes, (!thrown_away || state) && bead);
  });
  return [html("div", { class: "lid" }, lid), html("div", { class: "tray" }, tray)];
}
