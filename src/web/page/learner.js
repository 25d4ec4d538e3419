// The learner in a game: its shelf, and the work that changes it.

/** @import { Connection, Steering } from "./connection.js" */
/** @import { Knowledge } from "./keeping/shelves.js" */
/** @import { Game, Line, Listing, Seat, Shelf } from "./types.js" */
import { lineTo } from "./game-tree.js";
import { resultOf, SEATS } from "./game.js";
import { changeShelf, shelfKey } from "./keeping/shelves.js";

/** A memory has only its latest games one by one. So many earlier totals are kept, for the chart. */
const MOST_MOMENTS = 200;

/** @type {Promise<unknown>} Each job starts from what the one before it left. */
let lastJob = Promise.resolve();

/**
 * Names the way in which a game ended, so that a lesson can be told from that of another ending.
 * @param {Game} game
 */
export function endingOf(game) {
  return resultOf(game) && `${game.end} ${game.nodes[game.end].forfeit?.termination ?? "rules"}`;
}

/**
 * What a learner made of the game, if that is of the ending that it has now.
 * @param {Game} game
 */
export function lessonOf(game) {
  return game.lesson?.ending === endingOf(game) ? game.lesson : null;
}

export class Learner {
  /** @type {Shelf | null} */
  shelf = null;
  /** @type {number[][]} */
  history = [];
  /** The text of its memory file. */
  memory = "";
  /** Whether its memory is too large for more practice. */
  isFull = false;
  /** Whether a whole round of practice has left it beatable. */
  needsMorePractice = false;
  #connection;
  #key;
  #isKept;

  /**
   * @param {Connection} connection
   * @param {string} name
   * @param {Seat[]} seats
   * @param {Game} game
   */
  constructor(connection, name, seats, { root, isDemonstration }) {
    this.#connection = connection;
    this.name = name;
    this.seats = seats;
    /** @type {Line} The usual start of its board. */
    this.rules = { game: root.game, settings: root.settings };
    this.#isKept = !isDemonstration;
    this.#key = shelfKey(root) + (isDemonstration ? " demonstration" : "");
  }

  /**
   * The learner that plays in `game`, if any. It is `previous` if that still fits.
   * @param {Connection} connection
   * @param {Listing} listing
   * @param {Game} game
   * @param {Learner | null} previous
   */
  static of(connection, listing, game, previous) {
    const name = listing.players.find((player) => player.learns)?.name;
    const taken = SEATS.filter((seat) => name && game.seats[seat]?.player === name);
    if (!name || taken.length === 0 || game.source) return null;
    const learner = new Learner(connection, name, taken, game);
    const fits = previous && previous.#key === learner.#key && `${previous.seats}` === `${taken}`;
    return fits ? previous : learner;
  }

  /** Those of its seats in which practice can still teach it something. */
  get seatsToPractise() {
    const { shelf } = this;
    return this.seats.filter((seat) => !shelf?.unbeatable[seat] && !shelf?.hopeless[seat]);
  }

  /** Looks at its shelf, which another tab may have changed. */
  refresh() {
    return this.think(this.rules, "shelf", {});
  }

  /**
   * Gives it work that teaches nothing.
   * @param {Line} line
   * @param {unknown} work
   * @param {Steering} steering
   */
  think(line, work, steering) {
    return this.#run(line, work, steering, (known) => known);
  }

  /**
   * @param {Seat[]} seats
   * @param {number} games
   * @param {Steering} steering
   */
  practise(seats, games, steering) {
    const work = { practise: { seats, games } };
    return this.#run(this.rules, work, steering, (known) => ({ ...known, last: null }));
  }

  /**
   * Replaces what it knows by the contents of a memory file. An empty one makes it forget.
   * @param {number[]} bytes
   */
  recall(bytes) {
    this.needsMorePractice = false;
    const work = bytes.length > 0 ? { merge: bytes } : "shelf";
    return this.#run(this.rules, work, {}, () => ({ memory: "", history: [], last: null }));
  }

  /**
   * Makes its shelf agree with how the game now ends, and says whether the game's lesson changed.
   * A lesson from an ending that was undone is taken back, unless later ones have built on it.
   * @param {Game} game
   */
  async catchUp(game) {
    await lastJob;
    const ending = endingOf(game);
    if (ending === (game.lesson?.ending ?? null)) return false;
    const { forfeit } = game.nodes[game.end];
    const resigned = forfeit?.termination === "resignation" && this.seats.includes(forfeit.loser);
    const work = ending ? { learn: { seats: this.seats, resigned } } : "shelf";
    let isTakenBack = false;
    const { explanation } = await this.#run(lineTo(game, game.end), work, {}, (known) => {
      isTakenBack = known.last?.game === game.id;
      const memory = known.last && isTakenBack ? known.last.before : known.memory;
      const last = ending ? { game: game.id, before: memory } : isTakenBack ? null : known.last;
      return { ...known, memory, last };
    });
    if (!ending && !isTakenBack) return false;
    game.lesson = ending ? { ending, explanation } : null;
    return true;
  }

  /**
   * Has it work with what it knows, and keeps what it knows afterwards.
   * @param {Line} line
   * @param {unknown} work
   * @param {Steering} steering
   * @param {(known: Knowledge) => Knowledge} prepare
   */
  #run(line, work, steering, prepare) {
    const job = lastJob.then(async () => {
      /** @type {any} */
      let answer;
      /** @param {Knowledge} stored */
      const change = async (stored) => {
        const known = prepare(stored);
        const task = { player: this.name, memory: known.memory, work };
        answer = await this.#connection.start(line, task, steering);
        const history = withMoment(known.history, answer.learner.shelf);
        this.history = history;
        return { ...known, memory: answer.learner.memory, history };
      };
      await changeShelf(this.#key, change, this.#isKept);
      ({ shelf: this.shelf, memory: this.memory, is_full: this.isFull } = answer.learner);
      return answer;
    });
    lastJob = job.catch(() => {});
    return job;
  }
}

/**
 * @param {number[][]} history
 * @param {Shelf} shelf
 */
function withMoment(history, { results: { won, drawn, lost } }) {
  const games = (/** @type {number[]} */ moment) => moment[0] + moment[1] + moment[2];
  const total = won + drawn + lost;
  // Moments that are too close to tell apart in a chart are dropped, and so are undone games.
  const stretch = (/** @type {number[]} */ moment) =>
    Math.floor(games(moment) / 2 ** Math.ceil(Math.log2(total / MOST_MOMENTS + 1)));
  return [...history.filter((moment) => games(moment) < total), [won, drawn, lost]].filter(
    (moment, index, all) => index === 0 || stretch(moment) > stretch(all[index - 1]),
  );
}
