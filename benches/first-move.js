// Times the start of a game in a tab, for the benchmarks of both forms of the page.

import { setTimeout } from "node:timers/promises";

/** Lets the browser finish opening the blank tab, which is not Matchbox's work. */
const REST_MILLISECONDS = 400;

/** Runs in the page, where waiting costs no round trip to the browser's driver. */
function watch() {
  const painted = (selector, count = 1) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (document.querySelectorAll(selector).length < count) return;
        observer.disconnect();
        // The page draws in an animation frame, so the next task comes after the painting.
        window.setTimeout(() => resolve(Date.now()));
      });
      observer.observe(document, { subtree: true, childList: true, attributes: true });
    });
  window.moments = {
    opened: performance.timeOrigin,
    usable: painted(".cell.movable"),
    moved: painted('[data-piece="e4"]'),
    answered: painted(".move-list button", 2),
  };
  addEventListener("pointerdown", () => (window.moments.pressed = Date.now()), true);
}

/** Runs in the page. */
function centres(cells) {
  return cells.map((name) => {
    const box = document.querySelector(`[data-cell="${name}"]`).getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  });
}

/** A tab of a browser, or of one of its contexts, that is ready for `playFirstMove`. */
export async function blankTab(opener, options) {
  const page = await opener.newPage(options);
  await page.addInitScript(watch);
  await setTimeout(REST_MILLISECONDS);
  return page;
}

/**
 * Opens the page, plays e4 as soon as the board takes it, and waits for the answer.
 * @returns {Promise<Record<"opened" | "usable" | "pressed" | "moved" | "answered", number>>} Dates.
 */
export async function playFirstMove(page, url) {
  const moment = (name) => page.evaluate((name) => window.moments[name], name);
  await page.goto(url, { waitUntil: "commit" });
  const moments = { usable: await moment("usable") };
  // `page.click` would first have the page compile a large script of the driver's.
  for (const [x, y] of await page.evaluate(centres, ["e2", "e4"])) await page.mouse.click(x, y);
  for (const name of ["moved", "answered", "opened", "pressed"]) moments[name] = await moment(name);
  return moments;
}

/** Prints the median and the range of the time between two moments of each run. */
export function printSpan(title, runs, from, to) {
  const times = runs.map((run) => Math.round(run[to] - run[from]));
  times.sort((one, other) => one - other);
  console.log(`${title}: median ${times[times.length >> 1]} ms (${times[0]} to ${times.at(-1)})`);
}
