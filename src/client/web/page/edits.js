// Running commands on the game that is on the table: moving its cursor, and changing its tree.

/** @import { Scene } from "./types.js" */
/** @import { Answer, Extras, Link } from "./link.js" */
/** @import { ActionQueue } from "./queue.js" */
/** @import { Table } from "./table.js" */

import { linesTo } from "./commands.js";
import { report } from "./notice.js";
import { studyVerb } from "./scene.js";

/** These are quick, and do the same whenever they are run on the same tree. */
const PLAIN_EDIT = /^(goto start|variation|try|comment|mark|label|tag|promote|delete)\b/;
const QUICK_COMMAND = /^(goto|undo|redo|set(?! book))\b/;

export class Edits {
  #link;
  #queue;
  #table;

  /**
   * @param {Link} link
   * @param {ActionQueue} queue
   * @param {Table} table
   */
  constructor(link, queue, table) {
    this.#link = link;
    this.#queue = queue;
    this.#table = table;
  }

  /**
   * Runs a command, and tells the person if it fails.
   * @param {string} line
   * @param {Extras} [extras]
   */
  async run(line, extras) {
    const answer = await (PLAIN_EDIT.test(line) || QUICK_COMMAND.test(line)
      ? this.#link.send(line, extras)
      : this.#queue.think("command", line, extras));
    report(answer);
    return answer;
  }

  /**
   * Runs commands as far as the first that fails, and shows what they have done.
   * @param {Scene} scene
   * @param {string[]} lines
   * @param {Extras & { comesBack?: boolean }} [extras]
   */
  async edit({ path, state }, lines, { comesBack, ...extras } = {}) {
    const done = [];
    /** @type {Answer | undefined} */
    let cause;
    for (const line of lines) {
      cause = await this.run(line, extras);
      if (cause.error) break;
      done.push(line);
    }
    if (comesBack) await this.#link.send(`goto node=${state.node}`);
    const isPlain = done.every((line) => PLAIN_EDIT.test(line));
    await this.#table.refresh({ cause, edit: isPlain ? [...linesTo(path), ...done] : undefined });
    return cause;
  }

  /**
   * Runs a command at the end of some moves, and comes back.
   * @param {Scene} scene
   * @param {string[]} path
   * @param {string} line
   * @param {Extras} [extras]
   */
  editAt(scene, path, line, extras) {
    if (`${path}` === `${scene.path}`) return this.edit(scene, [line], extras);
    return this.edit(scene, [...linesTo(path, studyVerb(scene)), line], {
      ...extras,
      comesBack: true,
    });
  }

  /**
   * Goes to the end of some moves from the start, and adds those that the tree lacks.
   * @param {Scene} scene
   * @param {string[]} path
   */
  explore(scene, path) {
    scene.seat.isOwed = false;
    return this.edit(scene, linesTo(path, studyVerb(scene)));
  }

  /**
   * Moves the cursor. To step off an end of the line does nothing.
   * @param {Scene} scene
   * @param {string[]} targets As `goto` takes them.
   */
  async go({ seat, state }, targets) {
    const answers = await Promise.all(targets.map((it) => this.#link.send(`goto ${it}`)));
    const reached = answers.flatMap((answer) => answer.all("at")).at(-1);
    if (!reached || reached.node === state.node) return;
    seat.isOwed = false;
    report(answers[0]);
    await this.#table.refresh();
  }
}
