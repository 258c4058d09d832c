// The page's law. After any action, what is shown agrees with the engine, and every note that was
// ever written can still be found. `SEED=N` and `ACTIONS=N` try other runs.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ownServer, usePage } from "./harness.js";

const SEED = Number(process.env.SEED ?? 1);
const ACTIONS = Number(process.env.ACTIONS ?? 250);

const GAMES = [
  "gomoku size=9 opening=swap2 opponent=black",
  "gomoku size=9 opening=swap2 opponent=white clock=100:00+1",
  "gomoku size=9 opening=swap1 opponent=black clock=100:00",
  "gomoku size=9 opening=swap",
  "gomoku size=5 win=4 opponent=white",
  "xiangqi opponent=black clock=100:00",
  "xiangqi opponent=red",
];
const FILES = [
  ["one.pgn", '[Result "0-1"] [Termination "time forfeit"] 1. h2e2 h9g7 (h7e7) 2. h0g2 0-1'],
  ["many.pgn", '[Red "A"]\n1. h2e2 h9g7 1-0\n\n[Red "B"]\n1. c3c4 *\n\n[Red "C"]\n1. b0c2 0-1\n'],
  ["one.sgf", "(;GM[4]SZ[9];B[ee];W[ff](;B[de])(;B[dd]))"],
];

const open = usePage();

/** Nothing is painted, animated or evaluated, which would only take time. All tools are out. */
function prepare() {
  addEventListener("DOMContentLoaded", () => {
    document.body.style.opacity = "0";
    for (const card of document.querySelectorAll("[data-under]")) delete card.dataset.under;
  });
  window.matchMedia = () => ({ matches: true });
  const notation = { snake: "plain", gomoku: "plain", xiangqi: "plain" };
  const display = { numbers: true, evaluation: false, letters: false, notation };
  const settings = { snake: {}, gomoku: { seed: "1" }, xiangqi: { seed: "1" } };
  if (!localStorage.length) localStorage["boardline-1"] = JSON.stringify({ display, settings });
}

/** Runs in the page: what it shows, what its engine says, and what it has kept. */
async function observe() {
  if (document.querySelector("body[data-busy]")) return undefined;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const text = (selector) => all(selector)[0]?.textContent;
  const ids = (selector) => all(selector).map(({ dataset }) => Number(dataset.id));
  const isOffered = (it) => it.checkVisibility() && !it.disabled;
  const shown = {
    game: document.body.dataset.game,
    mode: document.body.dataset.mode,
    headline: text("#headline"),
    detail: text("#detail"),
    facts: text("#facts"),
    notice: text("#notice.error") ?? "",
    unkept: text("#unkept"),
    running: all("#clocks .running")[0]?.classList[0] ?? null,
    squares: all("#board .piece[data-square]").map(({ dataset }) => dataset.square),
    stones: ["black", "white"].map((colour) => all(`#board .stone.${colour}`).length),
    labels: all("#board .point-label").map(({ dataset }) => dataset.cell),
    marks: all("#board :is(.next, .branch)").length,
    bookMoves: all("#book button")
      .filter(isOffered)
      .map((it) => it.textContent),
    bookName: all("#book-name").filter(isOffered)[0]?.textContent,
    isFiltered: all("#filters [name=red]")[0].value !== "",
    hasBetter: all("#board .better").length > 0,
    hasGraph: all("#graph svg").some(isOffered),
    lineMoves: all(":is(#better, #solution, #mistakes) button").filter(isOffered).length,
    games: all("#book-games button").filter(isOffered).length,
    nodes: ids("#moves button"),
    variations: ids("#moves .variation button"),
    cursor: ids("#moves [aria-current]")[0] ?? 0,
    moves: text("#moves"),
    comment: document.querySelector("#comment").value,
    buttons: all("main button[id]").flatMap((it) => (isOffered(it) ? it.id : [])),
  };
  // A file's game would be played at the top level.
  void window.askEngine("set level 1");
  const asked = ["state", "tree", "legal", "next", shown.isFiltered ? "book red=A" : "book"].map(
    window.askEngine,
  );
  const [[state, result], tree, [legal], next, book, saved] = await Promise.all([
    ...asked,
    window.savedGames(),
  ]);
  // A comment may have gone to the engine meanwhile.
  if (document.querySelector("body[data-busy]")) return undefined;
  return { shown, state, result, tree, legal: legal.moves, next, book, saved };
}

/** Runs in the page, since a real mouse would wait for the screen at every step. */
function clickPoints(move) {
  const board = document.querySelector("#board > svg");
  const cellOf = ([file, rank]) => [9 - rank, "abcdefghi".indexOf(file)];
  let cells = [move.split(",")];
  if (!move.includes(",")) {
    const piece = board.querySelector("[data-square]");
    const isFlipped = piece.transform.baseVal[0].matrix.f !== cellOf(piece.dataset.square)[0] * 100;
    cells = move.match(/../g).map(cellOf);
    if (isFlipped) cells = cells.map(([row, col]) => [9 - row, 8 - col]);
  }
  for (const [row, col] of cells) {
    const { x, y } = new DOMPoint(col * 100, row * 100).matrixTransform(board.getScreenCTM());
    const press = { clientX: x, clientY: y, isPrimary: true, pointerType: "mouse", bubbles: true };
    for (const type of ["pointerdown", "pointerup"])
      board.dispatchEvent(new PointerEvent(type, press));
  }
}

/** Runs in the page: any move of the side to move in a puzzle. It has no engine to ask. */
function anyGuess(random) {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const pick = (choices) => choices[random % choices.length];
  const taken = all("#board .stone").map(({ dataset }) => dataset.cell);
  if (document.body.dataset.game === "gomoku")
    return pick(["0,0", "1,1", "2,2", "3,3", "4,4", "0,4"].filter((it) => !taken.includes(it)));
  const side = document.querySelector("#token").dataset.side;
  const from = pick(all(`#board .piece.${side}`)).dataset.square;
  return from + from[0] + ((Number(from[1]) + (side === "red" ? 1 : 9)) % 10);
}

/** Runs in the page, until that has settled. */
function stopThinking() {
  document.querySelector("[data-thinking] #stop")?.click();
  return !document.querySelector("body[data-busy]");
}

function mainLineOf(tree) {
  const line = [tree[0]];
  for (const node of tree) {
    const last = line.at(-1);
    if (node.parent === last.id && !last.outcome && !last.end) line.push(node);
  }
  return line;
}

/** A comment without what programs wrote in it. */
const proseOf = ({ comment = "" }) => comment.replace(/^(\[%[^\]]*\] ?)+| ?\[%[^\]]*\]/g, "");

function checkAgreement({ shown, state, result, tree, next, book, saved }) {
  const named = (colour) => colour[0].toUpperCase() + colour.slice(1);
  const cells = state.cells.replaceAll("/", "");
  assert.deepEqual([shown.game, shown.mode, shown.unkept], [state.game, state.mode, ""]);
  if (state.game === "gomoku") {
    assert.deepEqual(
      shown.stones,
      ["x", "o"].map((letter) => cells.split(letter).length - 1),
    );
  } else {
    const square = ({ index }) => `${"abcdefghi"[index % 9]}${9 - Math.floor(index / 9)}`;
    assert.deepEqual(shown.squares.sort(), [...cells.matchAll(/\w/g)].map(square).sort());
  }

  const cursor = tree.find(({ id }) => id === state.node);
  const mainLine = mainLineOf(tree);
  const end = mainLine.at(-1);
  const ids = (nodes) => nodes.map(({ id }) => id).sort();
  assert.deepEqual(shown.nodes.sort(), ids(tree.slice(1)));
  assert.deepEqual(shown.variations.sort(), ids(tree.filter((node) => !mainLine.includes(node))));
  assert.equal(shown.cursor, state.node);
  for (const node of tree) assert.ok(shown.moves.includes(proseOf(node).trim()), node.comment);
  assert.deepEqual(
    shown.labels,
    (state.labels ?? []).map(({ cell }) => `${cell}`),
  );
  const bookMoves = book.map(({ move }) => move);
  // A move is marked once, and the book's mark goes first.
  const marked = next.filter(({ move }) => /\d.*\d/.test(move) && !bookMoves.includes(move));
  if (shown.mode === "study" && shown.variations.length && !shown.hasBetter)
    assert.equal(shown.marks, marked.length);
  if (shown.mode === "study") {
    assert.deepEqual(shown.bookMoves, bookMoves);
    // The only collection is of Xiangqi.
    if (state.game === "gomoku") assert.doesNotMatch(shown.bookName ?? "", /pgn/);
  }
  const drafts = saved.flatMap((game) => game.drafts.map(({ prose }) => prose));
  if (!drafts.includes(shown.comment)) assert.equal(shown.comment, proseOf(cursor));

  assert.equal(shown.running, state.running);
  const isPersonsTurn = cursor === end && !result && !end.outcome && state.actor !== state.engine;
  if (state.clocks && end.ply && isPersonsTurn) assert.equal(state.running, state.actor);
  if (shown.mode === "look" && end.outcome && !result) assert.match(shown.detail, /has ended/);
  if (state.engine) assert.ok(shown.facts.includes(`Engine plays${named(state.engine)}`));
  if (result) assert.ok(shown.headline.startsWith(named(result.outcome.replace("-", " "))));
  else assert.ok(shown.headline.includes(named(state.actor)), shown.headline);
  if (shown.mode === "play") {
    assert.ok(mainLine.includes(cursor), "the line that is played is the game");
    if (!result && !cursor.outcome) assert.notEqual(state.actor, state.engine);
  }
}

/** A person who does things at random, and remembers what they wrote. */
class Visitor {
  notes = [];
  #random = SEED;

  constructor(tab, server) {
    Object.assign(this, { tab, server });
  }

  /** By Park and Miller's generator. */
  pick(choices) {
    this.#random = (this.#random * 48271) % 2147483647;
    return choices[this.#random % choices.length];
  }

  async look() {
    this.seen = await this.tab.until(observe);
    return this.seen;
  }

  /** What may be done now, each as often as it should be chosen. */
  choices() {
    const { shown, legal, state } = this.seen;
    const isStudy = shown.mode === "study";
    const mayMove = legal.length > 0 && (isStudy || state.actor !== state.engine);
    const weights = {
      move: mayMove ? 24 : 0,
      hurry: mayMove && /\d/.test(legal[0]) ? 4 : 0,
      lookBack: shown.nodes.length ? 6 : 0,
      key: 3,
      comment: isStudy ? 12 : 0,
      typeNote: 4,
      newGame: 5,
      openFile: 3,
      openCollection: 1,
      bringBack: 2,
      turn: 2,
      reload: 2,
      reopen: 1,
      restart: 1,
      label: isStudy ? 3 : 0,
      changeRule: isStudy ? 1 : 0,
      openFound: shown.games ? 3 : 0,
      playBookMove: shown.bookMoves.length ? 3 : 0,
      filter: isStudy && state.game === "xiangqi" ? 1 : 0,
      clickGraph: shown.hasGraph ? 3 : 0,
      stepInLine: shown.lineMoves ? 3 : 0,
      analyse: isStudy && legal.length && !this.seen.result ? 1 : 0,
      mark: isStudy && state.moves ? 1 : 0,
      saveAndOpen: 1,
    };
    const buttons = {
      study: 5,
      undo: 3,
      redo: 3,
      auto: 2,
      resign: 1,
      "switch-sides": 2,
      "play-on": 12,
      "play-here": 1,
      "back-to-game": 5,
      promote: 4,
      delete: 3,
      undelete: 10,
      "next-game": 8,
      "previous-game": 8,
      mirror: 1,
      rotate: 1,
      merge: 1,
      "use-book": 5,
      review: 1,
      "write-review": 1,
      learn: 2,
      "guess-moves": 1,
      "solve-collection": 1,
      "set-up": 1,
      hint: 1,
      solve: 1,
      "write-solution": 5,
      print: 1,
      browse: 1,
      flip: 1,
      "drop-book": 1,
    };
    for (const id of shown.buttons) weights[`#${id}`] = buttons[id] ?? 0;
    return Object.entries(weights).flatMap(([name, weight]) => Array(weight).fill(name));
  }

  /** Unlike a real click, this leaves the focus in the comment box, which is the harder case. */
  press(selector) {
    return this.tab.page.evaluate((it) => document.querySelector(it).click(), selector);
  }

  type(line) {
    const enter = (line) => {
      const field = document.querySelector("#command");
      field.value = line;
      field.form.requestSubmit();
    };
    return this.tab.page.evaluate(enter, line);
  }

  note() {
    this.notes.push(`n${this.notes.length}.`);
    return this.notes.at(-1);
  }

  async move() {
    const { legal, state, shown, tree: before } = this.seen;
    const move = this.pick(legal.includes("swap") ? ["swap", ...legal] : legal);
    if (/\d/.test(move)) {
      await this.tab.page.evaluate(clickPoints, move);
    } else {
      await this.press(`[data-move=${move}]`);
    }
    const { tree, state: after } = await this.look();
    const played = tree.find((node) => node.parent === state.node && node.move === move);
    assert.ok(played && after.moves > state.moves, `${move} is played`);
    if (shown.mode === "study" && (state.engine || state.clocks)) {
      const moves = (nodes) => mainLineOf(nodes).map(({ move }) => move);
      // A swap that is tried changes the colour of the player whose clock runs.
      const clock = ({ running, black }) =>
        running && (running === "black") !== (black === "second");
      assert.deepEqual([moves(tree), clock(after)], [moves(before), clock(state)]);
    }
  }

  /** Moves, and turns away as soon as the engine thinks of its answer, if it does. */
  hurry() {
    const turnAway = async (id) => {
      const { body } = document;
      while (body.matches("[data-busy]:not([data-thinking])")) {
        await new Promise((resolve) => {
          new MutationObserver(resolve).observe(body, { attributes: true });
        });
      }
      document.getElementById(id).click();
    };
    const move = this.pick(this.seen.legal.filter((it) => /\d/.test(it)));
    const id = this.pick(["back", "undo", "study", "gomoku", "xiangqi"]);
    const script = `(${clickPoints})("${move}"); Promise.resolve("${id}").then(${turnAway})`;
    return this.tab.page.evaluate(script);
  }

  lookBack() {
    return this.press(`#moves [data-id="${this.pick(this.seen.shown.nodes)}"]`);
  }

  async key() {
    await this.tab.page.focus("#board");
    await this.tab.page.keyboard.press(this.pick(["ArrowLeft", "ArrowRight", "ArrowDown", "End"]));
  }

  async comment() {
    const note = this.note();
    await this.tab.page.$eval("#comment", (box) => {
      box.focus();
      box.setSelectionRange(box.value.length, box.value.length);
    });
    await this.tab.page.evaluate((text) => document.execCommand("insertText", false, text), note);
  }

  async label() {
    const { game } = this.seen.state;
    await this.press("#label");
    await this.tab.page.evaluate(clickPoints, `${this.pick([0, 1, 2])},${this.pick([0, 4])}`);
    const write = (text) => {
      document.querySelector("#label-text").value = text;
      document.querySelector("#label-form").requestSubmit();
    };
    await this.tab.page.evaluate(write, game[0]);
    assert.ok((await this.look()).state.labels.length);
  }

  changeRule() {
    const rules = this.seen.state.game === "gomoku" ? ["freestyle", "standard"] : ["capture"];
    return this.tab.select("#assumed-rule", this.pick(rules));
  }

  openFound() {
    return this.press("#book-games button");
  }

  playBookMove() {
    return this.press("#book button");
  }

  filter() {
    const toggle = (field) => {
      field.value = field.value ? "" : "A";
      field.dispatchEvent(new Event("change", { bubbles: true }));
    };
    return this.tab.page.$eval("#filters [name=red]", toggle);
  }

  clickGraph() {
    const click = (graph, share) => {
      const { left, width } = graph.getBoundingClientRect();
      graph.dispatchEvent(new MouseEvent("click", { clientX: left + share * width }));
    };
    return this.tab.page.$eval("#graph svg", click, this.pick([0.1, 0.5, 0.9]));
  }

  /** Goes to a move of a mistake, a better line or a solution. */
  stepInLine() {
    const click = (all, index) => all.filter((it) => it.checkVisibility())[index].click();
    const index = this.pick([...Array(this.seen.shown.lineMoves).keys()]);
    return this.tab.page.$$eval(":is(#better, #solution, #mistakes) button", click, index);
  }

  /** Plays the analysis's best move. */
  async analyse() {
    const { moves } = this.seen.state;
    await this.press("#analyse");
    await this.tab.until(() => {
      const best = document.querySelector("#lines button");
      best?.click();
      return best && (document.querySelector("#analyse").click(), true);
    });
    assert.equal((await this.look()).state.moves, moves + 1);
  }

  mark() {
    return this.press("#marks button");
  }

  /** A save holds the whole tree. */
  async saveAndOpen() {
    const essence = ({ tree }) => tree.map(({ ply, move, comment }) => [ply, move, comment]);
    const [name, bytes] = await this.tab.download("#save");
    const before = essence(await this.look());
    // The same file would come back with the changes that were made to it.
    await this.tab.upload([name, `${bytes}# ${this.pick([...Array(9999).keys()])}\n`]);
    assert.deepEqual(essence(await this.look()), before);
    // A saved game's clocks stand until it goes on.
    if (this.seen.state.clocks) await this.type("clocks start");
  }

  "#hint"() {
    return this.unchangedBy(async () => {
      await this.press("#hint");
      await this.tab.shows("#detail", "Hint: ");
    });
  }

  /** It is stopped, unless it has found its proof at once. */
  "#solve"() {
    return this.unchangedBy(async () => {
      await this.press("#solve");
      await this.tab.page.$eval("#solve", (it) => it.textContent === "Stop" && it.click());
    });
  }

  "#print"() {
    return this.unchangedBy(async () => {
      const page = await this.tab.printed("#print");
      const comments = mainLineOf(this.seen.tree).map((node) => proseOf(node).trim());
      for (const comment of comments) assert.ok(page.includes(comment), comment);
    });
  }

  "#browse"() {
    return this.unchangedBy(async () => {
      await this.press("#browse");
      assert.match(await this.tab.printed("#print-sheet"), /c3c4/i);
    });
  }

  async "#resign"() {
    await this.press("#resign");
    const { state, result } = await this.look();
    if (state.engine) assert.equal(result.outcome, `${state.engine}-wins`);
  }

  "#set-up"() {
    return this.unchangedBy(async () => {
      for (const id of ["#set-up", "#editor-clear", "#undo"]) await this.press(id);
      await this.tab.settled();
      await this.tab.page.evaluate(clickPoints, "0,0");
      await this.press("#editor-cancel");
    });
  }

  /** Guesses, takes hints and gives up. The answers are hidden, and the game stays as it was. */
  solvePuzzles(selector) {
    const { tab } = this;
    return this.unchangedBy(async () => {
      await this.press(selector);
      if (!(await tab.count("[data-mode=puzzle]"))) return;
      assert.deepEqual([await tab.isVisible("#moves"), await tab.count(".pointer")], [false, 0]);
      await this.press(this.pick(["#next-puzzle", "#retry-puzzle"]));
      const step = this.pick(["guess", "guess", "#hint", "#show-solution"]);
      await tab.settled();
      const move = step === "guess" && (await tab.read(anyGuess, this.pick([0, 1, 2, 3, 5, 8])));
      if (move) await tab.page.evaluate(clickPoints, move);
      else await this.press(step === "guess" ? "#hint" : step);
      // A debug build takes many seconds over a position of Xiangqi.
      if (this.seen.state.game === "xiangqi" || selector === "#solve-collection")
        await tab.until(stopThinking);
      const answers =
        "[data-verdict=right], [data-verdict=wrong], [data-verdict=solved], #notice span";
      const hints = ".pointer.hint, .ring-hinted, #decisions button";
      assert.ok(await tab.count(`${answers}, ${hints}`), `${step} ${move} is answered`);
      await this.press("#leave-puzzles");
    });
  }

  typeNote() {
    return this.type(`comment "${this.seen.shown.comment}${this.note()}"`);
  }

  newGame() {
    const game = `newgame ${this.pick(GAMES)} level=1 seed=${this.pick([1, 2, 3])}`;
    return this.type(this.pick([game, game, game, "position startpos"]));
  }

  openFile() {
    return this.tab.upload(this.pick(FILES));
  }

  openCollection() {
    return this.tab.upload(FILES[1]);
  }

  async bringBack() {
    const rows = [...(await this.tab.earlier()).keys()];
    const row = `#earlier-list > :nth-child(${this.pick(rows) + 1}) .game`;
    await this.press(rows.length ? row : "#earlier-games .dismiss");
  }

  turn() {
    return this.press(this.seen.state.game === "gomoku" ? "#xiangqi" : "#gomoku");
  }

  reload() {
    return this.unchangedBy(() => this.tab.reload());
  }

  reopen() {
    return this.unchangedBy(async () => (this.tab = await this.tab.reopen()));
  }

  restart() {
    return this.unchangedBy(() => this.server.restart(this.tab));
  }

  async unchangedBy(act) {
    const essence = ({ shown, state, tree }) => ({
      mode: shown.mode,
      comment: shown.comment,
      position: [state.cells, state.moves, state.actor, state.engine, state.running],
      tree: tree.map(({ ply, move, outcome, end }) => [ply, move, outcome, end]),
    });
    const before = essence(this.seen);
    await act();
    assert.deepEqual(essence(await this.look()), before);
  }

  do(action) {
    if (["#learn", "#guess-moves", "#solve-collection"].includes(action))
      return this.solvePuzzles(action);
    return action in this ? this[action]() : this.press(action);
  }

  /** All that the move lists show, of the games on the table and of each earlier one. */
  async readEverything() {
    let text = "";
    const read = async (selector) => {
      await this.press(selector);
      text += (await this.look()).shown.moves;
    };
    await read("#gomoku");
    await read("#xiangqi");
    // The game that is left goes to the top.
    for (let left = (await this.tab.earlier()).length; left > 0; left -= 1) {
      await read("#earlier-list > :last-child .game");
      await this.tab.earlier();
    }
    return text;
  }
}

test(`the law holds through ${ACTIONS} random actions of seed ${SEED}`, async (t) => {
  const server = await ownServer(t);
  const visitor = new Visitor(await open(t, { server, prepare }), server);
  const done = [];
  const missingFrom = (text) => visitor.notes.filter((note) => !text.includes(note));
  await visitor.look();
  try {
    while (done.length < ACTIONS) {
      // What has not been tried goes first, so that a rare chance is not missed.
      const choices = visitor.choices();
      const untried = choices.filter((choice) => !done.includes(choice));
      const action = visitor.pick(untried.length && done.length > ACTIONS / 4 ? untried : choices);
      done.push(action);
      await visitor.do(action);
      const seen = await visitor.look();
      checkAgreement(seen);
      assert.deepEqual(missingFrom(JSON.stringify(seen.saved)), []);
    }
    t.diagnostic(`tried ${[...new Set(done)].sort().join(" ")}`);
    assert.deepEqual(missingFrom(await visitor.readEverything()), []);
  } catch (error) {
    t.diagnostic(`action ${done.length}, after ${done.slice(-20).join(" ")}`);
    t.diagnostic(JSON.stringify({ ...visitor.seen, saved: undefined, legal: undefined }));
    throw error;
  }
});
