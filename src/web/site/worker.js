// Runs the engine in a Web Worker. `src/web/worker.rs` is the other side of the imports and exports.

/** The least and the most milliseconds between two polls of a lifeline. */
const POLL_INTERVAL = { least: 25, most: 200 };
/** Between those, polling takes one part in this many of the time. */
const POLL_PARTS = 40;
/** Never revoked. If even this cannot be read, a failed poll says nothing. */
const UNCUT = URL.createObjectURL(new Blob());

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(seed: bigint) => number} open
 * @property {(state: number) => void} welcome
 * @property {(state: number, length: number) => void} receive
 */

/** @type {Exports} */
let engine;
let state = 0;
/** The message that the engine is acting on. */
let current = { bytes: new Uint8Array(), lifeline: UNCUT, nextPoll: 0, isStopped: false };

const imports = {
  host: { monotonic_milliseconds: () => performance.now(), unix_milliseconds: Date.now },
  page: {
    read: (/** @type {number} */ at) => view(at, current.bytes.length).set(current.bytes),
    send: withText((text) => postMessage(text)),
    report_panic: withText(console.error),
    is_stopped: isStopped,
  },
};

// The page sends the module first, and nothing else before the welcome. Any error that escapes
// from here, such as a panic, has the page start new workers.
onmessage = ({ data: { module, greets, text, lifeline = UNCUT } }) => {
  if (module) {
    engine = /** @type {Exports} */ (new WebAssembly.Instance(module, imports).exports);
    state = engine.open(crypto.getRandomValues(new BigUint64Array(1))[0]);
    if (greets) engine.welcome(state);
  } else {
    const [bytes, nextPoll] = [new TextEncoder().encode(text), performance.now()];
    current = { bytes, lifeline, nextPoll: nextPoll + POLL_INTERVAL.least, isStopped: false };
    engine.receive(state, bytes.length);
  }
};

function isStopped() {
  const began = performance.now();
  if (!current.isStopped && began >= current.nextPoll) {
    current.isStopped = !canRead(current.lifeline) && canRead(UNCUT);
    const { least, most } = POLL_INTERVAL;
    const now = performance.now();
    current.nextPoll = now + Math.min(Math.max(POLL_PARTS * (now - began), least), most);
  }
  return current.isStopped;
}

/**
 * A synchronous request, the one way in which a busy worker can learn anything.
 * @param {string} url
 */
function canRead(url) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/**
 * Made afresh each time, since a memory that grows gets a new buffer.
 * @param {number} at
 * @param {number} length
 */
function view(at, length) {
  return new Uint8Array(engine.memory.buffer, at >>> 0, length);
}

/** @param {(text: string) => void} use */
function withText(use) {
  return (/** @type {number} */ at, /** @type {number} */ length) =>
    use(new TextDecoder().decode(view(at, length)));
}
