// The learner on a full screen with nobody to look after it. A finished game is followed by a new
// one, and an idle screen shows a second learner at work, so the visitors' one keeps their lessons.

/** @import { Session } from "./session.js" */
/** @import { Game } from "./types.js" */
import { changeDetector } from "./dom.js";
import { rematch, SEATS } from "./game.js";
import { tabStore } from "./storage.js";
import { USUAL_STRENGTH } from "./strength.js";

const IDLE_MILLISECONDS = 45_000;
const LESSON_MILLISECONDS = 9000;
const WIN_MILLISECONDS = 3500;

export class Exhibit {
  isOpen = false;
  #session;
  /** @type {Game | null} What visitors play, while a demonstration has the board. */
  #visitorsGame = null;
  #idleAlarm = 0;
  #nextGameAlarm = 0;
  #hasChanged = changeDetector();
  /** @type {WakeLockSentinel | undefined} */
  #wakeLock;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.addEventListener("change", () => this.#planNextGame());
    for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => this.#wake());
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && !document.querySelector("dialog[open]")) this.close();
    });
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.close());
    if (tabStore.get("exhibit")) this.open();
  }

  async open() {
    this.#setOpen(true);
    // A browser may refuse either, and the exhibit works without them.
    await document.documentElement.requestFullscreen?.().catch(() => {});
    this.#wakeLock = await navigator.wakeLock?.request().catch(() => undefined);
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
    tabStore.set("exhibit", isOpen);
    document.body.classList.toggle("exhibit", isOpen);
    this.#wake();
    this.#session.announce();
  }

  #wake() {
    if (this.#visitorsGame) this.#session.show(rematch(this.#visitorsGame));
    this.#visitorsGame = null;
    clearTimeout(this.#idleAlarm);
    if (this.isOpen) this.#idleAlarm = setTimeout(() => this.#demonstrate(), IDLE_MILLISECONDS);
  }

  #demonstrate() {
    const { game, listing, activity } = this.#session;
    if (activity.practice) return this.#wake();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    // Players are listed from the strongest down.
    const standIn = { player: listing.players[listing.players.length - 1].name, ...USUAL_STRENGTH };
    const [first, second] = SEATS.map((seat) => game.seats[seat] ?? standIn);
    this.#visitorsGame = game;
    this.#session.show({ ...rematch(game), seats: { first, second }, isDemonstration: true });
  }

  #planNextGame() {
    const { game, learner } = this.#session;
    if (this.#session.isSettled && !learner) this.close();
    const isDue = this.isOpen && game.isTaught;
    if (!this.#hasChanged(isDue)) return;
    clearTimeout(this.#nextGameAlarm);
    if (!isDue) return;
    const delay = game.lesson?.open_box ? LESSON_MILLISECONDS : WIN_MILLISECONDS;
    this.#nextGameAlarm = setTimeout(() => {
      if (game.isDemonstration && learner?.isUnbeatable) learner.forget();
      this.#session.playAgain();
    }, delay);
  }
}
