// Games as the text of their files: out to the server to be written, and in to be read.

/** @import { Connection } from "./connection.js" */
/** @import { Game, Heading, Line, Listing, Phrase, Tree, Welcome } from "./types.js" */
import { Refusal } from "./connection.js";
import { addLine, endOf, preorder } from "./game-tree.js";
import { hasNewEnding, SEATS } from "./game.js";
import { say, t } from "./language.js";
import { markOf } from "./study/review.js";
import { verdictText } from "./words.js";

/**
 * @typedef {{bytes: number[], extension: string}} Upload
 * @typedef {{game?: {heading: Heading, plies: number}, fault?: Phrase}} Listed
 * @typedef {{tree?: Tree, games?: Listed[], is_cut?: boolean}} Contents One game, or a list.
 */

/** @type {Record<string, number>} The numeric annotation glyphs of PGN, by the kind of mark. */
const NAGS = { inaccuracy: 6, mistake: 2, blunder: 4, only: 7 };

/**
 * @param {File} file
 * @param {Welcome} welcome
 * @returns {Promise<Upload>}
 */
export async function uploadOf(file, { most_file_bytes }) {
  if (file.size > most_file_bytes) {
    throw new Refusal(t("A file may have at most {most} MB.", { most: most_file_bytes / 2 ** 20 }));
  }
  try {
    const bytes = Array.from(new Uint8Array(await file.arrayBuffer()));
    return { bytes, extension: file.name.split(".").pop() ?? "" };
  } catch (error) {
    throw error instanceof DOMException ? new Refusal(error.message) : error;
  }
}

/**
 * @param {Connection} connection
 * @param {Line} board Its rules hold where the file gives none.
 * @param {Upload} upload
 * @param {number} [number] Which of its games is wanted, from 1.
 * @returns {Promise<Contents>}
 */
export function read(connection, { game, settings }, upload, number) {
  return connection.ask({ game, settings }, { read: { ...upload, number } });
}

/**
 * A game's whole record, with its variations and comments.
 * @param {Connection} connection
 * @param {Listing} listing
 * @param {Game} game
 * @returns {Promise<{name: string, text: string, link: string | null}>}
 */
export function write(connection, listing, game) {
  const order = preorder(game);
  const places = new Map(order.map(({ id }, index) => [id, index]));
  const nodes = order.map(({ parent, kind, text, comments_before, comments, nags, properties }) => {
    const notes = { comments_before, comments, nags, properties };
    return { parent: places.get(parent), kind, text, ...notes };
  });
  // A record has no variation without a move to vary, so then the first stands for the game.
  const end = game.end === 0 && !game.nodes[0].forfeit ? endOf(game, 0) : game.end;
  const origin = game.source
    ? { loaded: { tags: game.source.tags, has_new_ending: hasNewEnding(game) } }
    : { played: details(game, listing) };
  return connection.ask(game.root, { write: { nodes, end: places.get(end), origin } });
}

/**
 * A record is in English, whatever the page's language.
 * @param {Game} game
 * @param {Listing} listing
 */
function details({ seats, timeControl, created, nodes, end }, { players }) {
  const [first, second] = SEATS.map((seat) => {
    const machine = seats[seat];
    if (!machine) return "Human";
    const listed = players.find(({ name }) => name === machine.player);
    const level = listed?.levels[machine.level ?? -1]?.name.template;
    return `Matchbox ${machine.player}${level ? ` (${level})` : ""}`;
  });
  const localTime = created - 60_000 * new Date(created).getTimezoneOffset();
  const { forfeit } = nodes[end];
  return {
    names: { first, second },
    date: new Date(localTime).toISOString().slice(0, 10),
    time_control: timeControl && `${timeControl.base / 1000}+${timeControl.increment / 1000}`,
    forfeit: forfeit && { loser: forfeit.loser, termination: forfeit.termination },
  };
}

/** @param {Game} game */
export function hasExplanations({ nodes }) {
  return Object.values(nodes).some(({ review, insight }) => review?.verdict || insight);
}

/**
 * A copy of a game in which the review and the players' reasons are comments, marks and variations.
 * @param {Game} original
 */
export function annotated(original) {
  const game = structuredClone(original);
  for (const node of Object.values(game.nodes)) {
    const { review, insight, nags = [], comments = [] } = node;
    const mark = markOf(review);
    const [reason] = insight?.explanation.summary ?? [];
    const said = review && mark ? verdictText(review) : reason && say(reason);
    if (said && !comments.some((own) => own.includes(said))) node.comments = [...comments, said];
    const nag = mark && NAGS[mark.kind];
    if (nag && !nags.some((own) => own <= 7)) node.nags = [...nags, nag];
    if (review) addLine(game, node.parent, review.better);
  }
  return game;
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
