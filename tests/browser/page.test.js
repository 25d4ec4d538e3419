// What the page does for every game.

import assert from "node:assert/strict";
import { phone, suite } from "./support.js";

const { inTab } = suite();

inTab("Back returns to the game that the plain address showed", "", async (tab) => {
  await tab.page.getByRole("link", { name: "Hex", exact: true }).click();
  await tab.holds("g7");
  await tab.page.goBack();
  await tab.holds("d2", "pawn, White");
});

inTab("the keyboard moves a piece, and steps through the moves", "hexapawn", async (tab) => {
  await tab.start("Human", "Human");
  await tab.page.locator(".cell[tabindex='0']").focus();
  for (const key of ["ArrowDown", "ArrowLeft", "Enter", "ArrowUp", "Space"]) {
    await tab.page.keyboard.press(key);
  }
  await tab.holds("a2", "pawn, White");
  await tab.button("Hint").focus();
  await tab.page.keyboard.press("ArrowLeft");
  await tab.holds("a2");
});

inTab(
  "an Italian phone gets every game in Italian, by touch, with no sideways scrolling",
  "hex",
  async (tab) => {
    await tab.cell("d4").tap();
    await tab.see(".reasons", "ha giocato");
    for (const name of ["Scacchi", "Tris", "Esapedone"]) {
      await tab.page.getByRole("link", { name }).tap();
      await tab.see("nav [aria-current=true]", name);
      assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 360);
    }
    await tab.cell("b1").tap();
    await tab.cell("b2").tap();
    await tab.see(".open-box", /Pesca la perlina (rossa|blu)/);
    await tab.page.getByLabel("Lingua").selectOption("English");
    await tab.see(".open-box", /It draws the (red|blue) bead/);
  },
  { ...phone(360, 700), locale: "it-IT" },
);

inTab(
  "no tool is left alone on a row, even with Italian labels",
  "hexapawn",
  async (tab) => {
    for (let width = 1200; width <= 1600; width += 40) {
      await tab.page.setViewportSize({ width, height: 1000 });
      const tops = await tab.page
        .locator(".toolbar .tool")
        .evaluateAll((tools) => tools.map((tool) => tool.offsetTop));
      assert.equal(tops.at(-1), tops.at(-2), `${width} pixels`);
    }
  },
  { locale: "it-IT" },
);

inTab("the theme can be switched, and stays", "hex", async (tab) => {
  const background = () => tab.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await tab.button("Light or dark").click();
  await tab.page.reload();
  await tab.status("Your move");
  assert.notEqual(await background(), light);
});

inTab("a file's text stays text, and a bad one loses nothing", "chess", async (tab) => {
  await tab.start("Human", "Human");
  await tab.play("e2e4");
  await tab.load('[Variant "<img src=x>"]\n1. d4');
  await tab.see(".complaint", "line 1: the variant '<img src=x>' is not chess");
  assert.equal(await tab.page.locator("dialog img").count(), 0);
  const open = (buffer) =>
    tab.page
      .locator("dialog [type=file]")
      .setInputFiles({ name: "a.pgn", mimeType: "text/plain", buffer });
  await open(Buffer.alloc(3 << 20, " "));
  await tab.see(".complaint", "at most 2 MB");
  assert.deepEqual(await tab.moves(), ["e4"]);

  await open(Buffer.from('\ufeff[White "É"]\r\n1. d4 d5 *\r\n\r\n1. c4 e5 2. g3 *', "utf16le"));
  await tab.page.locator(".game-list button", { hasText: "2. White" }).click();
  await tab.status("Analysis");
  assert.deepEqual(await tab.moves(), ["c4", "e5", "g3"]);
});

inTab(
  "an Italian page says in Italian what is wrong with a position or a move",
  "chess",
  async (tab) => {
    const cases = {
      Scacchi: [
        [
          "8/8/8/8/8/8/8/4K3 w",
          "posizione non valida: il Nero ha 0 re, e deve averne esattamente uno",
        ],
        [
          "4k3/8/8/8/8/8/8/4K3 White",
          "posizione non valida: 'White' non è il colore che muove (w oppure b)",
        ],
        [
          "1. e4 Nf3",
          "mossa 1 del Nero: non si può giocare 'Nf3': nessun pezzo di quel tipo (cavallo) può raggiungere f3; prova Na6, Nc6, Nf6 o Nh6",
        ],
        [
          '[Variant "the game is over"]',
          "la variante 'the game is over' non è il gioco degli scacchi",
        ],
        [
          '[FEN "rk6/8/8/8/8/8/8/RK6 w Aa -"] 1. Qa2',
          "mossa 1 del Bianco: non si può giocare 'Qa2': il Bianco non ha quel pezzo (donna); prova Ra2",
        ],
      ],
      Esapedone: [
        ["3/3/3 z", "posizione non valida: chi muove si indica con 'w' o 'b', non con 'z'"],
      ],
      Hex: [["a1 a1", "mossa 2: non si può giocare 'a1': la casella a1 è già occupata (Nero)"]],
    };
    const complaint = tab.page.locator(".complaint");
    for (const [name, faults] of Object.entries(cases)) {
      await tab.page.getByRole("link", { name }).click();
      await tab.see("nav [aria-current=true]", name);
      await tab.button("Salva o apri").click();
      for (const [text, reason] of faults) {
        await tab.page.getByLabel("Carica una posizione").fill(text);
        await tab.button("Carica").click();
        assert.equal(
          await complaint.filter({ visible: true }).textContent(),
          `Impossibile caricare: ${reason}`,
        );
      }
      await tab.button("Chiudi").click();
    }
    await tab.button("Nuova partita").click();
    await tab.page.getByLabel("Righe").selectOption("5");
    await tab.page.getByLabel("Regola dello scambio").check();
    await tab.button("Inizia").click();
    await tab.see(".complaint", "lo scambio richiede una griglia quadrata, non 7x5");
  },
  { locale: "it-IT" },
);
