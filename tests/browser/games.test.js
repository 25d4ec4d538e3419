// Each game, played to its end, and what it shows on the way.

import assert from "node:assert/strict";
import { suite } from "./support.js";

const { inTab } = suite();

inTab("chess is played to mate, by clicking and by dragging", "chess", async (tab) => {
  await tab.start("Human", "Human");
  await tab.play("f2");
  await tab.page.locator(".target").nth(1).waitFor();
  assert.equal(await tab.page.locator(".target").count(), 2);
  await tab.play("f3");
  await tab.status("Black to move");
  await tab.cell("e7").dragTo(tab.cell("e4"), { force: true });
  await tab.cell("e7").dragTo(tab.cell("e5"), { force: true });
  await tab.play("g2g4 d8h4");
  await tab.status(/Black wins.*Checkmate/);
  assert.deepEqual(await tab.moves(), ["f3", "e5", "g4", "Qh4#"]);
  assert.equal(await tab.page.locator(".last-move").count(), 2);
  assert.match((await tab.saved()).record, /\[Result "0-1"\][^]*1\. f3 e5 2\. g4 Qh4#/);
});

inTab("a pawn becomes the piece that is picked", "chess", async (tab) => {
  await tab.start("Human", "Human");
  await tab.open("8/P6k/8/8/8/8/6P1/K7 w - - 0 1");
  await tab.play("a7a8");
  await tab.button("Close").click();
  await tab.play("a7a8");
  await tab.button("Knight").click();
  await tab.holds("a8", "knight, White");
  assert.match((await tab.saved()).position, /^N7\/7k\//);
});

inTab("a chess player thinks in view, can be hurried, and gives reasons", "chess", async (tab) => {
  await tab.start("Human", "Computer, 30 s a move");
  await tab.play("e2e4");
  await tab.page.locator(".board .arrow.rank-2").waitFor();
  await tab.button("Flip").click();
  await tab.page.locator(".evaluation.flipped[aria-valuetext]").waitFor();
  await tab.button("Move now").click();
  await tab.page.locator(".reasons .lead").waitFor({ timeout: 20_000 });
  await tab.status("Your move");
  assert.equal(await tab.page.locator(".reasons .candidates li").count(), 3);
  assert.match(await tab.page.locator(".evaluation").textContent(), /^[+−]?\d\.\d$/);
});

inTab("chess starts at a friendly level, and hints at full strength", "chess", async (tab) => {
  const plate = tab.page.locator(".player small").last();
  await tab.see(".player small", /Black · \w.* \(about \d+\)/);
  await tab.start("Human", "Computer, Beginner (about 400)");
  await tab.play("e2e4");
  await tab.isOverAfter(2);
  assert.equal(await tab.page.locator(".reasons .candidates li").count(), 1);
  await tab.button("Hint").click();
  await tab.page.locator(".advice .lead").waitFor();
  assert.equal(await tab.page.locator(".advice .candidates li").count(), 3);
  await tab.page.reload();
  await tab.status("Your move");
  assert.equal(await plate.textContent(), "Black · Beginner (about 400)");
  assert.match((await tab.saved()).record, /\[Black "Matchbox nnue \(Beginner\)"\]/);
});

inTab("a clock that runs out loses the game", "chess", async (tab) => {
  await tab.page.clock.install();
  await tab.start("Human", "Human", { Clock: "1+0" });
  await tab.play("e2e4");
  await tab.status("Black to move");
  assert.equal(await tab.page.locator(".clock.low").count(), 0);
  await tab.page.clock.fastForward(51_000);
  await tab.see(".clock.low", /^0:0\d\.\d$/);
  await tab.page.clock.fastForward(10_000);
  await tab.status(/White wins.*Black ran out of time/);
  assert.deepEqual(await tab.page.locator(".clock").allTextContents(), ["1:00", "0:00"]);
});

inTab(
  "a loaded game keeps its move numbers, and a bare king wins no flag",
  "chess",
  async (tab) => {
    await tab.page.clock.install();
    await tab.start("Human", "Human", { Clock: "1+0" });
    await tab.open("7k/8/8/8/8/8/8/KR6 b - - 0 57");
    await tab.status("Black to move");
    await tab.play("h8g8");
    await tab.status("White to move");
    await tab.see(".move-list", "57…");
    await tab.page.clock.fastForward(61_000);
    await tab.status(/Draw.*White ran out of time/i);
    assert.match((await tab.saved()).record, /\[Result "1\/2-1\/2"\]/);
  },
);

inTab("Tic-Tac-Toe shows each cell's value, and unfolds the tree", "tictactoe", async (tab) => {
  await tab.start("Human", "Human");
  await tab.play("b2 b3 a1");
  await tab.see(".tree:not([inert]) .node:nth-child(6):last-child", "Loss");
  const values = await tab.page.locator(".board .verdict").allTextContents();
  assert.deepEqual(values.sort(), [...Array(5).fill("Lossin 1"), "Lossin 2"]);
  for (const depth of [0, 1, 2, 3]) {
    await tab.page.locator(".level").nth(depth).locator(".node").first().click();
  }
  await tab.see(".tree", "The game ends: X has 3 in a line.");
});

inTab("minimax beats careless keyboard play", "tictactoe", async (tab) => {
  for (let plies = 2, isOver = false; !isOver; plies += 2) {
    await tab.page.locator(".cell.playable").first().focus();
    await tab.page.keyboard.press("Enter");
    isOver = await tab.isOverAfter(plies);
  }
  await tab.status("O wins");
  assert.equal(await tab.page.locator(".board .decisive").count(), 3);
});

inTab("a first visit to Hex gets a small board and a friendly level", "hex", async (tab) => {
  assert.equal(await tab.page.locator("[data-cell]").count(), 49);
  const plate = await tab.page.locator(".player small").last().textContent();
  assert.match(plate, /^White · Novice/);
});

inTab("Hex has a swap, a winning chain and a record", "hex", async (tab) => {
  await tab.start("Human", "Human", { Columns: "3", "Swap rule": true });
  await tab.play("b1");
  await tab.button("Swap").click();
  await tab.holds("a2", "stone, White");
  const place = (selector) => tab.page.locator(selector).getAttribute("transform");
  assert.equal(await place(".last-stone"), await place("[data-piece=a2]"));
  await tab.play("a1 b2 a3 c2");
  await tab.status("White joined left and right");
  assert.equal(await tab.page.locator(".chain").count(), 1);
  assert.match((await tab.saved()).record, /SZ\[3\][^]*;B\[b1\]\s;W\[swap-pieces\]/);
});

inTab("a hint to swap, and a swap, ring no cell that was passed over", "hex", async (tab) => {
  await tab.start("Human", "Human", { Columns: "4", "Swap rule": true });
  await tab.play("b3");
  await tab.status("or swap to take over the first stone");
  await tab.button("Hint").click();
  await tab.see(".advice .lead", /swap/);
  await tab.see(".status .primary", "Swap");
  assert.equal(await tab.page.locator(".heat").count(), 0);
  await tab.start("Human", "Computer, 0.2 s a move");
  await tab.play("b3");
  await tab.see(".reasons", "Why Computer played swap");
  await tab.status("White swapped, and took over the first stone.");
  assert.equal(await tab.page.locator(".heat, .board .pointer").count(), 0);
});

inTab("two Hex players can be watched and asked why", "hex", async (tab) => {
  await tab.start("Bridge builder", "Random player", { Columns: "3" });
  await tab.status("wins");
  await tab.page.locator(".move-list button").first().click();
  await tab.status("An earlier position");
  await tab.see(".reasons", /Why Bridge builder played.*Stage \d/);
  assert.equal(await tab.page.locator(".board .mark.route").count(), 1);
  assert.ok((await tab.page.locator(".board .mark.links").count()) > 0);
});

inTab("the tree search shows its visits and chances, live and afterwards", "hex", async (tab) => {
  const assertShown = async () => {
    const { shades, figures, chance, bar } = await tab.page.evaluate(() => {
      const all = (selector) => [...document.querySelectorAll(selector)];
      return {
        shades: all(".heat path").map((patch) => +patch.getAttribute("fill-opacity")),
        figures: all(".heat text").map((text) => text.textContent),
        chance: document.querySelector(".reasons .worth").textContent,
        bar: +document.querySelector(".evaluation").ariaValueNow,
      };
    });
    assert.ok(shades.length > 3 && shades[0] > shades.at(-1), `${shades}`);
    assert.match(chance, /^\d\d?%$/);
    assert.equal(figures[0], chance);
    // The chance is White's, and the bar is Black's.
    assert.ok(Math.abs(100 - parseInt(chance) - bar) <= 1, `${chance} and ${bar}`);
  };
  await tab.start("Human", "Computer, 30 s a move", { Columns: "11" });
  await tab.play("c3");
  await tab.see(".reasons .live", /Tries: [\d,]{3}/);
  await tab.page.locator(".heat").nth(3).waitFor();
  await assertShown();
  await tab.button("Move now").click();
  await tab.see(".reasons", "Why Computer played");
  await assertShown();
  await tab.see(".reasons .legend", "How likely White is to win");
  const best = tab.page.locator(".reasons .candidates li").first();
  await best.hover();
  const replies = (await best.locator(".line").textContent()).match(/\w+/g) ?? [];
  assert.equal(await tab.page.locator(".board .foreseen").count(), 1 + replies.length);
  await tab.page.getByLabel("Draw its thinking").uncheck();
  await tab.page.locator(".heat").first().waitFor({ state: "detached" });
});

inTab("the tree search marks the cells that prove its win", "hex", async (tab) => {
  await tab.start("Computer, 1 s a move", "Human", { Columns: "3" });
  await tab.see(".reasons", /wins by force.*100%/);
  assert.equal(await tab.page.locator(".board .mark.cells").count(), 1);
  assert.equal(await tab.page.locator(".evaluation").textContent(), "Black 100%");
});
