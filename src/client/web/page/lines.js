// A line that the engine proposes, as buttons to step through.

/** @import { Line } from "./types.js" */

import { action } from "./dom.js";
import { startsWith } from "./scene.js";
import * as study from "./study.js";
import * as table from "./table.js";
import { moveName } from "./words.js";

/**
 * A button for each move of a line, which plays the line as far as that.
 * @param {Line} line
 */
export function lineButtons({ path, moves, texts }) {
  return moves.map((move, index) => {
    const target = [...path, ...moves.slice(0, index + 1)];
    const go = () => study.explore(target);
    const choice = action({ class: "move" }, go, moveName(move, texts?.[index]));
    if (`${target}` === `${table.scene?.path}`) choice.setAttribute("aria-current", "step");
    // A line that is still being searched may be redrawn between a press and its release.
    choice.onpointerdown = go;
    return choice;
  });
}

/**
 * The moves from the start to a line's end, if the cursor is on the way there.
 * @param {Line | undefined} line
 * @param {string[]} cursor
 */
export function wayAlong(line, cursor) {
  const whole = line ? [...line.path, ...line.moves] : [];
  return cursor.length < whole.length && startsWith(whole, cursor) ? whole : undefined;
}
