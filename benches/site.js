// The static site's download, start, speed and memory. Run it with `npm run bench:site`, after
// `make` and `make site`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { benchPositions, engineBytes, openEngine, search } from "../tests/browser/engine.js";
import { startFileServer } from "../tests/browser/file-server.js";
import { SITE, startBrowser, startServer } from "../tests/browser/support.js";
import { blankTab, playFirstMove, printSpan } from "./first-move.js";

const STARTS = 9;
const DEPTH = 15;
/** The browser optimises a function only once it has run for a while. */
const WARM_UP_DEPTH = 10;

/** A first visit, with nothing cached. */
async function visit(browser) {
  const [host, page] = [await startFileServer(SITE), await blankTab(browser, { locale: "en-GB" })];
  try {
    const moments = await playFirstMove(page, host.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    return { ...moments, bytes: host.sent.reduce((sum, { length }) => sum + length, 0) };
  } finally {
    await Promise.all([page.close(), host.stop()]);
  }
}

/** The CPU time of the whole browser, and on Linux of the server. Other programs do not add to it. */
async function cpuSeconds(session, server) {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const browser = processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  if (process.platform !== "linux") return { browser, server: NaN };
  const fields = readFileSync(`/proc/${server.pid}/stat`, "utf8").split(" ");
  return { browser, server: (Number(fields[13]) + Number(fields[14])) / 100 };
}

/** The same searches in both forms, turn by turn. */
async function race(browser) {
  const [host, server] = [await startFileServer(SITE), await startServer()];
  try {
    const session = await browser.newBrowserCDPSession();
    const pages = [await openEngine(browser, host.url), await openEngine(browser, server.url)];
    const [site, native] = pages.map((page) => ({ page, nodes: 0, milliseconds: 0, cpu: 0 }));
    const positions = await benchPositions();
    for (const position of positions) {
      for (const page of pages) await search(page, position, "nnue", { depth: WARM_UP_DEPTH });
    }
    for (const position of positions) {
      for (const form of [site, native]) {
        const before = await cpuSeconds(session, server);
        const { nodes, milliseconds } = await search(form.page, position, "nnue", { depth: DEPTH });
        const after = await cpuSeconds(session, server);
        const process = form === site ? "browser" : "server";
        form.nodes += nodes;
        form.milliseconds += milliseconds;
        form.cpu += after[process] - before[process];
      }
    }
    assert.equal(site.nodes, native.nodes, "the two are builds of different searches");
    const afterChess = await engineBytes(site.page);
    await site.page.evaluate(() => {
      const task = { player: "mcts", work: { think: { time: 20_000 } } };
      return window.connection.start({ game: "hex", moves: ["a3"] }, task, {});
    });
    return { site, native, afterChess, afterHex: await engineBytes(site.page) };
  } finally {
    await Promise.all([host.stop(), server.stop()]);
  }
}

const megabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;
const percent = (share) => `${Math.round(100 * share)}%`;
const browser = await startBrowser();
try {
  const visits = [];
  while (visits.length < STARTS) visits.push(await visit(browser));
  console.log(`Download of a first visit: ${megabytes(visits[0].bytes)}`);
  printSpan("From opening the page to a board that takes a move", visits, "opened", "usable");
  printSpan("From opening the page to the first move on the board", visits, "opened", "moved");
  printSpan("From that move to the computer's answer", visits, "moved", "answered");

  const { site, native, afterChess, afterHex } = await race(browser);
  const speed = ({ nodes, milliseconds }) => `${Math.round(nodes / milliseconds)} knps`;
  console.log(
    `Search of ${site.nodes} nodes: ${speed(site)} in Chromium, ${speed(native)} native.`,
    `That is ${percent(native.milliseconds / site.milliseconds)} by the clock,`,
    `and ${percent(native.cpu / site.cpu)} by CPU time`,
  );
  console.log(`Memory: ${megabytes(afterChess)} after chess, ${megabytes(afterHex)} after Hex too`);
} finally {
  await browser.close();
}
