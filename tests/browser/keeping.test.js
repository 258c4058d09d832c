// Nothing that the person does, or that happens to the server, loses a game.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ownServer, usePage } from "./harness.js";
import { Tab } from "./tab.js";

const open = usePage();

test("a look back outlasts another game, a reload, a save and the server", async (t) => {
  const server = await ownServer(t);
  const tab = await open(t, { server });
  for (let turn = 0; turn < 4; turn += 1) await tab.click("#auto");
  const played = await tab.moves();
  assert.equal(played.length, 8);
  await (await tab.page.$$("#moves button"))[2].click();
  const isAsItWas = async () => {
    await tab.settled();
    await tab.shows("#detail", "looking back");
    assert.deepEqual([await tab.moves(), await tab.current()], [played, played[2]]);
  };
  await isAsItWas();
  await tab.turnTo("gomoku");
  await tab.turnTo("xiangqi");
  await isAsItWas();
  await tab.reload();
  await isAsItWas();
  await server.restart(tab);
  await isAsItWas();

  await tab.select("#format", "pgn-chinese");
  const [name, bytes] = await tab.download("#save");
  assert.match(name, /^xiangqi-[\d-]+\.pgn$/);
  assert.ok(Buffer.from(bytes, "latin1").toString().includes(`4. ${played[6]}`));
  await tab.click("#back-to-game");
  await tab.shows("#headline", "Your move");
  assert.deepEqual(await tab.moves(), played);
});

test("a move outlasts a restart, a reload and another game while the engine thinks", async (t) => {
  const server = await ownServer(t);
  const tab = await open(t, { server });
  await tab.newGame({ level: "10", clock: "6000:00+0" });
  await tab.play([7, 7]);
  await tab.clickPoint(7, 4);
  const isThinking = async () => {
    await tab.shows("#headline", "Black is thinking");
    await tab.shows("#stop");
    assert.deepEqual(await tab.moves(), ["炮二平五"]);
  };
  await isThinking();
  await server.restart(tab);
  await isThinking();
  await tab.page.reload();
  await isThinking();
  await tab.turnTo("gomoku");
  await tab.page.click("#xiangqi");
  await isThinking();
  await tab.click("#stop");
  assert.equal((await tab.moves()).length, 2);
});

test("a game that a file or a new game replaces can be brought back", async (t) => {
  const tab = await open(t);
  await tab.newGame({ level: "2" });
  await tab.type("move h2e2");
  const played = await tab.moves();
  await tab.upload(["other.pgn", "1. c3c4 c6c5"]);
  await tab.shows("#moves", "兵七进一");
  await tab.click("#offer");
  assert.deepEqual(await tab.moves(), played);
  await tab.shows("#headline", "Your move");

  await tab.newGame();
  await tab.reload();
  assert.deepEqual(await tab.moves(), []);
  await tab.click("#earlier");
  await tab.click("#shelved button");
  assert.deepEqual(await tab.moves(), played);
});

test("opening a record leaves the stored opponent and level alone", async (t) => {
  const tab = await open(t);
  await tab.newGame({ level: "7" });
  await tab.upload(["game.pgn", "1. c3c4 c6c5"]);
  await tab.shows("#moves", "兵七进一");
  await tab.click("#new-from-study");
  await tab.shows("#starting");
  await tab.click("#start");
  await tab.shows("#detail", "level 7");
  await tab.shows("#facts", "Engine playsBlack");
});

test("a duplicated tab plays on from a copy", async (t) => {
  const tab = await open(t);
  await tab.type("newgame gomoku size=15", "move h8 i9");
  // A window that a page opens starts with a copy of its storage, as a duplicated tab does.
  const opened = new Promise((resolve) => tab.page.once("popup", resolve));
  await tab.page.evaluate(() => void window.open("/"));
  const twin = new Tab(await opened);
  await twin.settled();
  await twin.type("move a1");
  assert.deepEqual(await twin.moves(), ["h8", "i9", "a1"]);
  await twin.page.close();
  await tab.type("move b2");
  assert.deepEqual(await tab.moves(), ["h8", "i9", "b2"]);
});

test("a Snake game that the server has lost says why it no longer counts", async (t) => {
  const server = await ownServer(t);
  const tab = await open(t, { server });
  await tab.type("newgame snake size=8 seed=1", "move u l");
  await server.restart(tab);
  await tab.shows("#uncounted", "from a copy");
  await tab.shows("#headline", "Paused");
});

test("what release 0.1.0 stored opens whole, with the moves after its cursor", async (t) => {
  const prepare = () => {
    const record =
      "# boardline save, version 1\nnewgame gomoku size=15x15 win=5 rule=freestyle opponent=white level=3 seed=5\nposition startpos moves 7,7 6,8";
    const line = ["7,7", "6,8", "6,6", "8,8"].map((move) => ({ move, text: move }));
    const records = { gomoku: record };
    const games = {
      session: "gone",
      game: "gomoku",
      records,
      seeds: { gomoku: 5 },
      line,
      awaited: 0,
    };
    const notation = { snake: "plain", gomoku: "plain", xiangqi: "wxf" };
    const settings = { snake: {}, gomoku: { opponent: "white", level: "6" }, xiangqi: {} };
    const display = { numbers: false, evaluation: true, letters: false, notation };
    sessionStorage.setItem("boardline-1", JSON.stringify(games));
    localStorage.setItem("boardline-1", JSON.stringify({ game: "gomoku", settings, display }));
  };
  const tab = await open(t, { prepare });
  assert.deepEqual(await tab.moves(), ["7,7", "6,8", "6,6", "8,8"]);
  await tab.shows("#headline", "Your move");
  await tab.newGame();
  await tab.shows("#detail", "level 6");
});
