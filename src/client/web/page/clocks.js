// The two clocks. The engine keeps the time; the page only counts down between its answers.

/** @import { Scene, State } from "./protocol.js" */

import { SIDES, actor } from "./cells.js";
import { html, part, redraw } from "./dom.js";
import { sideName } from "./words.js";

const TICK_MS = 100;
/** Below this, a clock shows tenths and turns red. */
const LOW_MS = 10_000;

let timer = 0;

/**
 * Which of `state.clocks` is a side's.
 * @param {State} state
 * @param {string | undefined} side
 */
function seatOf({ game, black }, side) {
  return (side === SIDES[game][0]) === (black !== "second") ? 0 : 1;
}

/**
 * Each seat's milliseconds, now.
 * @param {Scene} scene
 */
function timesLeft({ state, seenAt }) {
  const running = state.ticking ? seatOf(state, actor(state)) : undefined;
  const spent = performance.now() - seenAt;
  return state.clocks?.map((left, seat) => Math.max(0, seat === running ? left - spent : left));
}

/**
 * What a move does to the clocks and to whose turn it is, until the engine can tell.
 * @param {Scene} scene Before the move.
 * @returns {Partial<State>}
 */
export function pressClock(scene) {
  const { state, game } = scene;
  const player = state.player && (state.player === "first" ? "second" : "first");
  const left = timesLeft(scene);
  if (!left) return { player };
  const increment = Number(`${game.clock}`.split("+")[1] ?? 0);
  if (state.ticking) left[seatOf(state, actor(state))] += 1000 * increment;
  return { player, clocks: [left[0], left[1]], ticking: true };
}

/** @param {number} ms */
function format(ms) {
  if (ms < LOW_MS) return `0:0${(Math.floor(ms / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/**
 * @param {Scene} scene
 * @param {() => void} fallen Hears when a clock has run out.
 */
export function drawClocks(scene, fallen) {
  clearTimeout(timer);
  const { state, result } = scene;
  const left = timesLeft(scene);
  const faces = (left ? SIDES[state.game] : []).map((side) => {
    const ms = left?.[seatOf(state, side)] ?? 0;
    const isRunning = state.ticking && !result && side === actor(state);
    const kind = `${side}${isRunning ? " running" : ""}${ms < LOW_MS ? " low" : ""}`;
    return { side, kind, time: format(ms), hasFallen: isRunning && ms === 0 };
  });
  redraw(part("clocks"), faces, () =>
    faces.map(({ side, kind, time }) =>
      html("span", { class: kind, role: "timer", "aria-label": sideName(side) }, time),
    ),
  );
  if (faces.some(({ hasFallen }) => hasFallen)) timer = setTimeout(fallen, TICK_MS);
  else if (state.ticking && !result) timer = setTimeout(() => drawClocks(scene, fallen), TICK_MS);
}
