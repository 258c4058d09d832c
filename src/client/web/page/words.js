// The protocol's words as sentences for people.

/** @import { Reply, Scene } from "./protocol.js" */

/** @type {Record<string, string | undefined>} */
const REASONS = {
  line: "A full line",
  full: "The board is full",
  "no-moves": "No move is left",
  wall: "The snake hit the wall",
  self: "The snake bit itself",
  obstacle: "The snake hit an obstacle",
  "step-limit": "The step limit is reached",
  "move-limit": "Too long without a capture",
  material: "Neither side can attack",
  "general-captured": "The general is captured",
  "perpetual-check": "The other side gave perpetual check",
  "perpetual-chase": "The other side kept up a perpetual chase",
};

/** @type {Record<string, string | undefined>} */
const OUTCOMES = { won: "You win", lost: "Game over", stopped: "Time is up" };

/** @type {Record<string, string | undefined>} */
export const DIRECTION_NAMES = { u: "up", d: "down", l: "left", r: "right" };

export const GAME_OVER = "The game is over: take a move back, or play again";

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Capitalises a message, unless it opens with a move or a key.
 * @param {string} message
 */
export const sentence = (message) => (/^[a-z]+ /.test(message) ? capital(message) : message);

/** @param {Reply<"result">} result */
export function describeResult({ outcome, reason }) {
  return {
    headline: OUTCOMES[outcome] ?? capital(outcome.replace("-", " ")),
    detail: REASONS[reason] ?? `By ${reason.replace("-", " ")}`,
  };
}

/**
 * The status of a game of two sides.
 * @param {Scene} scene
 * @param {boolean} isBusy
 */
export function describeTurn({ game, state, result, hint }, isBusy) {
  if (result) return describeResult(result);
  const side = capital(state.turn ?? "");
  const isEngines = state.turn === game.opponent;
  const check = state.check ? ": check!" : "";
  const players = game.opponent === "none" ? "Two players" : `Engine at level ${game.level}`;
  const rules =
    game.name === "gomoku" ? `${game.rule}, ${game.win} in a row` : `${game.rule} rules`;
  let headline = game.opponent === "none" || isEngines ? `${side} to move` : `Your move, ${side}`;
  if (isEngines && isBusy) headline = `${side} is thinking`;
  return {
    headline: headline + check,
    detail: hint ? `Hint: ${hint.text ?? hint.move}` : `${players} · ${rules}`,
  };
}
