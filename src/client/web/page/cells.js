// How the protocol writes boards, cells and moves.

/** @import { Cell, Direction, GameName, Reply, Scene, State } from "./protocol.js" */

/**
 * The sides, first the one that the evaluation is shown for.
 * @type {Record<GameName, string[]>}
 */
export const SIDES = { snake: [], gomoku: ["black", "white"], xiangqi: ["red", "black"] };

/** @type {Record<Direction, Cell>} */
export const STEPS = { u: [-1, 0], d: [1, 0], l: [0, -1], r: [0, 1] };

/** @type {Record<string, Direction | undefined>} */
export const DIRECTION_KEYS = {
  arrowup: "u",
  arrowdown: "d",
  arrowleft: "l",
  arrowright: "r",
  w: "u",
  s: "d",
  a: "l",
  d: "r",
};

export const FILES = "abcdefghijklmnopqrstuvwxyz";
const TOP_RANK = 9;

/** @param {State} state */
export function sizeOf(state) {
  const [width, height] = state.size.split("x").map(Number);
  return { width, height };
}

/**
 * Every cell that is not empty.
 * @param {State} state
 * @returns {{ cell: Cell, letter: string }[]}
 */
export function occupants(state) {
  const stride = sizeOf(state).width + 1;
  return [...state.cells.matchAll(/[^./]/g)].map(({ index, 0: letter }) => ({
    cell: [Math.floor(index / stride), index % stride],
    letter,
  }));
}

/**
 * @param {State} state
 * @param {Cell} cell
 */
export const letterAt = (state, [row, col]) => state.cells.split("/")[row][col];

/**
 * @param {Cell} cell
 * @returns {string} A Xiangqi square, such as `h2`.
 */
export const squareOf = ([row, col]) => `${FILES[col]}${TOP_RANK - row}`;

/**
 * @param {string} move `7,8`, `pick:7,8`, `h2e2` or `swap`.
 * @returns {Cell[]} The point, the squares from and to, or nothing.
 */
export function cellsOf(move) {
  const point = move.match(/(\d+),(\d+)/);
  if (point) return [[Number(point[1]), Number(point[2])]];
  if (!/^([a-i]\d){2}$/.test(move)) return [];
  return [0, 2].map((at) => [TOP_RANK - Number(move[at + 1]), FILES.indexOf(move[at])]);
}

/**
 * Whether a move hands the turn to the other colour, as an opening rule's decisions do not.
 * @param {string} move
 */
export const endsTurn = (move) => !/^(swap|stay|extend|declare|offer)/.test(move);

/**
 * @param {GameName} game
 * @param {string | undefined} side
 */
export const otherSide = (game, side) => SIDES[game].find((other) => other !== side);

/** @param {string} side */
export const tagOf = (side) => side[0].toUpperCase() + side.slice(1);

/** @param {Scene} scene */
export const isEnginesTurn = ({ state, node }) =>
  state.status === "playing" && !node.outcome && !!state.engine && state.engine === state.actor;

/**
 * Whether a game ended in a position that can still be played from, as analysis.
 * @param {Reply<"result"> | undefined} result
 */
export const isOffBoard = (result) =>
  ["resignation", "agreement", "time"].includes(result?.reason ?? "");

/**
 * Whether there is nothing left to analyse at the cursor.
 * @param {Scene} scene
 */
export const isFinal = ({ result }) => result !== undefined && !isOffBoard(result);

/**
 * The FEN of a board and its side to move.
 * @param {State} state
 */
export function fenOf({ cells, game, turn }) {
  const letters = game === "gomoku" ? "xo" : "wb";
  const rows = cells.replace(/\.+/g, (run) => `${run.length}`);
  return `${rows} ${letters[turn === SIDES[game][0] ? 0 : 1]}`;
}

/**
 * @param {State} state
 * @param {Cell} cell
 * @param {string} letter
 * @returns {State}
 */
export function withLetter(state, [row, col], letter) {
  const at = row * (sizeOf(state).width + 1) + col;
  return { ...state, cells: state.cells.slice(0, at) + letter + state.cells.slice(at + 1) };
}

/**
 * A `played` line drawn onto a state. Who acts next is left for the engine to say.
 * @param {State} state
 * @param {Reply<"played">} played
 * @returns {State}
 */
export function withMove(state, played) {
  const [from, to] = cellsOf(played.move);
  let after = state;
  if (to) after = withLetter(withLetter(state, to, letterAt(state, from)), from, ".");
  else if (from && endsTurn(played.move))
    after = withLetter(state, from, state.turn === "black" ? "x" : "o");
  return {
    ...after,
    moves: state.moves + 1,
    turn: endsTurn(played.move) ? otherSide(state.game, state.turn) : state.turn,
    last: played.move,
    check: played.check,
    forbidden: [],
    actor: undefined,
    running: null,
  };
}
