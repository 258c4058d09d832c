// Measures the static site in Chromium, beside the native binary.
// Usage: BOARDLINE=PATH SITE=FOLDER node site/speed.js

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { startFileHost } from "../file-host.js";
import { BINARY, SITE, startBrowser } from "../harness.js";
import { startWorker } from "./worker-driver.js";

const RUNS = 7;
const NODES = 500_000;
const GAMES = ["xiangqi", "gomoku size=15", "gomoku size=15 rule=renju"];

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const percent = (share) => `${Math.round(100 * share)}%`;

function rateIn(lines) {
  const last = lines.findLast((line) => line.includes(" nps "));
  return Number(last.match(/ nps (\d+)/)[1]);
}

/** Both search the same positions by turns, in a new worker. Its first search is the coldest. */
async function compareSearch(browser, host, game) {
  const worker = await startWorker(browser, host);
  const shares = [];
  const rates = [];
  for (let seed = 0; seed <= 2 * RUNS; seed += 1) {
    const opening = `newgame ${game} seed=${seed} level=6\nauto ${game === "xiangqi" ? 16 : 6}`;
    const script = `${opening}\ngo level 10 nodes ${NODES}\nisready`;
    const native = rateIn(`${execFileSync(BINARY, { input: script })}`.split("\n"));
    rates.push(rateIn(await worker.until(/^readyok/, script)));
    shares.push(rates.at(-1) / native);
  }
  await worker.page.close();
  const [usual, first] = [median(shares), shares[0]].map(percent);
  console.log(`${game}: ${median(rates)} nodes a second, ${usual} of native; at first ${first}`);
}

/** Runs in the page. It plays 炮二平五 as soon as it can, and notes when each move is listed. */
function playAtOnce() {
  window.listedAt = [];
  let hasPlayed = false;
  new MutationObserver(() => {
    const listed = document.querySelectorAll("#moves .pair button").length;
    while (window.listedAt.length < listed) window.listedAt.push(performance.now());
    if (hasPlayed || !document.querySelector("body[data-game]:not([data-busy])")) return;
    hasPlayed = true;
    const board = document.querySelector("#board > svg");
    for (const col of [7, 4]) {
      const { x, y } = new DOMPoint(col * 100, 700).matrixTransform(board.getScreenCTM());
      for (const type of ["pointerdown", "pointerup"]) {
        const press = { bubbles: true, clientX: x, clientY: y, pointerId: 1, isPrimary: true };
        board.dispatchEvent(new PointerEvent(type, press));
      }
    }
  }).observe(document, { subtree: true, childList: true, attributes: true });
}

/** Each visit is a first one, with nothing in any cache. */
async function timeFirstVisit(browser, host) {
  const visits = [];
  for (let run = 0; run < RUNS; run += 1) {
    const context = await browser.createBrowserContext();
    const page = await context.newPage();
    await page.evaluateOnNewDocument(playAtOnce);
    host.served.length = 0;
    await page.goto(host.url.href);
    await page.waitForFunction(() => window.listedAt.length === 2);
    visits.push(await page.evaluate(() => window.listedAt));
    await context.close();
  }
  const [move, answer] = [0, 1].map((ply) => Math.round(median(visits.map((it) => it[ply]))));
  console.log(`first move: ${move} ms after navigation; the engine's answer: ${answer} ms`);

  const files = [...new Set(host.served)].map((name) => readFileSync(join(SITE, name)));
  const mib = (sizeOf) => (files.reduce((sum, it) => sum + sizeOf(it), 0) / 2 ** 20).toFixed(2);
  const [packed, plain] = [mib((it) => gzipSync(it).length), mib((it) => it.length)];
  console.log(`download: ${files.length} files, ${packed} MiB with gzip, ${plain} MiB without`);
}

const [browser, host] = await Promise.all([startBrowser(), startFileHost(SITE)]);
await timeFirstVisit(browser, host);
for (const game of GAMES) await compareSearch(browser, host, game);
await browser.close();
host.stop();
