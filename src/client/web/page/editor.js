// Setting up a position. The engine says what is still wrong with it.

/** @import { Cell, Draft, GameName, Picture, Reply, SavedGame, Scene, State } from "./types.js" */
/** @import { GameController } from "./controller.js" */
/** @import { Link } from "./link.js" */

import { SIDES, cellOf, letterAt, withLetter } from "./cells.js";
import { bareGameLine } from "./commands.js";
import { action, button, byId, offerChoices, part, redraw, setText, svg } from "./dom.js";
import { stone } from "./gomoku.js";
import { choices } from "./memory.js";
import { notify } from "./notice.js";
import { savedGames } from "./saved-games.js";
import { say, sideName } from "./words.js";
import { piece, sideOf } from "./xiangqi.js";

/** The tools beside the pieces' letters. */
const HAND = "+";
const ERASER = ".";
/** @type {Record<GameName, string>} */
const PALETTES = { snake: "", gomoku: "xo+.", xiangqi: "KABNRCPkabnrcp+." };
const SIGNS = {
  [ERASER]: "M-24-24 24 24M-24 24 24-24",
  [HAND]:
    "M-32 0H32M0-32V32M-22-10-32 0-22 10M22-10 32 0 22 10M-10-22 0-32 10-22M-10 22 0 32 10 22",
};

export class Editor {
  #turn = byId("editor-turn", HTMLSelectElement);
  /**
   * The position so far, after those that it was before. There is none while the editor is shut.
   * @type {Draft[]}
   */
  #drafts = [];
  /**
   * The saved game that is behind it, and that keeps it until it is used or cancelled.
   * @type {SavedGame | undefined}
   */
  #seat;
  #tool = HAND;
  /** @type {Cell | undefined} */
  #held;
  /** @type {Reply<"error"> | undefined} */
  #fault;
  #controller;
  #changed;
  #cellUnder;

  /**
   * @param {GameController} controller
   * @param {() => void} changed
   * @param {(event: MouseEvent) => Cell | undefined} cellUnder
   */
  constructor(controller, changed, cellUnder) {
    this.#controller = controller;
    this.#changed = changed;
    this.#cellUnder = cellUnder;
    button("set-up").onclick = () => controller.scene && this.#open(controller.scene);
    button("editor-cancel").onclick = () => this.close();
    button("editor-clear").onclick = () =>
      this.#change({ cells: this.#draft?.state.cells.replace(/\w/g, ERASER) });
    button("editor-reset").onclick = () => this.#take((link) => link.ask("position startpos"));
    this.#turn.onchange = () => this.#change({ turn: SIDES[this.#name][this.#turn.selectedIndex] });
    button("editor-done").onclick = () => this.#use(this.#lines());
    button("editor-diagram").onclick = () => this.#use(this.#lines({ rule: "free" }));
  }

  get isOpen() {
    return this.#drafts.length > 0;
  }

  get mayUndo() {
    return this.#drafts.length > 1;
  }

  get #draft() {
    return this.#drafts.at(-1);
  }

  get #name() {
    return this.#draft?.game.name ?? "xiangqi";
  }

  /**
   * @param {boolean} isFlipped
   * @returns {Picture | undefined}
   */
  picture(isFlipped) {
    const square = this.#fault?.square;
    const rings = { held: this.#held, fault: square && cellOf(square) };
    const state = this.#draft?.state;
    return state && { state, legal: [], path: [], pointers: [], rings, isFlipped };
  }

  /**
   * Puts the chosen piece on a point, or takes it off if it is there. The hand picks up and puts down.
   * @param {Cell} cell
   */
  tap(cell) {
    const state = this.#draft?.state;
    if (!state) return;
    const letter = letterAt(state, cell);
    if (this.#tool !== HAND) return this.#put(cell, letter === this.#tool ? ERASER : this.#tool);
    if (this.#held) return this.move(this.#held, cell);
    if (letter !== ERASER) this.#held = cell;
    this.#changed();
  }

  /**
   * @param {Cell} from
   * @param {Cell | undefined} to Nowhere takes the piece off.
   */
  move(from, to) {
    const state = this.#draft?.state;
    if (!state) return;
    const without = withLetter(state, from, ERASER);
    this.#change(to ? withLetter(without, to, letterAt(state, from)) : without);
  }

  undo() {
    if (this.mayUndo) this.#drafts.pop();
    void this.#check();
  }

  /** @param {string} text A position, or a record. */
  paste(text) {
    void this.#take((link) => link.send("load pasted", { file: new Blob([text]) }));
  }

  close() {
    this.#drafts = [];
    this.#keep(undefined);
    this.#changed();
  }

  /** @param {Scene} scene */
  draw({ seat }) {
    const isAnother = seat.id !== this.#seat?.id;
    this.#seat = seat;
    if (isAnother) this.#begin(seat.setUp ?? []);
    setText("undo", say(this.isOpen ? "undo-step" : "undo"));
    const state = this.#draft?.state;
    if (!state) return;
    const name = this.#name;
    offerChoices(
      this.#turn,
      SIDES[name].map((side) => [side, sideName(side)]),
    );
    this.#turn.value = state.turn ?? "";
    const key = [name, choices.display.letters];
    redraw(part("palette"), key, () => [...PALETTES[name]].map((tool) => this.#swatch(tool)));
    for (const swatch of part("palette").querySelectorAll("button"))
      swatch.ariaPressed = `${swatch.dataset.letter === this.#tool}`;
    button("editor-done").disabled = this.#fault !== undefined;
    button("editor-diagram").hidden = !this.#fault || name !== "xiangqi";
    setText("editor-fault", this.#fault?.reason ?? say("position-sound"));
    part("editor-fault").className = this.#fault ? "fault" : "";
  }

  /** @param {Scene} scene */
  #open({ game, state: { size, cells, turn, revision } }) {
    const idle = { moves: 0, node: 0, redo: 0, next: [], actor: null, engine: null, running: null };
    const board = { game: game.name, size, cells, turn, revision };
    this.#begin([{ game, state: { type: "state", status: "playing", ...idle, ...board } }]);
  }

  /** @param {Draft[]} drafts */
  #begin(drafts) {
    this.#drafts = [...drafts];
    this.#tool = this.#name === "gomoku" ? "x" : HAND;
    if (this.isOpen) void this.#check();
  }

  /** @param {Draft[] | undefined} setUp */
  #keep(setUp) {
    if (this.#seat) void savedGames.put(Object.assign(this.#seat, { setUp }));
  }

  /** @param {string[]} lines */
  async #use(lines) {
    this.#keep(undefined);
    const { answer } = await this.#controller.open(lines);
    if (answer.error && this.isOpen) this.#keep([...this.#drafts]);
  }

  /** @param {Record<string, string>} [settings] In place of those of a game that is judged. */
  #lines(settings) {
    if (!this.#draft) return [];
    const { game, state } = this.#draft;
    const rule = game.rule === "free" ? "standard" : `${game.rule}`;
    const turn = (game.name === "gomoku" ? "xo" : "rb")[state.turn === SIDES[game.name][0] ? 0 : 1];
    return [bareGameLine(game, { rule, ...settings }), `position fen ${state.cells} ${turn}`];
  }

  /**
   * @param {Cell} cell
   * @param {string} letter
   */
  #put(cell, letter) {
    const state = this.#draft?.state;
    if (!state) return;
    // There is only one general a side, so to put it down moves it.
    const cells = /k/i.test(letter) ? state.cells.replace(letter, ERASER) : state.cells;
    this.#change(withLetter({ ...state, cells }, cell, letter));
  }

  /**
   * @param {Partial<State>} change
   * @param {Reply<"game">} [game]
   */
  #change(change, game) {
    const last = this.#draft;
    if (!last) return;
    const state = { ...last.state, ...change };
    if (state.cells !== last.state.cells || state.turn !== last.state.turn)
      this.#drafts.push({ game: game ?? last.game, state });
    void this.#check();
  }

  async #check() {
    this.#held = undefined;
    this.#keep([...this.#drafts]);
    await this.#controller.aside(async (link) => {
      const answers = await Promise.all(this.#lines().map((line) => link.ask(line)));
      this.#fault = answers.at(-1)?.error;
    });
  }

  /**
   * Takes over the position that a command makes.
   * @param {(link: Link) => ReturnType<Link["send"]>} make
   */
  async #take(make) {
    const own = this.#draft?.game;
    if (!own) return;
    await this.#controller.aside(async (link) => {
      // Any set-up will do, since it can be mended here.
      void link.ask(bareGameLine(own, own.name === "xiangqi" ? { rule: "free" } : {}));
      const { error } = await make(link);
      const game = (await link.ask("settings")).last("game");
      const state = (await link.ask("state")).last("state");
      if (error || !game || !state) return notify(error?.reason ?? "");
      if (game.name !== own.name) return notify(say("other-games-position"));
      const { size, cells, turn } = state;
      this.#change({ size, cells, turn }, size === own.size ? own : game);
    });
  }

  /** @param {string} tool */
  #swatch(tool) {
    const picture = svg("svg", { viewBox: "-55 -55 110 110", "aria-hidden": "true" });
    const isPiece = tool !== HAND && tool !== ERASER;
    if (!isPiece) picture.append(svg("path", { class: "sign", d: SIGNS[tool] }));
    else if (this.#name === "gomoku") picture.append(stone(tool === "x" ? "black" : "white"));
    else
      picture.append(
        svg("g", { class: `piece ${sideOf(tool)}` }, piece(tool, choices.display.letters)),
      );
    const name = isPiece ? say(`piece.${tool}`) : say(tool === HAND ? "move-pieces" : "erase");
    const choose = () => {
      [this.#tool, this.#held] = [tool, undefined];
      this.#changed();
    };
    const swatch = action(
      { "aria-label": name, title: name, "data-letter": tool },
      choose,
      picture,
    );
    // A piece can be dragged from here to the board.
    swatch.onpointerdown = ({ pointerId, isTrusted }) => {
      if (isPiece && isTrusted) swatch.setPointerCapture(pointerId);
    };
    swatch.onpointerup = (event) => {
      const cell = isPiece && this.#cellUnder(event);
      if (cell) this.#put(cell, tool);
    };
    return swatch;
  }
}
