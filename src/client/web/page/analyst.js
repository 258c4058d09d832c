// The tab's second engine. It looks at positions, so that the opponent's search is left alone.

/** @import { Reply, Scene } from "./types.js" */

import { setUpLines } from "./commands.js";
import { Link } from "./link.js";
import { choices } from "./memory.js";
import { language } from "./words.js";

/**
 * @typedef {object} Job
 * @property {Scene} scene
 * @property {string[]} path To the position.
 * @property {string} line
 * @property {string} [lines] How many best lines.
 * @property {(reply: Reply) => void} [onReply]
 */

export class Analyst {
  /**
   * What the engine says of its options, and of the other engines that it was given.
   * @type {Reply[]}
   */
  hello = [];
  #link;
  /** The job that is wanted whenever no task runs, in a form to compare. */
  #watched = "";
  #hasTask = false;
  /** The game that the engine has. While it holds, so does its hash table. */
  #game = "";
  #changed;

  /** @param {() => void} changed Hears when the analyst is free to watch again. */
  constructor(changed) {
    this.#changed = changed;
    this.#link = new Link("analyst", {
      opened: async () => {
        this.#watched = this.#game = "";
        this.hello = (await this.#link.ask("hello")).replies;
        changed();
      },
    });
    this.#link.connect();
  }

  /**
   * Runs a job in place of the last one, unless it is the same. A task comes first.
   * @param {Job | undefined} job
   */
  watch(job) {
    const notation = job && choices.display.notation[job.scene.game.name];
    const key = job
      ? JSON.stringify([setUpLines(job.scene, job.path), job.line, notation, choices.analysis])
      : "";
    if (this.#hasTask || key === this.#watched) return;
    this.#watched = key;
    this.stop();
    const onReply = (/** @type {Reply} */ reply) => this.#watched === key && job?.onReply?.(reply);
    if (job) void this.#send({ ...job, onReply });
  }

  /**
   * Runs a job to its end, or until it is stopped.
   * @param {Job} job
   */
  async task(job) {
    this.#hasTask = true;
    this.#watched = "";
    this.stop();
    const answer = await this.#send(job);
    this.#hasTask = false;
    this.#changed();
    return answer;
  }

  get hasTask() {
    return this.#hasTask;
  }

  stop() {
    void this.#link.ask("stop");
  }

  /** @param {Job} job */
  #send({ scene, path, line, lines = "1", onReply }) {
    const [game, ...position] = setUpLines(scene, path);
    if (game !== this.#game) void this.#link.ask(game);
    this.#game = game;
    const notation = choices.display.notation[scene.game.name];
    const options = [
      `set language ${language()}`,
      `set notation ${notation}`,
      `set multipv ${lines}`,
      `set threads ${choices.analysis.threads}`,
      `set analyst ${choices.analysis.analyst}`,
    ];
    for (const command of [...options, ...position]) void this.#link.ask(command);
    return this.#link.ask(line, onReply);
  }
}
