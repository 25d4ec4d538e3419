// Carries messages to the engine as WebAssembly, on the static site.
//
// One Web Worker thinks and another answers quick questions, as the server's two threads do. A
// worker that thinks reads no messages, and shared memory needs headers that a file server does
// not send. So each task has a lifeline: a blob URL that the worker polls, and a stop revokes.

/** @import { Transport } from "../connection.js" */
import { t } from "../language.js";
import { compiledEngine, keepOffline, siteFile } from "./site.js";

/** @type {Transport} */
export function openWorkers(onReply, onClose) {
  const [thinker, answerer] = ["thinker", "answerer"].map(
    (name) => new Worker(siteFile("worker.js"), { name }),
  );
  const workers = [thinker, answerer];
  /** @type {Map<number | null, string>} */
  const lifelines = new Map();
  let isOpen = true;

  /** @param {number | null} id */
  const cut = (id) => {
    URL.revokeObjectURL(lifelines.get(id) ?? "");
    lifelines.delete(id);
  };
  /** @param {string} reason */
  const close = (reason) => {
    if (!isOpen) return;
    isOpen = false;
    for (const worker of workers) worker.terminate();
    for (const id of lifelines.keys()) cut(id);
    onClose(reason);
  };

  for (const worker of workers) {
    worker.onmessage = ({ data }) => {
      const reply = JSON.parse(data);
      if (!reply.progress) cut(reply.id);
      onReply(reply);
    };
    worker.onerror = () => close(t("The engine has stopped, and is starting again."));
  }
  compiledEngine().then(
    (module) => {
      // The welcome tries out every player, which takes memory that only the thinker needs.
      for (const worker of workers) worker.postMessage({ module, greets: worker === thinker });
      keepOffline();
    },
    (/** @type {Error} */ error) => close(error.message),
  );

  return (message) => {
    const text = JSON.stringify(message);
    if (message.stop) {
      cut(message.stop.id);
    } else if (message.start) {
      const lifeline = URL.createObjectURL(new Blob());
      lifelines.set(message.start.id, lifeline);
      thinker.postMessage({ text, lifeline });
    } else {
      answerer.postMessage({ text });
    }
  };
}
