// The two clocks. The engine keeps the time; the page only counts down between its answers.

/** @import { Scene } from "./types.js" */

import { html, part, redraw } from "./dom.js";
import { sideName } from "./words.js";

const TICK_MS = 100;
/** Below this, a clock shows tenths and turns red. */
const LOW_MS = 10_000;

let timer = 0;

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
  const { state, list, seenAt } = scene;
  const faces = (state.clocks ?? []).map((left, seat) => {
    const side = list.seats[seat];
    const isRunning = side === state.running;
    const ms = Math.max(0, isRunning ? left - (performance.now() - seenAt) : left);
    const kind = `${side}${isRunning ? " running" : ""}${ms < LOW_MS ? " low" : ""}`;
    return { side, kind, time: format(ms), hasFallen: isRunning && ms === 0 };
  });
  redraw(part("clocks"), faces, () =>
    faces.map(({ side, kind, time }) =>
      html("span", { class: kind, role: "timer", "aria-label": sideName(side) }, time),
    ),
  );
  if (faces.some(({ hasFallen }) => hasFallen)) timer = setTimeout(fallen, TICK_MS);
  else if (state.running) timer = setTimeout(() => drawClocks(scene, fallen), TICK_MS);
}
