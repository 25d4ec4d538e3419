// The engine behind a page, asked through the page's own `Connection` with no board in between.

import { join } from "node:path";
import { text } from "node:stream/consumers";
import { run } from "./support.js";

const SOURCE = join(import.meta.dirname, "../../src/web/page");

/** The positions of `CHESS bench`, but for the last, which is of Chess960. */
export async function benchPositions() {
  const lines = (await text(run("bench", "--depth", "1").stdout)).trim().split("\n");
  return lines.slice(0, -2).map((line) => line.replace(/^ *\d+ +/, ""));
}

/** Opens the site's document or the server's, with `connection` in place of the board. */
export async function openEngine(browser, url) {
  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.route("**/main.js*", (route) => route.fulfill({ contentType: "text/javascript" }));
  await page.route("**/source/**", (route) =>
    route.fulfill({ path: join(SOURCE, route.request().url().split("/source/")[1]) }),
  );
  await page.goto(url);
  await page.evaluate(async () => {
    const { Connection } = await import("./source/connection.js");
    window.connection = new Connection();
    await new Promise((resolve, reject) => window.connection.open(resolve, reject));
  });
  return page;
}

/** Searches a chess position to a depth, and times that up to the last report. */
export function search(page, start, player, limits) {
  return page.evaluate(
    async ([start, player, limits]) => {
      const [began, found] = [performance.now(), {}];
      const onProgress = ({ nodes }) =>
        Object.assign(found, { nodes, milliseconds: performance.now() - began });
      const task = { player, work: { think: { time: 60_000, ...limits } } };
      const answer = await window.connection.start({ game: "chess", start }, task, { onProgress });
      return { ...found, move: answer.move, explanation: answer.explanation };
    },
    [start, player, limits],
  );
}

/** The bytes of WebAssembly memory in all of a page's workers. It never shrinks. */
export async function engineBytes(page) {
  const ofEach = page.workers().map((worker) => worker.evaluate("engine.memory.buffer.byteLength"));
  return (await Promise.all(ofEach)).reduce((sum, bytes) => sum + bytes);
}
