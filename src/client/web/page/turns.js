// Playing: the person's move, and the engine's. The engine keeps the mode and runs the clocks.

/** @import { Scene } from "./types.js" */

import { atOnce, onGame } from "./actions.js";
import { SIDES, otherSide } from "./cells.js";
import { beat } from "./dom.js";
import { edit, showEdit } from "./edits.js";
import { link } from "./engine.js";
import { notify, report } from "./notice.js";
import * as queue from "./queue.js";
import { isAtEnd, isEnginesTurn } from "./scene.js";
import * as table from "./table.js";
import { say, sideName } from "./words.js";

/** @param {string} move */
export const play = (move) =>
  onGame(async (scene) => {
    if (scene.mode === "study" || !isEnginesTurn(scene)) await edit(scene, [`move ${move}`]);
  });

/** Has the engine make the person's move. */
export const auto = () => onGame(letEngineMove);

/** @param {"undo" | "redo" | "resign" | "draw" | "mode play" | "mode study"} line */
export const act = (line) =>
  atOnce(async (scene) => {
    const answer = await edit(scene, [line]);
    if (answer?.last("declined")) notify(say("declined"), { kind: "note" });
  });

/** Goes on with the game from the cursor, whose line becomes the game. */
export const playOn = () => onGame(goOn);

/** The engine takes the person's side; in a game of two players, the side that is not to act. */
export const switchSides = () =>
  atOnce(async (scene) => {
    const { game } = scene;
    const [first, second] = SIDES[game.name];
    // A look back changes nothing. Only in a record that is studied does the engine join in here.
    const isRecord = scene.mode === "study" && game.opponent === "none";
    if (!isRecord && !isAtEnd(scene)) await edit(scene, ["mode play"]);
    // `opponent` is a colour at the start, and only the engine knows who has it now.
    const other = game.opponent === "none" ? second : otherSide(game.name, game.opponent);
    await edit(scene, [`set opponent ${other}`]);
    if (game.opponent === "none" && table.scene && isEnginesTurn(table.scene))
      await edit(scene, [`set opponent ${first}`]);
    await goOn(scene);
  });

/**
 * When the person's actions are done, the engine gets its turn.
 * @param {boolean} areClocksHidden They stand while puzzles or the editor hide them.
 */
export function catchUp(areClocksHidden) {
  const scene = table.held();
  if (!scene || queue.isBusy()) return;
  if (scene.mode === "play" && isEnginesTurn(scene)) void onGame(letEngineMove);
  else if (areClocksHidden && scene.state.running) void onGame((now) => holdClocks(now, true));
  else if (!areClocksHidden && scene.seat.isHeld) void onGame((now) => holdClocks(now, false));
}

/**
 * The search changes nothing, so one that the person turns away from is simply dropped.
 * @param {Scene} scene
 */
async function letEngineMove(scene) {
  const { actor, engine, moves } = scene.state;
  const pause = actor === engine && moves > 0 && beat();
  if (queue.isInterrupted()) return;
  const thought = await queue.think("move", "go");
  if (queue.isInterrupted()) return;
  if (thought.error || thought.last("warning")) report(thought);
  const move = thought.last("bestmove")?.move;
  // An engine that has failed waits to be asked again.
  const line = move ? `move ${move}` : "mode look";
  const [answer] = await Promise.all([link.send(line), pause]);
  await showEdit(scene, answer.error ? [] : [line]);
  if (actor === engine && move === "swap")
    notify(say("engine-swapped", { side: sideName(engine) }), { kind: "note" });
}

/** @param {Scene} scene */
const goOn = (scene) =>
  edit(scene, scene.list.ended && !scene.result ? ["tag Result", "playon"] : ["playon"]);

/**
 * @param {Scene} scene
 * @param {boolean} isHeld
 */
async function holdClocks({ seat }, isHeld) {
  await link.send(isHeld ? "clocks stop" : "clocks start");
  if (link.isOpen) seat.isHeld = isHeld;
  await table.refresh();
}
