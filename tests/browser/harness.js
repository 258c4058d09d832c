// Starts `boardline web` on a free port, and a headless browser to look at it: Chromium, or with
// BROWSER=firefox, Firefox. With SITE=FOLDER, a file host serves that static site instead.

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

import { startFileHost } from "./file-host.js";
import { PATIENCE_MS, Tab } from "./tab.js";

export const BINARY =
  process.env.BOARDLINE ?? fileURLToPath(new URL("../../target/debug/boardline", import.meta.url));
export const IS_FIREFOX = process.env.BROWSER === "firefox";
export const { SITE } = process.env;

export async function startServer(port = 0, { hasEngine = false } = {}) {
  if (SITE) return startFileHost(SITE);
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

/** `flags` are for Chromium. */
export function startBrowser(flags = []) {
  const name = IS_FIREFOX ? "firefox-esr" : "chromium";
  const folders = process.env.PATH.split(delimiter);
  const executablePath = folders.map((folder) => join(folder, name)).find(existsSync);
  if (!executablePath) throw new Error(`${name} is not on the PATH`);
  // Fourteen hours ahead of UTC, so that a date in the wrong zone shows.
  const env = { ...process.env, TZ: "Pacific/Kiritimati" };
  const common = { executablePath, env, timeout: 120_000 };
  if (IS_FIREFOX) return puppeteer.launch({ ...common, browser: "firefox" });
  const args = ["--no-sandbox", "--disable-gpu", "--disable-quic", "--lang=en-US", ...flags];
  return puppeteer.launch({ ...common, args });
}

/** Gives a file's tests a browser and a server, and a way to open the page in them. */
export function usePage(flags) {
  let browser, shared;
  before(async () => {
    [browser, shared] = await Promise.all([startBrowser(flags), startServer()]);
  });
  after(() => Promise.all([browser?.close(), shared?.stop()]));

  /** Opens the page in a profile of its own. An exception or a request elsewhere fails the test. */
  return async function open(
    t,
    { server = shared, width = 1280, height = 800, prepare, waits = true } = {},
  ) {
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
      if (waits) await tab.settled();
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
    const { isWorthKeeping, savedGames } = await import(new URL("assets/saved-games.js", location));
    // A reader of its own sees only what the database has.
    reader ??= new savedGames.constructor();
    const games = (await reader.list()).filter(isWorthKeeping);
    return Promise.all(games.map(async (it) => ({ ...it, record: await reader.record(it.id) })));
  };

  /** Listens on the channel to an engine, and gives what sends the page's messages to it. */
  function tap(channel, send) {
    /** For each unanswered command: the test's question, or nothing if it was the page's. */
    const asked = [];
    channel.addEventListener("message", (event) => {
      if (typeof event.data !== "string") return;
      const { reply } = JSON.parse(event.data);
      const isClosing = reply.type === "ok" || reply.type === "error";
      const question = isClosing ? asked.shift() : asked[0];
      if (!question) return;
      event.stopImmediatePropagation();
      if (isClosing) question.resolve(question.replies);
      else question.replies.push(reply);
    });
    return (message) => {
      if (message instanceof WebAssembly.Module) return send(message);
      asked.push(undefined);
      window.sent.push(`${message}`);
      // No test is of the engine's strength, and none should depend on its speed.
      const isLong = /^(review|review annotate|go level 10)$/.test(message);
      send(isLong ? `${message.replace(" level 10", "")} nodes 500` : message);
      // Only the engine that has the games is told which to use.
      if (!`${message}`.startsWith("use ")) return;
      window.askEngine = (line) =>
        new Promise((resolve) => {
          asked.push({ resolve, replies: [] });
          send(line);
        });
    };
  }
  window.WebSocket = class extends WebSocket {
    send = tap(this, (message) => super.send(message));
  };
  const workers = [];
  window.Worker = class extends Worker {
    postMessage = tap(this, (message) => super.postMessage(message));

    constructor(...values) {
      super(...values);
      workers.push(this);
    }
  };
  // With no message it is no crash, after which the page would close its collection.
  window.loseWorkers = () => {
    for (const worker of workers.splice(0)) worker.dispatchEvent(new Event("error"));
    return document.querySelector("#connection").textContent;
  };
}

/** A server for one test, which can be restarted on its port. In the static site, the workers are. */
export async function ownServer(t, options) {
  let server = await startServer(0, options);
  t.after(() => server.stop());
  return {
    ...server,
    async restart(tab) {
      if (SITE) {
        assert.ok(await tab.page.evaluate(() => window.loseWorkers()));
      } else {
        await server.stop();
        await tab.until(() => document.querySelector("#connection").textContent.includes("reach"));
        server = await startServer(server.url.port, options);
      }
      await tab.until(() => !document.querySelector("main").inert);
      await tab.until(() => !!document.querySelector("body:not([data-busy]), [data-thinking]"));
    },
  };
}
