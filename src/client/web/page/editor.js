// Setting up a position. The engine says what is still wrong with it.

/** @import { Cell, Draft, GameName, Picture, Reply, SavedGame, Scene, State } from "./types.js" */
/** @import { Answer } from "./link.js" */

import { aside } from "./actions.js";
import { SIDES, cellOf, letterAt, withLetter } from "./cells.js";
import { changed } from "./changes.js";
import { bareGameLine } from "./commands.js";
import { action, button, byId, offerChoices, part, redraw, setText, svg } from "./dom.js";
import { link } from "./engine.js";
import * as games from "./games.js";
import { stone } from "./gomoku.js";
import { choices } from "./memory.js";
import { notify } from "./notice.js";
import { savedGames } from "./saved-games.js";
import * as table from "./table.js";
import { language, say, sideName } from "./words.js";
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

const mover = byId("editor-turn", HTMLSelectElement);
/**
 * The position so far, after those that it was before. There is none while the editor is shut.
 * @type {Draft[]}
 */
let drafts = [];
/**
 * The saved game that is behind it, and that keeps it until it is used or cancelled.
 * @type {SavedGame | undefined}
 */
let owner;
let chosen = HAND;
/** @type {Cell | undefined} */
let held;
/** @type {Reply<"error"> | undefined} */
let fault;
/** The language that the fault was asked for in. */
let checkedIn = "";

export function isOpen() {
  return drafts.length > 0;
}

export function mayUndo() {
  return drafts.length > 1;
}

function draft() {
  return drafts.at(-1);
}

function gameName() {
  return draft()?.game.name ?? "xiangqi";
}

/**
 * @param {boolean} isFlipped
 * @returns {Picture | undefined}
 */
export function picture(isFlipped) {
  const square = fault?.square;
  const rings = { held: held, fault: square && cellOf(square) };
  const state = draft()?.state;
  return state && { state, legal: [], path: [], pointers: [], rings, isFlipped };
}

/**
 * Puts the chosen piece on a point, or takes it off if it is there. The hand picks up and puts down.
 * @param {Cell} cell
 */
export function tap(cell) {
  const state = draft()?.state;
  if (!state) return;
  const letter = letterAt(state, cell);
  if (chosen !== HAND) return put(cell, letter === chosen ? ERASER : chosen);
  if (held) return move(held, cell);
  if (letter !== ERASER) held = cell;
  changed();
}

/**
 * @param {Cell} from
 * @param {Cell | undefined} to Nowhere takes the piece off.
 */
export function move(from, to) {
  const state = draft()?.state;
  if (!state) return;
  const without = withLetter(state, from, ERASER);
  change(to ? withLetter(without, to, letterAt(state, from)) : without);
}

export function undo() {
  if (mayUndo()) drafts.pop();
  void check();
}

/** @param {string} text A position, or a record. */
export function paste(text) {
  void take(() => link.send("load pasted", { file: new Blob([text]) }));
}

export function close() {
  drafts = [];
  remember(undefined);
  changed();
}

/** @param {Scene} scene */
export function draw({ seat }) {
  const isAnother = seat.id !== owner?.id;
  owner = seat;
  if (isAnother) begin(seat.setUp ?? []);
  setText("undo", say(isOpen() ? "undo-step" : "undo"));
  const state = draft()?.state;
  if (!state) return;
  if (checkedIn !== language()) void check();
  const name = gameName();
  offerChoices(
    mover,
    SIDES[name].map((side) => [side, sideName(side)]),
  );
  mover.value = state.turn ?? "";
  const key = [name, choices.display.letters];
  redraw(part("palette"), key, () => [...PALETTES[name]].map((tool) => swatchOf(tool)));
  for (const swatch of part("palette").querySelectorAll("button"))
    swatch.ariaPressed = `${swatch.dataset.letter === chosen}`;
  button("editor-done").disabled = fault !== undefined;
  button("editor-diagram").hidden = !fault || name !== "xiangqi";
  setText("editor-fault", fault?.reason ?? say("position-sound"));
  part("editor-fault").className = fault ? "fault" : "";
}

/** @param {Scene} scene */
function open({ game, state: { size, cells, turn, revision } }) {
  const idle = { moves: 0, node: 0, redo: 0, next: [], actor: null, engine: null, running: null };
  const board = { game: game.name, size, cells, turn, revision };
  begin([{ game, state: { type: "state", status: "playing", ...idle, ...board } }]);
}

/** @param {Draft[]} steps */
function begin(steps) {
  drafts = [...steps];
  chosen = gameName() === "gomoku" ? "x" : HAND;
  if (isOpen()) void check();
}

/** @param {Draft[] | undefined} setUp */
function remember(setUp) {
  if (owner) void savedGames.put(Object.assign(owner, { setUp }));
}

/** @param {string[]} lines */
async function use(lines) {
  remember(undefined);
  const { answer } = await games.open(lines);
  if (answer.error && isOpen()) remember([...drafts]);
}

/** @param {Record<string, string>} [settings] In place of those of a game that is judged. */
function setUpCommands(settings) {
  const { game, state } = draft() ?? {};
  if (!game || !state) return [];
  const rule = game.rule === "free" ? "standard" : `${game.rule}`;
  const turn = (game.name === "gomoku" ? "xo" : "rb")[state.turn === SIDES[game.name][0] ? 0 : 1];
  return [bareGameLine(game, { rule, ...settings }), `position fen ${state.cells} ${turn}`];
}

/**
 * @param {Cell} cell
 * @param {string} letter
 */
export function put(cell, letter) {
  const state = draft()?.state;
  if (!state) return;
  // There is only one general a side, so to put it down moves it.
  const cells = /k/i.test(letter) ? state.cells.replace(letter, ERASER) : state.cells;
  change(withLetter({ ...state, cells }, cell, letter));
}

/**
 * @param {Partial<State>} parts
 * @param {Reply<"game">} [game]
 */
function change(parts, game) {
  const last = draft();
  if (!last) return;
  const state = { ...last.state, ...parts };
  if (state.cells !== last.state.cells || state.turn !== last.state.turn)
    drafts.push({ game: game ?? last.game, state });
  void check();
}

async function check() {
  [held, checkedIn] = [undefined, language()];
  remember([...drafts]);
  await aside(async () => {
    const answers = await Promise.all(setUpCommands().map((line) => link.ask(line)));
    fault = answers.at(-1)?.error;
  });
}

/**
 * Takes over the position that a command makes.
 * @param {() => Promise<Answer>} make
 */
async function take(make) {
  const own = draft()?.game;
  if (!own) return;
  await aside(async () => {
    // Any set-up will do, since it can be mended here.
    void link.ask(bareGameLine(own, own.name === "xiangqi" ? { rule: "free" } : {}));
    const { error } = await make();
    const game = (await link.ask("settings")).last("game");
    const state = (await link.ask("state")).last("state");
    if (error || !game || !state) return notify(error?.reason ?? "");
    if (game.name !== own.name) return notify(say("other-games-position"));
    const { size, cells, turn } = state;
    change({ size, cells, turn }, size === own.size ? own : game);
  });
}

/** @param {string} tool */
function swatchOf(tool) {
  const icon = svg("svg", { viewBox: "-55 -55 110 110", "aria-hidden": "true" });
  const isPiece = tool !== HAND && tool !== ERASER;
  if (!isPiece) icon.append(svg("path", { class: "sign", d: SIGNS[tool] }));
  else if (gameName() === "gomoku") icon.append(stone(tool === "x" ? "black" : "white"));
  else
    icon.append(svg("g", { class: `piece ${sideOf(tool)}` }, piece(tool, choices.display.letters)));
  const name = isPiece ? say(`piece.${tool}`) : say(tool === HAND ? "move-pieces" : "erase");
  const choose = () => {
    [chosen, held] = [tool, undefined];
    changed();
  };
  const swatch = action({ "aria-label": name, title: name, "data-letter": tool }, choose, icon);
  // A piece can be dragged from here to the board.
  swatch.onpointerdown = ({ pointerId, isTrusted }) => {
    if (isPiece && isTrusted) swatch.setPointerCapture(pointerId);
  };
  return swatch;
}

button("set-up").onclick = () => table.scene && open(table.scene);
button("editor-cancel").onclick = () => close();
button("editor-clear").onclick = () =>
  change({ cells: draft()?.state.cells.replace(/\w/g, ERASER) });
button("editor-reset").onclick = () => take(() => link.ask("position startpos"));
mover.onchange = () => change({ turn: SIDES[gameName()][mover.selectedIndex] });
button("editor-done").onclick = () => use(setUpCommands());
button("editor-diagram").onclick = () => use(setUpCommands({ rule: "free" }));
