// Game clocks.

/** @import { Clock, Seat } from "./types.js" */

/**
 * @param {{base: number, increment: number}} timeControl
 * @returns {Clock}
 */
export function newClock({ base, increment }) {
  const left = { first: base, second: base };
  return { base, increment, left, log: [{ ...left }] };
}

/**
 * The clock after a move by `seat`.
 * @param {Clock} clock
 * @param {Seat} seat
 * @returns {Clock}
 */
export function pressed(clock, seat) {
  const left = { ...clock.left, [seat]: clock.left[seat] + clock.increment };
  return { ...clock, left, log: [...clock.log, { ...left }] };
}

/** @param {number} milliseconds */
export function clockText(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Takes time off one seat's clock. */
export class Timekeeper {
  /** @type {{clock: Clock, seat: Seat, since: number, alarm: number} | null} */
  #running = null;

  /**
   * @param {Clock} clock
   * @param {Seat} seat
   * @param {() => void} onFlag
   */
  start(clock, seat, onFlag) {
    this.stop();
    const alarm = window.setTimeout(onFlag, clock.left[seat]);
    this.#running = { clock, seat, since: performance.now(), alarm };
  }

  /** Brings the running clock up to date. */
  settle() {
    if (!this.#running) return;
    const { clock, seat, since } = this.#running;
    this.#running.since = performance.now();
    clock.left[seat] = Math.max(0, clock.left[seat] - (this.#running.since - since));
  }

  stop() {
    this.settle();
    clearTimeout(this.#running?.alarm);
    this.#running = null;
  }
}
