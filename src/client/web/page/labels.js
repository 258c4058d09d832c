// Where the tree goes next, as marks for the board; and writing labels on the board's points.

/** @import { Cell, Pointer, Scene } from "./types.js" */
/** @import { GameController } from "./controller.js" */

import { squareOf } from "./cells.js";
import { quoted } from "./commands.js";
import { button, byId, dialog } from "./dom.js";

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

export class Labels {
  /** Whether the next click on the board writes a label, and makes no move. */
  isArmed = false;
  #field = byId("label-text", HTMLInputElement);
  #controller;
  #changed;

  /**
   * @param {GameController} controller
   * @param {() => void} changed
   */
  constructor(controller, changed) {
    this.#controller = controller;
    this.#changed = changed;
    button("label").onclick = () => {
      this.isArmed = !this.isArmed;
      changed();
    };
  }

  /** @param {Cell} cell */
  edit(cell) {
    const scene = this.#controller.scene;
    if (!scene) return;
    const { game, state, path, seat } = scene;
    const point = game.name === "xiangqi" ? squareOf(cell) : `${cell}`;
    this.#field.value = state.labels?.find((it) => `${it.cell}` === `${cell}`)?.text ?? "";
    byId("label-form", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      dialog("labelling").close();
      const text = this.#field.value.trim();
      const line = `label ${point} ${text && quoted(text)}`;
      if (seat === this.#controller.scene?.seat) void this.#controller.editAt(path, line);
    };
    this.isArmed = false;
    this.#changed();
    dialog("labelling").showModal();
    this.#field.select();
  }

  /** @param {boolean} isStudy */
  draw(isStudy) {
    this.isArmed &&= isStudy;
    button("label").ariaPressed = `${this.isArmed}`;
  }
}
