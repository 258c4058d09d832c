// Setting up a position. The analyst says what is still wrong with it.

/** @import { Cell, GameName, Picture, Scene, State } from "./protocol.js" */
/** @import { Analyst } from "./analyst.js" */
/** @import { GameController } from "./controller.js" */

import { SIDES, fenOf, letterAt, withLetter } from "./cells.js";
import { action, button, byId, part, redraw, setText, svg } from "./dom.js";
import { stone } from "./gomoku.js";
import { choices } from "./memory.js";
import { bareGameLine } from "./scene.js";
import { plain, say, sideName } from "./words.js";
import { piece, sideOf } from "./xiangqi.js";

/** @type {Record<GameName, string>} */
const PALETTES = { snake: "", gomoku: "xo", xiangqi: "KABNRCPkabnrcp" };
const OPENING_ARRAY =
  "rnbakabnr/........./.c.....c./p.p.p.p.p/........./........./P.P.P.P.P/.C.....C./........./RNBAKABNR";

export class Editor {
  #turn = byId("editor-turn", HTMLSelectElement);
  /**
   * The position so far, while the editor is open.
   * @type {State | undefined}
   */
  #state;
  /** @type {Scene | undefined} */
  #scene;
  #letter = "";
  /**
   * What is wrong; empty if nothing is, and undefined until the analyst has said.
   * @type {string | undefined}
   */
  #fault;
  #analyst;
  #changed;

  /**
   * @param {Analyst} analyst
   * @param {GameController} controller
   * @param {() => void} changed
   */
  constructor(analyst, controller, changed) {
    this.#analyst = analyst;
    this.#changed = changed;
    button("set-up").onclick = () => controller.scene && this.#open(controller.scene);
    button("editor-cancel").onclick = () => this.close();
    button("editor-clear").onclick = () =>
      this.#change({ cells: this.#state?.cells.replace(/\w/g, ".") });
    button("editor-reset").onclick = () => this.#change({ cells: OPENING_ARRAY, turn: "red" });
    this.#turn.onchange = () => this.#change({ turn: this.#turn.value });
    button("editor-done").onclick = async () => {
      if ((await controller.open(this.#lines())).seat) this.close();
    };
  }

  get isOpen() {
    return this.#state !== undefined;
  }

  /**
   * @param {boolean} isFlipped
   * @returns {Picture | undefined}
   */
  picture(isFlipped) {
    return this.#state && { state: this.#state, legal: [], path: [], pointers: [], isFlipped };
  }

  /**
   * Puts the chosen piece on a point, or takes it off if it is there.
   * @param {Cell} cell
   * @returns {boolean} Whether the editor is open.
   */
  put(cell) {
    const state = this.#state;
    if (!state) return false;
    const letter = letterAt(state, cell) === this.#letter ? "." : this.#letter;
    // There is only one general a side, so to put it down moves it.
    const cells = /k/i.test(letter) ? state.cells.replace(letter, ".") : state.cells;
    this.#change(withLetter({ ...state, cells }, cell, letter));
    return true;
  }

  close() {
    this.#state = undefined;
    this.#changed();
  }

  /** @param {Scene} scene */
  draw({ seat }) {
    if (this.#state && seat.id !== this.#scene?.seat.id) this.close();
    const state = this.#state;
    if (!state) return;
    const { game } = state;
    const options = () => SIDES[game].map((side) => new Option(sideName(side), side));
    redraw(this.#turn, [game], options);
    this.#turn.value = state.turn ?? "";
    const letters = [...PALETTES[game], "."];
    const key = [game, this.#letter, choices.display.letters];
    redraw(part("palette"), key, () => letters.map((letter) => this.#swatch(letter, game)));
    button("editor-done").disabled = this.#fault !== "";
    if (this.#fault === undefined) return;
    setText("editor-fault", this.#fault ? plain(this.#fault) : say("position-sound"));
    part("editor-fault").className = this.#fault ? "fault" : "";
  }

  /** @param {Scene} scene */
  #open(scene) {
    const { game, size, cells, turn, revision } = scene.state;
    this.#scene = scene;
    this.#letter = PALETTES[game][0];
    this.#state = {
      game,
      size,
      cells,
      turn,
      revision,
      status: "playing",
      moves: 0,
      node: 0,
      redo: 0,
    };
    void this.#change({});
  }

  #lines() {
    if (!this.#scene || !this.#state) return [];
    return [bareGameLine(this.#scene.game), `position fen ${fenOf(this.#state)}`];
  }

  /** @param {Partial<State>} change */
  async #change(change) {
    if (!this.#scene || !this.#state) return;
    const state = (this.#state = { ...this.#state, ...change });
    this.#fault = undefined;
    this.#changed();
    const [game, line] = this.#lines();
    const { error } = await this.#analyst.task({ scene: this.#scene, setup: [game], line });
    if (state === this.#state) this.#fault = error?.message ?? "";
    this.#changed();
  }

  /**
   * @param {string} letter
   * @param {GameName} game
   */
  #swatch(letter, game) {
    const picture = svg("svg", { viewBox: "-55 -55 110 110", "aria-hidden": "true" });
    if (letter === ".")
      picture.append(svg("path", { class: "eraser", d: "M-24-24 24 24M-24 24 24-24" }));
    else if (game === "gomoku") picture.append(stone(letter === "x" ? "black" : "white"));
    else
      picture.append(
        svg("g", { class: `piece ${sideOf(letter)}` }, piece(letter, choices.display.letters)),
      );
    const name = letter === "." ? say("erase") : say(`piece.${letter}`);
    const choose = () => {
      this.#letter = letter;
      this.#changed();
    };
    const isChosen = `${letter === this.#letter}`;
    const attributes = {
      "aria-label": name,
      title: name,
      "aria-pressed": isChosen,
      "data-letter": letter,
    };
    return action(attributes, choose, picture);
  }
}
