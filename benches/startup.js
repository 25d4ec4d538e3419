// How long the board takes to be usable, and to draw a move. Run it with `npm run bench`.

import { setTimeout } from "node:timers/promises";
import { startBrowser, startServer } from "../tests/browser/support.js";

const RUNS = 15;
/** Lets the browser finish opening the blank tab, which is not the program's work. */
const REST_MILLISECONDS = 400;

/** Runs in the page, where waiting costs no round trip to the browser's driver. */
function watch() {
  const painted = (selector) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        // The page draws in an animation frame, so the next task comes after the painting.
        window.setTimeout(() => resolve(Date.now()));
      });
      observer.observe(document, { subtree: true, childList: true, attributes: true });
    });
  window.moments = {
    usable: painted(".cell.movable"),
    moved: painted('[data-piece="e4"]'),
  };
  addEventListener("pointerdown", () => (window.moments.pressed = Date.now()), true);
}

/** Each run has a port of its own, so the browser has nothing cached. */
async function measure(context) {
  const page = await context.newPage();
  await page.addInitScript(watch);
  await setTimeout(REST_MILLISECONDS);

  const began = Date.now();
  const server = await startServer();
  try {
    await page.goto(server.url, { waitUntil: "commit" });
    const usable = (await page.evaluate(() => window.moments.usable)) - began;
    for (const name of ["e2", "e4"]) await page.click(`[data-cell="${name}"]`);
    const move = await page.evaluate(
      async () => (await window.moments.moved) - window.moments.pressed,
    );
    return { usable, move };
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
for (const [key, title] of [
  ["usable", "From the command to a board that takes a move"],
  ["move", "From a click to the move on the board"],
]) {
  const times = runs.map((run) => run[key]).sort((one, other) => one - other);
  console.log(`${title}: median ${times[RUNS >> 1]} ms (${times[0]} to ${times.at(-1)})`);
}
