// How long the board takes to be usable, and to draw a move. Run it with `npm run bench`.

import { startBrowser, startServer } from "../tests/browser/support.js";
import { blankTab, playFirstMove, printSpan } from "./first-move.js";

const RUNS = 15;

/** Each run has a port of its own, so the browser has nothing cached. */
async function measure(context) {
  const page = await blankTab(context);
  const began = Date.now();
  const server = await startServer();
  try {
    return { began, ...(await playFirstMove(page, server.url)) };
  } finally {
    await Promise.all([page.close(), server.stop()]);
  }
}

const browser = await startBrowser();
const runs = [];
try {
  const context = await browser.newContext({ locale: "en-GB" });
  // A running browser has a window open already.
  await context.newPage();
  while (runs.length < RUNS) runs.push(await measure(context));
} finally {
  await browser.close();
}
printSpan("From the command to a board that takes a move", runs, "began", "usable");
printSpan("From a click to the move on the board", runs, "pressed", "moved");
