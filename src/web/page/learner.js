// The learner in a game: its memory, which the tab keeps, and its shelf.

/** @import { Connection, Steering } from "./connection.js" */
/** @import { Game, Line, Listing, Seat, Shelf } from "./types.js" */
import { SEATS } from "./game.js";
import { tabStore } from "./storage.js";

export class Learner {
  /** @type {Shelf | null} */
  shelf = null;
  #connection;
  #key;

  /**
   * @param {Connection} connection
   * @param {string} name
   * @param {Seat[]} seats
   * @param {string} key
   */
  constructor(connection, name, seats, key) {
    this.#connection = connection;
    this.name = name;
    this.seats = seats;
    this.#key = key;
  }

  /**
   * The learner that plays in `game`, if any. It is `previous` if that still fits.
   * @param {Connection} connection
   * @param {Listing} listing
   * @param {Game} game
   * @param {Learner | null} previous
   */
  static of(connection, listing, { seats, line, isDemonstration }, previous) {
    const name = listing.players.find((player) => player.learns)?.name;
    const taken = SEATS.filter((seat) => name && seats[seat]?.player === name);
    if (!name || taken.length === 0) return null;
    const key = `memory ${JSON.stringify([line.game, line.settings, isDemonstration])}`;
    const fits = previous && previous.#key === key && `${previous.seats}` === `${taken}`;
    return fits ? previous : new Learner(connection, name, taken, key);
  }

  get isUnbeatable() {
    return this.seats.every((seat) => this.shelf?.unbeatable[seat]);
  }

  /**
   * Has it work with what it knows, and keeps what it knows afterwards.
   * @param {Line} line
   * @param {unknown} work
   * @param {Steering} steering
   */
  async work(line, work, steering) {
    const task = { player: this.name, memory: tabStore.get(this.#key) ?? "", work };
    const answer = await this.#connection.start(line, task, steering);
    tabStore.set(this.#key, answer.learner.memory);
    this.shelf = answer.learner.shelf;
    return answer;
  }

  forget() {
    tabStore.set(this.#key, "");
    this.shelf = null;
  }
}
