// The worker for any page, beside the native binary.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

import { startFileHost } from "../file-host.js";
import { BINARY, SITE, startBrowser } from "../harness.js";
import { startWorker } from "./worker-driver.js";

let browser, host;
const folder = mkdtempSync(join(tmpdir(), "boardline-"));
before(async () => ([browser, host] = await Promise.all([startBrowser(), startFileHost(SITE)])));
after(async () => {
  await browser?.close();
  host?.stop();
  rmSync(folder, { recursive: true });
});

async function start(t, query) {
  const worker = await startWorker(browser, host, query);
  t.after(() => worker.page.close());
  return worker;
}

function native(script, ...flags) {
  const output = execFileSync(BINARY, flags, { input: script, maxBuffer: 1 << 26 });
  return `${output}`.trimEnd().split("\n");
}

/** Times, and the lines that only time calls for, are left out. */
const timeless = (lines) =>
  lines.map((line) => line.replace(/ (nps|time|ms)[ =]\d+|"(nps|time|ms)":\d+/g, ""));

const GAMES = [
  "xiangqi",
  "xiangqi level=2",
  "gomoku",
  "gomoku size=15 rule=renju opening=soosorv8",
  "gomoku size=20 rule=standard opening=swap2",
  "gomoku size=9 win=4",
  "gomoku rule=caro level=3",
];

test("the same seeds and node limits give the native binary's games", async (t) => {
  const script = GAMES.flatMap((game, seed) => [
    `newgame ${game} seed=${seed}`,
    `auto 60 ${game.includes("level") ? "" : "nodes 3000"}`,
    "undo 3",
    "go nodes 40000",
    "eval",
    "review nodes 300",
    "solve nodes 5000",
    "export native",
  ]);
  script.push(
    "newgame snake size=8 seed=5",
    "auto all",
    "state",
    "newgame xiangqi seed=1",
    "perft 3",
  );
  script.push("position fen 3k5/9/9/9/9/9/9/9/4p4/2R2K3 w", "go nodes 20000", "isready");
  const worker = await start(t);
  const lines = timeless(await worker.until(/^readyok/, script.join("\n")));
  assert.deepEqual(lines, timeless(native(script.join("\n")).slice(0, -1)));
  assert.ok(lines.filter((line) => line.startsWith("played")).length > 400);
});

test("replies can be JSON, and any message gets an answer", async (t) => {
  const worker = await start(t, "?json");
  const script = "newgame gomoku seed=1\r\nplace 7 8\nplace 7 8\n\nisready";
  assert.deepEqual(await worker.until(/readyok/, script), native(script, "--json").slice(0, -1));
  for (const stray of [null, 7, ["isready"], { bytes: "text" }])
    await worker.until(/"error".*post a string/, stray);
  for (const refused of ["x".repeat(9 << 20), "load a.pgn", "set threads 2"])
    await worker.until(/"type":"error"/, refused);
  await worker.until(/"type":"node"/, `tree depth=${Number.MAX_SAFE_INTEGER}`);
  await worker.until(/"type":"played"/, "place 8 8");
});

test("a file's bytes are imported, with settings, as load reads the file", async (t) => {
  const worker = await start(t);
  const path = join(folder, "game.xqf");
  const saving = `newgame xiangqi seed=1\nauto 9 nodes 100\ncomment 中炮\nsave ${path}`;
  const [history] = native(`${saving}\nload ${path}\nhistory`).slice(-2);
  const send = (bytes, settings) =>
    worker.page.evaluate(
      (bytes, settings) => {
        bytes = Uint8Array.from(bytes);
        window.engine.postMessage(settings ? { bytes: bytes.buffer, settings } : bytes);
      },
      [...bytes],
      settings,
    );
  await send(readFileSync(path));
  assert.equal((await worker.until(/^history/, "history")).at(-1), history);
  await send(Buffer.from('[Event "a"]\n1. h2e2 *\n\n[Event "b"]\n1. b2e2 *\n'), "game=2");
  assert.match((await worker.until(/^history/, "history")).at(-1), /b2e2/);
  await send([0, 1, 2]);
  await worker.until(/^error/);
  assert.match((await worker.until(/^history/, "history")).at(-1), /b2e2/);
});

test("stop ends each kind of thinking, and a waiting command ends go infinite", async (t) => {
  const worker = await start(t);
  for (const game of ["xiangqi", "gomoku size=15"]) {
    await worker.until(/^info depth 5/, `newgame ${game}\nauto 4 depth 1\ngo movetime 3600000`);
    await worker.until(/^bestmove/, "stop");
    await worker.until(/^info depth 5/, "go infinite");
    await worker.until(/^readyok/, "isready");
    for (const work of ["perft 9", "review depth 60", "auto all depth 60"]) {
      await worker.until(/^readyok/, `isready\n${work}`);
      await worker.until(/^readyok/, "stop\nisready");
    }
  }
  await worker.until(/^played/, "newgame snake size=100\nauto all");
  await worker.until(/^state.* status=playing/, "stop\nstate");
});

test("UCI answers isready in mid-search, and holds a pondered move until ponderhit", async (t) => {
  const worker = await start(t);
  await worker.until(/^uciok/, "uci");
  await worker.until(/^info depth 4/, "position startpos moves h2e2\ngo infinite");
  const isMove = (line) => line.startsWith("bestmove");
  assert.ok(!(await worker.until(/^readyok/, "isready")).some(isMove));
  await worker.until(/^bestmove [a-i]\d[a-i]\d/, "stop");
  await worker.until(/^info depth 3/, "go ponder depth 3");
  assert.ok(!(await worker.until(/^readyok/, "isready")).some(isMove));
  await worker.until(/^bestmove/, "ponderhit");
  await worker.until(/^ucciok/, "ucci");
  await worker.until(/^bye/, "quit");
});

test("Gomocup takes a board line by line, and more threads and memory than there are", async (t) => {
  const worker = await start(t);
  await worker.until(/^OK/, "START 15");
  const board = ["BOARD", "7,7,1", "0,0,2", "8,7,1", "0,2,2", "9,7,1", "0,4,2", "10,7,1", "6,7,2"];
  for (const line of ["INFO thread_num 8", "INFO hash_size 4000000", ...board])
    await worker.send(line);
  assert.equal((await worker.until(/^\d+,\d+$|^ERROR/, "DONE")).at(-1), "11,7");
  await worker.until(/^OK/, "RESTART\nINFO timeout_turn 3600000\nINFO timeout_match 0");
  await worker.send("TURN 7,7");
  await worker.until(/^\d+,\d+$/, "YXSTOP");
});

test("the example in the docs plays, and opens a file", async (t) => {
  const docs = fileURLToPath(new URL("../../../docs/", import.meta.url));
  const [, example] = readFileSync(join(docs, "wasm.md"), "utf8").match(/```html\n(.*?)```/s);
  host.changed.set("example.html", example);
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(new URL("example.html", host.url).href);
  const shows = (text) =>
    page.waitForFunction((text) => document.body.innerText.includes(text), { timeout: 0 }, text);
  await shows(native("newgame xiangqi seed=1\nmove h2e2\ngo nodes 20000").at(-2));
  const path = join(folder, "five.sgf");
  native(`newgame gomoku\nplace 7 8\nsave ${path}`);
  await (await page.$("input")).uploadFile(path);
  await shows("game gomoku");
  rmSync(path);
  await page.$eval("input", (input) => input.dispatchEvent(new Event("change")));
  await page.waitForFunction(() => /\nerror .*\nboard/.test(document.body.innerText), {
    timeout: 0,
  });
});
