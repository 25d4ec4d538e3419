// The page's address names a kind of game, and may carry a position or a whole game, as in
// `#hex?size=7&moves=d4+c5`. That part of an address never leaves the browser.

/** @import { Connection } from "./connection.js" */
/** @import { Upload } from "./records.js" */
/** @import { Game, Line, Listing, Scene, Settings, Table } from "./types.js" */
import { Refusal } from "./connection.js";
import { lineTo } from "./game-tree.js";
import { loadedGame, newTable, SEATS } from "./game.js";
import { tableForNewcomer, tableOf } from "./keeping/places.js";
import { t } from "./language.js";
import { warn, withdraw } from "./notices.js";
import { read } from "./records.js";

export function readAddress() {
  const [name, ...query] = location.hash.slice(1).split("?");
  return { name: name.toLowerCase(), fields: new URLSearchParams(query.join("?")) };
}

/**
 * Rewrites the address, and adds nothing to the browser's history.
 * @param {string} name
 */
export function showAddress(name, isExhibit = false) {
  history.replaceState(null, "", `#${name}${isExhibit ? "?exhibit" : ""}`);
}

/**
 * @param {Line} line
 * @param {string} position
 */
export function positionLink({ game, settings: { line, swap, chess960 } }, position) {
  const rules = { line, swap: swap && 1, chess960: chess960 && 1 };
  const given = Object.entries(rules).filter(([, value]) => value);
  const query = new URLSearchParams([
    ["position", position],
    ...given.map(([k, v]) => [k, `${v}`]),
  ]);
  return link(game, `${query}`.replaceAll("%2F", "/"));
}

/**
 * A record has its own rules, and is compressed with gzip and spelled in base64url.
 * @param {Line} line
 * @param {string} record
 */
export async function gameLink({ game }, record) {
  const packed = new Blob([record]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const spelled = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return link(game, `game=${spelled.replaceAll("+", "-").replaceAll("/", "_").replace(/=+$/, "")}`);
}

/**
 * @param {string} game
 * @param {string} query
 */
function link(game, query) {
  return `${location.origin}${location.pathname}#${game}?${query}`;
}

/**
 * What the address asks to see of a kind of game. A link's game is a new one, so the visitor's own
 * stays in the library, or on the board if the link is broken.
 * @param {Connection} connection
 * @param {Listing} listing
 * @returns {Promise<Table>}
 */
export async function tableAtAddress(connection, listing) {
  const { name, fields } = readAddress();
  const isLink =
    name === listing.name && ["game", "position", "moves"].some((it) => fields.has(it));
  // A reload must not open the link a second time.
  showAddress(listing.name, fields.has("exhibit"));
  if (name === listing.name) withdraw("link");
  const own = await tableOf(connection, listing);
  if (!isLink) {
    const needsLearner = fields.has("exhibit") && !hasLearner(own.game, listing);
    return needsLearner && listing.players[0].learns ? tableForNewcomer(connection, listing) : own;
  }
  try {
    const rules = { game: listing.name, settings: settingsIn(fields) };
    const { tree } = await read(connection, rules, uploadIn(fields), 1);
    if (!tree) return own;
    const game = loadedGame(tree, own.game);
    // A position comes with the move, or the opponent would spoil it at once.
    /** @type {Scene} */
    const { to_move } = await connection.ask(lineTo(game, game.end), "look");
    const { first, second } = game.seats;
    if (game.seats[to_move]) game.seats = { first: second, second: first };
    if (game.seats[to_move]) game.seats = { ...game.seats, [to_move]: null };
    return newTable(game, own.view);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // The page packed that game itself, so the details of its fault would help nobody.
    warnOfLink(fields.has("game") ? damaged().message : error.message);
    return own;
  }
}

/**
 * @param {Game} game
 * @param {Listing} listing
 */
function hasLearner({ seats, source }, { players }) {
  const names = SEATS.map((seat) => seats[seat]?.player);
  return !source && players.some(({ name, learns }) => learns && names.includes(name));
}

/**
 * The kind of game that the address names, if it names one that there is.
 * @param {Listing[]} games
 */
export function listingAtAddress(games) {
  const { name } = readAddress();
  const listing = games.find((game) => game.name === name);
  if (name && !listing) warnOfLink(t("there is no game called {name}", { name }));
  return listing;
}

/** @param {string} reason */
function warnOfLink(reason) {
  warn("link", t("This link could not be opened: {reason}", { reason }));
}

/**
 * @param {URLSearchParams} fields
 * @returns {Settings}
 */
function settingsIn(fields) {
  const numbers = (/** @type {string} */ name) => {
    const text = fields.get(name);
    if (text !== null && !/^\d\d?(x\d\d?)?$/.test(text)) throw damaged();
    return text?.split("x").map(Number) ?? [];
  };
  const [[columns, rows = columns], [line]] = [numbers("size"), numbers("line")];
  const [swap, chess960] = ["swap", "chess960"].map(
    (name) => fields.has(name) && fields.get(name) !== "0",
  );
  return { size: columns === undefined ? null : { columns, rows }, line, swap, chess960 };
}

/**
 * @param {URLSearchParams} fields
 * @returns {Upload}
 */
function uploadIn(fields) {
  const [packed, position, moves] = ["game", "position", "moves"].map((name) => fields.get(name));
  if (packed === null) {
    const text = `${position ?? "startpos"} moves ${moves ?? ""}`;
    return { bytes: [...new TextEncoder().encode(text)], extension: "" };
  }
  try {
    const bytes = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    return { bytes: Array.from(bytes, (byte) => byte.charCodeAt(0)), extension: "" };
  } catch {
    throw damaged();
  }
}

function damaged() {
  return new Refusal(t("it is damaged or cut short"));
}
