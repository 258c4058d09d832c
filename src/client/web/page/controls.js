// The buttons under the board: which of them can be pressed, and what they say.

/** @import { Scene } from "./types.js" */
/** @import { GameController } from "./controller.js" */
/** @import { Steering } from "./steering.js" */

import { SIDES } from "./cells.js";
import { button, setText } from "./dom.js";
import { isAtEnd, isEnginesTurn, isFinal, isJudged } from "./scene.js";
import { say } from "./words.js";

/**
 * @param {Scene} scene
 * @param {GameController} controller
 * @param {Steering} steering
 * @param {Record<string, boolean | undefined>} others What only another part knows of a button.
 */
export function drawButtons(scene, controller, steering, others) {
  const { seat, game, state, result, mayPass } = scene;
  const isOver = result !== undefined;
  // When the engine has opened, there is no move of the person's to take back.
  const isEnginesOpening =
    state.moves === 1 && state.engine === SIDES[game.name][0] && !isEnginesTurn(scene);
  const possible = {
    undo: isOver || (state.moves > 0 && (game.name === "snake" || !isEnginesOpening)),
    redo: state.redo > Number(seat.redoEnds),
    hint: isJudged(scene) && !(seat.isStudy ? isFinal(scene) : isOver),
    auto: !isOver && isJudged(scene),
    draw: !isOver,
    resign: !isOver,
    pilot: !isOver,
    speed: !isOver,
    run: !isOver,
    "play-on": !isOver,
    "play-here": !isOver,
    "switch-sides": isJudged(scene),
    "to-start": state.moves > 0,
    back: state.moves > 0,
    forward: state.next.length > 0,
    "to-end": scene.path.length < scene.list.line.length,
  };
  for (const [id, isPossible] of Object.entries(possible))
    button(id).disabled = !(others[id] ?? isPossible);
  button("pass").hidden = !mayPass;
  button("again").hidden = !isOver;
  button("back-to-game").hidden = isAtEnd(scene);
  button("rescue").hidden = result?.outcome !== "lost";
  button("pilot").ariaPressed = `${steering.isPiloted}`;
  button("study").ariaPressed = `${seat.isStudy}`;
  setText("stop", say(controller.task === "move" ? "move-now" : "stop"));
  setText("play-on", say(isAtEnd(scene) ? "let-engine-move" : "play-on"));
  setText("run", say(steering.isRunning ? "pause" : state.moves ? "resume" : "start"));
  setText("speed", `${steering.speed}×`);
}
