// The boards: what the person's hand may do on them, and what they show.

/** @import { Hands, Picture, Scene } from "./types.js" */

import * as analysis from "./analysis.js";
import { cellOf } from "./cells.js";
import { changed } from "./changes.js";
import { part } from "./dom.js";
import * as editor from "./editor.js";
import * as explorer from "./explorer.js";
import { GomokuBoard } from "./gomoku.js";
import * as labels from "./labels.js";
import { choices } from "./memory.js";
import { notify } from "./notice.js";
import * as puzzles from "./puzzles.js";
import * as queue from "./queue.js";
import * as review from "./review.js";
import { savedGames } from "./saved-games.js";
import { isEnginesTurn, isSettled } from "./scene.js";
import { SnakeField } from "./snake.js";
import { describeTurn, drawStatus } from "./status.js";
import * as steering from "./steering.js";
import * as table from "./table.js";
import * as turns from "./turns.js";
import { say } from "./words.js";
import { XiangqiBoard } from "./xiangqi.js";

/** @type {Hands} */
export const hands = {
  editor,
  labels,
  mayMove(explains) {
    const refusal = whyNoMove();
    if (refusal && explains) notify(refusal);
    return !refusal && !editor.isOpen() && !labels.isArmed;
  },
  play(move) {
    if (!hands.mayMove(true)) return;
    notify("");
    void (puzzles.scene() ? puzzles.guess(move) : turns.play(move));
  },
};

export const views = {
  xiangqi: new XiangqiBoard(hands),
  gomoku: new GomokuBoard(hands),
  snake: new SnakeField(),
};

/** The board on show, in a game of two sides. */
export function board() {
  const name = document.body.dataset.game;
  return name === "xiangqi" || name === "gomoku" ? views[name] : undefined;
}

function whyNoMove() {
  const { scene } = table;
  if (queue.task) return say(queue.task === "move" ? "wait-for-move" : "wait-for-engine");
  if (puzzles.scene()) return puzzles.mayGuess() ? "" : say("puzzle-over");
  if (scene && isSettled(scene)) return say("over-already");
  return scene && scene.mode !== "study" && isEnginesTurn(scene) ? say("engines-turn") : "";
}

/** The person's own side is at the bottom, unless they have turned the board since taking it. */
export function isFlipped() {
  if (puzzles.scene()) return puzzles.isFlipped();
  if (table.scene?.game.name !== "xiangqi") return false;
  const { game, state, seat } = table.scene;
  const { bottom } = seat;
  const isTurned = bottom !== undefined && bottom.opponent === game.opponent;
  return isTurned ? bottom.side === "black" : state.engine === "red";
}

export function flip() {
  if (!table.scene) return;
  const { seat, game } = table.scene;
  seat.bottom = { side: isFlipped() ? "red" : "black", opponent: game.opponent };
  void savedGames.put(seat);
  changed();
}

/**
 * Draws a board of two sides, and the line above it.
 * @param {Scene} scene
 */
export function drawBoard(scene) {
  const { state, result, legal, path, hint, fault, mode } = scene;
  const rings = { fault: fault && cellOf(fault), hinted: puzzles.hinted() };
  /** @type {Picture} */
  const picture = { state, result, legal, path, rings, pointers: [], isFlipped: isFlipped() };
  const setUp = editor.picture(picture.isFlipped);
  if (setUp) {
    drawStatus(setUp, { headline: say("setting-up"), detail: say("how-to-set-up") });
  } else if (puzzles.scene()) {
    Object.assign(picture, { pointers: puzzles.pointers(), state: { ...state, labels: [] } });
    drawStatus(scene, puzzles.words());
  } else {
    picture.pointers = hint ? [{ move: hint.move, kind: "hint" }] : analysis.pointers();
    if (mode === "study") picture.pointers.push(...review.pointers(scene));
    if (mode === "study" && choices.display.marks !== false)
      picture.pointers.push(...explorer.pointers(scene), ...labels.treePointers(scene));
    const words = describeTurn(scene, hint ?? analysis.hint());
    drawStatus(scene, labels.isArmed ? { ...words, detail: say("how-to-label") } : words);
  }
  board()?.draw(setUp ?? picture, choices.display);
  part("board").classList.toggle("locked", !hands.mayMove(false));
}

// A piece that is dragged from the palette keeps the pointer's events.
part("palette").onpointerup = (event) => {
  const swatch = event.target instanceof Element ? event.target.closest("button") : null;
  const cell = swatch?.hasPointerCapture(event.pointerId) && board()?.points.cellUnder(event);
  if (cell) editor.put(cell, `${swatch?.dataset.letter}`);
};
steering.followSwipes(views.snake.element);
