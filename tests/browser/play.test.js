// Playing a game on the page.

import assert from "node:assert/strict";
import { test } from "node:test";

import { SITE, usePage } from "./harness.js";

const open = usePage();

test("Xiangqi: a move, its answer, an illegal move, a hint, undo and redo", async (t) => {
  const tab = await open(t);
  assert.equal(await tab.count(".piece"), 32);
  assert.deepEqual([await tab.isVisible("#analysis"), await tab.isVisible("#log")], [false, false]);
  await tab.click("#protocol summary");
  await tab.play([9, 1]);
  assert.equal(await tab.count(".target"), 2);
  await tab.play([8, 3]);
  assert.equal(await tab.text("#notice span"), "The horse's leg is blocked.");
  assert.equal(await tab.count('.ring-fault[data-cell="9,2"]'), 1);

  await tab.play([7, 7], [7, 4]);
  assert.equal(await tab.text("#notice"), "");
  const played = await tab.moves();
  assert.deepEqual([played[0], played.length], ["炮二平五", 2]);
  await tab.shows("#log .sent", "move h2e2");
  await tab.shows("#log .reply", "by=black");
  assert.equal(await tab.count("#log .query"), 0);

  await tab.click("#hint");
  await tab.shows("#detail", "Hint: ");
  assert.equal(await tab.count("#board .hint"), 1);
  await tab.click("#undo");
  assert.deepEqual(await tab.moves(), []);
  await tab.click("#redo");
  assert.deepEqual(await tab.moves(), played);
  await tab.select("#notation", "plain");
  assert.ok((await tab.moves()).every((move) => /^\w{4}$/.test(move)));
});

test("a piece can be dragged", async (t) => {
  const tab = await open(t);
  await tab.drag(await tab.point(7, 7), await tab.point(7, 4));
  await tab.shows("#moves", "炮二平五");
});

test("Xiangqi by keyboard, as Black, with the evaluation of a mate", async (t) => {
  const tab = await open(t);
  await tab.newGame({ opponent: "red" });
  await tab.shows("#headline", "Your move, Black");
  await tab.type("position fen 4k4/9/9/9/9/9/9/r8/1r7/3K5 b");
  await tab.shows("#verdict", "−M1");
  // The board is turned, so the cursor starts at the bottom, on e9, and file a is on the right.
  await tab.press("w", ...Array(6).fill("ArrowUp"), ..."dddd", " ", "w", "w", "Enter");
  await tab.shows("#status.over", "Black wins");
});

test("the flip outlasts a reload, and gives way to a change of sides", async (t) => {
  const tab = await open(t);
  const isRedBelow = async () =>
    (await tab.box("[data-square=e0]")).y > (await tab.box("[data-square=e9]")).y;
  await tab.click("#flip");
  await tab.reload();
  assert.equal(await isRedBelow(), false);
  await tab.click("#switch-sides");
  await tab.shows("#headline", "Your move, Black");
  assert.equal(await isRedBelow(), false);
});

test("Gomoku: numbered stones, settings, a forbidden point and the result", async (t) => {
  const tab = await open(t);
  await tab.turnTo("gomoku");
  await tab.play([7, 8]);
  assert.deepEqual((await tab.texts(".stone text")).sort(), ["1", "2"]);
  await tab.play([7, 8]);
  await tab.shows("#notice", "already");

  await tab.newGame({ size: "99" });
  await tab.shows("#settings-fault", "3 to 26");
  await tab.fill("[name=size]", "4");
  await tab.click("#start");
  assert.equal(await tab.text("#settings-fault"), "The board is too small for 5 in a row.");
  await tab.click("#starting .dismiss");
  assert.equal((await tab.moves()).length, 2);
  await tab.newGame({ size: "9", opponent: "none", rule: "renju" });
  await tab.shows("#facts", "Renju");
  await tab.type("move 4,3 0,0 4,5 0,1 3,4 0,2 5,4 0,3");
  assert.equal(await tab.count(".forbidden"), 1);
  await tab.play([4, 4]);
  await tab.shows("#notice", "double three");
  await tab.press("a", "d");
  assert.equal(await tab.text("#spoken"), "e5, forbidden to Black");
  await tab.play([8, 8], [0, 4]);
  await tab.shows("#status.over", "White wins");
  assert.equal(await tab.count(".winning"), 5);
});

test("the form changes nothing until the game is started", async (t) => {
  const tab = await open(t);
  await tab.click("#new-game");
  await tab.shows("#starting");
  await tab.page.focus("[name=opponent]");
  await tab.press("ArrowUp", "ArrowDown", "ArrowUp");
  await tab.click("#starting .dismiss");
  assert.deepEqual(await tab.moves(), []);
  await tab.shows("#facts", "Engine playsBlack");
});

test("whose turn it is stays plain after Auto and after a look back", async (t) => {
  const tab = await open(t);
  await tab.turnTo("gomoku");
  await tab.click("#auto");
  await tab.shows("#headline", "Your move");
  assert.equal((await tab.moves()).length, 2);

  await tab.click("#moves button");
  await tab.shows("#detail", "looking back");
  await tab.play([0, 0]);
  await tab.shows("#notice", "engine’s");
  assert.equal(await tab.count(".stone"), 1);
  await tab.click("#play-on");
  await tab.shows("#headline", "Your move");
  assert.equal(await tab.count(".stone"), 2);
});

test("after a swap the engine keeps to its new colour, and undo and resigning do too", async (t) => {
  const tab = await open(t);
  await tab.turnTo("gomoku");
  await tab.newGame({ opening: "swap2", opponent: "black", rule: "standard", level: "1" });
  await tab.choose("#decisions button", "Swap, and take Black");
  await tab.shows("#headline", "Your move, Black");
  await tab.shows("#facts", "Engine playsWhite");
  assert.equal(await tab.count(".stone"), 4);
  await tab.click("#undo");
  await tab.choose("#decisions button", "Swap, and take Black");
  await tab.click("#resign");
  await tab.shows("#status.over", "White wins");
});

test("the line that is played on from a look back is the game that is saved", async (t) => {
  const tab = await open(t);
  await tab.type("newgame xiangqi opponent=black level=1 clock=10:00", "move h2e2", "move h0g2");
  await tab.click("#moves .pair button:last-child");
  await tab.click("#play-on");
  await tab.play([6, 0], [5, 0]);
  assert.deepEqual([(await tab.moves())[2], (await tab.moves()).length], ["兵九进一", 4]);
  await tab.shows(".variation", "马二进三");
  await tab.shows("#clocks .red.running");
  await tab.select("#format", "pgn");
  assert.match((await tab.download("#save"))[1], /2\. A3-A4\s+\(\s*2\. H0-G2/i);
});

test("switching sides during a look back leaves the game as it was played", async (t) => {
  const tab = await open(t);
  await tab.type("newgame gomoku size=15", "move h8 i9 a1 b2", "set opponent white", "resign");
  await tab.press("ArrowLeft", "ArrowLeft");
  await tab.click("#switch-sides");
  assert.deepEqual(await tab.moves(), ["h8", "i9", "a1", "b2"]);
  assert.equal((await tab.state()).status, "over");
});

test("Redo brings back moves, and never a resignation", async (t) => {
  const tab = await open(t);
  await tab.type("move h2e2", "move h0g2");
  for (const id of ["#undo", "#resign", "#undo"]) await tab.click(id);
  assert.equal(await tab.isEnabled("#redo"), false);
  assert.equal((await tab.moves()).length, 2);
  await tab.click("#undo");
  await tab.click("#redo");
  assert.deepEqual([(await tab.moves()).length, await tab.isEnabled("#redo")], [2, false]);
});

test("a busy engine says so, can be stopped, and does not hold up a new game", async (t) => {
  const tab = await open(t);
  await tab.send("go movetime 1000000");
  await tab.shows("#stop");
  await tab.clickPoint(7, 7);
  await tab.shows("#notice", "busy");
  await tab.press("Escape");
  assert.equal(await tab.count("#board .hint"), 1);

  await tab.send("go movetime 1000000");
  await tab.interrupt("#new-game");
  await tab.interrupt("#start");
  assert.equal(await tab.count("#board .hint"), 0);
});

test("a clock runs out, a handicap is given, and a draw is offered", async (t) => {
  const tab = await open(t);
  await tab.newGame({ handicap: "two-horses" });
  assert.equal(await tab.count(".piece"), 30);
  await tab.click("#draw");
  await tab.shows("#notice", "declines");

  await tab.newGame({
    opponent: "none",
    clock: "other",
    minutes: "20",
    seconds: "30",
    increment: "3",
  });
  await tab.shows("#facts", "20 min 30 s + 3 s");
  await tab.play([7, 7], [7, 4]);
  await tab.shows("#clocks .black.running");
  await tab.send("clocks 600000 300");
  await tab.shows("#status.over", "Red winsOn time");
  await tab.shows("#clocks .black", "0:00");

  await tab.newGame({ clock: "300+3" });
  assert.deepEqual(await tab.texts("#clocks span"), ["5:00", "5:00"]);
});

test("a look back says that the game has ended, and how", async (t) => {
  const tab = await open(t);
  const endings = [
    [
      ["newgame gomoku clock=10:00", "move h8 a1", "goto 1", "clocks 300 600000"],
      "White wins · On time",
    ],
    [["newgame gomoku", "move h8 a1", "resign", "goto 1"], "White wins · By resignation"],
    [["newgame gomoku win=3", "move h8 a1 h9 a2 h10", "goto 1"], "Black wins · "],
    [["variation b1 h9 b2 a9 b3", "goto 2", "promote"], "White wins · "],
  ];
  for (const [lines, result] of endings) {
    await tab.type(...lines);
    await tab.shows("#detail", `The game has ended: ${result}`);
  }
});

test("the clock runs on after Undo and Redo", async (t) => {
  const tab = await open(t);
  await tab.type("newgame gomoku opponent=white level=1 clock=10:00");
  for (const id of ["#auto", "#auto", "#undo", "#redo", "#resign", "#undo"]) {
    await tab.click(id);
    assert.equal((await tab.state()).running, id === "#resign" ? null : "black", id);
  }
});

test("the clock runs when a line that ends at the person's turn is made the game", async (t) => {
  const tab = await open(t);
  await tab.type("newgame gomoku clock=10:00", "move h8", "set opponent white");
  await tab.click("#study");
  await tab.play([0, 0]);
  await tab.click("#promote");
  await tab.shows("#clocks .black.running");
});

test("the clock runs on after a deletion is undone, and under another rule", async (t) => {
  const tab = await open(t);
  await tab.type("newgame gomoku opponent=white level=1 clock=10:00", "move h8");
  for (const id of ["#study", "#delete", "#undelete"]) await tab.click(id);
  assert.equal((await tab.state()).running, "black");
  await tab.select("#assumed-rule", "standard");
  assert.equal((await tab.state()).running, "black");
});

test("each decision of Soosõrv is asked for in plain words", async (t) => {
  const tab = await open(t);
  await tab.turnTo("gomoku");
  await tab.newGame({ opening: "soosorv8", opponent: "none" });
  await tab.play([7, 7]);
  await tab.shows("#detail", "stone 2, a white stone, on a lit point");
  assert.equal(await tab.count(".zone"), 8);
  await tab.play([6, 7], [5, 9]);
  await tab.choose("#decisions button", "Swap, and take Black");
  await tab.play([8, 8]);
  await tab.shows("#detail", "how many");
  await tab.choose("#decisions button", "2");
  await tab.choose("#decisions button", "Stay Black");
  await tab.play([6, 8]);
  await tab.shows("#detail", "number 2 of 2");
  await tab.play([5, 8]);
  await tab.shows("#detail", "Pick the offer");
  assert.equal(await tab.count(".offer"), 2);
  await tab.play([5, 8]);
  assert.deepEqual((await tab.texts(".stone text")).sort(), [..."12345"]);

  await tab.newGame({ opening: "swap2", opponent: "black", rule: "standard", level: "1" });
  await tab.shows("#decisions", "Place two more stones");
  assert.equal(await tab.count(".stone"), 3);
  for (const id of ["#undo", "#hint", "#resign"]) assert.ok(await tab.isVisible(id), id);
});

test("Yamaguchi's many numbers take one row, and the engine says when it swaps", async (t) => {
  const tab = await open(t);
  await tab.type("newgame gomoku opening=yamaguchi", "move h8 h9 i9");
  assert.equal(await tab.count("#decisions button"), 5);
  await tab.select("#decisions select", "declare:12");
  await tab.shows("#detail", "12 fifth moves");

  // Black has a won game, so the engine takes it.
  await tab.type("newgame gomoku size=15 opening=swap opponent=white level=5 seed=1");
  await tab.play([7, 7], [0, 0], [7, 8]);
  await tab.shows("#notice", "The engine has swapped: you now have White");
});

test("a typed command that starts a game is known in any width, and behind expect", async (t) => {
  const tab = await open(t);
  await tab.type("move h2e2");
  const played = await tab.moves();
  for (const line of ["ｎｅｗｇａｍｅ　ｇｏｍｏｋｕ", "expect game from newgame gomoku"]) {
    await tab.type(line);
    await tab.shows("[data-game=gomoku]");
    await tab.turnTo("xiangqi");
    assert.deepEqual(await tab.moves(), played);
  }
});

test("Snake: quick turns are played in order, the neck is ignored, a score counts", async (t) => {
  const tab = await open(t);
  await tab.turnTo("snake");
  await tab.type("newgame snake size=8 length=3 difficulty=easy seed=1");
  await tab.page.evaluate(() => {
    for (const key of ["ArrowLeft", "ArrowUp", "ArrowLeft", "ArrowRight", "j"]) {
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    }
  });
  await tab.shows("#status.over", "hit the wall");
  await tab.type("history");
  await tab.shows("#log .typed", "history u l d d d d d");
  await tab.click("#rescue");
  await tab.shows("#detail", "Hint: ");
  await tab.shows("#uncounted", "taken back");

  await tab.type("newgame snake size=2 head=0,0 seed=1", "move rdl");
  await tab.turnTo("gomoku");
  await tab.turnTo("snake");
  // A worker ends with its page, and a game that is opened again does not count.
  if (!SITE) await tab.reload();
  await tab.shows("#headline", "Paused");
  assert.equal(await tab.text("#uncounted"), "");
  await tab.press("a");
  await tab.shows("#curtain", "a new best");
  await tab.shows(
    "#scores .new",
    await tab.page.evaluate(() => new Date().toLocaleDateString("en")),
  );

  await tab.press(" ");
  await tab.shows("#headline", "Ready");
  await tab.shows("#facts", "2×2");
});

test("Snake: the autopilot fills the board, and the arrows steer after its drop-down", async (t) => {
  const tab = await open(t);
  await tab.type("newgame snake size=4 seed=1 pilot=path");
  await tab.page.focus("#live");
  await tab.select("#live", "perfect");
  assert.equal(await tab.page.evaluate(() => document.activeElement.id), "board");
  for (const id of ["#speed", "#speed", "#pilot"]) await tab.click(id);
  await tab.shows("#curtain", "You win");
  assert.equal(await tab.text("#length"), "16");
  await tab.shows("#uncounted", "autopilot");
});

test("markup is shown as text", async (t) => {
  const tab = await open(t);
  await tab.click("#protocol summary");
  await tab.fill("#command", "<img/src=x>");
  await tab.press("Enter");
  await tab.shows("#notice", "<img/src");
  await tab.type('comment "<img src=x>"', 'tag Red "<img src=y>"');
  await tab.shows("#moves", "<img src=x>");
  await tab.shows("#players", "<img src=y>");
  assert.equal(await tab.count("main img"), 0);
});

test("the page follows the browser's language, and can be switched", async (t) => {
  const prepare = () => Object.defineProperty(navigator, "languages", { value: ["zh-TW", "en"] });
  const tab = await open(t, { prepare });
  await tab.shows("#headline", "轮到你走");
  await tab.play([9, 1], [8, 3]);
  await tab.shows("#notice", "蹩马腿");
  await tab.click("#resign");
  await tab.shows("#detail", "红方认输");
  await tab.click("#undo");
  await tab.click("#language");
  await tab.reload();
  await tab.shows("#undo", "Undo");
  await tab.play([9, 1], [8, 3]);
  await tab.shows("#notice", "leg");
});

for (const [width, height] of [
  [320, 640],
  [667, 375],
]) {
  test(`each board fits ${width}x${height}, and no error covers it or is out of sight`, async (t) => {
    const tab = await open(t, { width, height });
    for (const game of ["snake", "gomoku", "xiangqi"]) {
      await tab.turnTo(game);
      assert.ok((await tab.page.evaluate(() => document.documentElement.scrollWidth)) <= width);
      const board = await tab.box("#board > svg");
      assert.ok(board.width >= 280 && board.bottom <= height, `${game}: ${JSON.stringify(board)}`);
    }
    await tab.play([9, 1], [8, 3]);
    const [notice, board] = [await tab.box("#notice"), await tab.box("#board > svg")];
    assert.ok(notice.height > 0 && (notice.bottom <= board.top || notice.left >= board.right));
    await tab.type("nonsense");
    const { top, bottom } = await tab.box("#notice");
    assert.ok(top >= 0 && bottom > top && bottom <= height);
  });
}

test("on a phone, a stone takes a second tap, and Snake has a pad", async (t) => {
  const tab = await open(t, { width: 360, height: 700 });
  await tab.turnTo("gomoku");
  const tap = async (row, col) => tab.page.touchscreen.tap(...(await tab.point(row, col)));
  await tap(7, 7);
  await tab.shows("#notice", "again");
  await tap(7, 8);
  assert.equal(await tab.count(".stone"), 0);
  await tap(7, 8);
  await tab.shows("#moves", "i9");
  await tab.settled();
  await tap(7, 8);
  await tab.shows("#notice", "already");

  await tab.turnTo("snake");
  await tab.click("#steer-u");
  await tab.until(() => window.sent.includes("move u"));
});

test("on a phone, a new game's board is in sight, and each tool lies right under it", async (t) => {
  const tab = await open(t, { width: 390, height: 780 });
  await tab.newGame();
  assert.ok((await tab.box("#status")).top >= 0);
  await tab.click("#study");
  const tools = {
    moves: "#history",
    analysis: "#analysis",
    review: "#reviewing",
    more: "#position",
  };
  for (const [tool, card] of Object.entries(tools)) {
    await tab.useTool(tool);
    const [board, { top, height }] = [await tab.box("#board"), await tab.box(card)];
    assert.ok(height > 0 && top - board.bottom < 150, tool);
  }
});

test("text of twice the size does not make the page too wide", async (t) => {
  const tab = await open(t, { width: 360, height: 700 });
  await tab.read(() => (document.documentElement.style.fontSize = "200%"));
  const fits = async (where) =>
    assert.ok((await tab.read(() => document.documentElement.scrollWidth)) <= 360, where);
  await tab.type("newgame snake");
  await fits("snake");
  await tab.type("newgame xiangqi clock=10:00", "move h2e2 h9g7");
  await fits("play");
  await tab.click("#study");
  for (const tool of ["moves", "analysis", "explorer", "review", "puzzles", "more"]) {
    await tab.useTool(tool);
    await fits(tool);
  }
});
