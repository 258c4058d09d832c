// Running commands on the game that is on the table, within an action.

/** @import { Scene } from "./types.js" */
/** @import { Answer, Extras } from "./link.js" */

import { linesTo } from "./commands.js";
import { link } from "./engine.js";
import { report } from "./notice.js";
import * as queue from "./queue.js";
import * as table from "./table.js";

/** These are quick, and do the same whenever they are run on the same tree. */
const PLAIN_EDIT =
  /^(goto start|mode|move|playon|variation|try|comment|mark|label|tag|promote|delete)\b/;
const QUICK_COMMAND = /^(goto|undo|redo|clocks|set(?! book))\b/;

/**
 * Runs a command, and tells the person if it fails.
 * @param {string} line
 * @param {Extras} [extras]
 */
export async function run(line, extras) {
  const isQuick = PLAIN_EDIT.test(line) || QUICK_COMMAND.test(line);
  const answer = await (isQuick ? link.send(line, extras) : queue.think("command", line, extras));
  report(answer);
  return answer;
}

/**
 * Runs commands as far as the first that fails, and shows what they have done.
 * @param {Scene} scene
 * @param {string[]} lines
 * @param {Extras & { comesBack?: boolean }} [extras]
 */
export async function edit(scene, lines, { comesBack, ...extras } = {}) {
  const done = [];
  /** @type {Answer | undefined} */
  let cause;
  for (const line of lines) {
    cause = await run(line, extras);
    if (cause.error) break;
    done.push(line);
  }
  if (comesBack) await link.send(`goto node=${scene.state.node}`);
  await showEdit(scene, done, cause);
  return cause;
}

/**
 * @param {Scene} before
 * @param {string[]} lines The commands that have been run since.
 * @param {Answer} [cause] The answer to the last.
 */
export function showEdit({ list: { resume } }, lines, cause) {
  const isPlain = resume && lines.every((line) => PLAIN_EDIT.test(line));
  return table.refresh({ cause, edit: isPlain ? [...resume, ...lines] : undefined });
}

/**
 * Runs a command at the end of some moves, and comes back.
 * @param {Scene} scene
 * @param {string[]} path
 * @param {string} line
 * @param {Extras} [extras]
 */
export function editAt(scene, path, line, extras) {
  if (`${path}` === `${scene.path}`) return edit(scene, [line], extras);
  return edit(scene, [...linesTo(path), line], { ...extras, comesBack: true });
}
