// The board's marks and labels, the explorer, puzzles and printing.

import assert from "node:assert/strict";
import { test } from "node:test";

import { SITE, ownServer, usePage } from "./harness.js";

const open = usePage();

const CLUB = [
  "club.pgn",
  [
    '[Red "Ann"] [Black "Bo"] [Date "1990.01.01"]\n1. h2e2 h9g7 2. h0g2 1-0',
    '[Red "Bo"] [Black "Cy"] [Date "2000.01.01"]\n1. h2e2 h7e7 2. h0g2 {Calm} 0-1',
    '[Red "Cy"] [Black "Ann"] [Date "2010.01.01"]\n1. h2e2 h9g7 2. c3c4 1/2-1/2',
    '[Red "Di"] [Black "Ann"] [Date "2020.01.01"]\n1. c3c4 1-0',
  ].join("\n\n"),
];
const PROBLEMS = [
  "problems.pgn",
  [
    '[Title "Ladder"] [FEN "4k4/9/9/9/9/9/9/9/R8/1R1K5 w"]\n1. a1e1 {secret} e9f9 2. b0b9 *',
    '[Title "At once"] [FEN "4k4/7R1/8R/9/9/9/9/r8/1r7/3K5 b"]\n1... a2a0 *',
  ].join("\n\n"),
];

/** A Gomoku tree with so many moves at each of three plies. */
function library(width) {
  const point = (index) =>
    "abcdefghijklmno"[index % 15] + "abcdefghijklmno"[Math.floor(index / 15)];
  const level = (ply) => {
    const branch = (_, index) => `(;${"BWB"[ply]}[${point(70 * ply + index)}]${level(ply + 1)})`;
    return ply < 3 ? Array.from({ length: width }, branch).join("") : "";
  };
  return ["library.sgf", `(;GM[4]SZ[15]${level(0)})`];
}

test("the board marks each move of a fork, with labels that can be edited", async (t) => {
  const tab = await open(t);
  await tab.upload(["fork.sgf", "(;GM[4]SZ[15];B[hh]LB[ig:a](;W[ig])(;W[hg])(;W[jj]))"]);
  await tab.press("ArrowRight");
  assert.deepEqual(await tab.texts(".point-label text"), ["a"]);
  assert.equal(await tab.count('.pointer.next[data-cell="6,8"], .branch[data-cell="6,7"]'), 2);

  await tab.click("#label");
  await tab.play([6, 7]);
  await tab.fill("#label-text", '"<b>');
  await tab.press("Enter");
  await tab.page.mouse.click(...(await tab.point(6, 8)), { button: "right" });
  await tab.fill("#label-text", "");
  await tab.press("Enter");
  await tab.reload();
  assert.deepEqual(
    [await tab.texts(".point-label text"), await tab.count(".stone")],
    [['"<b>'], 1],
  );

  await tab.useTool("more");
  await tab.click("#rotate");
  await tab.click("#mirror");
  assert.equal(await tab.count('.point-label[data-cell="7,6"]'), 1);
  await tab.click("#show-marks");
  assert.equal(await tab.count(".pointer"), 0);
});

test("a large library is neither sent whole nor written at each step, and loses no change", async (t) => {
  const server = await ownServer(t);
  const tab = await open(t, { server });
  await tab.read(() => (window.sent.length = 0));
  await tab.upload(library(20));
  await tab.click(".variation button");
  await tab.press("ArrowRight", "ArrowDown");
  await tab.fill("#comment", "deep");
  await tab.play([14, 14]);
  await tab.press("ArrowLeft", "ArrowUp");
  await tab.click("#promote");
  const moves = await tab.texts("#moves button");
  assert.ok(moves.length < 100, `${moves.length}`);
  assert.deepEqual(await tab.read(() => window.sent.filter((it) => /^(export|tree)/.test(it))), []);

  await server.restart(tab);
  assert.deepEqual(await tab.texts("#moves button"), moves);
  await tab.press("ArrowDown");
  assert.equal(await tab.value("#comment"), "deep");
  await tab.shows("#moves", "o1");
});

test("a record of over 8 MiB opens, and is kept", async (t) => {
  const server = await ownServer(t);
  const tab = await open(t, { server });
  await tab.page.$eval("#file", (chooser) => {
    // Such text takes the page no time to draw.
    const move = (file) => `(;W[${file}a]C[[%x ${"long ".repeat(200_000)}\\]])`;
    const transfer = new DataTransfer();
    transfer.items.add(new File(["(;GM[4];B[hh]", ...[..."abcdefghi"].map(move), ")"], "long.sgf"));
    chooser.files = transfer.files;
    chooser.dispatchEvent(new Event("change"));
  });
  await tab.press("ArrowRight");
  await server.restart(tab);
  assert.deepEqual([await tab.count(".stone"), await tab.text("#unkept")], [1, ""]);
});

test("the explorer names the opening, filters the book, and opens its games at the move", async (t) => {
  const tab = await open(t);
  await tab.upload(CLUB);
  await tab.useTool("explorer");
  await tab.click("#use-book");
  await tab.click("#to-start");
  assert.deepEqual(await tab.texts("#book button"), ["炮二平五", "兵七进一"]);
  assert.deepEqual(await tab.texts("#book li:first-child i"), ["33%", "33%", "33%"]);
  assert.deepEqual(await tab.texts("#board .book text"), ["25%", "75%"]);
  await tab.choose("#book button", "炮二平五");
  await tab.shows("#opening-name", "annon");
  await tab.shows("#found-here", "3 games");

  await tab.click("#filtering summary");
  await tab.fill("#filters [name=since]", "1995");
  await tab.select("#filter-result", "black-wins");
  assert.deepEqual(await tab.texts("#book button"), ["炮８平５"]);
  await tab.shows("#found-here", "1 game comes");
  await tab.click("#book-games button");
  assert.deepEqual([await tab.text("#players"), await tab.current()], ["Bo – Cy", "炮二平五"]);

  for (const [code, selector, text] of [
    ["zz", "#filter-fault", 'No opening has the code "zz"'],
    ["E", "#found-here", "No game"],
  ]) {
    await tab.fill("#filters [name=code]", code);
    await tab.press("Tab");
    await tab.shows(selector, text);
  }
  await tab.shows("#merge", "matching");

  // The book's games still open when other files have taken their place.
  await tab.click("#clear-filters");
  await tab.upload(["other.pgn", '1. h2e2 b9c7 *\n\n[Red "Z"]\n1. a3a4 *']);
  await tab.click("#back");
  await tab.click("#book-games li:last-child button");
  assert.equal(await tab.text("#players"), "Cy – Ann");
});

test("a collection is merged into the game, and that can be undone", async (t) => {
  const tab = await open(t);
  await tab.upload(CLUB);
  await tab.useTool("explorer");
  await tab.click("#filtering summary");
  await tab.fill("#filters [name=player]", "cy");
  await tab.click("#merge");
  await tab.shows("#notice", "2 games merged");
  await tab.shows("#moves .variation .comment", "Calm");
  assert.equal(await tab.count(".variation button"), 3);
  await tab.click("#offer");
  assert.equal(await tab.count(".variation button"), 0);
});

test("puzzles from a file hide their answers, judge each guess, and leave the game alone", async (t) => {
  const tab = await open(t);
  await tab.type("move h2e2");
  const played = await tab.moves();
  await tab.click("#study");
  await tab.useTool("puzzles");
  await tab.uploadTo("#puzzle-file", PROBLEMS);
  await tab.shows("#puzzle", "Puzzle 1 of 2");
  assert.doesNotMatch(await tab.read(() => document.body.innerText), /secret|车九平五/);
  assert.deepEqual([await tab.isVisible("#evaluation"), await tab.count(".pointer")], [false, 0]);
  await tab.click("#hint");
  assert.equal(await tab.count(".ring-hinted"), 1);
  await tab.click("#hint");
  assert.equal(await tab.count("#board .hint"), 1);
  await tab.click("#show-solution");
  await tab.shows("#puzzle-line", "The solution");

  await tab.click("#next-puzzle");
  await tab.turnTo("gomoku");
  assert.equal(await tab.isVisible("#puzzle"), false);
  await tab.turnTo("xiangqi");
  await tab.shows("#puzzle", "Puzzle 2 of 2");
  await tab.shows("#headline", "Your move, Black");
  // Black is at the bottom. Any move but the mate is mated.
  await tab.play([1, 7], [1, 6]);
  await tab.shows("#headline", "is not it");
  await tab.shows("#puzzle-line", "It is met by");
  await tab.click("#retry-puzzle");
  await tab.play([2, 8], [0, 8]);
  await tab.shows("#headline", "Solved");
  await tab.click("#leave-puzzles");
  assert.deepEqual([await tab.moves(), await tab.earlier()], [played, []]);
});

test("a hint counts against a puzzle that is tried again, and the clocks stand meanwhile", async (t) => {
  const tab = await open(t);
  await tab.type("newgame xiangqi clock=600:00", "move h2e2");
  await tab.click("#study");
  await tab.useTool("puzzles");
  for (const leave of [() => tab.click("#leave-puzzles"), () => tab.reload()]) {
    await tab.uploadTo("#puzzle-file", PROBLEMS);
    assert.equal((await tab.state()).running, null);
    await tab.click("#next-puzzle");
    await tab.click("#hint");
    await tab.click("#retry-puzzle");
    await tab.play([2, 8], [0, 8]);
    assert.equal(await tab.text("#puzzle-score"), "0 of 1 unaided");
    await leave();
    assert.equal((await tab.state()).running, "black");
  }
});

test("a collection or a book of the other game is not offered, and is printed in its own notation", async (t) => {
  const tab = await open(t);
  await tab.upload(CLUB);
  await tab.useTool("explorer");
  await tab.click("#use-book");
  await tab.upload(["game.txt", "h8 h9"]);
  assert.doesNotMatch(
    await tab.read(() => document.querySelector("#explorer").innerText),
    /club|Put away/,
  );
  assert.deepEqual(
    [await tab.isVisible("#use-book"), await tab.isVisible("#merge")],
    [false, false],
  );
  await tab.click("#browse");
  assert.match(await tab.printed("#print-sheet"), /炮二平五/);
  await tab.turnTo("xiangqi");
  await tab.shows("#book-name", "club.pgn");
});

test("a right guess is answered, also after the server has restarted", async (t) => {
  const server = await ownServer(t);
  const tab = await open(t, { server });
  await tab.upload(["four.sgf", "(;GM[4]SZ[15]AB[hh][ih][jh]AW[aa][ac][ae];B[gh];W[fh];B[kh])"]);
  await tab.useTool("puzzles");
  await tab.click("#guess-moves");
  await server.restart(tab);
  await tab.play([7, 6]);
  await tab.shows("#headline", "Right");
  assert.equal(await tab.count(".stone"), 8);
  await tab.play([7, 10]);
  await tab.shows("#puzzle-score", "1 of 1");
});

test("a reviewed game's mistakes are puzzles", async (t) => {
  const tab = await open(t);
  await tab.upload(["game.txt", "h8 h9 i8 i9 j8 j9 k8 k9 o1"]);
  await tab.useTool("review");
  await tab.click("#review");
  await tab.click("#learn");
  while (await tab.isEnabled("#next-puzzle")) await tab.click("#next-puzzle");
  await tab.shows("#detail", "o1 was played");
  await tab.play([14, 14]);
  await tab.shows("#headline", "o1 is not it");
  await tab.play([7, 11]);
  await tab.shows("#headline", "Solved");
  await tab.click("#study-puzzle");
  assert.match(await tab.current(), /^o1/);
});

test("a game, and the games that a search finds, are printed with their styles", async (t) => {
  const tab = await open(t);
  await tab.upload(CLUB);
  await tab.useTool("more");
  assert.match(await tab.printed("#print"), /Ann.*炮二平五/s);
  await tab.click("#browse");
  await tab.fill("#search", "cy");
  const sheet = await tab.printed("#print-sheet");
  assert.ok(sheet.includes("兵七进一") && !sheet.includes("Di"), sheet);
});

test("a free set-up opens, its pieces move, and nothing offers to think", async (t) => {
  const tab = await open(t);
  await tab.upload(["diagram.pgn", '[FEN "9/9/9/9/4R4/9/9/9/9/9 w"]\n*']);
  await tab.shows("#rule-field", "Free set-up");
  for (const id of ["#hint", "#analyse", "#solve"]) assert.equal(await tab.isEnabled(id), false);
  await tab.play([4, 4], [4, 0]);
  assert.deepEqual([await tab.count("[data-square=a5]"), await tab.text("#notice")], [1, ""]);
});

test("another engine is offered where one was given", { skip: !!SITE }, async (t) => {
  const plain = await open(t);
  await plain.click("#study");
  assert.equal(await plain.isVisible("#analyst-field"), false);

  const tab = await open(t, { server: await ownServer(t, { hasEngine: true }) });
  await tab.click("#study");
  await tab.click("#analyse");
  for (const analyst of ["builtin", "external"]) {
    await tab.select("#analysis-analyst", analyst);
    await tab.shows("#lines button");
    const isSet = (it) => window.sent.findLast((line) => /^set analyst/.test(line)).endsWith(it);
    await tab.until(isSet, analyst);
  }
});
