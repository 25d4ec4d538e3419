// One server and one browser for a file of tests, and a tab as a person uses it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { startFileServer } from "./file-server.js";

const ROOT = join(import.meta.dirname, "../..");
const BINARY = process.env.MATCHBOX_BINARY ?? join(ROOT, "target/debug/CHESS");
/** The folder from `make site`. With it, the tests open the static site in place of the server's page. */
export const SITE = process.env.MATCHBOX_SITE;
/** Only a hang takes this long, even on a busy machine. */
const PATIENCE = 60_000;
const MAIN_LINE = ".move-list > :not(.variation) button";

export function run(...words) {
  return spawn(BINARY, words, { stdio: ["ignore", "pipe", "pipe"] });
}

export async function startServer(port = 0) {
  const child = run("serve", "--port", `${port}`, "--no-open");
  const ended = once(child, "exit");
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
  assert.match(`${url}`, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  const stop = () => child.kill() && ended;
  return { url, port: Number(new URL(url).port), pid: child.pid, stop };
}

/** Serves the form of the page that is under test. */
function startHost() {
  return SITE ? startFileServer(SITE) : startServer();
}

export function startBrowser() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "install chromium, or set CHROMIUM to its path");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Starts both for this file, and gives a way to declare tests that end with a clean console. */
export function suite() {
  const shared = {};
  before(async () => {
    [shared.server, shared.browser] = await Promise.all([startHost(), startBrowser()]);
  });
  after(() => Promise.all([shared.browser?.close(), shared.server?.stop()]));
  const inTab = (title, game, body, { keepsPace, before, ...options } = {}) =>
    test(title, async () => {
      const context = await shared.browser.newContext({ locale: "en-GB", ...options });
      try {
        if (!keepsPace) await context.addInitScript(skipPauses);
        await before?.(context);
        const tab = await Tab.open(context, shared.server.url, game);
        await body(tab, context);
        assert.deepEqual(tab.faults, []);
      } finally {
        await context.close();
      }
    });
  return { shared, inTab };
}

/** Runs in the page. Its pauses for the eye are all under a second. */
function skipPauses() {
  const wait = window.setTimeout;
  window.setTimeout = (act, milliseconds) => wait(act, milliseconds < 1000 ? 0 : milliseconds);
}

/** The options of a phone with a screen of this size. */
export function phone(width, height) {
  return { viewport: { width, height }, hasTouch: true, isMobile: true };
}

/** A tab that records every console error, and every request that leaves the server. */
export class Tab {
  faults = [];

  static async open(context, url, game) {
    const tab = new Tab();
    const page = (tab.page = await context.newPage());
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => tab.faults.push(error.stack));
    page.on("console", (note) => note.type() === "error" && tab.faults.push(note.text()));
    page.on(
      "request",
      (sent) => sent.url().includes(new URL(url).origin) || tab.faults.push(sent.url()),
    );
    if (process.env.MATCHBOX_PAGE_FROM_DISK) await page.route(/\.(js|css|json|svg)$/, fromDisk);
    await page.goto(`${url}#${game}`);
    await page.locator("[data-cell]").first().waitFor();
    return tab;
  }

  cell(name) {
    return this.page.locator(`[data-cell="${name}"]`);
  }

  button(name, within = "body") {
    return this.page.locator(within).getByRole("button", { name, exact: true });
  }

  /** Waits for an element whose text matches. */
  see(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor();
  }

  status(text) {
    return this.see(".status", text);
  }

  /** Waits for a cell to hold that piece, or with none to be empty. */
  holds(name, piece) {
    return this.page.locator(`[aria-label="${piece ? `${name}: ${piece}` : name}"]`).waitFor();
  }

  moves() {
    return this.page.locator(".move-list button").allTextContents();
  }

  mainLine() {
    return this.page.locator(MAIN_LINE).allTextContents();
  }

  /** Waits until the page has drawn what it was last asked to. */
  async settle() {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await this.page.locator(".status[aria-busy=false]").waitFor();
  }

  /** Clicks through moves such as `e2e4` or `b2`, each as soon as the board takes it. */
  async play(moves) {
    for (const name of moves.match(/[a-z]\d+/g)) await this.cell(name).click();
  }

  /** Waits for the status after that many moves, or after the end, and says if it is the end. */
  async isOverAfter(plies) {
    const ended = this.page.locator(".status.ended");
    const move = this.page.locator(MAIN_LINE).nth(plies - 1);
    await ended.or(move).first().waitFor();
    await ended.or(this.page.locator('.status[aria-busy=false]:has-text("Your move")')).waitFor();
    return ended.isVisible();
  }

  /** Starts a game. `choices` go by the labels of the fields. */
  async start(first, second, choices = {}) {
    await this.button("New game").click();
    const dialog = this.page.locator("dialog");
    for (const [index, player] of [first, second].entries()) {
      const [name, strength] = player.split(", ");
      const selects = dialog.locator("fieldset").nth(index).locator("select");
      await selects.first().selectOption({ label: name });
      if (strength) await selects.last().selectOption({ label: strength });
    }
    for (const [label, value] of Object.entries(choices)) {
      const field = dialog.getByLabel(label);
      await (value === true ? field.check() : field.selectOption(value));
    }
    await this.button("Start").click();
    await dialog.waitFor({ state: "detached" });
    await this.settle();
  }

  async load(text) {
    await this.button("Save or load").click();
    await this.page.getByLabel("Load a position or a game").fill(text);
    await this.button("Load").click();
  }

  /** Loads a text that is good, and waits to see it. */
  async open(text) {
    await this.load(text);
    await this.page.locator("dialog").waitFor({ state: "detached" });
    await this.settle();
  }

  /** The position and the record, as the page offers them. */
  async saved() {
    await this.button("Save or load").click();
    const texts = this.page.locator("textarea[readonly]");
    const [record, position] = [await texts.first().inputValue(), await texts.last().inputValue()];
    await this.button("Close").click();
    return { position, record };
  }

  /** Presses a button, and gives the text of the file that it downloads. */
  async download(name) {
    const [file] = await Promise.all([
      this.page.waitForEvent("download"),
      this.button(name).click(),
    ]);
    return readFile(await file.path(), "utf8");
  }

  /** The rows of "My games", the latest first. */
  async library() {
    await this.button("My games").click();
    await this.page.locator("dialog").waitFor();
    const rows = await this.page.locator(".game-list li").allTextContents();
    await this.button("Close").click();
    return rows;
  }
}

/**
 * Lets the page be worked on without building the program again. The document itself must come
 * from the server, or the browser would not count it as local.
 */
function fromDisk(route) {
  const file = new URL(route.request().url()).pathname;
  return route.fulfill({ path: join(ROOT, "src/web/page", file) });
}
