// A game as a tree: variations, files, links, and its review.

import assert from "node:assert/strict";
import { suite } from "./support.js";

const { inTab } = suite();

const ANNOTATED = `[Event "Club night"]
[Date "2024.05.06"]
[White "Ann <b>"]
[Black "Bob"]
[Result "1-0"]
[ECO "C23"]

{A short one} 1. e4 $1 {Best by test [%clk 0:05:00]} 1... e5 ( {Or} 1... c5
2. Nf3 ( 2. c3 -- 3. d4 ) 2... d6 ) 2. Bc4 Nc6 1-0

`;

inTab("a loaded game is saved as it came, whatever is tried in it", "chess", async (tab) => {
  await tab.open(ANNOTATED);
  await tab.status("White wins");
  assert.deepEqual(await tab.page.locator(".player strong").allTextContents(), ["Ann <b>", "Bob"]);
  await tab.see(".about", "Club night · 2024.05.06 · White won");
  await tab.see(".move-list > em", /^A short one$/);
  await tab.see(".move-list em", /^Best by test$/);
  await tab.page.locator(".move-list button", { hasText: "d4" }).click();
  await tab.holds("d4", "pawn, White");
  await tab.button("Save or load").click();
  assert.equal(await tab.download("Download"), ANNOTATED);
  await tab.button("Close").click();

  // With Analyse off, no engine takes a seat, and a move is still a trial.
  await tab.button("Analyse").click();
  await tab.button("Back to the game").click();
  await tab.button("To the end").click();
  await tab.play("d2d3");
  await tab.status(/A variation.*Black to move/);
  const { record } = await tab.saved();
  assert.equal(record, ANNOTATED.replace("Nc6 1-0", "Nc6 ( 2... Nc6 3. d3 ) 1-0"));
  await tab.open(record);
  assert.equal((await tab.saved()).record, record);

  // Playing on is a new game, and the old one stays whole.
  await tab.button("Previous move").click();
  await tab.button("Play from here").click();
  await tab.status("Your move");
  assert.match((await tab.saved()).record, /\[White "Human"\][^]*\[Result "\*"\][^]*c5/);
  assert.match((await tab.library())[1], /Ann <b> – Bob.*White won.*2024\.05\.06/);
});

inTab("a variation can be kept, promoted, deleted and commented on", "tictactoe", async (tab) => {
  await tab.start("Human", "Human", { Columns: "4", "Line to win": "3" });
  await tab.page.getByLabel("Show what my moves are worth").uncheck();
  await tab.play("b2 a1 d4");
  await tab.button("Previous move").click();
  await tab.play("c3 d1");
  await tab.status("A variation");
  await tab.button("Comment").click();
  await tab.page.locator("dialog textarea").fill("Too <late>");
  await tab.button("Save").click();
  await tab.button("Back to the game").click();
  await tab.status("O to move");
  await tab.play("c2");
  await tab.holds("c2", "O");
  assert.deepEqual(await tab.mainLine(), ["b2", "a1", "d4", "c2"]);

  const { record } = await tab.saved();
  await tab.start("Human", "Human", { Columns: "3" });
  await tab.open(record);
  assert.equal((await tab.saved()).record, record);
  await tab.see(".rules", "3 marks long");
  await tab.page.locator(".variation button", { hasText: "d1" }).click();
  await tab.see(".notes", "Too <late>");
  await tab.button("Make it the main line").click();
  await tab.see(".variation", "d4");
  assert.deepEqual(await tab.mainLine(), ["b2", "a1", "c3", "d1"]);
  await tab.page.locator(".variation button", { hasText: "c2" }).click();
  await tab.button("Delete the variation").click();
  await tab.button("Delete").click();
  await tab.holds("d4");
  assert.deepEqual(await tab.moves(), ["b2", "a1", "c3", "d1"]);
});

inTab("a comment on a pasted game that names no players is kept", "tictactoe", async (tab) => {
  await tab.open("# Lesson 3: the fork\nb2 a1");
  await tab.button("Previous move").click();
  await tab.button("Previous move").click();
  await tab.see(".notes", "Lesson 3: the fork");
});

inTab("analysis loses neither moves nor reasons, and the game goes on", "chess", async (tab) => {
  await tab.play("e2e4");
  await tab.isOverAfter(2);
  const [, reply] = await tab.moves();
  await tab.button("Analyse").click();
  await tab.button("To the start").click();
  await tab.play("d2d4");
  await tab.button("Back to the game").click();
  await tab.status("Your move");
  await tab.see(".reasons", `Why Computer played ${reply}`);
  await tab.play("g1f3");
  await tab.isOverAfter(4);

  // What Undo takes back stays as a variation.
  await tab.button("Undo").click();
  await tab.play("b1c3");
  await tab.holds("c3", "knight, White");
  await tab.see(".variation", "Nf3");
  await tab.status("Your move");
  assert.deepEqual((await tab.mainLine()).slice(0, 3), ["e4", reply, "Nc3"]);
  assert.match((await tab.saved()).record, /1\. e4 \( 1\. d4 \)[^]*2\. Nc3 \( 2\. Nf3/);
});

inTab(
  "a repetition that was passed is not the end, and scores are White's",
  "chess",
  async (tab) => {
    await tab.open("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. f3 e5 6. g4 *");
    await tab.see(".advice li:first-child", /Qh4#.*Black mates in 1/);
    await tab.see(".evaluation", "#−1");
    for (let step = 0; step < 3; step++) await tab.button("Previous move").click();
    await tab.holds("f2", "pawn, White");
    await tab.status(/Analysis.*White to move/);
    await tab.see(".advice", /Depth [1-9]/);
  },
);

inTab("Hex keeps its resignation and its unused swap", "hex", async (tab) => {
  await tab.start("Human", "Human", { Columns: "3", "Swap rule": true });
  await tab.play("a1 b2");
  await tab.button("Resign").click();
  await tab.button("Resign", "dialog").click();
  await tab.status(/White wins.*Black resigned/);
  const { record } = await tab.saved();
  assert.match(record, /RU\[Swap\][^]*RE\[W\+R\][^]*B\[resign\]/);
  await tab.start("Human", "Human");
  await tab.open(record);
  await tab.status("White wins");
  assert.equal((await tab.saved()).record, record);
  await tab.page.locator(".move-list button").first().click();
  await tab.button("Swap").waitFor();
});

inTab("a file of many games is a list", "chess", async (tab) => {
  const game = (number) =>
    `[White "Ann"]\n[Black "Rival ${number}"]\n[Date "2020.01.${10 + number}"]\n1. d4 d5 0-1\n`;
  const games = [...Array(9).keys()].map(game);
  await tab.load([...games, '[White "Cy"]\n1. e5 *'].join("\n"));
  await tab.see(".game-list li:nth-child(3)", /Ann – Rival 2.*Black won.*2020\.01\.12/);
  await tab.see(".game-list li:last-child", "cannot play 'e5'");
  await tab.page.getByRole("searchbox").fill("rival 01.17");
  await tab.page.locator(".game-list button").click();
  await tab.see(".players", "Rival 7");
  await tab.button("Save or load").click();
  await tab.button("Back to the last file").click();
  await tab.see("dialog h2", "10 games");
});

inTab("a file opens as the game that it is, also when it is dropped", "chess", async (tab) => {
  const drop = (name, text) =>
    tab.page.evaluate(
      ([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      [name, text],
    );
  await tab.button("Save or load").click();
  const buffer = Buffer.from("(;GM[11]SZ[3]PB[Ann];B[b2];W[a1])");
  const file = { name: "GAME.SGF", mimeType: "text/plain", buffer };
  await tab.page.locator("dialog [type=file]").setInputFiles(file);
  await tab.holds("b2", "stone, Black");
  await tab.page.reload();
  await tab.see(".players", "Ann");

  await drop("misnamed.pgn", "(;GM[11]SZ[3]PB[Cy];B[a1])");
  await tab.see(".players", "Cy");
  await drop("bad.pgn", "1. e4 Ke7 *");
  await tab.see(".complaint", "Black's move 1");
  await drop("two.pgn", `${ANNOTATED}1. d4 d5 *`);
  await tab.page.locator(".game-list button", { hasText: "2. White – Black" }).click();
  await tab.holds("d5", "pawn, Black");
  assert.equal(await tab.page.locator("dialog").count(), 0);
});

inTab(
  "a link carries a game or a position, and costs the visitor nothing",
  "chess",
  async (tab) => {
    const link = async (name) => {
      await tab.button("Save or load").click();
      await tab.button(name).click();
      const address = await tab.page.locator(".link:visible").inputValue();
      await tab.button("Close").click();
      return address;
    };
    await tab.open(ANNOTATED);
    await tab.button("Previous move").click();
    await tab.holds("c6");
    const [game, position] = [await link("Link to the game"), await link("Link to the position")];
    await tab.start("Human", "Human");
    await tab.play("h2h4");

    await tab.page.goto("about:blank");
    await tab.page.goto(game);
    await tab.see(".players", "Bob");
    assert.equal((await tab.saved()).record, ANNOTATED);
    await tab.page.reload();
    await tab.see(".players", "Bob");
    assert.deepEqual(
      (await tab.library()).map((row) => row.slice(0, 3)),
      ["Ann", "Hum", "Ann"],
    );

    await tab.page.goto(position);
    await tab.status("Black to move");
    await tab.holds("c4", "bishop, White");
    await tab.page.goto(game.slice(0, -40));
    await tab.see(".notice", "This link could not be opened: it is damaged or cut short");
    await tab.holds("c4", "bishop, White");
    await tab.page.goto(game.replace(/#.*/, "#go"));
    await tab.see(".notice", "there is no game called go");
    await tab.page.goto(game.replace(/#.*/, "#Hex?size=5&swap&moves=b1+swap+c3"));
    await tab.holds("a2", "stone, White");
    assert.equal(await tab.page.locator("[data-cell]").count(), 25);
  },
);

inTab("a review marks each error, says why, and sets it as a puzzle", "chess", async (tab) => {
  await tab.open(
    '[FEN "6k1/5ppp/8/8/8/8/r4PPP/1R4K1 b - - 0 30"] 30... Rc2 31. Rb8+ Rc8 32. Rxc8#',
  );
  assert.equal(await tab.page.locator(".board .danger").count(), 1);
  await tab.button("Review").click();
  await tab.page.locator(".review[aria-busy=false]").waitFor();
  assert.equal((await tab.mainLine())[0], "Rc2??");
  const [white, black] = await tab.page.locator(".accuracy").allTextContents();
  assert.ok(white === "100%" && parseInt(black) < 50, `${white} ${black}`);

  const graph = tab.page.locator(".graph");
  const { width } = await graph.boundingBox();
  await graph.click({ position: { x: width / 4, y: 20 } });
  await tab.see(".notes", /30… Rc2\?\?Blunder.*allows Rb8\+.*mate in 2.*Black's chance fell/);
  await tab.see(".board .badge.blunder", "??");
  await tab.page.locator(".board .judged.better").waitFor();

  await tab.see(".lessons strong", "Learn from your mistakes");
  await tab.button("As Black").click();
  await tab.status(/Puzzle 1 of 1.*Rc2\?\? was played here/);
  assert.ok(await tab.page.locator(".move-list").isHidden());
  await tab.play("a2d2");
  await tab.status(/Not that one.*Rd2 allows Rb8\+/);
  await tab.button("Try again").click();
  await tab.play("g7g6");
  await tab.status("Well found!");
  await tab.button("Finish").click();
  await tab.status("Solved at the first try: 0 of 1");
  await tab.button("Back to the review").click();
  await tab.button("Show the better line").click();
  await tab.status("A variation");
  await tab.button("Was it good?").click();
  await tab.see(".notes .tag", /Best move|Good move/);

  await tab.page.reload();
  await tab.see(".move-list .blunder", "Rc2??");
  assert.doesNotMatch((await tab.saved()).record, /\$4|30\.\.\.\sRd2/);
  await tab.button("Save or load").click();
  await tab.page.getByLabel("With the review").check();
  await tab.page.waitForFunction(() =>
    /Rc2 \$4\s\{Blunder/.test(document.querySelector("textarea[readonly]").value),
  );
});

inTab(
  "a played game is reviewed in Italian",
  "tictactoe",
  async (tab) => {
    for (let plies = 2; !(await tab.page.locator(".status.ended").isVisible()); plies += 2) {
      await tab.page.locator(".cell.playable").first().click();
      await tab.page.locator(`.move-list button >> nth=${plies - 1}`).waitFor();
      await tab.settle();
    }
    await tab.button("Rivedi la partita").click();
    await tab.page.locator(".review .tag.blunder").click();
    await tab.see(".notes", /Errore grave.*permette/);
    await tab.button("Impara dai tuoi errori").click();
    await tab.button("Mostra la soluzione").click();
    await tab.status("La migliore era");
  },
  { locale: "it-IT" },
);
