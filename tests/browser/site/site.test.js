// What only the static site does.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { benchPositions, engineBytes, openEngine, search } from "../engine.js";
import { startFileServer } from "../file-server.js";
import { SITE, startBrowser, startServer, Tab } from "../support.js";

let browser;
before(async () => (browser = await startBrowser()));
after(() => browser?.close());

/** A host and a browser profile for one test. */
async function fresh(t) {
  const host = await startFileServer(SITE);
  const context = await browser.newContext({ locale: "en-GB" });
  t.after(() => Promise.all([context.close(), host.stop()]));
  return { host, context };
}

async function engine(t, start = () => startFileServer(SITE)) {
  const host = await start();
  const page = await openEngine(browser, host.url);
  t.after(() => Promise.all([page.close(), host.stop()]));
  return page;
}

const isKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const cacheNames = (page) => page.evaluate(() => caches.keys());

/** Has the host serve a later build, which differs in its version and its styles. */
function publish(host, version) {
  const [, built] = readFileSync(join(SITE, "index.html"), "utf8").match(/\?v=(\w+)/);
  const rule = `:root{--build:${version}}`;
  host.edit = (name, bytes) => {
    if (name === "styles/main.css") return Buffer.from(bytes + rule);
    if (!["index.html", "service-worker.js"].includes(name)) return bytes;
    const grown = (size) => Number(size) + rule.length;
    const text = `${bytes}`.replace(/(?<=main\.css\?v=\w+": )\d+/, grown);
    return Buffer.from(text.replaceAll(built, version));
  };
}
const build = () => getComputedStyle(document.documentElement).getPropertyValue("--build");

test("WebAssembly searches the same nodes as native code, for the same reasons", async (t) => {
  const pages = [await engine(t), await engine(t, startServer)];
  for (const [player, depth] of Object.entries({ nnue: 7, classical: 5 })) {
    for (const position of await benchPositions()) {
      const searches = pages.map((page) => search(page, position, player, { depth }));
      const [site, native] = await Promise.all(searches);
      assert.ok(native.nodes > 100, position);
      assert.equal(site.nodes, native.nodes, `${player} in ${position}`);
      assert.equal(site.move, native.move);
      assert.deepEqual(site.explanation.summary, native.explanation.summary);
    }
  }
});

test("a search holds up no question, and a stopped one gives its move and reasons", async (t) => {
  const page = await engine(t);
  for (const [game, player, settings] of [
    ["chess", "nnue", {}],
    ["hex", "mcts", {}],
    ["tictactoe", "minimax", { size: { columns: 8, rows: 8 }, line: 5 }],
  ]) {
    const { order, answer, milliseconds } = await page.evaluate(
      async ([line, player]) => {
        const [order, hurry, began] = [[], new AbortController(), performance.now()];
        const { promise: isThinking, resolve: onProgress } = Promise.withResolvers();
        const task = { player, work: { think: { time: 60_000 } } };
        const thought = window.connection.start(line, task, { hurry: hurry.signal, onProgress });
        thought.then(() => order.push("thought"));
        await isThinking;
        await window.connection.ask(line, "deal");
        order.push("question");
        hurry.abort();
        return { answer: await thought, order, milliseconds: performance.now() - began };
      },
      [{ game, settings }, player],
    );
    assert.deepEqual(order, ["question", "thought"], game);
    assert.ok(milliseconds < 50_000, `${game} thought to its limit`);
    assert.match(answer.move, /^[a-k]\d/);
    assert.ok(answer.explanation.summary.length > 0, game);
  }
  // A stop is for one task alone.
  const [start] = await benchPositions();
  const [once, again] = [await engine(t), page].map((it) =>
    search(it, start, "nnue", { depth: 10 }),
  );
  assert.equal((await again).nodes, (await once).nodes);
  assert.ok((await engineBytes(page)) < 200e6, "too much memory for a phone");
});

test("chance differs from one visit to the next, and records have today's date", async (t) => {
  const deals = (page) =>
    page.evaluate(() => {
      const line = { game: "chess", settings: { chess960: true } };
      return Promise.all([1, 2, 3, 4].map(() => window.connection.ask(line, "deal")));
    });
  assert.notDeepEqual(await deals(await engine(t)), await deals(await engine(t)));
  const { host, context } = await fresh(t);
  const today = () => new Date().toISOString().slice(0, 10).replaceAll("-", ".");
  const [earlier, tab] = [today(), await Tab.open(context, host.url, "chess")];
  const { record } = await tab.saved();
  assert.ok(record.includes(earlier) || record.includes(today()), record);
});

test("one visit fetches under 5 MB, and then every game works with the host gone", async (t) => {
  const { host, context } = await fresh(t);
  const first = await Tab.open(context, host.url, "chess");
  await isKept(first.page);
  const bytes = host.sent.reduce((sum, { length }) => sum + length, 0);
  assert.ok(bytes < 5e6, JSON.stringify(host.sent));
  const files = readdirSync(SITE, { recursive: true }).filter((name) => name.includes("."));
  assert.deepEqual(new Set(host.sent.map(({ name }) => name)), new Set(files));
  await first.page.close();

  host.stop();
  await context.setOffline(true);
  const moves = { chess: "e2e4", hexapawn: "b1b2", tictactoe: "b2", hex: "f6" };
  for (const [game, move] of Object.entries(moves)) {
    const address = game === "hex" ? `${host.url}index.html?from=a-link` : host.url;
    const tab = await Tab.open(context, address, game);
    await tab.play(move);
    await tab.isOverAfter(2);
    assert.equal((await tab.moves()).length, 2, game);
    await tab.page.close();
  }
});

test("a browser offers to install it", async (t) => {
  const { host, context } = await fresh(t);
  const { page } = await Tab.open(context, host.url, "chess");
  await isKept(page);
  const session = await context.newCDPSession(page);
  const { url, errors } = await session.send("Page.getAppManifest");
  assert.deepEqual([url, errors], [`${host.url}manifest.json`, []]);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  // A test's profile is a private one.
  const others = installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito");
  assert.deepEqual(others, []);
});

test("a new version replaces the cached one, but not under a player's hands", async (t) => {
  const { host, context } = await fresh(t);
  const tab = await Tab.open(context, host.url, "chess");
  const { page } = tab;
  await isKept(page);
  await page.evaluate(() => caches.open("another site of the same origin"));
  // A browser looks for a new version whenever it likes, so the test asks until it has been found.
  const keepLooking = () =>
    page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      window.replaced = new Promise((done) => (navigator.serviceWorker.oncontrollerchange = done));
      setInterval(() => registration.update(), 200);
    });
  const expectBuild = async (version) => {
    await tab.holds("e4", "pawn, White");
    assert.equal(await page.evaluate(build), version);
  };

  await page.reload();
  await tab.play("e2e4");
  await tab.isOverAfter(2);
  await keepLooking();
  publish(host, "second");
  await page.evaluate(() => window.replaced.then(() => {}));
  await expectBuild("");
  await page.reload();
  await expectBuild("second");

  await keepLooking();
  const reloaded = page.waitForEvent("load");
  publish(host, "third");
  await reloaded;
  await expectBuild("third");
  const kept = ["another site of the same origin", `matchbox ${host.url} third`];
  assert.deepEqual(await cacheNames(page), kept);
});

test("a version that is still being uploaded is not taken until it is whole", async (t) => {
  const { host, context } = await fresh(t);
  const { page } = await Tab.open(context, host.url, "chess");
  await isKept(page);
  await page.reload();
  const [cached] = await cacheNames(page);
  /** Has the browser look for a version, and waits until it is installed or refused. */
  const update = () =>
    page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (installing?.state === "installing") {
        await new Promise((changed) => (installing.onstatechange = changed));
      }
    });
  const stale = (name) => readFileSync(join(SITE, name));
  const faults = [
    ["engine.bin", () => assert.fail("not there yet")],
    ["engine.bin", (name) => stale(name).subarray(0, 1e5)],
    ["styles/main.css", stale],
    ["index.html", stale],
  ];
  for (const [index, [faulty, send]] of faults.entries()) {
    publish(host, `upload${index}`);
    const whole = host.edit;
    host.edit = (name, bytes) => (name === faulty ? send : whole)(name, bytes);
    await update();
    assert.deepEqual(await cacheNames(page), [cached], `fault ${index}, in ${faulty}`);
  }

  // The browser's own cache still has the half of this version's engine.
  const reloaded = page.waitForEvent("load");
  publish(host, "upload1");
  await page.evaluate(() => void navigator.serviceWorker.ready.then((it) => it.update()));
  await reloaded;
  await page.locator(".cell.movable").first().waitFor();
  assert.equal(await page.evaluate(build), "upload1");
});

test("a failed download is tried again, and a crashed engine loses no game", async (t) => {
  const { host, context } = await fresh(t);
  host.edit = (name, bytes) => (name === "engine.bin" ? bytes.subarray(0, 1e5) : bytes);
  const page = await context.newPage();
  await page.goto(host.url);
  await page.locator(".notice", { hasText: "could not be downloaded" }).waitFor();
  host.edit = (name, bytes) => bytes;
  await page.locator(".cell.movable").first().waitFor();
  await page.close();

  const tab = await Tab.open(context, host.url, "chess");
  await tab.play("e2e4");
  await tab.isOverAfter(2);
  await tab.page.workers()[0].evaluate(() => reportError(new Error("a panic")));
  await tab.see(".notice", "The engine has stopped");
  await tab.page.locator(".notice", { hasText: "engine" }).waitFor({ state: "hidden" });
  await tab.play("g1f3");
  await tab.isOverAfter(4);
  assert.equal((await tab.moves())[0], "e4");
});
