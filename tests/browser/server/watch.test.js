// `CHESS match --watch`.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { run, startBrowser } from "../support.js";

const MARKUP = "<img src=x onerror=alert(1)> {los}";
const RANDOM = ["--engine", "player=random"];

let browser;
before(async () => (browser = await startBrowser()));
after(() => browser?.close());

/** Starts a match, and opens its page. */
async function watch(context, words, options = {}) {
  const out = mkdtempSync(join(tmpdir(), "matchbox-"));
  const child = run("match", ...words, "--watch", "--no-open", "--out", out);
  const [ended, faults] = [once(child, "exit"), []];
  const page = await browser.newPage({ locale: "en-GB", ...options });
  context.after(async () => {
    child.kill("SIGKILL");
    await Promise.all([ended, page.close()]);
    rmSync(out, { recursive: true });
  });
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (note) => note.type() === "error" && faults.push(note.text()));
  for await (const line of createInterface(child.stderr)) {
    if (!line.startsWith("Watch at ")) continue;
    await page.goto(line.slice("Watch at ".length));
    break;
  }
  child.stderr.resume();
  const see = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
  return { page, see, child, ended, faults, out };
}

test("a finished match can be stepped through, and ends with its page", async (context) => {
  const words = ["tictactoe", "--engine", "player=minimax", `name=${MARKUP}`, ...RANDOM];
  words.push("--depth", "2", "--games", "4", "--random-plies", "0");
  const { page, see, ended, faults, out } = await watch(context, words);
  await see(".match-progress", "Tic-Tac-Toe · Finished. Games: 4");
  const { wins, draws, losses } = JSON.parse(readFileSync(join(out, "summary.json"))).engines[0];
  const row = await page.locator("tbody tr", { hasText: MARKUP }).locator("*").allTextContents();
  assert.deepEqual(row.slice(0, 4), [MARKUP, `${wins}`, `${draws}`, `${losses}`]);
  const [last, card] = ["tbody td:last-child", ".match-standings"].map((it) => page.locator(it));
  const [cell, box] = [await last.first().boundingBox(), await card.boundingBox()];
  assert.ok(cell.width > 20 && cell.x + cell.width < box.x + box.width, "the Elo is out of sight");
  await see(".match-standings", `${MARKUP}: LOS`);
  assert.equal(await page.locator("main img").count(), 0);

  await page.locator(".match-finished button").last().click();
  await see(".match-caption", "Game 1");
  const moves = await page.locator(".move-list button").allTextContents();
  const [, recorded] = readFileSync(join(out, "games.txt"), "utf8").split("\n");
  assert.deepEqual(moves, recorded.match(/[a-c][1-3]/g));
  await page.getByRole("button", { name: "To the start" }).click();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  const pieces = await page.$$eval("[data-piece]", (all) => all.map((it) => it.dataset.piece));
  assert.deepEqual(pieces.sort(), moves.slice(0, 2).sort());
  assert.equal(await page.locator(".match-graph .score[d]").count(), 2);

  assert.deepEqual(faults, []);
  await page.close();
  assert.deepEqual(await ended, [0, null]);
});

test("running games have boards and clocks, and Ctrl-C is shown", async (context) => {
  // This engine thinks for as long as it may, so both games stay at their second ply.
  const script = `while read -r line; do case $line in uci) echo uciok;; isready) echo readyok;;
    stop) echo bestmove e2e4;; quit) exit;; esac; done`;
  const words = [...RANDOM, "--engine", "cmd=sh", "arg=-c", `arg=${script}`, "name=Lento"];
  words.push("--tc", "600", "--random-plies", "0", "--same-sides", "--concurrency", "2");
  const options = { locale: "it", viewport: { width: 390, height: 844 } };
  const { page, see, child, ended, faults } = await watch(context, words, options);
  await see(".match-progress", "Scacchi · Partite: 0 su 100");
  await page.locator(".match-tables button").nth(1).click();
  await page.locator(".match-tables button:last-child[aria-current=true]").waitFor();
  await see(".match-player.second.to-move", "Lento");
  const clock = page.locator(".second .match-clock");
  await clock.filter({ hasNotText: await clock.textContent() }).waitFor();
  assert.match(await clock.textContent(), /^[89]:\d\d$/);
  assert.equal(await page.locator(".board [data-piece]").count(), 32);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

  assert.deepEqual(faults, []);
  child.kill("SIGINT");
  assert.deepEqual(await ended, [1, null]);
  await see(".match-progress", "Interrotto");
  await see(".match-caption", "Incompiuta");
});

test("Hex and Hexapawn are drawn, and tabs past the limit are refused", async (context) => {
  await watch(context, ["hexapawn", ...RANDOM, ...RANDOM, "--games", "1"]).then(({ page }) =>
    page.locator(".board .piece.pawn").first().waitFor(),
  );
  const { page, see } = await watch(context, [
    "hex",
    "--size=4",
    "--random-plies=0",
    "--games=4",
    ...RANDOM,
    ...RANDOM,
  ]);
  await see(".match-caption", /Game 4.*joined/);
  assert.ok((await page.locator(".board.hexagonal .decisive").count()) >= 4);
  const refusal = await page.evaluate(async () => {
    for (let tabs = 2; ; tabs++) {
      const socket = new WebSocket(`ws://${location.host}/socket`);
      socket.onopen = () => socket.send("{}");
      const { data } = await new Promise((resolve) => (socket.onmessage = resolve));
      if (JSON.parse(data).refusal || tabs > 40) return tabs;
    }
  });
  assert.equal(refusal, 33);
});
