// What the page does for every game, and what the server refuses.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { phone, run, startServer, suite, Tab } from "./support.js";

const { shared, inTab } = suite();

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
          `Impossibile caricare: riga 1: ${reason}`,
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

inTab("one tab is answered while another has long files read", "hex", async (tab) => {
  const answers = await tab.page.evaluate(async () => {
    const next = (socket) => new Promise((resolve) => (socket.onmessage = resolve));
    const [busy, other] = [0, 1].map(() => new WebSocket(`ws://${location.host}/socket`));
    await Promise.all([next(busy), next(other)]);
    const ask = (question) => JSON.stringify({ ask: { id: 1, line: { game: "chess" }, question } });
    const bytes = [...new TextEncoder().encode("1.e4 e5 2.Nf3 *\n".repeat(100_000))];
    const file = ask({ read: { bytes, extension: "pgn", number: 1 } });
    for (let sent = 0; sent < 3; sent++) busy.send(file);
    await next(busy);
    let [answers, unread] = [0, 2];
    busy.onmessage = () => unread--;
    for (; unread > 0 && answers < 10; answers++) {
      other.send(ask("deal"));
      await next(other);
    }
    return answers;
  });
  // On one thread it would get one answer for each file.
  assert.equal(answers, 10);
});

inTab("the socket refuses what is past a limit, and goes on", "hex", async (tab) => {
  const think = (time) => ({ player: "random", work: { think: { time } } });
  const line = { game: "hex" };
  const cases = [
    [{ start: { id: 1, line, task: think(60_001) } }, "at most {most} seconds"],
    [{ start: { id: 2, line, task: { ...think(1), memory: "" } } }, "has no memory"],
    [{ ask: { id: 3, line: { game: "go" }, question: "deal" } }, "there is no game"],
    [{ ask: { id: 4, line: { ...line, moves: ["a1", "a1"] }, question: "look" } }, "is taken"],
    [
      { ask: { id: 5, line: { ...line, moves: Array(2001).fill("a1") }, question: "look" } },
      "{most} moves",
    ],
    [
      {
        start: { id: 6, line, task: { player: "random", work: { think: { time: 1, level: 0 } } } },
      },
      "no such level",
    ],
    [{ ask: 6 }, "bad message"],
    [11 << 20, "at most {most} MB"],
    [{ start: { id: 7, line, task: think(60_000) } }, '"answer"'],
  ];
  const { replies, crowded } = await tab.page.evaluate(
    async (messages) => {
      const next = (socket) =>
        new Promise(
          (resolve) =>
            (socket.onmessage = ({ data }) => data.includes('"progress"') || resolve(data)),
        );
      const connect = () => new WebSocket(`ws://${location.host}/socket`);
      const [socket, replies] = [connect(), []];
      await next(socket);
      for (const message of messages) {
        socket.send(typeof message === "number" ? " ".repeat(message) : JSON.stringify(message));
        replies.push(await next(socket));
      }
      let crowded = "";
      for (let open = 2; open <= 32 && !crowded.includes("refusal"); open++)
        crowded = await next(connect());
      return { replies, crowded };
    },
    cases.map(([message]) => message),
  );
  cases.forEach(([, words], index) => assert.ok(replies[index].includes(words), replies[index]));
  assert.match(crowded, /boards are open already/);
});

test("a closed tab stops its search, and a restarted server loses no game", async (t) => {
  let server = await startServer();
  const context = await shared.browser.newContext({ locale: "en-GB" });
  t.after(() => Promise.all([context.close(), server.stop()]));
  const tab = await Tab.open(context, server.url, "chess");
  await tab.start("Human", "Human");
  await tab.play("e2e4");
  await server.stop();
  await tab.see(".notice", "not answering");
  server = await startServer(server.port);
  await tab.page.locator(".notice").waitFor({ state: "hidden" });
  await tab.button("Analyse").click();
  await tab.see(".advice", /best moves for Black.*Depth [1-9]/);

  if (process.platform !== "linux") return;
  const folder = `/proc/${server.pid}/task`;
  const isThinking = () => {
    try {
      return readdirSync(folder).some(
        (id) => readFileSync(`${folder}/${id}/comm`, "utf8") === "tab\n",
      );
    } catch {
      return true; // A thread ended as it was read.
    }
  };
  assert.ok(isThinking());
  await tab.page.close();
  // Left alone, the analysis would last a minute.
  for (let tries = 0; tries < 200 && isThinking(); tries++) await setTimeout(100);
  assert.ok(!isThinking());
});

test("other hosts, other origins and bodies are refused", async () => {
  const { port } = shared.server;
  const status = async (path, headers = {}, body = "") => {
    const method = body ? "POST" : "GET";
    const sent = request({ host: "127.0.0.1", port, path, method, headers, agent: false }).end(
      body,
    );
    const [response] = await once(sent, "response");
    response.resume();
    return response.statusCode;
  };
  assert.equal(await status("/"), 200);
  assert.equal(
    await status("/", { host: `localhost:${port}`, origin: `http://localhost:${port}` }),
    200,
  );
  for (const path of ["/", "/socket"]) {
    for (const host of [`other.test:${port}`, `localhost.other.test:${port}`, "localhost"]) {
      assert.equal(await status(path, { host }), 403, host);
    }
    for (const origin of ["http://other.test", "null", `http://127.0.0.1:${port + 1}`]) {
      assert.equal(await status(path, { origin }), 403, origin);
    }
  }
  assert.equal(await status("/../Cargo.toml"), 404);
  assert.equal(await status("/", {}, "body"), 413);
});

test("the page needs one script and one style sheet, and allows no inline code", async (t) => {
  const context = await shared.browser.newContext();
  t.after(() => context.close());
  const page = await context.newPage();
  const paths = new Set();
  page.on("request", (sent) => paths.add(new URL(sent.url()).pathname));
  const response = await page.goto(shared.server.url);
  await page.locator(".cell.movable").first().waitFor();
  assert.deepEqual([...paths].sort(), ["/", "/icon.svg", "/main.js", "/styles/main.css"]);
  const policy = await response.headerValue("content-security-policy");
  assert.match(policy, /^default-src 'self';/);
  assert.doesNotMatch(policy, /unsafe/);
});

test("a busy port gets advice", async () => {
  const second = run("serve", "--no-open", "--port", `${shared.server.port}`);
  const [message, [status]] = await Promise.all([text(second.stderr), once(second, "exit")]);
  assert.equal(status, 1);
  assert.match(message, /port \d+ is in use.*--port 0/);
});
