// Snake's clock, controls and steps. The engine has no clock: it only says how long a step should take.

/** @import { Direction } from "./types.js" */

import { onGame } from "./actions.js";
import { DIRECTION_KEYS } from "./cells.js";
import { changed } from "./changes.js";
import { run } from "./edits.js";
import { link } from "./engine.js";
import * as games from "./games.js";
import { keep } from "./keeping.js";
import { report } from "./notice.js";
import * as queue from "./queue.js";
import * as study from "./study.js";
import * as table from "./table.js";

const MAX_QUEUED_TURNS = 3;
const KEEPING_PERIOD_MS = 3000;
const SWIPE_PIXELS = 22;
/** The steps a tick that the autopilot can be asked for. */
const SPEEDS = [1, 4, 16, 64];

/** @type {Record<Direction, Direction>} */
const OPPOSITES = { u: "d", d: "u", l: "r", r: "l" };
/** @type {Record<string, Direction | undefined>} */
const KEYS = { ...DIRECTION_KEYS, k: "u", j: "d", h: "l", l: "r" };

export let isRunning = false;
export let isPiloted = false;
export let speed = SPEEDS[0];
/**
 * Turns not yet played; two within one tick are played in order.
 * @type {Direction[]}
 */
let queued = [];
/**
 * The turn that has been sent and is not yet in the state.
 * @type {Direction | undefined}
 */
let sent;
let isTicking = false;
let keptAt = 0;

/** The state, while there is a snake that can move. */
function live() {
  const state = table.scene?.state;
  return state?.game === "snake" && state.status === "playing" ? state : undefined;
}

/**
 * @param {string} key In lower case.
 * @returns {boolean} Whether it meant anything.
 */
export function press(key) {
  const direction = KEYS[key];
  if (direction) turn(direction);
  else if (key === " " || key === "p" || key === "enter") toggle();
  else if (key === "escape") pause();
  else if (key === "o") togglePilot();
  else return false;
  return true;
}

/**
 * Steers, taking over from the autopilot and from a pause.
 * @param {Direction} direction
 */
export function turn(direction) {
  const state = live();
  if (!state) return;
  const heading = queued.at(-1) ?? sent ?? state.heading;
  const isIntoNeck = (state.length ?? 1) > 1 && heading === OPPOSITES[direction];
  if (isIntoNeck) return;
  if (direction !== heading && queued.length < MAX_QUEUED_TURNS) queued.push(direction);
  isPiloted = false;
  resume();
}

/** Pauses, goes on, or after the end starts again. */
export function toggle() {
  if (isRunning) pause();
  else if (live()) resume();
  else void games.playAgain();
}

export function togglePilot() {
  isPiloted = !isPiloted;
  queued = [];
  if (isPiloted) resume();
  changed();
}

export function nextSpeed() {
  speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
  changed();
}

export function pause() {
  if (!isRunning) return;
  isRunning = false;
  queued = [];
  void keepGame();
  changed();
}

/**
 * Steers by swipes over an element.
 * @param {Element} element
 */
export function followSwipes(element) {
  /** @type {PointerEvent | undefined} */
  let anchor;
  element.addEventListener(
    "pointerdown",
    (event) => (anchor = /** @type {PointerEvent} */ (event)),
  );
  element.addEventListener("pointermove", (moved) => {
    const event = /** @type {PointerEvent} */ (moved);
    if (!anchor || !event.buttons) return;
    const [right, down] = [event.clientX - anchor.clientX, event.clientY - anchor.clientY];
    if (Math.hypot(right, down) < SWIPE_PIXELS) return;
    anchor = event;
    if (Math.abs(right) > Math.abs(down)) turn(right > 0 ? "r" : "l");
    else turn(down > 0 ? "d" : "u");
  });
}

function resume() {
  isRunning = live() !== undefined && !queue.isBusy();
  changed();
  if (!isTicking) void tick();
}

async function tick() {
  isTicking = true;
  let due = performance.now();
  while (isRunning && live()) {
    sent = queued.shift();
    await step(isPiloted ? `auto ${speed}` : `move ${sent ?? live()?.heading}`);
    sent = undefined;
    // Lost time is not made up, which would rush the player.
    due = Math.max(due + (live()?.tick ?? 0), performance.now());
    await new Promise((resolve) => setTimeout(resolve, due - performance.now()));
  }
  [isTicking, isRunning, queued] = [false, false, []];
  isPiloted &&= live() !== undefined;
  changed();
}

/**
 * Runs a command, and asks for no more than has to be drawn.
 * @param {string} line
 */
async function step(line) {
  const [answer, seen] = await Promise.all([link.send(line), link.ask("state")]);
  const { scene } = table;
  const [state, result] = [seen.last("state"), seen.last("result")];
  if (scene?.game.name !== "snake" || state?.game !== "snake") return;
  const scores = answer.last("score") ? answer.all("score") : scene.scores;
  table.show({ ...scene, state, result, scores, hint: undefined });
  report(answer);
  if (result || Date.now() - keptAt > KEEPING_PERIOD_MS) void keepGame();
}

/** Steps come too fast to keep each. An action that is under way has seen to it. */
async function keepGame() {
  if (queue.isBusy() || table.scene?.game.name !== "snake") return;
  keptAt = Date.now();
  await keep(table.scene);
}

export const askPilot = () => study.change("go");

/** Goes back to the last step at which a lost game could have been saved. */
export const findRescue = () =>
  onGame(async () => {
    const blunder = (await run("review")).last("reviewed");
    if (!blunder) return;
    await run(`goto ${blunder.ply - 1}`);
    const scene = await table.refresh();
    if (scene) scene.hint = { move: blunder.best };
  });

// Any control that takes the keys away from Snake pauses it.
document.addEventListener("focusin", ({ target }) => {
  if (target instanceof Element && target.closest("input, select, dialog")) pause();
});
document.addEventListener("visibilitychange", pause);
window.addEventListener("blur", () => isPiloted || pause());
