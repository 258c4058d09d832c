// Nothing that the person does, or that happens to the server, loses a game.

import assert from "node:assert/strict";
import { test } from "node:test";

import { SITE, ownServer, usePage } from "./harness.js";
import { Tab } from "./tab.js";

const open = usePage();

test("a look back outlasts another game, a reload, a save and the server", async (t) => {
  const server = await ownServer(t);
  const tab = await open(t, { server });
  for (let turn = 0; turn < 4; turn += 1) await tab.click("#auto");
  const played = await tab.moves();
  assert.equal(played.length, 8);
  await tab.click("#moves .pair:nth-child(2) button");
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
  await tab.newGame({ level: "10", clock: "other", minutes: "6000" });
  await tab.play([7, 7]);
  await tab.clickPoint(7, 4);
  const isThinking = async () => {
    await tab.shows("#headline", "Black is thinking");
    await tab.shows("#stop");
    await tab.shows("#moves .pair:only-child button:last-child", "炮二平五");
  };
  await isThinking();
  await server.restart(tab);
  await isThinking();
  await tab.page.reload();
  await isThinking();
  await tab.interrupt("#gomoku");
  await tab.shows("[data-game=gomoku]");
  await tab.begin("#xiangqi");
  await isThinking();
  await tab.interrupt("#stop");
  assert.equal((await tab.moves()).length, 2);
});

test("a game that a file or a new game replaces can be brought back", async (t) => {
  const tab = await open(t);
  await tab.newGame({ level: "2" });
  await tab.type("move h2e2");
  const played = await tab.moves();
  await tab.upload(["other.pgn", "1. c3c4 c6c5"]);
  await tab.shows("#moves", "兵七进一");
  await tab.shows("#notice", "kept under Earlier games");
  await tab.click("#offer");
  assert.deepEqual(await tab.moves(), played);
  await tab.shows("#headline", "Your move");

  await tab.newGame();
  await tab.reload();
  assert.deepEqual(await tab.moves(), []);
  await tab.earlier();
  await tab.click("#earlier-list .game");
  assert.deepEqual(await tab.moves(), played);
});

test("an earlier game's row tells it from the others, and is reached from Study", async (t) => {
  const tab = await open(t);
  await tab.upload(["final.pgn", '[Red "A"] [Black "B"] [Title "Gem"] [Event "Cup"] 1. h2e2 1-0']);
  await tab.fill("#comment", "mine");
  await tab.upload(["other.pgn", "1. c3c4"]);
  await tab.click("#earlier-from-study");
  await tab.shows("#earlier-list .game", "A – BGem · Cup · final.pgn1 ply · Red wins · with notes");
  await tab.click("#earlier-list .game");
  assert.equal((await tab.download("#save"))[0], "final.txt");
});

test("opening a record leaves the stored opponent and level alone", async (t) => {
  const tab = await open(t);
  await tab.newGame({ level: "7" });
  await tab.upload(["game.pgn", "1. c3c4 c6c5"]);
  await tab.shows("#moves", "兵七进一");
  await tab.useTool("more");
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
  await tab.page.evaluate(() => void window.open("."));
  const twin = new Tab(await opened);
  await twin.settled();
  await twin.type("move a1");
  assert.deepEqual(await twin.moves(), ["h8", "i9", "a1"]);
  await twin.page.close();
  await tab.type("move b2");
  assert.deepEqual(await tab.moves(), ["h8", "i9", "b2"]);
});

test("a Snake game that the server has lost counts only if it had not begun", async (t) => {
  const server = await ownServer(t);
  const tab = await open(t, { server });
  await tab.type("newgame snake size=2 head=0,0 seed=1");
  await server.restart(tab);
  await tab.type("move rdll");
  await tab.shows("#curtain", "a new best");

  await tab.type("newgame snake size=8 seed=1", "move u l");
  await server.restart(tab);
  await tab.shows("#uncounted", "from a copy");
  await tab.shows("#headline", "Paused");
});

test("a closed tab's game is back in a new one, with the comment that was being typed", async (t) => {
  let tab = await open(t);
  await tab.type("move h2e2", "tag Red Typed");
  const played = await tab.moves();
  await tab.click("#study");
  await tab.fill("#comment", "half a thou");
  await tab.until(async () => JSON.stringify(await window.savedGames()).includes("half a thou"));
  tab = await tab.reopen();
  assert.deepEqual(await tab.moves(), played);
  await tab.shows("#players", "Typed");
  await tab.shows("#moves .comment", "half a thou");
});

test("two tabs never write over each other, even with the same earlier game", async (t) => {
  const first = await open(t);
  await first.type("newgame gomoku", "move h8", "comment shared");
  const second = await first.another();
  assert.deepEqual(await second.moves(), []);
  await second.earlier();
  await second.click("#earlier-list .small");
  await second.shows("#earlier-fault", "another tab");
  await second.click("#earlier-list .game");
  await second.type("comment second");
  await first.page.bringToFront();
  await first.type("comment first");
  await second.page.close();
  await first.reload();
  await first.shows("#moves .comment", "first");
  await first.earlier();
  await first.click("#earlier-list .game");
  await first.shows("#moves .comment", "second");
});

test("only plain games give way to newer ones, and a removal can be taken back", async (t) => {
  const tab = await open(t);
  const leave = (lines) =>
    tab.page.$eval(
      "#command",
      (field, lines) => {
        for (field.value of lines) field.form.requestSubmit();
      },
      lines,
    );
  const notes = [["comment kept"], ["mark !"], ["goto 0", "move a1"], ["tag Black Me"]];
  await leave(notes.flatMap((note) => ["newgame gomoku", "move h8", ...note]));
  await leave(Array(103).fill("position startpos moves h8 i9"));
  await tab.settled();
  const rows = await tab.earlier();
  assert.equal(rows.filter((row) => row.includes("2 plies")).length, 100);
  assert.equal(rows.length, 104);

  const remover = "#earlier-list > :last-child .small";
  for (const next of ["Put back", "Remove"]) {
    await tab.click(remover);
    await tab.shows(remover, next);
  }
  await tab.click("#earlier-list > :last-child .game");
  await tab.shows("#moves .comment", "kept");
});

test("the page says when a game cannot be kept, until it can", async (t) => {
  const server = await ownServer(t);
  const tab = await open(t, { server });
  await tab.page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.makeRoom = () => (IDBObjectStore.prototype.put = put);
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await tab.type("newgame gomoku", "move h8", "comment precious");
  await tab.shows("#unkept", "cannot be kept");
  await server.restart(tab);
  await tab.shows("#moves .comment", "precious");
  await tab.page.evaluate(() => window.makeRoom());
  await tab.type("move i9");
  assert.equal(await tab.text("#unkept"), "");
  await (await tab.reopen()).shows("#moves .comment", "precious");
});

test("a clock runs while looking back, and no way of leaving gives time back", async (t) => {
  const server = await ownServer(t);
  let tab = await open(t, { server });
  await tab.type("newgame xiangqi clock=10:00", "move h2e2 h9g7");
  await tab.click("#moves button");
  await tab.shows("#detail", "clock runs on");
  const ways = [
    () => tab.reload(),
    () => server.restart(tab),
    async () => (tab = await tab.reopen()),
  ];
  for (const leave of ways) {
    const [spent] = (await tab.state()).clocks;
    // A closed tab may lose the last second.
    await tab.until(
      async (ms) => (await window.askEngine("state"))[0].clocks[0] < ms,
      spent - 1500,
    );
    await leave();
    const { clocks, running } = await tab.state();
    assert.ok(running === "red" && clocks[0] < spent, `${running} ${clocks} ${spent}`);
    await tab.shows("#clocks .red.running");
  }
});

test("a reload while the engine thinks gives neither side its time back", async (t) => {
  const tab = await open(t);
  await tab.type("newgame xiangqi clock=6000:00", "move h2e2 h9g7", "set opponent black");
  await tab.until(async () => (await window.askEngine("state"))[0].clocks[0] < 359_998_000);
  await tab.play([9, 7]);
  await tab.clickPoint(7, 6);
  await tab.until(() => document.querySelector("#clocks .black.running")?.textContent < "5999:58");
  await tab.page.reload();
  await tab.interrupt("#stop");
  const { clocks, moves } = await tab.state();
  assert.ok(moves === 4 && clocks[0] < 359_998_000, `${clocks}`);
  // A worker's search is lost with the page, and is not charged.
  assert.ok(SITE || clocks[1] < 359_998_000, `${clocks}`);
});

test("what release 0.1.0 stored opens whole: each tab's games, and the earlier ones", async (t) => {
  const prepare = () => {
    if (localStorage.getItem("boardline-1")) return;
    const xiangqi = "newgame xiangqi rule=standard first=red level=1 seed=5";
    const records = {
      xiangqi: `# boardline save, version 2\n${xiangqi}\nvariation h2e2\ncomment "on the table"\nvariation h9g7\nset opponent black`,
      gomoku:
        "# boardline save, version 1\nnewgame gomoku size=15x15 win=5 rule=freestyle opponent=white level=1 seed=5\nposition startpos",
      snake:
        "# boardline save, version 1\nnewgame snake size=2x2 length=1 head=0,0 limit=0 wrap=off obstacles=0 tail=free difficulty=normal pilot=perfect seed=1\nposition startpos",
    };
    const seat = { pending: [], live: [], isStudy: false, isOwed: false, isUntouched: false };
    const summary = { plies: 2, players: [] };
    const seats = {
      xiangqi: { ...seat, slot: "a", path: ["h2e2"], live: ["h2e2", "h9g7"], summary },
      gomoku: { ...seat, slot: "b", pending: ["7,7"], live: ["7,7"], isOwed: true },
      snake: { ...seat, slot: "c" },
    };
    const games = Array.from({ length: 20 }, (_, index) => ({
      name: "xiangqi",
      record: `# boardline save, version 2\n${xiangqi}\nvariation c3c4\ncomment "note ${index}"`,
      time: 1e12 - index,
      isOver: false,
      summary: { plies: 1, players: [`Player ${index}`] },
    }));
    const sessions = { table: "gone", analyst: "gone" };
    sessionStorage.setItem("boardline-1", JSON.stringify({ game: "xiangqi", records }));
    sessionStorage.setItem("boardline-place-1", JSON.stringify({ sessions, seats, book: "" }));
    localStorage.setItem("boardline-shelf-1", JSON.stringify({ games }));
    localStorage.setItem("boardline-1", "{}");
  };
  let tab = await open(t, { prepare });
  await tab.reload();
  tab = await tab.reopen();
  assert.deepEqual([(await tab.moves()).length, await tab.current()], [2, "炮二平五"]);
  await tab.shows("#moves .comment", "on the table");
  await tab.shows("#detail", "looking back");
  await tab.turnTo("gomoku");
  assert.deepEqual([(await tab.moves())[0], (await tab.moves()).length], ["h8", 2]);
  await tab.turnTo("snake");
  assert.equal(await tab.text("#uncounted"), "");
  const rows = await tab.earlier();
  assert.deepEqual([rows.length, rows[0].startsWith("Player 0")], [20, true]);
  await tab.click("#earlier-list > :last-child .game");
  await tab.shows("#moves .comment", "note 19");
});

test("what the first release stored opens whole, with the moves after its cursor", async (t) => {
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

test("what the database of the last release holds opens whole", async (t) => {
  const prepare = () => {
    const request = indexedDB.open("boardline", 1);
    request.onupgradeneeded = () => {
      const record =
        "# boardline save, version 2\nnewgame xiangqi rule=standard first=red level=1 clock=600+0 seed=5\n" +
        'variation h2e2\ncomment "old [%eval 0.10]"\nvariation h9g7\nclocks 500000 400000\nset opponent black';
      request.result.createObjectStore("records").put(record, "id");
      request.result.createObjectStore("games", { keyPath: "id" }).put({
        ...{ id: "id", name: "xiangqi", time: 1, isOnTable: true, edits: 3, hasNotes: true },
        ...{ isOver: false, isFromFile: false, isStudy: true, isOwed: false, isThinking: false },
        summary: { plies: 2, players: [] },
        drafts: [{ path: ["h2e2", "h9g7"], text: "half typed" }],
        path: ["h2e2"],
        live: ["h2e2", "h9g7"],
        clocks: { left: [450_000, 400_000], at: 1 },
        redoEnds: false,
      });
    };
  };
  const tab = await open(t, { prepare });
  assert.deepEqual([await tab.current(), await tab.value("#comment")], ["炮二平五", "old"]);
  await tab.shows("#moves .comment", "half typed");
  assert.deepEqual(await tab.texts("#clocks span"), ["7:30", "6:40"]);
});
