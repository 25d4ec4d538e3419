// The way to the engine: questions out, answers back, and a new transport if one breaks.

/** @import { Line, Phrase, Progress, Welcome } from "./types.js" */
import { say, t } from "./language.js";
import { siteVersion } from "./transport/site.js";
import { openSocket } from "./transport/socket.js";
import { openWorkers } from "./transport/workers.js";

const RETRY_MILLISECONDS = 2000;

/** Something was not done, for a reason that is fit to show. */
export class Refusal extends Error {}

/**
 * @typedef {object} Steering
 * @property {AbortSignal} [signal] Drops the answer.
 * @property {AbortSignal} [hurry] Asks for the answer at once.
 * @property {(progress: Progress) => void} [onProgress]
 *
 * @typedef {{resolve: (answer: any) => void, reject: (error: unknown) => void}} Promised
 *
 * @typedef {{id: number | null, answer?: any, refusal?: Phrase, progress?: Progress}} Reply
 * @typedef {(message: Record<string, {id: number}>) => void} Send
 *
 * @callback Transport Opens a way to the engine, whose first reply is its welcome.
 * @param {(reply: Reply) => void} onReply
 * @param {(reason: string) => void} onClose Called at most once.
 * @returns {Send}
 */

export class Connection {
  /** @type {Send | undefined} */
  #send;
  /** @type {Map<number, Promised & Steering>} */
  #waiting = new Map();
  #lastId = 0;

  /**
   * @param {(welcome: Welcome) => void} onWelcome Called for each new transport.
   * @param {(reason: string) => void} onLoss
   */
  open(onWelcome, onLoss) {
    /** @type {string | undefined} */
    let refused;
    const send = (siteVersion ? openWorkers : openSocket)(
      ({ id, answer, refusal, progress }) => {
        if (id === null && refusal) refused = say(refusal);
        else if (id === null) {
          this.#send = send;
          onWelcome(answer);
        } else if (progress) this.#waiting.get(id)?.onProgress?.(progress);
        else this.#settle(id, answer, refusal);
      },
      (cause) => {
        const reason = refused ?? cause;
        this.#send = undefined;
        for (const { reject } of this.#waiting.values()) reject(new Refusal(reason));
        this.#waiting.clear();
        onLoss(reason);
        setTimeout(() => this.open(onWelcome, onLoss), RETRY_MILLISECONDS);
      },
    );
  }

  /**
   * Asks something that needs no thinking.
   * @param {Partial<Line>} line
   * @param {unknown} question
   * @param {Steering} steering
   */
  ask(line, question, steering = {}) {
    return this.#request("ask", { line, question }, steering);
  }

  /**
   * Gives a player work.
   * @param {Line} line
   * @param {{player: string, memory?: string, work: unknown}} task
   * @param {Steering} steering
   */
  start(line, task, steering) {
    return this.#request("start", { line, task }, steering);
  }

  /**
   * @param {string} kind
   * @param {object} contents
   * @param {Steering} steering
   * @returns {Promise<any>}
   */
  #request(kind, contents, steering) {
    const [id, send] = [++this.#lastId, this.#send];
    return new Promise((resolve, reject) => {
      const { signal, hurry } = steering;
      signal?.throwIfAborted();
      if (!send) throw new Refusal(t("There is no connection."));
      const stop = () => this.#waiting.has(id) && send({ stop: { id } });
      hurry?.addEventListener("abort", stop);
      signal?.addEventListener("abort", () => {
        stop();
        this.#waiting.delete(id);
        reject(signal.reason);
      });
      this.#waiting.set(id, { resolve, reject, ...steering });
      send({ [kind]: { id, ...contents } });
    });
  }

  /**
   * @param {number} id
   * @param {unknown} answer
   * @param {Phrase | undefined} refusal
   */
  #settle(id, answer, refusal) {
    const waiting = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (refusal) waiting?.reject(new Refusal(say(refusal)));
    else waiting?.resolve(answer);
  }
}
