// Joins the parts: what each control does, and what is drawn when anything changes.

/** @import { Direction, GameName, Scene } from "./protocol.js" */

import { button, part, setText } from "./dom.js";
import { GomokuBoard } from "./gomoku.js";
import { Link } from "./link.js";
import { choices } from "./memory.js";
import { drawEvaluation, drawMoves, drawScores, drawStatus, notify } from "./panels.js";
import { Records } from "./records.js";
import { Settings } from "./settings.js";
import { SnakeField } from "./snake.js";
import { Steering } from "./steering.js";
import { Table } from "./table.js";
import { Transcript } from "./transcript.js";
import { DIRECTION_NAMES, GAME_OVER, capital, describeResult, describeTurn } from "./words.js";
import { XiangqiBoard } from "./xiangqi.js";

/** @type {GameName[]} */
const GAMES = ["xiangqi", "gomoku", "snake"];
/**
 * The button that a key presses.
 * @type {Record<string, string | undefined>}
 */
const SHORTCUTS = { u: "undo", r: "redo", h: "hint", f: "flip" };

const transcript = new Transcript((line) => void command(line));
const link = new Link({
  opened(isResumed) {
    setText("connection", "");
    part("main").inert = false;
    void table.sitDown(isResumed);
  },
  closed(reason) {
    steering.pause();
    transcript.disconnected();
    part("main").inert = true;
    setText(
      "connection",
      `${capital(reason || "the server is out of reach: run “boardline web” again")}. Retrying…`,
    );
  },
  sent: (line, isQuery) => transcript.sent(line, isQuery),
  received: (reply) => transcript.received(reply),
});
const table = new Table(link, { changed: draw, complain: notify });
const steering = new Steering(table, draw);
const settings = new Settings(link, table, () => part("board").focus());
const records = new Records(link, table);
const views = {
  xiangqi: new XiangqiBoard(play, notify),
  gomoku: new GomokuBoard(play),
  snake: new SnakeField(),
};

/** @param {string} line */
function command(line) {
  notify("");
  return table.run(line);
}

/** @param {string} move */
function play(move) {
  if (table.scene?.result) notify(GAME_OVER);
  else if (!table.isBusy) void command(`move ${move}`);
}

function draw() {
  const { scene, isBusy } = table;
  if (!scene) return;
  if (isBusy) steering.pause();
  const { name } = scene.game;
  if (document.body.dataset.game !== name) showGame(name);
  document.body.toggleAttribute("data-busy", isBusy);
  views[name].draw(scene, choices.display);
  const { width, height } = views[name].element.viewBox.baseVal;
  part("stage").style.setProperty("--aspect", `${width / height}`);
  part("stage").classList.toggle("weighed", name !== "snake" && choices.display.evaluation);
  records.draw(scene);
  if (name === "snake") {
    drawSnakePanels(scene);
  } else {
    drawStatus(scene, describeTurn(scene, isBusy));
    drawEvaluation(scene, name === "xiangqi" && views.xiangqi.isFlipped);
    drawMoves(scene, (moves) => void table.goTo(moves));
  }
  drawButtons(scene);
  void settings.draw(scene);
}

/** @param {GameName} name */
function showGame(name) {
  document.body.dataset.game = name;
  document.title = `${capital(name)} · boardline`;
  for (const game of GAMES) button(game).ariaPressed = `${game === name}`;
  part("board").replaceChildren(views[name].element);
  part("main").hidden = false;
  part("curtain").hidden = true;
}

/** @param {Scene} scene */
function drawSnakePanels(scene) {
  const { state, result, hint, scores } = scene;
  let words = { headline: state.moves ? "Paused" : "Ready", detail: "Steer or swipe to go" };
  if (hint) words.detail = `Hint: ${DIRECTION_NAMES[hint.move]}`;
  if (steering.isRunning) words = { headline: "Eat the apples", detail: "Mind the tail" };
  if (steering.isRunning && steering.isPiloted)
    words = { headline: "Autopilot", detail: "Steer to take over" };
  if (result) words = describeResult(result);
  drawStatus(scene, words);
  drawScores(scene);

  const place = scores.find((row) => row.new)?.rank;
  const honour = place === 1 ? ", a new best" : place ? `, number ${place} in the table` : "";
  part("curtain").hidden = !result;
  setText("curtain-headline", words.headline);
  setText("curtain-detail", `Score ${state.score}${honour}`);
}

/** @param {Scene} scene */
function drawButtons({ game, state, result, line }) {
  const isOver = result !== undefined;
  // When the engine has opened, there is no move of the person's to take back.
  const isEnginesOpening =
    state.moves === 1 && game.opponent !== "none" && state.turn !== game.opponent;
  const hasPast = isOver || (state.moves > 0 && !isEnginesOpening);
  const possible = {
    undo: hasPast,
    redo: line.length > state.moves,
    hint: !isOver,
    auto: !isOver,
    resign: !isOver,
    pilot: !isOver,
  };
  for (const [id, isPossible] of Object.entries(possible)) button(id).disabled = !isPossible;
  button("run").disabled = isOver;
  button("stop").disabled = !table.isBusy;
  button("pilot").ariaPressed = `${steering.isPiloted}`;
  setText("run", steering.isRunning ? "Pause" : state.moves ? "Resume" : "Start");
  setText("speed", `${steering.speed}×`);
}

/** @param {KeyboardEvent} event */
function press(event) {
  const name = table.scene?.game.name;
  const key = event.key.toLowerCase();
  const target = /** @type {Element} */ (event.target);
  const isOnControl = target.matches("button, summary") && (key === " " || key === "enter");
  if (!name || !link.isOpen || event.ctrlKey || event.metaKey || event.altKey) return;
  if (isOnControl || target.matches("input, select, #log")) return;
  if (key === "escape") table.stop();
  const shortcut = SHORTCUTS[key];
  if ((name === "snake" ? steering : views[name]).press(key)) {
    event.preventDefault();
    part("board").focus();
  } else if (shortcut && button(shortcut).offsetParent) {
    button(shortcut).click();
  }
}

/** @param {() => unknown} action */
const whenIdle = (action) => () => table.isBusy || action();

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  undo() {
    table.stop();
    return command("undo");
  },
  redo: whenIdle(() => command("redo")),
  auto: whenIdle(() => command("auto")),
  resign: whenIdle(() => command("resign")),
  hint: whenIdle(() => table.hint()),
  stop: () => table.stop(),
  flip() {
    views.xiangqi.isTurned = !views.xiangqi.isTurned;
    draw();
  },
  run: () => steering.toggle(),
  pilot: () => steering.togglePilot(),
  speed: () => steering.nextSpeed(),
};

for (const [id, action] of Object.entries(ACTIONS)) {
  button(id).onclick = ({ detail: clicks }) => {
    action();
    // After a mouse click, Space should still mean the board and not this button.
    if (clicks) part("board").focus({ preventScroll: true });
  };
}
for (const name of GAMES) {
  button(name).onclick = async () => {
    notify("");
    steering.pause();
    await table.turnTo(name);
    part("board").focus({ preventScroll: true });
  };
}
for (const direction of /** @type {Direction[]} */ (["u", "d", "l", "r"])) {
  button(`steer-${direction}`).onpointerdown = () => steering.turn(direction);
}
steering.followSwipes(views.snake.element);
part("board").addEventListener("pointerdown", () => part("board").classList.add("pointed"));
document.addEventListener("keydown", () => part("board").classList.remove("pointed"));
document.addEventListener("keydown", press);
document.addEventListener("visibilitychange", () => steering.pause());
window.addEventListener("blur", () => steering.isPiloted || steering.pause());
link.connect();
