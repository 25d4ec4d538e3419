// The matchbox learner: its lessons, its practice, its file and the exhibit.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { phone, run, suite } from "./support.js";

const { inTab } = suite();

/** After a1a2, it can only answer c3c2, which loses to a2b3. Its one bead there is then gone. */
const DOOMED = {
  format: "matchbox-memory",
  version: 1,
  game: "hexapawn",
  size: "3x3",
  results: { won: 0, drawn: 0, lost: 0, recent: "" },
  boxes: [{ position: "ppp/P2/1PP b", beads: ["c3c2"], thrown_away: ["b3a2", "b3b2"] }],
};

function loadShelf(tab, memory) {
  const buffer = Buffer.from(typeof memory === "string" ? memory : JSON.stringify(memory));
  const file = { name: "memory.json", mimeType: "application/json", buffer };
  return tab.page.locator(".shelf [type=file]").setInputFiles(file);
}

async function count(tab, kind) {
  return Number((await tab.page.locator(`.key-${kind}`).textContent()).replace(/\D/g, ""));
}

inTab("the chart and the lesson follow the game through Undo", "hexapawn", async (tab) => {
  await loadShelf(tab, DOOMED);
  await tab.see(".shelf", "Thrown away: 2");
  await tab.play("a1a2 a2b3");
  await tab.status("You win!");
  await tab.see(".open-box", "throws away the last bead");
  await tab.see(".results", "Won: 0Lost: 1");
  await tab.see(".shelf", "Thrown away: 3");
  assert.equal(await tab.page.locator(".open-box .bead.leaving").count(), 1);

  await tab.button("Undo").click();
  await tab.see(".results", "Won: 0Lost: 0");
  await tab.see(".shelf", "Thrown away: 2");
  await tab.play("b1b2");
  await tab.isOverAfter(4);
  if (await tab.page.locator(".status:not(.ended)").isVisible()) {
    await tab.button("Resign").click();
    await tab.button("Resign", "dialog").click();
  }
  await tab.see(".open-box", "It won, so every bead stays");
  await tab.see(".results", "Won: 1Lost: 0");

  // A second win teaches as the first did.
  await tab.page.locator(".move-list button", { hasText: "a2b3" }).click();
  await tab.button("Make it the main line").click();
  await tab.see(".open-box", "throws away the last bead");
  await tab.page.reload();
  await tab.see(".results", "Won: 0Lost: 1");
  await tab.see(".shelf", "Thrown away: 3");
});

inTab("a win counts as one, even by a bead that has gone since", "hexapawn", async (tab) => {
  await loadShelf(tab, DOOMED);
  await tab.see(".shelf", "Thrown away: 2");
  await tab.play("a1a2");
  await tab.isOverAfter(2);
  await tab.start("Human", "Learning machine");
  await tab.play("a1a2 a2b3");
  await tab.see(".shelf", "Thrown away: 3");
  await tab.button("My games").click();
  await tab.page.locator(".game-list button", { hasText: "Unfinished" }).click();
  await tab.button("Resign").click();
  await tab.button("Resign", "dialog").click();
  await tab.see(".open-box", "It won");
  await tab.see(".results", "Won: 1Lost: 1");
});

inTab(
  "mirror images share a box, and the bead is drawn in view",
  "hexapawn",
  async (tab) => {
    await tab.play("a1a2");
    await tab.page.locator(".open-box .bead.drawn").waitFor();
    await tab.button("Undo").click();
    await tab.play("c1c2");
    await tab.page.locator(".rack .open.turned").waitFor();
    assert.equal(await tab.page.locator(".rack li").count(), 1);
    assert.equal(await tab.page.locator(".rack .bead-move").count(), 3);
    assert.equal(
      (await tab.page.locator(".rack .margin-label").allTextContents()).join(""),
      "abc321",
    );
  },
  { keepsPace: true },
);

inTab(
  "practice ends with an unbeatable learner, even from a loaded position",
  "hexapawn",
  async (tab) => {
    await tab.open("1pp/1p1/P1P w");
    await tab.button("Practise").click();
    await tab.see(".results", "It can no longer be beaten.");
    await tab.status("Your move");
    const lost = await count(tab, "loss");
    assert.ok(lost >= 9 && lost <= 16, `${lost} losses`);
    assert.equal(await tab.page.locator(".rack .emptied").count(), lost);
    await tab.button("Forget").click();
    await tab.button("Forget", "dialog").click();
    await tab.see(".shelf", "Boxes: 0");
  },
);

inTab("as White it practises only until it knows that White loses", "hexapawn", async (tab) => {
  await tab.start("Learning machine", "Human");
  await tab.status("Your move");
  await tab.button("Practise").click();
  await tab.see(".results", "It has learned that White always loses");
  await tab.button("Exchange sides").waitFor();
  assert.ok((await count(tab, "loss")) < 30);
  assert.ok(await tab.button("Practise").isDisabled());
});

inTab(
  "the shelf is the memory file of CHESS learn, in both directions",
  "hexapawn",
  async (tab) => {
    const folder = await mkdtemp(join(tmpdir(), "matchbox-"));
    const file = join(folder, "memory.json");
    try {
      await loadShelf(tab, {
        ...DOOMED,
        results: { won: 1400, drawn: 0, lost: 100, recent: "W".repeat(1000) },
      });
      await tab.see(".results", "Won: 1,400Lost: 100");
      // The lines run from the first game to the totals of the legend.
      await tab.see(".chart svg", "1,40001,500 games");
      const points = await tab.page.locator(".chart .loss polyline").getAttribute("points");
      assert.match(points, /^0,84 100,78 .* 300,78$/);
      await writeFile(file, await tab.download("Save the shelf"));
      const [status] = await once(
        run("learn", "hexapawn", "--games", "5", "--memory", file),
        "exit",
      );
      assert.equal(status, 0);
      await loadShelf(tab, await readFile(file, "utf8"));
      await tab.button("Replace").click();
      await tab.see(".chart", "1,505 games");
    } finally {
      await rm(folder, { recursive: true });
    }
    await loadShelf(tab, { ...DOOMED, size: "4x4", boxes: [] });
    await tab.button("Replace").click();
    await tab.see("dialog", "It is for hexapawn 4x4, not for hexapawn 3x3");
    await tab.see(".chart", "1,505 games");
  },
);

inTab("a full shelf ends practice, and not the game", "tictactoe", async (tab) => {
  await tab.page.getByLabel("Show what my moves are worth").uncheck();
  await tab.start("Human", "Learning machine", { Columns: "4" });
  // At the page's pace it takes minutes to fill, so the server's word is put in early.
  // A test in src/web/learning.rs fills one.
  await tab.page.evaluate(() => {
    const parse = JSON.parse;
    JSON.parse = (text) => {
      const reply = parse(text);
      const learner = reply?.answer?.learner;
      if (learner?.shelf.box_count > 20) learner.is_full = true;
      return reply;
    };
  });
  await tab.button("Practise").click();
  await tab.see(".results", "Its shelf is full");
  await tab.status("Your move");
  await tab.play("a1");
  await tab.isOverAfter(2);
});

inTab("the exhibit's link opens it after a game with no learner", "hexapawn", async (tab) => {
  await tab.start("Human", "Human");
  await tab.play("a1a2");
  const link = tab.page.url().replace(/#.*/, "#hexapawn?exhibit");
  await tab.page.goto("about:blank");
  await tab.page.goto(link);
  await tab.button("Hold to leave").waitFor();
});

inTab(
  "the exhibit fits a small screen, keeps a visitor's game, and outlasts a reload",
  "hexapawn",
  async (tab) => {
    await tab.page.clock.install();
    await loadShelf(tab, DOOMED);
    await tab.see(".shelf", "Boxes: 1");
    await tab.see(".results button", "Full screen");
    await tab.button("Full screen").tap();
    await tab.cell("a1").tap();
    await tab.cell("a2").tap();
    await tab.page.clock.runFor(2000);
    await tab.holds("c2", "pawn, Black");
    assert.ok(await tab.button("Forget").isHidden());
    const { scrollWidth, scrollHeight } = await tab.page.evaluate(() => {
      const { scrollWidth, scrollHeight } = document.documentElement;
      return { scrollWidth, scrollHeight };
    });
    assert.deepEqual([scrollWidth, scrollHeight], [1024, 768]);

    await tab.page.clock.fastForward(50_000);
    await tab.status("Touch to play");
    await tab.see(".shelf", "Thrown away: 0");
    // The touch that wakes it presses nothing.
    const { x, y } = await tab.button("Practise").boundingBox();
    await tab.page.touchscreen.tap(x + 10, y + 10);
    await tab.status("Your move");
    await tab.holds("c2", "pawn, Black");
    await tab.see(".shelf", "Thrown away: 2");

    await tab.page.reload();
    await tab.holds("c2", "pawn, Black");
    await tab.button("Hold to leave").tap();
    await tab.page.clock.runFor(2500);
    assert.ok(await tab.button("Forget").isHidden());
    await tab.button("Hold to leave").dispatchEvent("pointerdown");
    await tab.page.clock.runFor(2500);
    await tab.button("Forget").waitFor();
    assert.equal((await tab.library()).length, 1);
  },
  { ...phone(1024, 768), isMobile: false },
);
