// What changes the learner between games: practice against random moves, and a new shelf.

/** @import { Session } from "./session.js" */
/** @import { Explanation, Outcome } from "./types.js" */
import { Refusal } from "./connection.js";
import { tellOfFailure } from "./controls.js";
import { otherSeat } from "./game.js";
import { pause } from "./turns.js";

const PACE = { game: 220, last: 900 };
/** On a large board it may never finish learning. */
const MOST_GAMES = 100_000;

/**
 * Practises, slowly at first and then ever faster, until it cannot lose, or has found that its seat must, or has no more room. Its games
 * begin at the usual start, since that is where it is proved unbeatable.
 * @param {Session} session
 */
export function practise(session) {
  const { learner, welcome } = session;
  if (!learner) return;
  session.timekeeper.stop();
  session.begin(async (signal) => {
    session.activity = { practice: { board: session.scene.board, lesson: null } };
    learner.needsMorePractice = false;
    session.announce();
    /** @type {{outcome: Outcome | null}} */
    const { outcome } = await learner.think(learner.rules, "foresee", { signal });
    const loser = outcome && outcome !== "draw" ? otherSeat(outcome.win) : undefined;
    const isDone = () => learner.seatsToPractise.length === 0 || learner.isFull;
    /** @type {Explanation | null} */
    let lesson = null;
    for (let played = 0, round = 0; played < MOST_GAMES && !isDone(); round++) {
      const games = Math.min(welcome.most_games, 1 + Math.floor(played / 12));
      const seats = round % 2 ? learner.seatsToPractise.reverse() : learner.seatsToPractise;
      const { board, explanation } = await learner.practise(seats, games, { signal });
      signal.throwIfAborted();
      lesson = explanation?.open_box ? explanation : lesson;
      const lost = learner.seats.find((seat) => seat === loser);
      session.activity = { practice: { board, lesson, loser: lost } };
      session.announce();
      played += games;
      await pause(isDone() ? PACE.last : PACE.game, signal);
    }
    learner.needsMorePractice = !isDone();
    endPractice(session);
  });
}

/**
 * A game that was begun stays in the library, and the wiser learner gets a new one.
 * @param {Session} session
 */
export function endPractice(session) {
  if (session.game.end === 0 && !session.outcome) session.change({});
  else session.playAgain();
}

/**
 * Gives the learner the contents of a memory file, or with none an empty shelf.
 * @param {Session} session
 * @param {number[]} bytes
 */
export async function replaceShelf(session, bytes) {
  // Its own thinking stops, so that the change need not wait.
  session.begin(async () => {});
  try {
    await session.learner?.recall(bytes);
    endPractice(session);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    session.change({});
    tellOfFailure(error);
  }
}
