// What outlasts a reload, a tab and the browser, and what two tabs do to each other.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { suite, Tab } from "./support.js";

const { shared, inTab } = suite();

function sample(name) {
  return JSON.parse(readFileSync(join(import.meta.dirname, "../samples", name), "utf8"));
}

async function visit(tab, name) {
  await tab.page.getByRole("link", { name, exact: true }).click();
  await tab.see("nav [aria-current=true]", new RegExp(`^${name}$`));
}

async function resignToLearner(tab) {
  await tab.play("b1b2");
  await tab.isOverAfter(2);
  await tab.button("Resign").click();
  await tab.button("Resign", "dialog").click();
  await tab.see(".open-box", "It won");
}

inTab(
  "a game and its reasons outlast the tab, and earlier games are listed",
  "chess",
  async (tab, context) => {
    await tab.start("Human", "Random player");
    await tab.play("e2e4");
    await tab.isOverAfter(2);
    const moves = await tab.moves();
    await tab.button("Undo").click();
    await tab.holds("e2", "pawn, White");
    await tab.page.reload();
    await tab.button("Redo").click();
    await tab.holds("e4", "pawn, White");
    await visit(tab, "Hex");
    await tab.page.goBack();
    await tab.holds("d2", "pawn, White");
    await tab.page.close();

    const next = await Tab.open(context, shared.server.url, "");
    await next.see(".reasons", `Why Random player played ${moves[1]}`);
    await next.start("Human", "Human");
    await next.start("Human", "Human");
    await next.play("d2d4");
    assert.equal((await next.library()).length, 2);
    await next.button("My games").click();
    assert.equal((await next.download("Download all")).match(/\[Event /g).length, 2);
    await next.page.locator(".game-list button", { hasText: "Human – Random player" }).click();
    await next.holds("e4", "pawn, White");
    await next.button("My games").click();
    await next.button("Delete this game").click();
    await next.button("Delete").click();
    await next.page.locator(".game-list li").nth(1).waitFor({ state: "detached" });
    assert.deepEqual(next.faults, []);
  },
);

inTab("two tabs lose nothing of each other's games or lessons", "chess", async (tab, context) => {
  await tab.start("Human", "Human");
  await tab.play("e2e4");
  await tab.library();
  const other = await Tab.open(context, shared.server.url, "chess");
  await other.play("c7c5");
  await tab.play("e7e5");
  for (const [each, reply] of [
    [other, "c5"],
    [tab, "e5"],
  ]) {
    assert.equal((await each.library()).length, 2);
    await each.page.reload();
    await each.holds(reply, "pawn, Black");
    await visit(each, "Hexapawn");
  }
  for (const each of [other, tab]) await resignToLearner(each);
  await other.page.reload();
  for (const each of [other, tab]) await each.see(".results", "Won: 2");
  assert.deepEqual(other.faults, []);
});

inTab("a move that is made as the page closes is kept", "tictactoe", async (tab) => {
  await tab.start("Human", "Human");
  await tab.cell("b2").evaluate((cell) => {
    // No transaction gets as far as writing.
    IDBObjectStore.prototype.get = () => ({});
    cell.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  });
  await tab.page.reload();
  await tab.holds("b2", "X");
  assert.equal((await tab.library()).length, 1);
});

inTab(
  "a browser that will not store is reported, and the page goes on",
  "hexapawn",
  async (tab) => {
    await tab.see(".notice", "is not storing your games");
    await resignToLearner(tab);
    await tab.button("Play again").click();
    await resignToLearner(tab);
    await tab.see(".results", "Won: 2");
    assert.equal((await tab.library()).length, 2);
  },
  {
    before: (context) =>
      context.addInitScript(() => {
        IDBObjectStore.prototype.put = Storage.prototype.setItem = () => {
          throw new DOMException("full", "QuotaExceededError");
        };
      }),
  },
);

/** Both samples hold the same games. */
async function assertSampleGames(tab) {
  await tab.holds("f4", "pawn, White");
  await tab.see(".variation", "f4");
  assert.deepEqual(await tab.mainLine(), ["e4", "e5", "Nf3"]);
  await visit(tab, "Hex");
  await tab.status(/White wins.*Black resigned/);
  assert.deepEqual(await tab.page.locator(".clock").allTextContents(), ["5:03", "5:03"]);
  await visit(tab, "Hexapawn");
  await tab.see(".open-box", "It won");
  await tab.see(".results", "Won: 1");
  await tab.button("Previous move").click();
  await tab.button("Next move").click();
  await tab.see(".shelf", "Boxes: 1");
}

inTab("what a tab of release 0.1 holds is taken over", "chess", async (tab, context) => {
  const becomeOld = async ({ page }) => {
    await page.evaluate(
      (values) => {
        for (const [key, value] of values) sessionStorage.setItem(key, JSON.stringify(value));
      },
      Object.entries(sample("page-1.json")),
    );
    await page.reload();
  };
  await becomeOld(tab);
  await assertSampleGames(tab);
  await tab.page.reload();
  await tab.see(".results", "Won: 1");

  // A second old tab had a learner of its own.
  const other = await Tab.open(context, shared.server.url, "hexapawn");
  await becomeOld(other);
  await other.see(".results", "Won: 2");
  assert.equal((await other.library()).length, 2);
});

inTab("what version 2 stored still opens", "chess", async (tab, context) => {
  await tab.library();
  await tab.page.evaluate(async ({ stores, places }) => {
    const opening = indexedDB.open("matchbox");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const transaction = opening.result.transaction(Object.keys(stores), "readwrite");
    for (const [name, values] of Object.entries(stores)) {
      for (const [key, value] of Object.entries(values))
        transaction.objectStore(name).put(value, key);
    }
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    for (const [key, value] of Object.entries(places))
      localStorage.setItem(key, JSON.stringify(value));
  }, sample("page-2.json"));
  const next = await Tab.open(context, shared.server.url, "chess");
  await assertSampleGames(next);
  await visit(next, "Tic-Tac-Toe");
  await next.see(".notes", /Blunder.*A slip/);
  await next.see(".players", "Ann");
  assert.deepEqual(next.faults, []);
});
