// Joins the parts: what each control does, and what is drawn when anything changes.

/** @import { Direction, GameName, Hands, Picture, Scene } from "./types.js" */

import { Analysis } from "./analysis.js";
import { Analyst } from "./analyst.js";
import { cellOf } from "./cells.js";
import { drawClocks } from "./clocks.js";
import { Collection } from "./collection.js";
import { GameController } from "./controller.js";
import { drawButtons } from "./controls.js";
import { button, part, setText } from "./dom.js";
import { EarlierGames } from "./earlier.js";
import { Editor } from "./editor.js";
import { Explorer } from "./explorer.js";
import { Files } from "./files.js";
import { GomokuBoard } from "./gomoku.js";
import { Guesses } from "./guesses.js";
import { listenToKeys } from "./keys.js";
import { Labels, treePointers } from "./labels.js";
import { Lessons } from "./lessons.js";
import { wayAlong } from "./lines.js";
import { Link } from "./link.js";
import { choices, tab } from "./memory.js";
import { MoveList } from "./moves.js";
import { NewGameForm } from "./new-game.js";
import { Notes } from "./notes.js";
import { notify } from "./notice.js";
import { pending } from "./pending.js";
import { Puzzles } from "./puzzles.js";
import { Review } from "./review.js";
import { savedGames } from "./saved-games.js";
import { isEnginesTurn, isFinal } from "./scene.js";
import { claimSeats, keepClocks } from "./seats.js";
import { Settings } from "./settings.js";
import { SnakeField } from "./snake.js";
import { Solver } from "./solve.js";
import { describeTurn, drawDecisions, drawSnake, drawStatus } from "./status.js";
import { Steering } from "./steering.js";
import { Transcript } from "./transcript.js";
import { language, say, translate } from "./words.js";
import { XiangqiBoard } from "./xiangqi.js";

/** @type {GameName[]} */
const GAMES = ["xiangqi", "gomoku", "snake"];
const CLOCK_KEEPING_PERIOD_MS = 1000;
const { body } = document;
let isDrawDue = false;

translate();
const transcript = new Transcript((line) => void controller.type(line));
const link = new Link("game", {
  opened(isResumed) {
    setText("connection", "");
    part("main").inert = false;
    void pending.add(takeUp(isResumed));
  },
  closed(isFull) {
    if (!part("main").inert) keepClocks();
    steering.pause();
    transcript.disconnected();
    part("main").inert = true;
    setText("connection", say(isFull ? "too-many-tabs" : "server-lost"));
  },
  sent: (line, origin) => transcript.sent(line, origin),
  received: (reply, line) => transcript.received(reply, line),
});
const controller = new GameController(link, changed);
const analyst = new Analyst(changed);
const steering = new Steering(controller, changed);
const settings = new Settings(controller, focusBoard);
const newGame = new NewGameForm(link, controller, showBoard);
const guesses = new Guesses(controller, newGame);
const collection = new Collection(link, controller, guesses, changed);
const editor = new Editor(controller, changed, (event) => board()?.points.cellUnder(event));
const files = new Files(controller, collection, guesses, editor, isFlipped);
const analysis = new Analysis(analyst, controller, changed);
const review = new Review(analyst, controller, changed);
const solver = new Solver(analyst, controller);
const explorer = new Explorer(controller, collection, changed);
const puzzles = new Puzzles(controller, changed);
const lessons = new Lessons(controller, collection, puzzles);
const labels = new Labels(controller, changed);
const notes = new Notes(controller);
const moves = new MoveList((id, path) => void controller.goToListed(id, path));
new EarlierGames(controller);

/** @type {Hands} */
const hands = {
  editor,
  labels,
  mayMove(explains) {
    const refusal = whyNoMove();
    if (refusal && explains) notify(refusal);
    return !refusal && !editor.isOpen && !labels.isArmed;
  },
  play(move) {
    if (!hands.mayMove(true)) return;
    notify("");
    void (puzzles.scene ? puzzles.guess(move) : controller.play(move));
  },
};
const views = {
  xiangqi: new XiangqiBoard(hands),
  gomoku: new GomokuBoard(hands),
  snake: new SnakeField(),
};

/** @param {boolean} isResumed Whether the engine is the one that the page had before. */
async function takeUp(isResumed) {
  void link.ask(`set analyst ${choices.analysis.analyst}`);
  const seated = controller.sitDown();
  if (!isResumed) await collection.restore().then(() => explorer.restore());
  await seated;
  await puzzles.restart();
}

/** The board on show, in a game of two sides. */
function board() {
  const name = body.dataset.game;
  return name === "xiangqi" || name === "gomoku" ? views[name] : undefined;
}

function whyNoMove() {
  const { scene, mode, task } = controller;
  if (task) return say(task === "move" ? "wait-for-move" : "wait-for-engine");
  if (puzzles.scene) return puzzles.mayGuess ? "" : say("puzzle-over");
  if (scene?.result && (mode !== "study" || isFinal(scene))) return say("over-already");
  return scene && mode !== "study" && isEnginesTurn(scene) ? say("engines-turn") : "";
}

/** The person's own side is at the bottom, unless they have turned the board since taking it. */
function isFlipped() {
  if (puzzles.scene) return puzzles.isFlipped;
  if (controller.scene?.game.name !== "xiangqi") return false;
  const { game, state, seat } = controller.scene;
  const { bottom } = seat;
  const isTurned = bottom !== undefined && bottom.opponent === game.opponent;
  return isTurned ? bottom.side === "black" : state.engine === "red";
}

function focusBoard() {
  part("board").focus({ preventScroll: true });
}

/** On a small screen, the button that was pressed may lie far below the board. */
function showBoard() {
  focusBoard();
  if (part("status").getBoundingClientRect().top < 0) scrollTo(0, 0);
}

/** Draws once, however many parts have changed. */
function changed() {
  if (isDrawDue) return;
  isDrawDue = true;
  queueMicrotask(() => {
    isDrawDue = false;
    setText("unkept", savedGames.isFailing ? say("cannot-keep") : "");
    if (controller.scene) draw(controller.scene);
  });
}

let shownId = "";

/** @param {Scene} table The scene of the game on the table. */
function draw(table) {
  for (const overlay of [editor, puzzles]) overlay.draw(table);
  const scene = puzzles.scene ?? table;
  const { name } = scene.game;
  const mode = editor.isOpen ? "edit" : puzzles.scene ? "puzzle" : controller.mode;
  const isAnother =
    scene.seat.id !== shownId || (mode === "edit") !== (body.dataset.mode === "edit");
  shownId = scene.seat.id;
  const isAside = mode === "edit" || mode === "puzzle";
  controller.holdClocks(isAside);
  if (controller.isBusy) steering.pause();
  if (body.dataset.game !== name) showGame(name);
  document.title = `${say(`game.${name}`)} · boardline`;
  Object.assign(body.dataset, { mode, tool: tab.tool });
  body.toggleAttribute("data-busy", controller.isBusy || pending.isAny);
  body.toggleAttribute("data-thinking", controller.task !== undefined);
  for (const choice of part("tools").querySelectorAll("button"))
    choice.ariaPressed = `${choice.value === tab.tool}`;
  const isWanted = name !== "snake" && !isAside;
  analysis.draw(table, { isStudy: mode === "study", isWanted, isFlipped: isFlipped() });
  labels.draw(mode === "study");
  if (name === "snake") {
    views.snake.draw(scene);
    drawSnake(scene, steering);
  } else {
    if (!isAside)
      for (const panel of [moves, notes, review, solver, explorer, lessons]) panel.draw(table);
    drawBoard(scene, name, mode);
  }
  const { width, height } = views[name].element.viewBox.baseVal;
  part("stage").style.setProperty("--aspect", `${width / height}`);
  part("stage").classList.toggle("weighed", isWanted && analysis.hasBar(table));
  drawClocks(table, () => void (controller.isBusy || controller.reread()));
  drawDecisions(scene, hands.mayMove(false), hands.play);
  const isGuided = wayAhead(table) ? true : undefined;
  drawButtons(scene, controller, steering, {
    forward: isGuided,
    "to-end": isGuided,
    undo: editor.isOpen ? editor.mayUndo : undefined,
    hint: puzzles.scene && puzzles.mayGuess,
  });
  for (const panel of [settings, newGame, files, collection, guesses]) panel.draw(table);
  if (isAnother && scrollY) scrollTo(0, 0);
}

/** @param {GameName} name */
function showGame(name) {
  body.dataset.game = name;
  for (const game of GAMES) button(game).ariaPressed = `${game === name}`;
  part("board").replaceChildren(views[name].element);
  part("main").hidden = false;
  part("curtain").hidden = true;
}

/**
 * @param {Scene} scene
 * @param {"xiangqi" | "gomoku"} name
 * @param {string} mode
 */
function drawBoard(scene, name, mode) {
  const { state, result, legal, path, hint, fault } = scene;
  const rings = { fault: fault && cellOf(fault), hinted: puzzles.hinted };
  /** @type {Picture} */
  const picture = { state, result, legal, path, rings, pointers: [], isFlipped: isFlipped() };
  if (mode === "puzzle") {
    Object.assign(picture, { pointers: puzzles.pointers, state: { ...state, labels: [] } });
    drawStatus(scene, puzzles.words);
  } else if (mode === "edit") {
    drawStatus(
      { state: editor.picture(false)?.state ?? state },
      { headline: say("setting-up"), detail: say("how-to-set-up") },
    );
  } else {
    picture.pointers = hint ? [{ move: hint.move, kind: "hint" }] : analysis.pointers;
    if (mode === "study") picture.pointers.push(...review.pointers(scene));
    if (mode === "study" && choices.display.marks !== false)
      picture.pointers.push(...explorer.pointers(scene), ...treePointers(scene));
    const words = describeTurn(scene, controller, hint ?? analysis.hint);
    drawStatus(scene, labels.isArmed ? { ...words, detail: say("how-to-label") } : words);
  }
  views[name].draw(editor.picture(picture.isFlipped) ?? picture, choices.display);
  part("board").classList.toggle("locked", !hands.mayMove(false));
}

/**
 * The moves to the end of the solution or the better line that the cursor is in.
 * @param {Scene} scene
 */
function wayAhead(scene) {
  if (!scene.seat.isStudy) return undefined;
  return wayAlong(solver.line(scene), scene.path) ?? wayAlong(review.line(scene), scene.path);
}

/** @param {"+1" | "end"} target */
function goAhead(target) {
  const { scene } = controller;
  const way = scene && wayAhead(scene);
  if (!way) return controller.go(target);
  return controller.explore(target === "end" ? way : way.slice(0, scene.path.length + 1));
}

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  undo: () => (editor.isOpen ? editor.undo() : controller.act("undo")),
  redo: () => controller.act("redo"),
  resign: () => controller.act("resign"),
  draw: () => controller.act("draw"),
  pass: () => hands.play("pass"),
  auto: () => hands.mayMove(true) && controller.auto(),
  hint() {
    if (puzzles.scene) return puzzles.hint();
    return board() ? analysis.askHint() : controller.askPilot();
  },
  stop: () => controller.stop(),
  again: () => controller.playAgain(),
  rescue: () => controller.findRescue(),
  study: () => (controller.mode === "study" ? controller.backToGame() : controller.study()),
  "back-to-game": () => controller.backToGame(),
  "play-on": () => controller.playOn(),
  "play-here": () => controller.playOn().then(showBoard),
  "to-start": () => controller.go("start"),
  back: () => controller.go("-1"),
  forward: () => goAhead("+1"),
  "to-end": () => goAhead("end"),
  mirror: () => controller.transform("mirror"),
  rotate: () => controller.transform("rotate"),
  flip() {
    if (!controller.scene) return;
    const { seat, game } = controller.scene;
    seat.bottom = { side: isFlipped() ? "red" : "black", opponent: game.opponent };
    void savedGames.put(seat);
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
    return controller.reread();
  },
};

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
    if (name !== body.dataset.game) puzzles.close();
    if (name !== controller.scene?.game.name || controller.isBusy) await controller.turnTo(name);
    focusBoard();
  };
}
for (const choice of part("tools").querySelectorAll("button")) {
  choice.onclick = () => {
    Object.assign(tab, { tool: choice.value }).keep();
    changed();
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
listenToKeys(controller, steering, (key) => board()?.press(key) ?? false);
// Any control that takes the keys away from Snake pauses it.
document.addEventListener("focusin", ({ target }) => {
  if (target instanceof Element && target.closest("input, select, dialog")) steering.pause();
});
document.addEventListener("visibilitychange", () => steering.pause());
window.addEventListener("blur", () => steering.isPiloted || steering.pause());
const keepRunningClocks = () => link.isOpen && keepClocks();
setInterval(keepRunningClocks, CLOCK_KEEPING_PERIOD_MS);
window.addEventListener("pagehide", keepRunningClocks);
savedGames.changed = pending.changed = changed;
await claimSeats();
link.connect();
