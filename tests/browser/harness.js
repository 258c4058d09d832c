// Starts `boardline web` on a free port, and headless Chromium to look at it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const BINARY =
  process.env.BOARDLINE ?? fileURLToPath(new URL("../../target/debug/boardline", import.meta.url));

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
    async stop() {
      child.kill();
      await exit;
      rmSync(home, { recursive: true, force: true });
    },
  };
}

export function startBrowser() {
  const folders = process.env.PATH.split(delimiter);
  const executablePath = folders.map((folder) => join(folder, "chromium")).find(existsSync);
  if (!executablePath) throw new Error("chromium is not on the PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Waits until the page has drawn the answers to all that it asked. */
export const settled = (page) => page.waitForSelector("body[data-game]:not([data-busy])");

/** Types a command into the protocol panel. */
export async function type(page, line) {
  await page.fill("#command", line);
  await page.press("#command", "Enter");
  await settled(page);
}

/** Clicks the point that is drawn in a row and column of the board. */
export async function clickPoint(page, row, col) {
  await page.locator("#board").scrollIntoViewIfNeeded();
  const { x, y } = await page.$eval(
    "#board > svg",
    (board, [row, col]) =>
      new DOMPoint(col * 100, row * 100).matrixTransform(board.getScreenCTM()).toJSON(),
    [row, col],
  );
  await page.mouse.click(x, y);
  await settled(page);
}
