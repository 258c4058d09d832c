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

import { Tab } from "./tab.js";

const BINARY =
  process.env.BOARDLINE ?? fileURLToPath(new URL("../../target/debug/boardline", import.meta.url));
const IS_FIREFOX = process.env.BROWSER === "firefox";

export async function startServer(port = 0) {
  const home = mkdtempSync(join(tmpdir(), "boardline-"));
  const child = spawn(BINARY, ["web", "--port", `${port}`], {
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
    const page = await context.newPage();
    const faults = [];
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (fault) => faults.push(fault.stack));
    page.on("request", (request) => {
      const { host } = new URL(request.url());
      if (host && host !== server.url.host) faults.push(request.url());
    });
    t.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await page.setViewport({ width, height });
    if (prepare) await page.evaluateOnNewDocument(prepare);
    await page.goto(server.url.href);
    const tab = new Tab(page);
    await tab.settled();
    return tab;
  };
}

/** A server for one test, which can be restarted on its port. */
export async function ownServer(t) {
  let server = await startServer();
  t.after(() => server.stop());
  return {
    url: server.url,
    async restart(tab) {
      await server.stop();
      await tab.shows("#connection", "out of reach");
      server = await startServer(server.url.port);
      await tab.page.waitForSelector("main:not([inert])");
    },
  };
}
