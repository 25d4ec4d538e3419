// Names and values as people read them.

/** @import { Candidate, Game, Listing, Machine, MoveReview, Node, Outcome } from "./types.js" */
/** @import { Piece, Seat } from "./types.js" */
import { capitalised, language, say, t } from "./language.js";

/**
 * What a newcomer would call a player. Its own name is a term of art, which New game explains.
 * @param {string} player
 */
export function playerName(player) {
  /** @type {Record<string, string>} */
  const names = {
    nnue: t("Computer"),
    mcts: t("Computer"),
    minimax: t("Computer"),
    classical: t("Classic computer"),
    bridges: t("Bridge builder"),
    matchbox: t("Learning machine"),
    random: t("Random player"),
  };
  return names[player] ?? capitalised(player);
}

/**
 * Who has a seat: in a loaded game, whoever its file names.
 * @param {Pick<Game, "seats"> & {heading?: import("./types.js").Heading | null}} game
 * @param {Listing} listing
 * @param {Seat} seat
 */
export function nameInSeat({ seats, heading }, listing, seat) {
  if (!heading) return sitterName(seats[seat]);
  return heading.players[seat] ?? say(listing.side_names[seat]);
}

/**
 * @param {Outcome | null} outcome
 * @param {Listing} listing
 */
export function resultText(outcome, { side_names }) {
  if (!outcome) return t("Unfinished");
  return outcome === "draw" ? t("Drawn") : t("{side} won", { side: say(side_names[outcome.win]) });
}

/**
 * A move as people write it, or what else a step of a record is.
 * @param {Node} node
 */
export function stepName({ kind, label }) {
  if (kind === "set_up") return t("set-up");
  if (!label) return "…";
  return label === "resign" ? t("resigns") : t(label);
}

/**
 * The same with its number, such as `5… Bxd1`.
 * @param {Node} node
 */
export function numbered(node) {
  return node.seat ? `${moveNumber(node)} ${stepName(node)}` : stepName(node);
}

/** @param {Node} node */
export function moveNumber({ number, seat }) {
  return `${number}${seat === "first" ? "." : "…"}`;
}

/** Commands such as `[%clk 0:05:00]`, which comments hold for programs. */
export const COMMANDS = /\[%[^\]]*\]/g;

/**
 * What comments say to people.
 * @param {string[] | undefined} comments
 */
export function prose(comments = []) {
  const texts = comments.map((comment) => comment.replace(COMMANDS, "").trim());
  return texts.filter(Boolean).join("\n");
}

/**
 * A node's comments, without the one by which a plain record names its players.
 * @param {Game} game
 * @param {Listing} listing
 * @param {Node} node
 */
export function ownComments({ source }, { extension }, { id, comments = [] }) {
  const isHeaded = extension === "txt" && typeof source?.heading.players.first === "string";
  return id === 0 && isHeaded ? comments.slice(1) : comments;
}

/** @param {MoveReview} review */
export function verdictText({ verdict, reason }) {
  return verdict ? `${say(verdict)}. ${say(reason)}` : say(reason);
}

/** @param {Machine | null} machine */
function sitterName(machine) {
  return machine ? playerName(machine.player) : t("Human");
}

/** @param {string} shape */
export function shapeName(shape) {
  /** @type {Record<string, string>} */
  const names = {
    pawn: t("pawn"),
    knight: t("knight"),
    bishop: t("bishop"),
    rook: t("rook"),
    queen: t("queen"),
    king: t("king"),
    stone: t("stone"),
    cross: "X",
    nought: "O",
  };
  return names[shape] ?? shape;
}

/** @param {Piece} piece */
export function pieceName({ shape, shade }) {
  if (shape === "cross" || shape === "nought") return shapeName(shape);
  return `${shapeName(shape)}, ${shade === "light" ? t("White") : t("Black")}`;
}

/**
 * A proved result for the mover, counted in moves of the winner.
 * @param {number} plies
 */
export function verdict(plies) {
  const moves = Math.ceil(Math.abs(plies) / 2);
  if (plies === 0) return { kind: "draw", word: t("Draw"), when: "", moves };
  const [kind, word] = plies > 0 ? ["win", t("Win")] : ["loss", t("Loss")];
  return { kind, word, when: t("in {moves}", { moves }), moves };
}

/**
 * Only a certainty rounds to none or to all.
 * @param {number} chance From 0 to 1.
 */
export function percentage(chance) {
  const shown = Number.isInteger(chance) ? chance : Math.min(0.99, Math.max(0.01, chance));
  return shown.toLocaleString(language, { style: "percent" });
}

/**
 * A candidate's worth. A unit that is not known here counts something.
 * @param {Candidate} candidate
 */
export function worth({ value, unit, chance, score }) {
  if (score) return say(score).replace(/^-/, "−");
  if (chance != null) return percentage(chance);
  const sign = value > 0 ? "+" : value < 0 ? "−" : "";
  switch (unit) {
    case "plies_to_end":
      return `${verdict(value).word} ${verdict(value).when}`.trim();
    case "estimate":
      return `${sign}${Math.abs(value)}?`;
    case "distance":
      return t("{stones} to go", { stones: value });
    default:
      return t("{count}", { count: value });
  }
}
