// How the protocol writes boards, cells and moves.

/** @import { Cell, Direction, GameName, Reply, State } from "./protocol.js" */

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
 * @param {string} move `7,8` or `h2e2`.
 * @returns {Cell[]} The point, or the squares from and to.
 */
export function cellsOf(move) {
  const [row, col] = move.split(",").map(Number);
  if (move.includes(",")) return [[row, col]];
  return [0, 2].map((at) => [TOP_RANK - Number(move[at + 1]), FILES.indexOf(move[at])]);
}

/**
 * A `played` line drawn onto a state. It stands in while the engine thinks about its answer,
 * since `state` has to wait behind the search.
 * @param {State} state
 * @param {Reply<"played">} played
 * @returns {State}
 */
export function withMove(state, played) {
  const rows = state.cells.split("/").map((row) => [...row]);
  const [[row, col], to] = cellsOf(played.move);
  if (to) [rows[to[0]][to[1]], rows[row][col]] = [rows[row][col], "."];
  else rows[row][col] = played.by === "black" ? "x" : "o";
  return {
    ...state,
    cells: rows.map((letters) => letters.join("")).join("/"),
    moves: state.moves + 1,
    turn: SIDES[state.game].find((side) => side !== played.by),
    last: played.move,
    check: played.check,
    forbidden: [],
  };
}
