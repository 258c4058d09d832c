// Starts `boardline web` on a free port, and a headless browser to look at it: Chromium, or with
// BROWSER=firefox, Firefox.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";

import puppeteer from "puppeteer-core";

import { PATIENCE_MS, Tab } from "./tab.js";

const BINARY =
  process.env.BOARDLINE ?? fileURLToPath(new URL("../../target/debug/boardline", import.meta.url));
const IS_FIREFOX = process.env.BROWSER === "firefox";

export async function startServer(port = 0, { hasEngine = false } = {}) {
  const home = mkdtempSync(join(tmpdir(), "boardline-"));
  const engine = hasEngine ? ["--engine", `xiangqi=${BINARY}`] : [];
  const child = spawn(BINARY, ["web", "--port", `${port}`, ...engine], {
    env: { ...process.env, BOARDLINE_HOME: home },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(child, "exit");
  const [line] = await once(createInterface(child.stdout), "line");
  return {
    url: new URL(line.match(/http\S+/)[0]),
    home,
    async stop() {
      child.kill("SIGKILL");
      await exit;
      rmSync(home, { recursive: true, force: true });
    },
  };
}

export function startBrowser() {
  const name = IS_FIREFOX ? "firefox-esr" : "chromium";
  const folders = process.env.PATH.split(delimiter);
  const executablePath = folders.map((folder) => join(folder, name)).find(existsSync);
  if (!executablePath) throw new Error(`${name} is not on the PATH`);
  // Fourteen hours ahead of UTC, so that a date in the wrong zone shows.
  const env = { ...process.env, TZ: "Pacific/Kiritimati" };
  const common = { executablePath, env, timeout: 120_000 };
  if (IS_FIREFOX) return puppeteer.launch({ ...common, browser: "firefox" });
  const args = ["--no-sandbox", "--disable-gpu", "--disable-quic", "--lang=en-US"];
  return puppeteer.launch({ ...common, args });
}

/** Gives a file's tests a browser and a server, and a way to open the page in them. */
export function usePage() {
  let browser, shared;
  before(async () => {
    [browser, shared] = await Promise.all([startBrowser(), startServer()]);
  });
  after(() => Promise.all([browser?.close(), shared?.stop()]));

  /** Opens the page in a profile of its own. An exception or a request elsewhere fails the test. */
  return async function open(t, { server = shared, width = 1280, height = 800, prepare } = {}) {
    const context = await browser.createBrowserContext();
    const faults = [];
    t.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    async function openTab() {
      const page = await context.newPage();
      page.setDefaultTimeout(PATIENCE_MS);
      page.on("pageerror", (fault) => {
        // Firefox reports a socket that a reload or a restart cuts as it does an exception.
        if (!/connection .*ws:\/\//.test(fault.message)) faults.push(fault.stack);
      });
      page.on("request", (request) => {
        const { host } = new URL(request.url());
        if (host && host !== server.url.host) faults.push(request.url());
      });
      await page.setViewport({ width, height });
      await page.evaluateOnNewDocument(installProbes);
      if (prepare) await page.evaluateOnNewDocument(prepare);
      await page.goto(server.url.href);
      const tab = new Tab(page, openTab);
      await tab.settled();
      return tab;
    }
    return openTab();
  };
}

/** Runs in the page. It lets a test read the saved games, and ask the page's engine unheard. */
function installProbes() {
  // The dialog would wait for a person.
  document.addEventListener(
    "load",
    ({ target }) => {
      if (target.id === "printed")
        target.contentWindow.print = () => (window.printedPage = target.contentDocument);
    },
    true,
  );
  // A notice would take itself down, which a slow machine might not be in time for.
  const { setTimeout } = window;
  window.setTimeout = (act, ms) => (ms >= 5000 ? 0 : setTimeout(act, ms));
  window.sent = [];
  let reader;
  window.savedGames = async () => {
    const { isWorthKeeping, savedGames } = await import("/assets/saved-games.js");
    // A reader of its own sees only what the database has.
    reader ??= new savedGames.constructor();
    const games = (await reader.list()).filter(isWorthKeeping);
    return Promise.all(games.map(async (it) => ({ ...it, record: await reader.record(it.id) })));
  };
  window.WebSocket = class extends WebSocket {
    /** For each unanswered command: the test's question, or nothing if it was the page's. */
    #asked = [];

    constructor(url) {
      super(url);
      this.addEventListener("message", (event) => {
        const { reply } = JSON.parse(event.data);
        const isClosing = reply.type === "ok" || reply.type === "error";
        const question = isClosing ? this.#asked.shift() : this.#asked[0];
        if (!question) return;
        event.stopImmediatePropagation();
        if (isClosing) question.resolve(question.replies);
        else question.replies.push(reply);
      });
    }

    send(message) {
      this.#asked.push(undefined);
      window.sent.push(`${message}`);
      // No test is of the engine's strength, and none should depend on its speed.
      const isLong = /^(review|review annotate|go level 10)$/.test(message);
      super.send(isLong ? `${message.replace(" level 10", "")} nodes 500` : message);
      // Only the engine that has the games is told which to use.
      if (!`${message}`.startsWith("use ")) return;
      window.askEngine = (line) =>
        new Promise((resolve) => {
          this.#asked.push({ resolve, replies: [] });
          super.send(line);
        });
    }
  };
}

/** A server for one test, which can be restarted on its port. */
export async function ownServer(t, options) {
  let server = await startServer(0, options);
  t.after(() => server.stop());
  return {
    url: server.url,
    async restart(tab) {
      await server.stop();
      await tab.until(() => document.querySelector("#connection").textContent.includes("reach"));
      server = await startServer(server.url.port, options);
      await tab.until(() => !document.querySelector("main").inert);
      await tab.until(() => !!document.querySelector("body:not([data-busy]), [data-thinking]"));
    },
  };
}
