// What only `CHESS serve` does, and what it refuses.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { run, startServer, suite, Tab } from "../support.js";

const { shared, inTab } = suite();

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
  await tab.button("Save or load").click();
  await tab.see(".complaint", "There is no connection.");
  assert.ok(await tab.button("Download").isHidden());
  await tab.button("Close").click();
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

// Only the server has each module by itself.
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
