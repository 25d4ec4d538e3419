// The moves that a player weighed, each of which opens to show the play that it expects.

/** @import { Session } from "../session.js" */
/** @import { Candidate, Insight } from "../types.js" */
import { shares } from "../board/heat.js";
import { drawForeseen } from "../board/overlay.js";
import { miniature } from "../board/picture.js";
import { iconButton } from "../controls.js";
import { classes, dress, fill, html } from "../dom.js";
import { otherSeat } from "../game.js";
import { say, t } from "../language.js";
import { play } from "../play.js";
import { verdict, worth } from "../words.js";

/**
 * Makes a function that draws the list. The move that is open stays so while a search goes on.
 * @param {Session} session
 */
export function candidateList(session) {
  const element = html("ol", { class: "candidates" });
  let opened = "";
  const point = (/** @type {unknown} */ detail) =>
    session.dispatchEvent(new CustomEvent("point", { detail }));

  /**
   * @param {Insight} insight
   * @param {Candidate[]} listed
   * @param {boolean} isPresent They are moves in the position on the board.
   */
  const draw = (insight, listed, isPresent) => {
    const { seat } = insight;
    const keyOf = (/** @type {Candidate} */ { move }) => `${session.scene.position} ${move}`;
    const pointAtOpen = () => {
      const open = listed.find((candidate) => keyOf(candidate) === opened);
      point(open && { ...open, seat });
    };
    const rows = shares(listed).map((share, rank) => {
      const candidate = listed[rank];
      const isOpen = keyOf(candidate) === opened;
      const onclick = () => {
        opened = isOpen ? "" : keyOf(candidate);
        draw(insight, listed, isPresent);
        pointAtOpen();
      };
      const attributes = {
        class: "candidate",
        "aria-expanded": isOpen,
        "data-key": candidate.move,
      };
      return html(
        "li",
        { onpointerenter: () => point({ ...candidate, seat }), onpointerleave: pointAtOpen },
        html("button", { ...attributes, onclick }, summary(candidate, share)),
        isPresent && insight.kind !== "move" && playButton(session, candidate),
        isOpen && picture(session, insight, candidate),
      );
    });
    return fill(element, rows);
  };
  return draw;
}

/**
 * @param {Candidate} candidate
 * @param {number} share Its value, as a part of the best one.
 */
function summary(candidate, share) {
  const { label, line, numbered_line, note, unit, value } = candidate;
  const details = note ? say(note) : (numbered_line ?? line.slice(1).join(" "));
  const kind = classes("worth", unit === "plies_to_end" && !candidate.score && verdict(value).kind);
  return [
    html("strong", {}, t(label)),
    html("span", { class: kind }, worth(candidate)),
    unit === "visits" &&
      value > 0 &&
      html("span", { class: "tries", "--share": share }, t("Tries: {count}", { count: value })),
    html("span", { class: note ? "note" : "line" }, details),
  ];
}

/**
 * @param {Session} session
 * @param {Candidate} candidate
 */
function playButton(session, { move: text, label }) {
  const control = iconButton("play", t("Play {move}", { move: t(label) }), () => {
    const move = session.scene.legal.find((each) => each.text === text);
    if (move && session.isOpen) play(session, move);
  });
  return dress(control, { "data-key": `play ${text}` });
}

/**
 * The expected play as numbered pieces. On a phone the board itself is out of sight by now.
 * @param {Session} session
 * @param {Insight} insight
 * @param {Candidate} candidate
 */
function picture({ scene, listing }, { seat }, { cells, line }) {
  if (!cells?.to || cells.from) return null;
  const pieces = [seat, otherSeat(seat)].map((each) => listing.pieces[each]);
  return miniature(scene.board, (geometry) => drawForeseen(geometry, line, pieces));
}
