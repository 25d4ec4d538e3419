// The socket to the server: questions out, answers back, and a new socket if it breaks.

/** @import { Line, Phrase, Progress, Welcome } from "./types.js" */
import { say, t } from "./language.js";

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
 */

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, Promised & Steering>} */
  #waiting = new Map();
  #lastId = 0;

  /**
   * @param {(welcome: Welcome) => void} onWelcome Called for each new socket.
   * @param {(reason: string) => void} onLoss
   */
  open(onWelcome, onLoss) {
    const socket = (this.#socket = new WebSocket(`ws://${location.host}/socket`));
    let reason = t("Matchbox is not answering. Start 'CHESS serve' again, and the game goes on.");
    socket.onmessage = ({ data }) => {
      const { id, answer, refusal, progress } = JSON.parse(data);
      if (progress) this.#waiting.get(id)?.onProgress?.(progress);
      else if (id !== null) this.#settle(id, answer, refusal);
      else if (refusal) reason = say(refusal);
      else onWelcome(answer);
    };
    socket.onclose = () => {
      for (const { reject } of this.#waiting.values()) reject(new Refusal(reason));
      this.#waiting.clear();
      onLoss(reason);
      setTimeout(() => this.open(onWelcome, onLoss), RETRY_MILLISECONDS);
    };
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
    const [id, socket] = [++this.#lastId, this.#socket];
    return new Promise((resolve, reject) => {
      const { signal, hurry } = steering;
      signal?.throwIfAborted();
      if (socket?.readyState !== WebSocket.OPEN) throw new Refusal(t("There is no connection."));
      const stop = () => this.#waiting.has(id) && socket.send(JSON.stringify({ stop: { id } }));
      hurry?.addEventListener("abort", stop);
      signal?.addEventListener("abort", () => {
        stop();
        this.#waiting.delete(id);
        reject(signal.reason);
      });
      this.#waiting.set(id, { resolve, reject, ...steering });
      socket.send(JSON.stringify({ [kind]: { id, ...contents } }));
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
