// The learner on a full screen with nobody to look after it. A finished game is followed by a new
// one, and an idle screen shows a second learner at work, so the visitors' one keeps their lessons.

/** @import { Session } from "./session.js" */
/** @import { Table } from "./types.js" */
import { readAddress, showAddress } from "./address.js";
import { closeDialogs } from "./controls.js";
import { changeDetector } from "./dom.js";
import { PLAYING, rematch, SEATS } from "./game.js";
import { lessonOf } from "./learner.js";
import { USUAL_STRENGTH } from "./strength.js";

const IDLE_MILLISECONDS = 45_000;
const LESSON_MILLISECONDS = 9000;
const WIN_MILLISECONDS = 3500;

export class Exhibit {
  isOpen = false;
  #session;
  /** @type {Table | null} The visitors' game, as they left it, while a demonstration has the board. */
  #visitors = null;
  /** The press that ended a demonstration must press nothing else. */
  #isWaking = false;
  #isLeavingPage = false;
  #idleAlarm = 0;
  #nextGameAlarm = 0;
  #hasChanged = changeDetector();
  /** @type {WakeLockSentinel | undefined} */
  #wakeLock;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.addEventListener("change", () => this.#planNextGame());
    for (const kind of ["pointerdown", "keydown"]) {
      addEventListener(kind, (event) => this.#press(event), true);
    }
    addEventListener("click", (event) => this.#click(event), true);
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && !document.querySelector("dialog[open]")) this.close();
    });
    // Escape reaches a page in full screen only as the end of it. A reload ends it too.
    addEventListener("beforeunload", () => (this.#isLeavingPage = true));
    document.addEventListener("fullscreenchange", () => {
      if (!document.fullscreenElement && !this.#isLeavingPage) this.close();
    });
    document.addEventListener("visibilitychange", () => this.#stayAwake());
  }

  open() {
    const session = this.#session;
    session.puzzles = null;
    session.change({ ...PLAYING, cursor: session.game.end });
    this.#setOpen(true);
    this.#fillScreen();
    // Asks the browser never to clear the shelf in order to make room.
    navigator.storage?.persist?.();
  }

  close() {
    if (!this.isOpen) return;
    this.#setOpen(false);
    this.#wakeLock?.release();
    if (document.fullscreenElement) document.exitFullscreen();
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.isOpen = isOpen;
    // The address brings it back after a reload, and can be a kiosk's start page.
    showAddress(this.#session.listing.name, isOpen);
    document.body.classList.toggle("exhibit", isOpen);
    this.#stayAwake();
    this.#wake();
    this.#session.announce();
  }

  /** A browser allows this only upon a press, and the exhibit works without it. */
  #fillScreen() {
    if (!this.isOpen || document.fullscreenElement) return;
    document.documentElement.requestFullscreen?.().catch(() => {});
  }

  async #stayAwake() {
    if (!this.isOpen || document.hidden) return;
    this.#wakeLock = await navigator.wakeLock?.request().catch(() => undefined);
  }

  /** @param {Event} event */
  #press(event) {
    this.#isWaking = this.#visitors !== null;
    if (this.#isWaking && !(event instanceof KeyboardEvent && event.key === "Escape")) {
      event.stopPropagation();
    }
    this.#wake();
  }

  /** @param {Event} event */
  #click(event) {
    this.#fillScreen();
    if (this.#isWaking) event.stopPropagation();
    this.#isWaking = false;
  }

  #wake() {
    if (this.#visitors) this.#session.open(this.#visitors);
    this.#visitors = null;
    clearTimeout(this.#idleAlarm);
    clearTimeout(this.#nextGameAlarm);
    this.#hasChanged();
    this.#planNextGame();
    if (this.isOpen) this.#idleAlarm = setTimeout(() => this.#demonstrate(), IDLE_MILLISECONDS);
  }

  #demonstrate() {
    const { game, view, listing, activity } = this.#session;
    if (activity.practice) return this.#wake();
    closeDialogs();
    // Players are listed from the strongest down.
    const standIn = { player: listing.players[listing.players.length - 1].name, ...USUAL_STRENGTH };
    const [first, second] = SEATS.map((seat) => game.seats[seat] ?? standIn);
    this.#visitors = { game, view };
    const seats = { first, second };
    this.#session.start({ ...rematch(game), seats, timeControl: null, isDemonstration: true });
  }

  #planNextGame() {
    const session = this.#session;
    const { game, learner, isSettled, activity } = session;
    if (isSettled && !learner) this.close();
    else if (isSettled && !this.isOpen && readAddress().fields.has("exhibit")) this.#setOpen(true);
    const lesson = lessonOf(game);
    // A learner that resigns before anybody has moved would do so again for ever.
    const wasPlayed = game.end !== 0 || game.isDemonstration;
    const isDue = this.isOpen && isSettled && lesson !== null && wasPlayed && !activity.practice;
    if (!this.#hasChanged(isDue)) return;
    clearTimeout(this.#nextGameAlarm);
    if (!isDue) return;
    const delay = lesson.explanation?.open_box ? LESSON_MILLISECONDS : WIN_MILLISECONDS;
    this.#nextGameAlarm = setTimeout(() => {
      const hasLearnedAll = game.isDemonstration && learner?.seatsToPractise.length === 0;
      // If there is no connection, the new game says so.
      if (hasLearnedAll) learner.recall([]).catch(() => {});
      session.playAgain();
    }, delay);
  }
}
