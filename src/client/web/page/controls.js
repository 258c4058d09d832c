// The buttons round the board: what each does, which can be pressed, and what they say.

/** @import { Direction, Scene } from "./types.js" */

import { onGame, reread } from "./actions.js";
import * as analysis from "./analysis.js";
import { board, flip, hands } from "./boards.js";
import { GAMES, SIDES } from "./cells.js";
import { changed } from "./changes.js";
import { button, focusBoard, part, setText, showBoard } from "./dom.js";
import * as editor from "./editor.js";
import * as games from "./games.js";
import { wayAlong } from "./lines.js";
import { choices, tab } from "./memory.js";
import { notify } from "./notice.js";
import * as puzzles from "./puzzles.js";
import * as queue from "./queue.js";
import * as review from "./review.js";
import { isAtEnd, isEnginesTurn, isJudged, isSettled } from "./scene.js";
import * as solver from "./solve.js";
import * as steering from "./steering.js";
import * as study from "./study.js";
import * as table from "./table.js";
import { transform } from "./turning.js";
import * as turns from "./turns.js";
import { language, say, translate } from "./words.js";

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  undo: () => (editor.isOpen() ? editor.undo() : turns.act("undo")),
  redo: () => turns.act("redo"),
  resign: () => turns.act("resign"),
  draw: () => turns.act("draw"),
  pass: () => hands.play("pass"),
  auto: () => hands.mayMove(true) && turns.auto(),
  hint() {
    if (puzzles.scene()) return puzzles.hint();
    return board() ? analysis.askHint() : steering.askPilot();
  },
  stop: queue.stop,
  again: games.playAgain,
  rescue: steering.findRescue,
  study: () => turns.act(table.scene?.mode === "study" ? "mode play" : "mode study"),
  "back-to-game": () => turns.act("mode play"),
  "play-on": turns.playOn,
  "play-here": () => turns.playOn().then(showBoard),
  "to-start": () => study.go("start"),
  back: () => study.go("-1"),
  forward: () => goAhead("+1"),
  "to-end": () => goAhead("end"),
  mirror: () => onGame((scene) => transform(scene, "transform mirror")),
  rotate: () => onGame((scene) => transform(scene, "transform rotate")),
  flip,
  run: steering.toggle,
  pilot: steering.togglePilot,
  speed: steering.nextSpeed,
  language() {
    choices.language = language() === "zh" ? "en" : "zh";
    choices.keep();
    notify("");
    translate();
    return reread();
  },
};

/** @param {Scene} scene */
export function drawButtons(scene) {
  const { game, state, result, mayPass, mode } = scene;
  const isOver = result !== undefined;
  // When the engine has opened, there is no move of the person's to take back.
  const isEnginesOpening =
    state.moves === 1 && state.engine === SIDES[game.name][0] && !isEnginesTurn(scene);
  const mayUndo = isOver || (state.moves > 0 && !isEnginesOpening);
  const isGuided = wayAhead(scene) !== undefined;
  const possible = {
    undo: editor.isOpen() ? editor.mayUndo() : mayUndo,
    redo: state.redo > 0,
    hint: puzzles.scene() ? puzzles.mayGuess() : isJudged(scene) && !isSettled(scene),
    auto: !isOver && isJudged(scene),
    "switch-sides": isJudged(scene),
    "to-start": state.moves > 0,
    back: state.moves > 0,
    forward: isGuided || state.next.length > 0,
    "to-end": isGuided || scene.path.length < scene.list.line.length,
  };
  for (const [id, isPossible] of Object.entries(possible)) button(id).disabled = !isPossible;
  for (const id of ["draw", "resign", "pilot", "speed", "run", "play-on", "play-here"])
    button(id).disabled = isOver;
  button("pass").hidden = !mayPass;
  button("again").hidden = !isOver;
  button("back-to-game").hidden = isAtEnd(scene);
  button("rescue").hidden = result?.outcome !== "lost";
  button("pilot").ariaPressed = `${steering.isPiloted}`;
  button("study").ariaPressed = `${mode === "study"}`;
  for (const name of GAMES) button(name).ariaPressed = `${name === game.name}`;
  for (const choice of part("tools").querySelectorAll("button"))
    choice.ariaPressed = `${choice.value === tab.tool}`;
  setText("stop", say(queue.task === "move" ? "move-now" : "stop"));
  setText("play-on", say(isAtEnd(scene) ? "let-engine-move" : "play-on"));
  setText("run", say(steering.isRunning ? "pause" : state.moves ? "resume" : "start"));
  setText("speed", `${steering.speed}×`);
}

/**
 * The moves to the end of the solution or the better line that the cursor is in.
 * @param {Scene} scene
 */
function wayAhead(scene) {
  if (scene.mode !== "study") return undefined;
  return (
    wayAlong(solver.solution(scene), scene.path) ?? wayAlong(review.betterLine(scene), scene.path)
  );
}

/** @param {"+1" | "end"} target */
function goAhead(target) {
  const { scene } = table;
  const way = scene && wayAhead(scene);
  if (!way) return study.go(target);
  return study.explore(target === "end" ? way : way.slice(0, scene.path.length + 1));
}

for (const [id, act] of Object.entries(ACTIONS)) {
  button(id).onclick = ({ detail: clicks }) => {
    act();
    // After a mouse click, Space should still mean the board and not this button.
    if (clicks) focusBoard();
  };
}
for (const name of GAMES) {
  button(name).onclick = async () => {
    notify("");
    steering.pause();
    if (name !== table.scene?.game.name || queue.isBusy()) await games.turnTo(name);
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
for (const close of document.querySelectorAll(".dismiss")) {
  close.addEventListener("click", () => close.closest("dialog")?.close());
}
