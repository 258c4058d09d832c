// How the protocol writes boards, cells and moves.

/** @import { Cell, Colour, Direction, GameName, State } from "./types.js" */

/** @type {GameName[]} */
export const GAMES = ["xiangqi", "gomoku", "snake"];

/**
 * The sides, first the one that the evaluation is shown for.
 * @type {Record<GameName, Colour[]>}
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
 * @param {Cell | string} place A cell, or a Xiangqi square.
 * @returns {Cell}
 */
export const cellOf = (place) =>
  typeof place === "string" ? [TOP_RANK - Number(place[1]), FILES.indexOf(place[0])] : place;

/**
 * @param {string} move `7,8`, `pick:7,8`, `h2e2` or `swap`.
 * @returns {Cell[]} The point, the squares from and to, or nothing.
 */
export function cellsOf(move) {
  const point = move.match(/(\d+),(\d+)/);
  if (point) return [[Number(point[1]), Number(point[2])]];
  if (!/^([a-i]\d){2}$/.test(move)) return [];
  return [cellOf(move), cellOf(move.slice(2))];
}

/**
 * Whether a move hands the turn to the other colour, as an opening rule's decisions do not.
 * @param {string} move
 */
export const endsTurn = (move) => !/^(swap|stay|extend|declare|offer)/.test(move);

/**
 * @param {GameName} game
 * @param {string | null | undefined} side
 */
export const otherSide = (game, side) => SIDES[game].find((other) => other !== side);

/** @param {string} side */
export const tagOf = (side) => side[0].toUpperCase() + side.slice(1);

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
