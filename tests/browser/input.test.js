// Mouse, keyboard and touch.

import assert from "node:assert/strict";
import { phone, suite } from "./support.js";

const { inTab } = suite();

async function tap(tab, moves) {
  for (const name of moves.match(/[a-z]\d+/g)) await tab.cell(name).tap();
}

/** Checks that an element is wholly on the screen, and under nothing else. */
async function assertInSight(tab, selector) {
  const isSeen = await tab.page.locator(selector).evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const isInside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    const uppermost = document.elementFromPoint((left + right) / 2, bottom - 3);
    return isInside && element.contains(uppermost);
  });
  assert.ok(isSeen, `${selector} at ${JSON.stringify(tab.page.viewportSize())}`);
}

inTab(
  "the tap that opens the choice of a promotion never makes it",
  "chess",
  async (tab) => {
    await tab.start("Human", "Human");
    // Black's pawn promotes at the foot of the board, and White's at its head.
    await tab.open("8/6P1/8/k7/8/7K/6p1/8 w - - 0 1");
    for (const [height, move] of [480, 553, 667, 844].flatMap((it) => [
      [it, "g7g8"],
      [it, "g2g1"],
    ])) {
      await tab.page.setViewportSize({ width: 375, height });
      await tap(tab, move);
      await tab.see("dialog", "Promote to");
      await tab.button("Rook").tap();
      await tab.holds(move.slice(2), `rook, ${move === "g7g8" ? "White" : "Black"}`);
      if (move === "g2g1") await tab.button("Undo").dblclick();
    }
  },
  phone(375, 553),
);

inTab(
  "a small Hex cell takes two taps, and the expected line takes one",
  "hex",
  async (tab) => {
    await tab.start("Human", "Human", { Columns: "11" });
    for (const [height, least] of [
      [553, 27],
      [667, 33],
      [844, 35],
    ]) {
      await tab.page.setViewportSize({ width: 375, height });
      const { width } = await tab.cell("f6").boundingBox();
      assert.ok(width >= least, `${width} pixels at ${height}`);
    }
    await tap(tab, "f6 f5");
    await tab.button("Play f5").waitFor();
    assert.deepEqual(await tab.moves(), []);
    await tap(tab, "f5");
    await tab.holds("f5", "stone, Black");
    await tap(tab, "c3");
    await tab.button("Play c3").tap();
    await tab.holds("c3", "stone, White");

    await tab.button("Hint").tap();
    await tab.page.locator(".advice .lead").waitFor();
    await tab.page.locator(".advice .candidate").first().tap();
    await tab.page.locator(".advice .miniature .foreseen").first().waitFor();
    assert.deepEqual(await tab.moves(), ["f5", "c3"]);
  },
  phone(375, 553),
);

inTab(
  "the board and the clocks are in sight on a phone, upright or on its side",
  "chess",
  async (tab) => {
    for (const name of ["Chess", "Hexapawn"]) {
      await tab.page.getByRole("link", { name }).tap();
      await tab.see("nav [aria-current=true]", name);
      await tab.start("Human", name === "Chess" ? "Computer" : "Learning machine", {
        Clock: "5+3",
      });
      for (const [width, height] of [
        [375, 667],
        [375, 553],
        [667, 331],
        [844, 390],
      ]) {
        await tab.page.setViewportSize({ width, height });
        await tab.page.evaluate(() => scrollTo(0, 0));
        for (const part of [".board", ".players", ".status"]) await assertInSight(tab, part);
      }
    }
  },
  phone(375, 667),
);

inTab("no quick press is dropped, and arrows step after a move by mouse", "chess", async (tab) => {
  await tab.start("Human", "Human");
  await tab.play("e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1h1");
  await tab.holds("g1", "king, White");
  await tab.page.keyboard.press("ArrowLeft");
  await tab.holds("e1", "king, White");
  // These come faster than any answer could.
  const press = (keys) =>
    tab.page.evaluate((keys) => {
      for (const key of keys)
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    }, keys);
  await press(Array(4).fill("ArrowLeft"));
  await tab.see(".move-list [aria-current]", "e5");
  await press(Array(5).fill("ArrowRight"));
  await tab.see(".move-list [aria-current]", "O-O");
  await tab.button("Undo").evaluate((undo) => [undo.click(), undo.click()]);
  await tab.holds("f8", "bishop, Black");
  assert.equal((await tab.mainLine()).length, 5);
  await tab.button("Redo").evaluate((redo) => [redo.click(), redo.click()]);
  await tab.holds("g1", "king, White");
  assert.equal((await tab.mainLine()).length, 7);
});

inTab("check is said in words, and a move that ignores it is explained", "chess", async (tab) => {
  await tab.start("Human", "Human");
  await tab.play("e2e4 f7f6 d1h5");
  await tab.status("Check!");
  await tab.play("a7");
  await tab.cell("a6").click({ force: true });
  await tab.status("Black is in check; try g6.");
  await tab.play("g7g6");
  await tab.status("White to move");
});

inTab("the focus stays on the page after Swap", "hex", async (tab) => {
  await tab.start("Human", "Human", { "Swap rule": true });
  await tab.page.locator(".cell[tabindex='0']").focus();
  await tab.page.keyboard.press("Enter");
  await tab.button("Swap").focus();
  await tab.page.keyboard.press("Enter");
  await tab.holds("d4", "stone, White");
  await tab.page.locator(".cell:focus").waitFor();
});

inTab(
  "two machines on a clock can be followed, and a slow press on Pause counts",
  "hex",
  async (tab) => {
    await tab.start("Random player", "Random player", { Columns: "11", Clock: "1+0" });
    await tab.button("Pause").hover();
    await tab.page.mouse.down();
    const before = (await tab.moves()).length;
    await tab.page
      .locator(".move-list button")
      .nth(before + 1)
      .waitFor();
    await tab.page.mouse.up();
    await tab.status("Paused");
    assert.ok((await tab.moves()).length < before + 10);
    // Their pauses are not on their clocks.
    assert.deepEqual(await tab.page.locator(".clock").allTextContents(), ["1:00", "1:00"]);
    await tab.button("Resume").click();
    await tab.status("thinking");
  },
  { keepsPace: true },
);

inTab(
  "a game that is loaded on a phone comes into sight",
  "chess",
  async (tab) => {
    await tab.page.locator(".rules").scrollIntoViewIfNeeded();
    await tab.open("7k/8/6K1/8/8/8/8/R7 w - - 0 1");
    await tab.holds("h8", "king, Black");
    assert.ok((await tab.cell("h8").boundingBox()).y > 0);
  },
  phone(375, 553),
);
