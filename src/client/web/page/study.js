// Moving about in the tree, and writing in it.

import { atOnce, onGame } from "./actions.js";
import { linesTo } from "./commands.js";
import { edit, editAt } from "./edits.js";
import { link } from "./engine.js";
import { report } from "./notice.js";
import * as table from "./table.js";

/**
 * Moves the cursor. To step off an end of the line does nothing.
 * @param {string[]} targets As `goto` takes them.
 */
export const go = (...targets) =>
  atOnce(async ({ state }) => {
    const answers = await Promise.all(targets.map((it) => link.send(`goto ${it}`)));
    const reached = answers.flatMap((answer) => answer.all("at")).at(-1);
    if (!reached || reached.node === state.node) return;
    report(answers[0]);
    await table.refresh();
  });

/**
 * Goes to another move in place of the last one that has a rival.
 * @param {0 | 1} which The one before it, or the one after.
 */
export const goToRival = (which) =>
  atOnce(async ({ list: { rivals } }) => {
    if (!rivals) return;
    report(await link.send(`goto node=${rivals[which]}`));
    await table.refresh();
  });

/**
 * Goes to the end of some moves from the start, and adds those that the tree lacks.
 * @param {string[]} path
 */
export const explore = (path) =>
  atOnce((scene) => edit(scene, ["mode study", ...linesTo(path, "move")]));

/**
 * Changes the tree, the tags or an option.
 * @param {string[]} lines
 */
export const change = (...lines) => onGame((scene) => edit(scene, lines));

/**
 * As `change`, at the end of some moves. The cursor stays where it is.
 * @param {string[]} path
 * @param {string} line
 */
export const changeAt = (path, line) => onGame((scene) => editAt(scene, path, line));
