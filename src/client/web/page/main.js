// Joins the parts: what each control does, and what is drawn when anything changes.

/** @import { Direction, GameName, Hands, Scene } from "./protocol.js" */

import { Analysis } from "./analysis.js";
import { Analyst } from "./analyst.js";
import { SIDES, isEnginesTurn, isFinal } from "./cells.js";
import { drawClocks } from "./clocks.js";
import { Collection } from "./collection.js";
import { GameController } from "./controller.js";
import { button, part, setText } from "./dom.js";
import { EarlierGames } from "./earlier.js";
import { Editor } from "./editor.js";
import { Files } from "./files.js";
import { GomokuBoard } from "./gomoku.js";
import { Guesses } from "./guesses.js";
import { listenToKeys } from "./keys.js";
import { Link } from "./link.js";
import { choices } from "./memory.js";
import { MoveList } from "./moves.js";
import { Notes } from "./notes.js";
import { notify } from "./notice.js";
import { Review } from "./review.js";
import { savedGames } from "./saved-games.js";
import { claimSeats, keepClocks } from "./seats.js";
import { Settings } from "./settings.js";
import { SnakeField } from "./snake.js";
import { Solver } from "./solve.js";
import { describeTurn, drawDecisions, drawSnake, drawStatus } from "./status.js";
import { Steering } from "./steering.js";
import { Transcript } from "./transcript.js";
import { endOf, lineTo, pathTo } from "./tree.js";
import { language, say, translate } from "./words.js";
import { XiangqiBoard } from "./xiangqi.js";

/** @type {GameName[]} */
const GAMES = ["xiangqi", "gomoku", "snake"];
/** The WebSocket's code for "try again later". */
const TOO_MANY_TABS = 1013;
const CLOCK_KEEPING_PERIOD_MS = 1000;

translate();
const transcript = new Transcript((line) => void controller.type(line));
const link = new Link("game", {
  opened(isResumed) {
    setText("connection", "");
    part("main").inert = false;
    void controller.sitDown();
    if (!isResumed) void collection.restore();
  },
  closed(code) {
    if (!part("main").inert) keepClocks();
    steering.pause();
    transcript.disconnected();
    part("main").inert = true;
    setText("connection", say(code === TOO_MANY_TABS ? "too-many-tabs" : "server-lost"));
  },
  sent: (line, origin) => transcript.sent(line, origin),
  received: (reply) => transcript.received(reply),
});
const controller = new GameController(link, changed);
const analyst = new Analyst(changed);
const steering = new Steering(controller, changed);
const settings = new Settings(link, controller, focusBoard);
const guesses = new Guesses(changed);
const collection = new Collection(link, controller, guesses, changed);
const files = new Files(controller, collection, guesses, isFlipped);
const analysis = new Analysis(analyst, controller, changed);
const review = new Review(analyst, controller, changed);
const solver = new Solver(analyst, controller, changed);
const editor = new Editor(analyst, controller, changed);
const notes = new Notes(controller);
const moves = new MoveList((id) => {
  // Ids hold only until the engine is given the game again, which may happen first.
  const branch = controller.scene?.tree.find(id);
  if (branch) void controller.look(({ tree }) => tree.at(pathTo(branch)));
});
new EarlierGames(controller);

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
    void controller.play(move);
  },
  edit: (cell) => editor.put(cell),
};
const views = {
  xiangqi: new XiangqiBoard(hands),
  gomoku: new GomokuBoard(hands),
  snake: new SnakeField(),
};

function whyNoMove() {
  const { scene, mode, task } = controller;
  if (task) return say(task === "move" ? "wait-for-move" : "wait-for-engine");
  if (scene?.result && (mode !== "study" || isFinal(scene))) return say("over-already");
  return scene && mode !== "study" && isEnginesTurn(scene) ? say("engines-turn") : "";
}

/** The person's own side is at the bottom, unless they have turned the board since taking it. */
function isFlipped() {
  if (controller.scene?.game.name !== "xiangqi") return false;
  const { game, state, seat } = controller.scene;
  const { bottom } = seat;
  const isTurned = bottom !== undefined && bottom.opponent === game.opponent;
  return isTurned ? bottom.side === "black" : state.engine === "red";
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
    setText("unkept", savedGames.isFailing ? say("cannot-keep") : "");
    if (controller.scene) draw(controller.scene);
  });
}

/** @param {Scene} scene */
function draw(scene) {
  const { name } = scene.game;
  const { body } = document;
  if (controller.isBusy) steering.pause();
  if (body.dataset.game !== name) showGame(name);
  document.title = `${say(`game.${name}`)} · boardline`;
  body.dataset.mode = editor.isOpen ? "edit" : controller.mode;
  body.toggleAttribute("data-busy", controller.isBusy);
  body.toggleAttribute("data-thinking", controller.task !== undefined);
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
  drawClocks(scene, () => void (controller.isBusy || controller.reread()));
  drawDecisions(scene, hands.mayMove(false), hands.play);
  drawButtons(scene);
  for (const panel of [settings, files, collection, guesses]) panel.draw(scene);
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
    drawStatus(scene, describeTurn(scene, controller, hint ?? analysis.hint));
  }
  moves.draw(scene, review.grades(scene), review.version);
  for (const panel of [notes, review, solver, editor]) panel.draw(scene);
}

/** @param {Scene} scene */
function drawButtons(scene) {
  const { seat, game, state, result, node, mayPass } = scene;
  const isOver = result !== undefined;
  // When the engine has opened, there is no move of the person's to take back.
  const isEnginesOpening =
    state.moves === 1 && state.engine === SIDES[game.name][0] && !isEnginesTurn(scene);
  const hasPast = isOver || (state.moves > 0 && (game.name === "snake" || !isEnginesOpening));
  const hasFuture = node.children.length > 0 || solver.next(scene) !== undefined;
  const possible = {
    undo: hasPast,
    redo: state.redo > Number(seat.redoEnds),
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
  button("back-to-game").hidden = controller.isAtLive;
  button("rescue").hidden = result?.outcome !== "lost";
  button("pilot").ariaPressed = `${steering.isPiloted}`;
  button("study").ariaPressed = `${seat.isStudy}`;
  setText("stop", say(controller.task === "move" ? "move-now" : "stop"));
  setText("play-on", say(controller.isAtLive ? "let-engine-move" : "play-on"));
  setText("run", say(steering.isRunning ? "pause" : state.moves ? "resume" : "start"));
  setText("speed", `${steering.speed}×`);
}

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  undo: () => controller.act("undo"),
  redo: () => controller.act("redo"),
  resign: () => controller.act("resign"),
  draw: () => controller.act("draw"),
  pass: () => hands.play("pass"),
  auto: () => hands.mayMove(true) && controller.auto(),
  hint: () =>
    controller.scene?.game.name === "snake" ? controller.askPilot() : analysis.askHint(),
  stop: () => controller.stop(),
  again: () => controller.playAgain(),
  rescue: () => controller.findRescue(),
  study: () => (controller.mode === "study" ? controller.backToGame() : controller.study()),
  "back-to-game": () => controller.backToGame(),
  "play-on": () => controller.playOn(),
  "play-here": () => controller.playOn(),
  "to-start": () => controller.look(({ tree }) => tree.root),
  back: () => controller.look(({ node }) => node.parent),
  forward() {
    const { scene } = controller;
    const solution = scene?.seat.isStudy && solver.next(scene);
    if (solution) return controller.explore(solution);
    return controller.look(({ node }) => node.children[0]);
  },
  "to-end": () =>
    controller.look(({ node }) => (isBeforeLive(node) ? controller.live : endOf(node))),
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

/**
 * Whether the person is looking back, on the way to where play stands.
 * @param {Scene["node"]} cursor
 */
function isBeforeLive(cursor) {
  const { live, mode } = controller;
  return mode !== "study" && live && lineTo(live).some(({ parent }) => parent === cursor);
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
    if (name !== controller.scene?.game.name || controller.isBusy) await controller.turnTo(name);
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
listenToKeys(controller, steering, (key) => {
  const name = controller.scene?.game.name;
  return name !== undefined && name !== "snake" && views[name].press(key);
});
// Any control that takes the keys away from Snake pauses it.
document.addEventListener("focusin", ({ target }) => {
  if (target instanceof Element && target.closest("input, select, dialog")) steering.pause();
});
document.addEventListener("visibilitychange", () => steering.pause());
window.addEventListener("blur", () => steering.isPiloted || steering.pause());
const keepRunningClocks = () => link.isOpen && keepClocks();
setInterval(keepRunningClocks, CLOCK_KEEPING_PERIOD_MS);
window.addEventListener("pagehide", keepRunningClocks);
savedGames.changed = changed;
await claimSeats();
link.connect();
