// The page, used as a person would use it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";

import { clickPoint, settled, startBrowser, startServer, type } from "./harness.js";

let browser, server;

before(async () => {
  [browser, server] = await Promise.all([startBrowser(), startServer()]);
});

after(() => Promise.all([browser?.close(), server?.stop()]));

/** Opens the page in a profile of its own. An exception or a request elsewhere fails the test. */
async function open(t, { url = server.url, ...options } = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on(
    "request",
    (request) => request.url().includes(url.host) || faults.push(request.url()),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await page.goto(url.href);
  await settled(page);
  return page;
}

const moves = (page) => page.locator("#moves button:not(.undone)").allTextContents();
const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

async function click(page, selector) {
  await page.click(selector);
  await settled(page);
}

async function turnTo(page, game) {
  await page.click(`#${game}`);
  await page.waitForSelector(`body[data-game=${game}]:not([data-busy])`);
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Waits until the tab has its own copy of a game that holds `text`. */
const recorded = (page, text) =>
  page.waitForFunction((text) => Object.values(sessionStorage).join().includes(text), text);

const upload = (page, name, bytes) =>
  page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(bytes) });

test("Xiangqi: a move, its answer, an illegal move, a hint and undo", async (t) => {
  const page = await open(t);
  assert.equal(await page.locator(".piece").count(), 32);
  await clickPoint(page, 9, 1);
  assert.equal(await page.locator(".target").count(), 2);
  await clickPoint(page, 8, 3);
  await shows(page, "#notice", "leg");

  await clickPoint(page, 7, 7);
  await clickPoint(page, 7, 4);
  assert.equal((await moves(page))[0], "炮二平五");
  assert.equal((await moves(page)).length, 2);
  await shows(page, "#log .sent", "move h2e2");
  await shows(page, "#log .reply", "by=black");

  await click(page, "#hint");
  assert.equal(await page.locator("#board .hint").count(), 1);
  await click(page, "#undo");
  assert.deepEqual(await moves(page), []);
  await click(page, "#moves button >> nth=0");
  assert.deepEqual(await moves(page), ["炮二平五"]);
});

test("Xiangqi by keyboard, as Black, with the evaluation of a mate", async (t) => {
  const page = await open(t);
  await page.selectOption("[name=opponent]", "red");
  await shows(page, "#headline", "Your move, Black");
  await type(page, "position fen 4k4/9/9/9/9/9/9/r8/1r7/3K5 b");
  assert.match(await page.textContent("#verdict"), /−M1/);
  await page.focus("#board");
  // The board is turned, so the cursor starts at the bottom, on e9, and file a is on the right.
  await press(page, ...Array(7).fill("ArrowUp"), ..."dddd", "Space", "w", "w", "Enter");
  await shows(page, "#status.over", "Black wins");
});

test("Gomoku: numbered stones, settings, a forbidden point and the result", async (t) => {
  const page = await open(t);
  await turnTo(page, "gomoku");
  await clickPoint(page, 7, 8);
  assert.deepEqual((await page.locator(".stone text").allTextContents()).sort(), ["1", "2"]);
  await clickPoint(page, 7, 8);
  await shows(page, "#notice", "already");

  await page.fill("[name=size]", "99");
  await click(page, "#new-game");
  await shows(page, "#notice", "3 to 26");
  assert.equal((await moves(page)).length, 2);
  await page.fill("[name=size]", "9");
  await page.selectOption("[name=opponent]", "none");
  await settled(page);
  await page.selectOption("[name=rule]", "renju");
  await click(page, "#new-game");
  await type(page, "move 4,3 0,0 4,5 0,1 3,4 0,2 5,4 0,3");
  assert.equal(await page.locator(".forbidden").count(), 1);
  await clickPoint(page, 4, 4);
  await shows(page, "#notice", "double-three");
  await clickPoint(page, 8, 8);
  await clickPoint(page, 0, 4);
  await shows(page, "#status.over", "White wins");
  assert.equal(await page.locator(".winning").count(), 5);
});

test("Snake: quick turns are played in order, the neck is ignored, a score counts", async (t) => {
  const page = await open(t);
  await turnTo(page, "snake");
  await type(page, "newgame snake size=8 length=3 difficulty=easy seed=1");
  await page.evaluate(() => {
    for (const key of ["ArrowLeft", "ArrowUp", "ArrowLeft", "ArrowRight", "j"]) {
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    }
  });
  await shows(page, "#status.over", "hit the wall");
  await type(page, "history");
  await shows(page, "#log .typed", "history u l d d d d d");

  await type(page, "newgame snake size=2 head=0,0 seed=1");
  await type(page, "move rdl");
  await page.reload();
  await shows(page, "#headline", "Paused");
  await press(page, "a");
  await shows(page, "#curtain", "a new best");
  assert.equal(await page.locator("#scores .new").count(), 1);
});

test("Snake: the autopilot fills the board", async (t) => {
  const page = await open(t);
  await type(page, "newgame snake size=4 seed=1");
  await page.click("#speed");
  await page.click("#speed");
  await page.click("#pilot");
  await shows(page, "#curtain", "You win");
  assert.equal(await page.textContent("#length"), "16");
});

test("a game outlasts a reload, another game, a duplicate tab and the server", async (t) => {
  let own = await startServer();
  t.after(() => own.stop());
  const page = await open(t, { url: own.url });
  await type(page, "newgame gomoku size=15");
  await type(page, "move h8 i9");
  await page.reload();
  await settled(page);
  assert.deepEqual(await moves(page), ["h8", "i9"]);
  await turnTo(page, "xiangqi");
  await turnTo(page, "gomoku");
  assert.deepEqual(await moves(page), ["h8", "i9"]);
  await recorded(page, '"game":"gomoku"');

  // A window that a page opens starts with a copy of its storage, as a duplicated tab does.
  const [twin] = await Promise.all([
    page.waitForEvent("popup"),
    page.evaluate(() => void window.open("/")),
  ]);
  await settled(twin);
  await type(twin, "move a1");
  assert.deepEqual(await moves(twin), ["h8", "i9", "a1"]);
  await twin.close();

  await own.stop();
  await shows(page, "#connection", "out of reach");
  own = await startServer(own.url.port);
  await page.waitForSelector("main:not([inert])");
  await type(page, "move b2");
  assert.deepEqual(await moves(page), ["h8", "i9", "b2"]);
});

test("a search can be stopped, and a new game does not wait for one", async (t) => {
  const page = await open(t);
  for (const ending of ["#stop", "#new-game"]) {
    await page.fill("#command", "go movetime 1000000");
    await page.press("#command", "Enter");
    await page.waitForSelector("body[data-busy]");
    await click(page, ending);
    assert.equal(await page.locator("#board .hint").count(), ending === "#stop" ? 1 : 0);
  }
});

test("a game is saved by download and opened by upload", async (t) => {
  const page = await open(t);
  await type(page, "position startpos moves h2e2 h9g7");
  await page.selectOption("#format", "pgn");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  assert.match(download.suggestedFilename(), /^xiangqi-[\d-]+\.pgn$/);
  await type(page, "newgame snake");
  await upload(page, "game.pgn", await readFile(await download.path()));
  await shows(page, "#moves", "炮二平五");

  // Three games in GBK: an illegal move, 兵七进一, and 炮八平五.
  const games = ["a0a5", "\xb1\xf8\xc6\xdf\xbd\xf8\xd2\xbb", "\xc5\xda\xb0\xcb\xc6\xbd\xce\xe5"];
  const text = games.map((move) => `[Event "?"]\n1. ${move} *\n\n`).join("");
  await upload(page, "<i>games.pgn", Buffer.from(text, "latin1"));
  await shows(page, "#picker", "of 3");
  await shows(page, "#notice", "a0a5");
  assert.equal((await moves(page)).length, 2);
  await page.fill("#picker-game", "3");
  await page.press("#picker-game", "Enter");
  await shows(page, "#moves", "炮八平五");
  assert.equal(await page.textContent("#picker-file"), "<i>games.pgn");
});

test("markup is shown as text", async (t) => {
  const page = await open(t);
  await type(page, "<img/src=x>");
  await shows(page, "#notice", "<img/src");
  assert.equal(await page.locator("main img").count(), 0);
});

test("each game fits a phone, and Snake is steered by its pad", async (t) => {
  const page = await open(t, { viewport: { width: 320, height: 640 }, hasTouch: true });
  for (const game of ["xiangqi", "gomoku", "snake"]) {
    await turnTo(page, game);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    const { width, y, height } = await page.locator("#board > svg").boundingBox();
    assert.ok(width >= 290 && y + height <= 640, game);
  }
  await page.tap("#steer-u");
  await shows(page, "#log .sent", "move u");
});
