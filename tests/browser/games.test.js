// Each game, played to its end, and what it shows on the way.

import assert from "node:assert/strict";
import { suite } from "./support.js";

const { inTab } = suite();
/** With a clock running, players make no pauses for the eye. */
const BRISK = { Clock: "30+0" };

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
  await tab.load("8/P6k/8/8/8/8/6P1/K7 w - - 0 1");
  await tab.play("a7a8");
  await tab.button("Close").click();
  await tab.play("a7a8");
  await tab.button("Knight").click();
  await tab.holds("a8", "knight, White");
  assert.match((await tab.saved()).position, /^N7\/7k\//);
});

inTab("a chess player thinks in view, can be hurried, and gives reasons", "chess", async (tab) => {
  const [player] = (await tab.page.locator(".player strong").allTextContents()).slice(1);
  await tab.start("Human", `${player}, 30 s a move`);
  await tab.play("e2e4");
  await tab.page.locator(".board .arrow.rank-2").waitFor();
  await tab.button("Flip").click();
  await tab.page.locator(".evaluation.flipped[aria-valuetext]").waitFor();
  await tab.button("Move now").click();
  await tab.page.locator(".reasons .lead").waitFor({ timeout: 20_000 });
  await tab.status("Your move");
  assert.equal(await tab.page.locator(".reasons .candidates li").count(), 3);
  assert.match(await tab.page.locator(".evaluation").textContent(), /^\d\.\d$/);
});

inTab("chess starts at a friendly level, and hints at full strength", "chess", async (tab) => {
  const plate = tab.page.locator(".player small").last();
  await tab.see(".player small", /Black · \w.* \(about \d+\)/);
  await tab.start("Human", "NNUE, Beginner (about 400)");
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

inTab("analysis finds a mate, strays from a game and comes back", "chess", async (tab) => {
  await tab.load("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. d3");
  await tab.status("Analysis");
  await tab.button("Previous move").click();
  await tab.see(".advice li:first-child", /Qxf7#.*White mates in 1/);
  await tab.button("To the start").click();
  await tab.play("d2d4");
  await tab.button("Back to the game").click();
  await tab.see(".move-list", "d3");
  assert.equal((await tab.moves()).length, 7);
});

inTab("trial moves never replace the game, even if they end it", "tictactoe", async (tab) => {
  await tab.button("Analyse").click();
  await tab.status("Analysis");
  await tab.play("a1 b1 a2 b2 a3");
  await tab.status("X wins");
  await tab.button("Back to the game").click();
  await tab.see(".move-list", "No moves yet.");

  await tab.load("b2 a1 c3 a3");
  await tab.holds("a3", "O");
  await tab.button("To the start").click();
  await tab.holds("b2");
  await tab.play("c1");
  await tab.holds("c1", "X");
  await tab.button("Analyse").click();
  await tab.status("Your move");
  assert.deepEqual(await tab.moves(), ["b2", "a1", "c3", "a3"]);
});

inTab("a clock that runs out loses the game", "chess", async (tab) => {
  await tab.page.clock.install();
  await tab.start("Human", "Human", { Clock: "1+0" });
  await tab.play("e2e4");
  await tab.status("Black to move");
  await tab.page.clock.fastForward(61_000);
  await tab.status(/White wins.*Black ran out of time/);
  assert.deepEqual(await tab.page.locator(".clock").allTextContents(), ["1:00", "0:00"]);
});

inTab(
  "a loaded game keeps its move numbers, and a bare king wins no flag",
  "chess",
  async (tab) => {
    await tab.page.clock.install();
    await tab.start("Human", "Human", { Clock: "1+0" });
    await tab.load("7k/8/8/8/8/8/8/KR6 b - - 0 57");
    await tab.status("Black to move");
    await tab.play("h8g8");
    await tab.status("White to move");
    await tab.see(".move-list", "57…");
    await tab.page.clock.fastForward(61_000);
    await tab.status(/Draw.*White ran out of time/i);
    assert.match((await tab.saved()).record, /\[Result "1\/2-1\/2"\]/);
  },
);

inTab("a game with a null move says what is left out", "chess", async (tab) => {
  await tab.load("1. d4 d5 2. c4 Z0 3. e4 *");
  await tab.page.getByText("null move at ply 4").waitFor();
  await tab.button("Close").click();
  assert.match((await tab.saved()).record, /\n3\. e4 \*/);
});

inTab("a lost game of Hexapawn costs one bead, for good", "hexapawn", async (tab) => {
  await tab.start("Human", "Matchbox", BRISK);
  for (let hasWon = false; !hasWon;) {
    for (let plies = 2, isOver = false; !isOver; plies += 2) {
      await tab.button("Hint").click();
      await tab.page.locator(".advice .candidates button").first().click();
      isOver = await tab.isOverAfter(plies);
    }
    hasWon = (await tab.page.locator(".status h2").textContent()) === "You win!";
    await tab.see(".open-box", hasWon ? "throws away the last bead" : "every bead stays");
    if (!hasWon) await tab.button("Play again").click();
  }
  const leaving = tab.page.locator(".open-box .bead.leaving");
  assert.equal(await leaving.count(), 1);
  await leaving.waitFor({ state: "hidden" });
  await tab.page.reload();
  await tab.see(".shelf", "Thrown away: 1");
  await tab.see(".results", "Lost: 1");
  assert.equal(await tab.page.locator(".rack .emptied").count(), 1);
  assert.equal(await tab.page.locator(".rack .open .emptied").count(), 1);
});

inTab("mirror images share a box, and the bead is drawn in view", "hexapawn", async (tab) => {
  await tab.play("a1a2");
  await tab.page.locator(".open-box .bead.drawn").waitFor();
  await tab.status("Your move");
  await tab.button("Undo").click();
  await tab.play("c1c2");
  await tab.page.locator(".rack .open.turned").waitFor();
  assert.equal(await tab.page.locator(".rack li").count(), 1);
  assert.equal(await tab.page.locator(".rack .bead-move").count(), 3);
});

inTab("the learner practises until it is unbeatable, and forgets", "hexapawn", async (tab) => {
  await tab.button("Practise").click();
  await tab.see(".results", "It can no longer be beaten.");
  await tab.status("Your move");
  const lost = Number((await tab.page.locator(".key-loss").textContent()).match(/\d+/));
  assert.ok(lost >= 9 && lost <= 16, `${lost} losses`);
  assert.equal(await tab.page.locator(".rack .emptied").count(), lost);
  await tab.button("Forget").click();
  await tab.button("Forget", "dialog").click();
  await tab.see(".shelf", "Boxes: 0");
});

inTab("an idle exhibit plays by itself, on a shelf of its own", "hexapawn", async (tab) => {
  await tab.page.clock.install();
  await tab.button("Full screen").click();
  await tab.page.clock.fastForward(50_000);
  await tab.status("Touch to play");
  await tab.see(".shelf", "Boxes: 1");
  await tab.page.keyboard.press("Shift");
  await tab.status("Your move");
  await tab.see(".shelf", "Boxes: 0");
});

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

inTab("Hex has a swap, a winning chain and a record", "hex", async (tab) => {
  await tab.start("Human", "Human", { Columns: "3", "Swap rule": true });
  await tab.play("b1");
  await tab.button("Swap").click();
  await tab.holds("a2", "stone, White");
  await tab.play("a1 b2 a3 c2");
  await tab.status("White joined left and right");
  assert.equal(await tab.page.locator(".chain").count(), 1);
  assert.match((await tab.saved()).record, /SZ\[3\][^]*;B\[b1\]\s;W\[swap-pieces\]/);
});

inTab("two Hex players can be watched, paused and asked why", "hex", async (tab) => {
  await tab.start("Bridges", "Random", { Columns: "3", ...BRISK });
  await tab.status("wins");
  await tab.page.locator(".move-list button").first().click();
  await tab.status("An earlier position");
  await tab.see(".reasons", /Why Bridges played.*Stage \d/);
  assert.equal(await tab.page.locator(".board .mark.route").count(), 1);
  assert.ok((await tab.page.locator(".board .mark.links").count()) > 0);
  await tab.start("Bridges", "Bridges", { Columns: "19", Clock: "" });
  await tab.button("Pause").click();
  await tab.status("Paused");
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
  await tab.start("Human", "MCTS, 30 s a move");
  await tab.play("c3");
  await tab.see(".reasons .live", /Tries: [\d,]{4}/);
  await tab.page.locator(".heat").nth(3).waitFor();
  await assertShown();
  await tab.button("Move now").click();
  await tab.see(".reasons", "Why MCTS played");
  await assertShown();
  await tab.see(".reasons .legend", "How likely White is to win");
  const best = tab.page.locator(".reasons .candidates li").first();
  await best.hover();
  const replies = (await best.locator(".line").textContent()).match(/\w+/g) ?? [];
  assert.equal(await tab.page.locator(".foreseen").count(), 1 + replies.length);
  await tab.page.getByLabel("Draw its thinking").uncheck();
  await tab.page.locator(".heat").first().waitFor({ state: "detached" });
});

inTab("the tree search marks the cells that prove its win", "hex", async (tab) => {
  await tab.start("MCTS", "Human", { Columns: "3" });
  await tab.see(".reasons", /wins by force.*100%/);
  assert.equal(await tab.page.locator(".board .mark.cells").count(), 1);
  assert.equal(await tab.page.locator(".evaluation").textContent(), "100%");
});

inTab("values in a unit that the page has never met make a heat map", "hex", async (tab) => {
  const shades = await tab.page.evaluate(async () => {
    const { drawHeat } = await import("/board/heat.js");
    const { Geometry } = await import("/board/geometry.js");
    const names = ["a1", "b1", "c1"];
    const cells = names.map((name) => ({ name }));
    const board = { grid: "hexagonal", column_labels: names, row_labels: ["1"], cells };
    const candidates = [900, 80, 3].map((value, at) => ({
      value,
      unit: "new",
      cells: { to: names[at] },
    }));
    const drawn = drawHeat(new Geometry(board), candidates);
    return drawn.map((cell) => [cell.textContent, +cell.firstChild.getAttribute("fill-opacity")]);
  });
  assert.deepEqual(
    shades.map(([text]) => text),
    ["900", "80", "3"],
  );
  assert.ok(shades[0][1] > shades[1][1] && shades[1][1] > shades[2][1]);
});
