// The person's actions, one at a time and in order, and the long command that one may wait for.

/** @import { Extras } from "./link.js" */

import { changed } from "./changes.js";
import { link } from "./engine.js";

/**
 * What the engine is working on: its move, or another long command.
 * @type {"move" | "command" | undefined}
 */
export let task;
/** @type {Promise<unknown>} */
let last = Promise.resolve();
let waiting = 0;
let urgent = 0;

export const isBusy = () => waiting > 0;

/** Whether the person has turned away from the action under way. */
export const isInterrupted = () => urgent > 0;

/**
 * @template T
 * @param {() => Promise<T>} work
 * @param {boolean} [isUrgent] Whether it cuts short the engine's thinking before it.
 */
export function add(work, isUrgent = false) {
  waiting += 1;
  if (isUrgent) {
    urgent += 1;
    stop();
  }
  changed();
  const done = last.then(async () => {
    if (isUrgent) urgent -= 1;
    try {
      return await work();
    } finally {
      waiting -= 1;
      changed();
    }
  });
  last = done.catch(reportError);
  return done;
}

/** Has the engine give what it has found so far. */
export function stop() {
  if (task) void link.send("stop");
}

/**
 * Runs a command that may take long.
 * @param {"move" | "command"} kind
 * @param {string} line
 * @param {Extras} [extras]
 */
export async function think(kind, line, extras) {
  task = kind;
  changed();
  const answer = await link.send(line, extras);
  task = undefined;
  return answer;
}
