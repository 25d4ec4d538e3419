// Game clocks.

/** @import { Seat, TimeControl, TimeLeft } from "./types.js" */

/** Below this, a clock shows tenths. */
const LAST_MILLISECONDS = 10_000;

/** @param {number} milliseconds */
export function clockText(milliseconds) {
  const isLast = milliseconds > 0 && milliseconds < LAST_MILLISECONDS - 100;
  if (isLast) return `0:0${(Math.ceil(milliseconds / 100) / 10).toFixed(1)}`;
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * Whether it is time to hurry: with a tenth of the time left, but from 15 to 60 seconds.
 * @param {number} milliseconds
 * @param {TimeControl} timeControl
 */
export function isLow(milliseconds, { base }) {
  return milliseconds <= Math.min(60_000, Math.max(15_000, base / 10));
}

/** Takes time off one seat's clock. */
export class Timekeeper {
  /** @type {{left: TimeLeft, seat: Seat, since: number, alarm: number} | null} */
  #running = null;

  /**
   * @param {TimeLeft} left
   * @param {Seat} seat
   * @param {() => void} onFlag
   */
  start(left, seat, onFlag) {
    this.stop();
    const alarm = window.setTimeout(onFlag, left[seat]);
    this.#running = { left, seat, since: performance.now(), alarm };
  }

  /** Brings the running clock up to date. */
  settle() {
    if (!this.#running) return;
    const { left, seat, since } = this.#running;
    this.#running.since = performance.now();
    left[seat] = Math.max(0, left[seat] - (this.#running.since - since));
  }

  stop() {
    this.settle();
    clearTimeout(this.#running?.alarm);
    this.#running = null;
  }
}
