// Joins the parts: what each control does, and what is drawn when anything changes.

/** @import { Direction, GameName, Hands, Scene } from "./protocol.js" */

import { Analysis } from "./analysis.js";
import { Analyst } from "./analyst.js";
import { SIDES, isEnginesTurn } from "./cells.js";
import { drawClocks } from "./clocks.js";
import { Collection } from "./collection.js";
import { button, part, setText } from "./dom.js";
import { Editor } from "./editor.js";
import { Files } from "./files.js";
import { GomokuBoard } from "./gomoku.js";
import { listenToKeys } from "./keys.js";
import { Link } from "./link.js";
import { choices, place } from "./memory.js";
import { MoveList } from "./moves.js";
import { Notes } from "./notes.js";
import { notify } from "./notice.js";
import { Review } from "./review.js";
import { Settings } from "./settings.js";
import { SnakeField } from "./snake.js";
import { Solver } from "./solve.js";
import { describeTurn, drawDecisions, drawSnake, drawStatus } from "./status.js";
import { Steering } from "./steering.js";
import { Table } from "./table.js";
import { Transcript } from "./transcript.js";
import { endOf, lineTo, pathTo } from "./tree.js";
import { language, say, translate } from "./words.js";
import { XiangqiBoard } from "./xiangqi.js";

/** @type {GameName[]} */
const GAMES = ["xiangqi", "gomoku", "snake"];
/** The WebSocket's code for "try again later". */
const TOO_MANY_TABS = 1013;

translate();
const transcript = new Transcript((line) => void table.type(line));
const link = new Link("table", {
  opened(isResumed) {
    setText("connection", "");
    part("main").inert = false;
    void table.sitDown(isResumed);
    if (!isResumed) void collection.restore();
  },
  closed(code) {
    steering.pause();
    transcript.disconnected();
    part("main").inert = true;
    setText("connection", say(code === TOO_MANY_TABS ? "too-many-tabs" : "server-lost"));
  },
  sent: (line, origin) => transcript.sent(line, origin),
  received: (reply) => transcript.received(reply),
});
const table = new Table(link, changed);
const analyst = new Analyst(changed);
const steering = new Steering(table, changed);
const settings = new Settings(link, table, focusBoard);
const collection = new Collection(link, table, changed);
const files = new Files(table, collection, isFlipped);
const analysis = new Analysis(analyst, table, changed);
const review = new Review(analyst, table, changed);
const solver = new Solver(analyst, table, changed);
const editor = new Editor(analyst, table, changed);
const notes = new Notes(table);
const moves = new MoveList((id) => void table.look(() => table.scene?.tree.find(id)));

/** @type {Hands} */
const hands = {
  mayMove(explains) {
    const refusal = whyNoMove();
    if (refusal && explains) notify(refusal);
    return !refusal && !editor.isOpen;
  },
  play(move) {
    if (!hands.mayMove(true)) return;
    notify("");
    void table.play(move);
  },
  edit: (cell) => editor.put(cell),
};
const views = {
  xiangqi: new XiangqiBoard(hands),
  gomoku: new GomokuBoard(hands),
  snake: new SnakeField(),
};

function whyNoMove() {
  const { scene, mode, task } = table;
  if (task) return say(task === "move" ? "wait-for-move" : "wait-for-engine");
  if (scene?.result) return say("over-already");
  return scene && mode !== "study" && isEnginesTurn(scene) ? say("engines-turn") : "";
}

/** The person's own side is at the bottom, unless they have turned the board since taking it. */
function isFlipped() {
  const game = table.scene?.game;
  if (game?.name !== "xiangqi") return false;
  const { bottom } = table.seat;
  const isTurned = bottom !== undefined && bottom.opponent === game.opponent;
  return isTurned ? bottom.side === "black" : game.opponent === "red";
}

function focusBoard() {
  part("board").focus({ preventScroll: true });
}

let isDrawDue = false;

/** Draws once, however many parts have changed. */
function changed() {
  if (isDrawDue) return;
  isDrawDue = true;
  queueMicrotask(() => {
    isDrawDue = false;
    if (table.scene) draw(table.scene);
  });
}

/** @param {Scene} scene */
function draw(scene) {
  const { name } = scene.game;
  const { body } = document;
  if (table.isBusy) steering.pause();
  if (body.dataset.game !== name) showGame(name);
  document.title = `${say(`game.${name}`)} · boardline`;
  body.dataset.mode = editor.isOpen ? "edit" : table.mode;
  body.toggleAttribute("data-busy", table.isBusy);
  body.toggleAttribute("data-thinking", table.task !== undefined);
  const isStudy = body.dataset.mode === "study";
  analysis.draw(scene, {
    isStudy,
    isWanted: name !== "snake" && !editor.isOpen,
    isFlipped: isFlipped(),
  });
  if (name === "snake") {
    views.snake.draw(scene);
    drawSnake(scene, steering);
  } else {
    drawTwoSides(scene, name);
  }
  const { width, height } = views[name].element.viewBox.baseVal;
  part("stage").style.setProperty("--aspect", `${width / height}`);
  const isWeighed = name !== "snake" && choices.display.evaluation && !editor.isOpen;
  part("stage").classList.toggle("weighed", isWeighed);
  drawClocks(scene, () => void (table.isBusy || table.reread()));
  drawDecisions(scene, hands.mayMove(false), hands.play);
  drawButtons(scene);
  for (const panel of [settings, files, collection]) panel.draw(scene);
}

/** @param {GameName} name */
function showGame(name) {
  document.body.dataset.game = name;
  for (const game of GAMES) button(game).ariaPressed = `${game === name}`;
  part("board").replaceChildren(views[name].element);
  part("main").hidden = false;
  part("curtain").hidden = true;
  if (editor.isOpen) editor.close();
}

/**
 * @param {Scene} scene
 * @param {"xiangqi" | "gomoku"} name
 */
function drawTwoSides(scene, name) {
  const { state, result, legal, node, hint } = scene;
  const pointers = hint ? [hint] : analysis.pointers;
  const picture = { state, result, legal, path: pathTo(node), pointers, isFlipped: isFlipped() };
  views[name].draw(editor.picture(picture.isFlipped) ?? picture, choices.display);
  part("board").classList.toggle("locked", !hands.mayMove(false));
  if (editor.isOpen) {
    drawStatus(
      { ...scene, result: undefined },
      { headline: say("setting-up"), detail: say("how-to-set-up") },
    );
  } else {
    drawStatus(scene, describeTurn(scene, table, hint ?? analysis.hint));
  }
  moves.draw(scene, review.grades(scene), review.version);
  for (const panel of [notes, review, solver, editor]) panel.draw(scene);
}

/** @param {Scene} scene */
function drawButtons(scene) {
  const { game, state, result, node, mayPass } = scene;
  const isOver = result !== undefined;
  // When the engine has opened, there is no move of the person's to take back.
  const isEnginesOpening =
    state.moves === 1 && game.opponent === SIDES[game.name][0] && !isEnginesTurn(scene);
  const hasPast = isOver || (state.moves > 0 && (game.name === "snake" || !isEnginesOpening));
  const hasFuture = node.children.length > 0 || solver.next(scene) !== undefined;
  const possible = {
    undo: hasPast,
    redo: state.redo > Number(table.seat.redoEnds),
    hint: !isOver,
    auto: !isOver,
    draw: !isOver,
    resign: !isOver,
    pilot: !isOver,
    run: !isOver,
    "play-on": !isOver,
    "to-start": node.parent !== undefined,
    back: node.parent !== undefined,
    forward: hasFuture,
    "to-end": hasFuture,
  };
  for (const [id, isPossible] of Object.entries(possible)) button(id).disabled = !isPossible;
  button("pass").hidden = !mayPass;
  button("back-to-game").hidden = table.isAtLive;
  button("rescue").hidden = result?.outcome !== "lost";
  button("pilot").ariaPressed = `${steering.isPiloted}`;
  button("study").ariaPressed = `${table.seat.isStudy}`;
  setText("stop", say(table.task === "move" ? "move-now" : "stop"));
  setText("play-on", say(table.isAtLive ? "let-engine-move" : "play-on"));
  setText("run", say(steering.isRunning ? "pause" : state.moves ? "resume" : "start"));
  setText("speed", `${steering.speed}×`);
}

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  undo: () => table.act("undo"),
  redo: () => table.act("redo"),
  resign: () => table.act("resign"),
  draw: () => table.act("draw"),
  pass: () => hands.play("pass"),
  auto: () => hands.mayMove(true) && table.auto(),
  hint: () => (table.scene?.game.name === "snake" ? table.askPilot() : analysis.askHint()),
  stop: () => table.stop(),
  again: () => table.playAgain(),
  rescue: () => table.findRescue(),
  study: () => (table.seat.isStudy ? table.backToGame() : table.study()),
  "back-to-game": () => table.backToGame(),
  "play-on": () => table.playOn(),
  "play-here"() {
    table.seat.isStudy = false;
    return table.playOn();
  },
  "to-start": () => table.look(() => table.scene?.tree.root),
  back: () => table.look((cursor) => cursor.parent),
  forward() {
    const solution = table.scene && table.seat.isStudy && solver.next(table.scene);
    return solution ? table.explore(solution) : table.look(nextOnLine);
  },
  "to-end": () => table.look((cursor) => endOf(liveAfter(cursor).at(-1) ?? cursor)),
  flip() {
    const side = isFlipped() ? "red" : "black";
    table.seat.bottom = { side, opponent: table.scene?.game.opponent };
    place.keep();
    changed();
  },
  run: () => steering.toggle(),
  pilot: () => steering.togglePilot(),
  speed: () => steering.nextSpeed(),
  language() {
    choices.language = language() === "zh" ? "en" : "zh";
    choices.keep();
    notify("");
    translate();
    return table.reread();
  },
};

/**
 * The moves from the cursor to where play stands, if it lies on the way there.
 * @param {Scene["node"]} cursor
 */
function liveAfter(cursor) {
  const line = table.seat.isStudy ? [] : (table.scene?.tree.follow(table.seat.live) ?? []);
  const ply = lineTo(cursor).length;
  return ply === 0 || line[ply - 1] === cursor ? line.slice(ply) : [];
}

/** @param {Scene["node"]} cursor */
function nextOnLine(cursor) {
  return liveAfter(cursor)[0] ?? cursor.children[0];
}

for (const [id, action] of Object.entries(ACTIONS)) {
  button(id).onclick = ({ detail: clicks }) => {
    action();
    // After a mouse click, Space should still mean the board and not this button.
    if (clicks) focusBoard();
  };
}
for (const name of GAMES) {
  button(name).onclick = async () => {
    notify("");
    steering.pause();
    if (name !== table.scene?.game.name || table.isBusy) await table.turnTo(name);
    focusBoard();
  };
}
for (const direction of /** @type {Direction[]} */ (["u", "d", "l", "r"])) {
  button(`steer-${direction}`).onpointerdown = () => steering.turn(direction);
}
for (const dialog of document.querySelectorAll("dialog")) {
  for (const close of dialog.querySelectorAll(".dismiss"))
    close.addEventListener("click", () => dialog.close());
}
steering.followSwipes(views.snake.element);
listenToKeys(table, steering, (key) => {
  const name = table.scene?.game.name;
  return name !== undefined && name !== "snake" && views[name].press(key);
});
// Any control that takes the keys away from Snake pauses it.
document.addEventListener("focusin", ({ target }) => {
  if (target instanceof Element && target.closest("input, select, dialog")) steering.pause();
});
document.addEventListener("visibilitychange", () => steering.pause());
window.addEventListener("blur", () => steering.isPiloted || steering.pause());
link.connect();
