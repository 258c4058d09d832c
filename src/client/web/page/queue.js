// The person's actions, one at a time and in order, and the long command that one may wait for.

/** @import { Extras, Link } from "./link.js" */

export class ActionQueue {
  /**
   * What the engine is working on: its move, or another long command.
   * @type {"move" | "command" | undefined}
   */
  task;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  #waiting = 0;
  #urgent = 0;
  #link;
  #changed;
  #emptied;

  /**
   * @param {Link} link
   * @param {() => void} changed
   * @param {() => void} emptied Hears when nothing is left to do, and may add something.
   */
  constructor(link, changed, emptied) {
    this.#link = link;
    this.#changed = changed;
    this.#emptied = emptied;
  }

  get isBusy() {
    return this.#waiting > 0;
  }

  /** Whether the person has turned away from the action under way. */
  get isInterrupted() {
    return this.#urgent > 0;
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   * @param {boolean} [isUrgent] Whether it cuts short the engine's thinking before it.
   */
  add(work, isUrgent = false) {
    this.#waiting += 1;
    if (isUrgent) {
      this.#urgent += 1;
      this.stop();
    }
    this.#changed();
    const done = this.#last.then(async () => {
      if (isUrgent) this.#urgent -= 1;
      try {
        return await work();
      } finally {
        this.#waiting -= 1;
        if (!this.#waiting) this.#emptied();
        this.#changed();
      }
    });
    this.#last = done.catch(reportError);
    return done;
  }

  /** Has the engine give what it has found so far. */
  stop() {
    if (this.task) void this.#link.send("stop");
  }

  /**
   * Runs a command that may take long.
   * @param {"move" | "command"} task
   * @param {string} line
   * @param {Extras} [extras]
   */
  async think(task, line, extras) {
    this.task = task;
    this.#changed();
    const answer = await this.#link.send(line, extras);
    this.task = undefined;
    return answer;
  }
}
