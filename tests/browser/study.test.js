// Studying on the page.

import assert from "node:assert/strict";
import { test } from "node:test";

import { SITE, ownServer, usePage } from "./harness.js";

const open = usePage();

const GAME =
  '[Red "One"] [Black "Two"] [Event "Club"] [Result "1-0"] 1. h2e2 {Central} h9g7 (h7e7 h0g2) 2. h0g2 1-0';

async function study(t, record, options) {
  const tab = await open(t, options);
  await tab.upload(["game.txt", record]);
  await tab.shows("#tools");
  return tab;
}

test("the tree is read with the keys, from the start position on", async (t) => {
  const tab = await study(t, GAME);
  assert.deepEqual(
    [await tab.text("#players"), await tab.text("#event")],
    ["One – Two", "Club · Red wins"],
  );
  assert.deepEqual(await tab.texts(".variation button"), ["炮８平５", "马二进三"]);
  await tab.shows("#moves .comment", "Central");
  assert.equal(await tab.current(), undefined);
  await tab.press("ArrowRight");
  assert.equal(await tab.value("#comment"), "Central");
  await tab.press("ArrowRight", "ArrowDown");
  assert.equal(await tab.current(), "炮８平５");
  await tab.press("End", "ArrowLeft", "ArrowUp");
  assert.equal(await tab.current(), "马８进７");
});

test("variations, comments, marks and tags are edited, and all are saved", async (t) => {
  const tab = await study(t, GAME);
  await tab.press("Home");
  await tab.play([6, 2], [5, 2]);
  await tab.fill("#comment", 'A "quiet"\nstart');
  await tab.choose("#marks button", "!?");
  await tab.click("#promote");
  assert.deepEqual(await tab.moves(), ["兵七进一!?"]);
  await tab.click("#edit-tags");
  await tab.fill("#tags [name=Red]", 'Red "R" #1');
  await tab.press("Enter");
  await tab.shows("#players", 'Red "R" #1 – Two');

  await tab.choose(".variation button", "炮二平五");
  await tab.click("#delete");
  assert.equal(await tab.count(".variation"), 0);
  await tab.click("#offer");
  await tab.select("#format", "xqf");
  const file = await tab.download("#save");
  await tab.shows("#notice", "marks");
  await tab.turnTo("snake");
  await tab.upload(file);
  await tab.shows("#moves .comment", 'A "quiet"\nstart');
  await tab.shows("#moves .variation .variation", "炮８平５");
});

test("live analysis shows lines and arrows, and leaves the game's engine alone", async (t) => {
  const tab = await study(t, GAME);
  await tab.press("End", "l");
  await tab.shows("#lines li:nth-child(3)");
  await tab.shows("#analysis-summary", "Black expects");
  // A depth's lines come one by one, so for a moment two may start with the same move.
  await tab.until(() => document.querySelectorAll("#board .hint").length === 3);
  assert.ok(!(await tab.texts("#log .sent")).some((line) => line.startsWith("go ")));
  await tab.click("#lines button");
  await tab.shows("#analysis-summary", "Red expects");
  assert.deepEqual([(await tab.moves()).length, await tab.count(".variation")], [3, 2]);
  await tab.select("#analysis-lines", "5");
  // A worker has one thread.
  assert.equal(await tab.isVisible("#analysis-threads"), !SITE);
  if (!SITE) await tab.select("#analysis-threads", "2");
  await tab.shows("#lines li:nth-child(5)");
  assert.equal(await tab.read(() => window.sent.includes("set threads 2")), !SITE);
  await tab.click("#analyse");
  assert.equal(await tab.count("#board .hint"), 0);
});

test("a review marks the mistakes, and its graph leads to them", async (t) => {
  const tab = await study(t, "h8 h9 i8 i9 j8 j9 a1");
  await tab.useTool("review");
  await tab.click("#review");
  await tab.shows("#mistakes", "a1??");
  await tab.shows("#moves .blunder", "a1??");
  const { left, top, width } = await tab.box("#graph svg");
  await tab.page.mouse.click(left + (width * 2) / 7, top + 20);
  await tab.settled();
  assert.match(await tab.current(), /^h9/);
  await tab.click("#write-review");
  await tab.shows("#moves .variation");
  assert.doesNotMatch((await tab.value("#comment")) + (await tab.text("#moves")), /%eval/);
  await tab.fill("#comment", "mine");
  await tab.click("#back");
  assert.ok((await tab.ask("tree")).some(({ comment }) => /^mine \[%eval/.test(comment)));
});

test("the review that is shown is written once, and follows a mirror", async (t) => {
  const tab = await study(t, "h8 h9 i8 i9 j8 j9 a1");
  await tab.useTool("review");
  await tab.click("#review");
  await tab.shows("#mistakes [data-number='7.']", "a1??");
  const better = await tab.text("#mistakes li:last-child button:last-child");
  await tab.useTool("more");
  await tab.click("#mirror");
  await tab.reload();
  await tab.useTool("review");
  await tab.shows("#mistakes", "o1??");
  const mirrored = better.replace(/[a-o](?=\d)/, (it) => "onmlkjihgfedcba"[parseInt(it, 36) - 10]);
  assert.equal(await tab.text("#mistakes li:last-child button:last-child"), mirrored);

  const falls = (await tab.texts("#mistakes span")).filter((it) => it.includes("→"));
  await tab.read(() => (window.sent.length = 0));
  await tab.click("#write-review", { clicks: 2 });
  const sent = await tab.read(() => window.sent.filter((it) => /review/.test(it)));
  assert.deepEqual([sent, await tab.isEnabled("#write-review")], [["merge review"], false]);
  const marked = (await tab.ask("tree")).filter(({ mark }) => mark);
  assert.equal(marked.length, await tab.count("#mistakes li"));
  for (const [, from, to] of marked.flatMap((it) => [...it.comment.matchAll(/(\d+)%\D+(\d+)%/g)]))
    assert.ok(falls.includes(`${from}→${to}%`), `${from} ${to} ${falls}`);
  await tab.shows("#moves .variation button", mirrored.split(" ")[1]);
});

test("a position that is being set up outlasts a reload and another game", async (t) => {
  const tab = await study(t, "h8 h9");
  await tab.useTool("more");
  await tab.click("#set-up");
  await tab.play([0, 0], [0, 1]);
  await tab.reload();
  await tab.turnTo("xiangqi");
  assert.equal(await tab.isVisible("#editor-done"), false);
  await tab.turnTo("gomoku");
  assert.equal(await tab.count("#board .stone"), 4);
  await tab.click("#undo");
  assert.equal(await tab.count("#board .stone"), 3);
  await tab.click("#editor-cancel");
  await tab.reload();
  assert.deepEqual(
    [await tab.count("#board .stone"), await tab.isVisible("#editor-done")],
    [2, false],
  );
});

test("a game with a note that does not fit a rule says why, and can be cut to fit", async (t) => {
  const tab = await study(t, "h8 a1 i8 a3 j9 a5 j10 a7 j8 a9 k8");
  await tab.fill("#comment", "mine");
  await tab.select("#assumed-rule", "renju");
  assert.match(
    await tab.text("#notice span"),
    /^This game does not fit the rule “Renju”.*9.*double three\.$/,
  );
  await tab.click("#offer");
  assert.deepEqual([await tab.value("#assumed-rule"), (await tab.moves()).length], ["renju", 9]);
  await tab.click("#offer");
  assert.equal(await tab.value("#comment"), "mine");
});

test("the graph starts from the true score, outlasts a reload, and shows the better line", async (t) => {
  const tab = await study(t, "(;GM[4]SZ[15]AB[hh][ih][jh]AW[aa][ac][ae];B[oo];W[gh])");
  await tab.useTool("review");
  await tab.click("#review");
  await tab.reload();
  // Black had a won game, so its area starts at the top.
  assert.match(
    await tab.read(() => document.querySelector("#graph .first").getAttribute("d")),
    /^M0 90L0 0L/,
  );
  const { left, top, width } = await tab.box("#graph svg");
  await tab.page.mouse.click(left + width / 2, top + 20);
  assert.deepEqual([await tab.count(".stone"), await tab.count("#board .better")], [7, 1]);
  await tab.click("#better button");
  await tab.click("#forward");
  assert.equal(await tab.count("#better [aria-current]:nth-of-type(2)"), 1);
  await tab.click("#to-end");
  await tab.shows("#status.over", "Black wins");
});

test("a comment shows no code and no character reference", async (t) => {
  const tab = await study(t, "1. h2e2 {&nbsp;&nbsp;Bold [%clk 0:05:00]} *");
  assert.deepEqual(await tab.texts("#moves .comment"), ["Bold"]);
});

test("a move at a finished game's end is analysis, however the game ended", async (t) => {
  const tab = await study(t, '[Result "0-1"] [Termination "time forfeit"] 1. h2e2 h9g7 0-1');
  await tab.play([9, 7], [7, 6]);
  assert.deepEqual([(await tab.moves()).length, await tab.text(".variation")], [2, "马二进三"]);
  await tab.press("Home", "End");
  assert.equal(await tab.current(), "马８进７");
  assert.equal(await tab.text("#moves .comment"), "Black wins");

  await tab.click("#study");
  await tab.type("newgame xiangqi", "move h2e2", "resign");
  await tab.click("#study");
  await tab.play([0, 7], [2, 6]);
  assert.deepEqual([(await tab.moves()).length, await tab.text(".variation")], [1, "马８进７"]);
});

test("moves tried in a game under way are a variation, and its clock runs on", async (t) => {
  const tab = await open(t);
  await tab.type("newgame gomoku size=15 opponent=white level=1 clock=10:00", "move h8");
  const played = await tab.moves();
  await tab.click("#study");
  for (let row = 0; row < 4; row += 1) await tab.play([row, 0], [2 * row, 14]);
  await tab.click("#solve");
  await tab.shows("#write-solution");
  await tab.click("#write-solution");
  await tab.shows("#clocks .black.running");
  await tab.click("#study");
  await tab.shows("#headline", "Your move");
  await tab.shows("#clocks .black.running");
  assert.deepEqual([await tab.moves(), await tab.count(".variation button")], [played, 9]);
  await tab.select("#format", "sgf");
  assert.doesNotMatch((await tab.download("#save"))[1], /RE\[B/);

  await tab.type("newgame gomoku");
  assert.match((await tab.earlier())[0], /2 plies · unfinished/);
  await tab.click("#earlier-list .game");
  await tab.play([0, 0]);
  assert.deepEqual((await tab.moves()).slice(0, 3), [...played, "a15"]);
  assert.equal((await tab.moves()).length, 4);
});

test("a solution that is written into a game under way is a variation", async (t) => {
  const tab = await open(t);
  await tab.type("newgame gomoku clock=10:00", "move h8 a1 h9 a3 h10 a5");
  await tab.click("#study");
  await tab.click("#solve");
  await tab.shows("#write-solution");
  await tab.click("#write-solution");
  await tab.shows("#moves .variation");
  assert.equal((await tab.moves()).length, 6);
});

test("moves that are undone and stay for a comment are a variation", async (t) => {
  const tab = await open(t);
  await tab.type("newgame gomoku opponent=white level=1 clock=10:00", "move h8");
  await tab.click("#auto");
  await tab.type("comment kept");
  await tab.click("#undo");
  assert.deepEqual([(await tab.moves()).length, await tab.count(".variation button")], [2, 2]);
  await tab.shows("#clocks .black.running");
});

test("a record that is being entered grows its main line", async (t) => {
  const tab = await study(t, "h8 h9");
  await tab.play([0, 0], [1, 1]);
  assert.equal((await tab.moves()).length, 4);
});

test("a review and a half-typed comment stay with their own game", async (t) => {
  const tab = await study(t, "h8 h9 i8 i9 j8 j9 a1");
  await tab.useTool("review");
  await tab.click("#review");
  await tab.shows("#mistakes", "a1??");
  await tab.fill("#comment", "of the first");
  await tab.upload(["next.txt", "h8 h9 c3"]);
  await tab.shows("#moves", "c3");
  await tab.settled();
  assert.deepEqual([await tab.isVisible("#graph"), await tab.value("#comment")], [false, ""]);
  await tab.click("#offer");
  assert.deepEqual(
    [await tab.isVisible("#graph"), await tab.value("#comment")],
    [true, "of the first"],
  );
});

test("a double click deletes once, and deletions are undone after looking about", async (t) => {
  const tab = await study(t, GAME);
  await tab.press("End");
  await tab.click("#delete", { clicks: 2 });
  assert.equal((await tab.moves()).length, 2);
  await tab.page.focus("#board");
  await tab.press("ArrowLeft");
  await tab.read(() => document.querySelector("#delete").click());
  await tab.settled();
  await tab.press("ArrowRight");
  assert.deepEqual(await tab.moves(), []);
  assert.match((await tab.earlier())[0], /before a deletion/);
  await tab.click("#earlier-games .dismiss");
  await tab.click("#offer");
  await tab.click("#undelete");
  assert.equal((await tab.moves()).length, 3);
  await tab.shows("#moves .comment", "Central");
  assert.deepEqual(await tab.earlier(), []);
});

test("a guessed encoding is shown, and another can be chosen", async (t) => {
  // 中文 in Big5.
  const game = (moves) => `[Red "\xa4\xa4\xa4\xe5"]\n1. ${moves} *\n\n`;
  const tab = await study(t, game("h2e2"));
  await tab.shows("#encoding-field", "(a guess)");
  for (const [encoding, name] of [
    ["GBK", "いゅ"],
    ["Big5", "中文"],
  ]) {
    await tab.select("#encoding", encoding);
    await tab.shows("#players", name);
  }
  await tab.upload(["plain.pgn", "1. c3c4"]);
  await tab.shows("#moves", "兵七进一");
  assert.equal(await tab.isVisible("#encoding-field"), false);

  await tab.upload(["two.pgn", game("h2e2") + game("b2e2")]);
  await tab.shows("#picker", "1 of 2");
  await tab.click("#browse");
  await tab.select("#list-encoding", "GBK");
  await tab.shows("#games", "いゅ");
  await tab.click("#games button:last-child");
  await tab.shows("#moves", "炮八平五");
  await tab.shows("#players", "いゅ");
  await tab.select("#encoding", "Big5");
  await tab.shows("#players", "中文");
  await tab.click("#browse");
  await tab.shows("#games", "中文");
});

test("a guessed rule is shown, and another can be chosen", async (t) => {
  const tab = await study(t, "(;GM[4]SZ[15];B[hh];W[ii])");
  await tab.select("#format", "renlib");
  await tab.upload(await tab.download("#save"));
  await tab.shows("#rule-field", "Renju (a guess)");
  await tab.select("#assumed-rule", "freestyle");
  await tab.until(async () => (await window.askEngine("settings"))[0]?.rule === "freestyle");
});

test("a collection's game has its notes when one comes back to it, also later", async (t) => {
  const file = ["club.pgn", '1. h2e2 1-0\n\n[Red "Two"]\n1. c3c4 0-1\n'];
  const tab = await open(t);
  await tab.upload(file);
  await tab.shows("#picker", "1 of 2");
  await tab.fill("#comment", "mine");
  await tab.click("#next-game");
  await tab.shows("#players", "Two");
  await tab.click("#previous-game");
  await tab.shows("#moves .comment", "mine");
  await tab.shows("#notice", "your changes");
  await tab.click("#offer");
  await tab.until(() => !document.querySelector("#moves")?.textContent.includes("mine"));
  await tab.reload();
  await tab.upload(file);
  await tab.shows("#moves .comment", "mine");
});

test("a file's only game has its notes when it is opened again, and says where they go", async (t) => {
  const record =
    "Piskvorky 15x15, 11:11, 0\n8,8,0\n1,1,0\n8,9,0\n1,2,0\n8,10,0\n1,3,0\n8,11,0\n1,4,0\n8,12,0\n";
  const tab = await study(t, record);
  await tab.fill("#comment", "mine");
  await tab.upload(["other.txt", "h8 c3"]);
  await tab.shows("#notice", "kept under Earlier games");
  for (let again = 0; again < 2; again += 1) {
    await tab.upload(["renamed.psq", record]);
    await tab.shows("#notice", "your changes");
    await tab.shows("#moves .comment", "mine");
    assert.doesNotMatch(await tab.text("#notice"), /Earlier games/);
    await tab.click("#notice .close");
  }
  await tab.select("#assumed-rule", "standard");
  await tab.shows("#notice", "kept under Earlier games");
  await tab.shows("#moves .comment", "mine");
  assert.equal(await tab.value("#assumed-rule"), "standard");
});

test("a rule that the moves break is refused, and the game stays", async (t) => {
  const tab = await study(t, "h8 a1 i8 a3 j9 a5 j10 a7 j8 a9");
  await tab.select("#assumed-rule", "renju");
  await tab.shows("#notice", "double three");
  assert.deepEqual(
    [await tab.value("#assumed-rule"), await tab.count(".stone")],
    ["freestyle", 10],
  );
});

test("the current move stays in sight when the list is given less room", async (t) => {
  const moves = Array.from({ length: 64 }, (_, at) => `${"abcdefgh"[at % 8]}${2 * (at >> 3) + 1}`);
  const tab = await study(t, moves.join(" "), { height: 850 });
  await tab.page.setViewport({ width: 1280, height: 650 });
  await tab.until(() => {
    const bottomOf = (it) => document.querySelector(it).getBoundingClientRect().bottom;
    // A list scrolls by whole pixels.
    return innerHeight === 650 && bottomOf("#moves [aria-current]") < bottomOf("#moves") + 1;
  });
});

test("a second book of the same name has its own counts", async (t) => {
  const tab = await open(t);
  await tab.click("#study");
  await tab.useTool("explorer");
  for (const [move, count] of [
    ["h2e2", 2],
    ["c3c4", 3],
  ]) {
    const game = (_, index) => `[Red "${index}"]\n1. ${move} 1-0\n\n`;
    await tab.upload(["book.pgn", Array.from({ length: count }, game).join("")]);
    await tab.shows("#picker-count", `1 of ${count}`);
    await tab.shows("#use-book");
    await tab.click("#use-book");
    await tab.press("Home");
    await tab.shows("#book span", `${count}`);
  }
});

test("a solution is stepped through", async (t) => {
  const tab = await study(t, "4k4/9/9/9/9/9/9/9/R8/1R1K5 w");
  await tab.click("#solve");
  await tab.shows("#proof", "Red wins in 2");
  await tab.page.focus("#board");
  await tab.press("ArrowRight");
  assert.equal((await tab.moves()).length, 1);
  await tab.click("#to-end");
  await tab.shows("#status.over", "Red wins");
});

test("the editor says what is wrong, and positions go in and out as text", async (t) => {
  const tab = await open(t);
  await tab.click("#study");
  await tab.useTool("more");
  await tab.click("#set-up");
  await tab.shows("#editor-fault", "sound");
  await tab.click("#editor-clear");
  await tab.click("#language");
  await tab.shows("#editor-fault.fault", "红方");
  await tab.click("#language");
  await tab.shows("#editor-fault.fault", "general");
  for (const [letter, point] of [
    ["K", [9, 4]],
    ["k", [0, 4]],
  ]) {
    await tab.click(`[data-letter=${letter}]`);
    await tab.play(point);
  }
  await tab.shows("#editor-fault.fault", "fac");
  assert.equal(await tab.isEnabled("#editor-done"), false);
  await tab.play([0, 3]);
  await tab.click("[data-letter=R]");
  await tab.play([5, 0]);
  await tab.shows("#editor-fault", "sound");
  await tab.click("#editor-done");

  await tab.page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => (window.copied = text);
  });
  await tab.click("#copy-fen");
  assert.equal(await tab.until(() => window.copied), "3k5/9/9/9/9/R8/9/9/9/4K4 w - - 0 1");
  const [name, diagram] = await tab.download("#diagram");
  assert.ok(name.endsWith(".svg") && diagram.includes("<svg"));

  await tab.paste("9/9/9/9/3xo4/9/9/9/9 x");
  await tab.shows("body[data-game=gomoku]");
  assert.equal(await tab.count(".stone"), 2);
});

test("the editor drags pieces, undoes, and takes a pasted position for itself", async (t) => {
  const tab = await open(t);
  await tab.type("move h2e2");
  const played = await tab.moves();
  await tab.click("#study");
  await tab.useTool("more");
  await tab.click("#set-up");
  const pieceOn = (square) => tab.texts(`[data-square=${square}]`);
  await tab.play([9, 0]);
  assert.deepEqual(await pieceOn("a0"), ["俥"]);
  await tab.play([5, 0]);
  await tab.drag(await tab.point(5, 0), await tab.point(4, 4));
  assert.deepEqual([await pieceOn("a0"), await pieceOn("e5")], [[], ["俥"]]);
  // The engine's first move may have taken a piece.
  const pieces = await tab.count("#board .piece");
  await tab.drag(await tab.point(4, 4), [5, 5]);
  assert.equal(await tab.count("#board .piece"), pieces - 1);
  await tab.click("#undo");
  assert.deepEqual(await pieceOn("e5"), ["俥"]);
  const { x, y } = await tab.box("[data-letter=B]");
  await tab.paste("4k4/9/9/9/9/9/9/9/9/3K5 b");
  await tab.drag([x + 10, y + 10], await tab.point(4, 4));
  await tab.shows("#editor-fault", "never go");
  assert.deepEqual(
    [await tab.count("#board .piece"), await tab.value("#editor-turn")],
    [3, "black"],
  );
  await tab.click("#editor-cancel");
  assert.deepEqual(await tab.moves(), played);

  await tab.click("#set-up");
  await tab.click("#editor-clear");
  await tab.click("#editor-diagram");
  assert.deepEqual(
    [await tab.value("#assumed-rule"), await tab.count("#board .piece")],
    ["free", 0],
  );
});

test("a collection is searched, stepped through and used as a book", async (t) => {
  // In GBK: an illegal second move, 兵七进一, and 炮八平五.
  const moves = [
    "h2e2 a9a0",
    "\xb1\xf8\xc6\xdf\xbd\xf8\xd2\xbb",
    "\xc5\xda\xb0\xcb\xc6\xbd\xce\xe5",
  ];
  const games = moves.map((move, index) => `[Red "Player ${index}"]\n1. ${move} 1-0\n\n`);
  const server = await ownServer(t);
  const tab = await open(t, { server });
  await tab.upload(["<i>games.pgn", games.join("")]);
  await tab.shows("#games .fault", "a9a0");
  await tab.fill("#search", "PLAYER 2");
  await tab.shows("#found", "1 of 3");
  await tab.press("Enter");
  await tab.shows("#moves", "炮八平五");
  await tab.shows("#picker", "<i>games.pgn3 of 3");

  await server.restart(tab);
  await tab.settled();
  await tab.click("#browse");
  await tab.fill("#search", "");
  await tab.click("#games .fault");
  assert.doesNotMatch(await tab.text("#notice"), /salvage=/);
  await tab.click("#offer");
  await tab.shows("#moves", "炮二平五");
  await tab.click("#next-game");
  await tab.shows("#moves", "兵七进一");

  await tab.useTool("explorer");
  await tab.click("#use-book");
  await tab.press("Home");
  assert.deepEqual((await tab.texts("#book button")).sort(), ["兵七进一", "炮八平五"]);
  await tab.choose("#book button", "炮八平五");
  assert.equal(await tab.current(), "炮八平五");

  await tab.turnTo("gomoku");
  assert.equal(await tab.text("#picker-count"), "3 games");
});

test("many files are one collection, and 50,000 games are a list of a few rows", async (t) => {
  const tab = await open(t);
  await tab.upload(["a.sgf", "(;GM[4]PB[First];B[hh])"], ["notes.doc", "\0\x01"], ["b.pgn", GAME]);
  await tab.shows("#found", "2 of 2");
  await tab.click("#collection .dismiss");

  await tab.page.$eval("#file", (chooser) => {
    const game = (_, index) =>
      `[Red "Player ${index + 1}"]\n{${"-".repeat(150)}} 1. h2e2 h9g7 *\n\n`;
    const transfer = new DataTransfer();
    transfer.items.add(new File(Array.from({ length: 50_000 }, game), "large.pgn"));
    chooser.files = transfer.files;
    chooser.dispatchEvent(new Event("change"));
  });
  await tab.shows("#found", "50000 of 50000");
  await tab.page.$eval("#games", (list) => list.scrollTo(0, list.scrollHeight));
  await tab.shows("#games", "Player 50000");
  assert.ok((await tab.count("#games button")) < 30);
  await tab.fill("#search", "player 49999");
  await tab.press("Enter");
  await tab.shows("#players", "Player 49999");
});
