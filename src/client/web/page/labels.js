// Where the tree goes next, as marks for the board; and writing labels on the board's points.

/** @import { Cell, Pointer, Scene } from "./types.js" */

import { squareOf } from "./cells.js";
import { changed } from "./changes.js";
import { quoted } from "./commands.js";
import { button, byId, onSubmit, showDialog } from "./dom.js";
import * as study from "./study.js";
import * as table from "./table.js";

/**
 * @param {Scene} scene
 * @returns {Pointer[]}
 */
export function treePointers({ next, list, state }) {
  // The next move of a game without variations is no news.
  if (list.nodes === list.plies && next.every(({ label }) => !label)) return [];
  return next.map(({ move, label, mark }) => ({
    move,
    label: label ?? mark,
    kind: move === state.next[0] ? "next" : "branch",
  }));
}

/** Whether the next click on the board writes a label, and makes no move. */
export let isArmed = false;
const input = byId("label-text", HTMLInputElement);

/** @param {Cell} cell */
export function write(cell) {
  const scene = table.scene;
  if (!scene) return;
  const { game, state, path, seat } = scene;
  const point = game.name === "xiangqi" ? squareOf(cell) : `${cell}`;
  input.value = state.labels?.find((it) => `${it.cell}` === `${cell}`)?.text ?? "";
  onSubmit("label-form", () => {
    const text = input.value.trim();
    const line = `label ${point} ${text && quoted(text)}`;
    if (seat === table.scene?.seat) void study.changeAt(path, line);
  });
  isArmed = false;
  changed();
  showDialog("labelling");
  input.select();
}

/** @param {boolean} isStudy */
export function draw(isStudy) {
  isArmed &&= isStudy;
  button("label").ariaPressed = `${isArmed}`;
}

button("label").onclick = () => {
  isArmed = !isArmed;
  changed();
};
