// Taking turns: the person's move, the engine's, and the clocks between them.

/** @import { Scene } from "./protocol.js" */
/** @import { Link } from "./link.js" */
/** @import { ActionQueue } from "./queue.js" */
/** @import { Table } from "./table.js" */

import { likesMotion } from "./dom.js";
import { report } from "./notice.js";
import { savedGames } from "./saved-games.js";
import { endOf, isMainLine } from "./tree.js";

/** A move is left alone for this long before the answer to it is shown. */
const BEAT_MS = 320;

export class Turns {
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
   * @param {Scene} scene
   * @param {string} move The person's.
   */
  async move({ seat, game }, move) {
    seat.isOwed = true;
    void savedGames.put(seat);
    // `state` would wait behind the opponent's answer, so that comes by a command of its own.
    void this.#link.ask("set opponent none");
    const sent = this.#link.send(`move ${move}`);
    void this.#link.ask(`set opponent ${game.opponent}`);
    const answer = await sent;
    report(answer);
    await (answer.error ? this.#table.refresh() : this.makeLive());
  }

  /** @param {Scene} scene */
  async letEngineMove({ seat, state, node }) {
    const beat = new Promise((resolve) => setTimeout(resolve, likesMotion() ? BEAT_MS : 0));
    const isAnswer = state.actor === state.engine && node.parent !== undefined;
    if (this.#queue.isInterrupted) return;
    if (isAnswer && !state.running) await this.#startClock();
    await savedGames.put(Object.assign(seat, { isOwed: true, isThinking: true }));
    const answer = this.#queue.isInterrupted ? undefined : await this.#queue.think("move", "auto");
    if (!this.#link.isOpen) return;
    if (answer && this.#queue.isInterrupted) {
      // The engine is not held to a move that it made only because the person turned away.
      if (!(await this.#table.restore(seat)).error) return;
    }
    seat.isThinking = false;
    if (!answer) return void (await savedGames.put(seat));
    if (answer.error || answer.last("warning")) report(answer);
    if (answer.error) seat.isOwed = false;
    if (isAnswer) await beat;
    await this.makeLive();
  }

  /** @param {Scene} scene */
  async playOn({ seat, node, result }) {
    Object.assign(seat, { isStudy: false, isOwed: true });
    if (node.outcome && !result) await this.#table.run("tag Result");
    await this.makeLive();
    if (this.#table.scene?.node.parent && !this.#table.scene.state.running)
      await this.#startClock();
  }

  /** Play now stands at the engine's cursor, so the line to there becomes the game. */
  async makeLive() {
    const scene = await this.#table.refresh({ isLive: true });
    if (!scene || isMainLine(scene.node)) return;
    await this.#link.send("promote");
    await this.#table.refresh({ isLive: true });
    await this.resumeClock();
  }

  /** The engine stands the clocks when the game's last move changes, as by `undo` or `promote`. */
  async resumeClock() {
    if (!this.#table.scene) return;
    const { state, ending, tree } = this.#table.scene;
    if (!state.clocks || state.running || ending || endOf(tree.root) === tree.root) return;
    await this.#link.send("clocks start");
    await this.#table.refresh();
  }

  /** The clocks belong to the game's last move, and so do not run for play before it. */
  async #startClock() {
    if (!this.#table.scene) return;
    const { state, result, node, tree } = this.#table.scene;
    if (!state.clocks || result || node !== endOf(tree.root)) return;
    await this.#link.send("clocks start");
    await this.#table.refresh();
  }

  /**
   * An engine that is kept from thinking does not lose on time for it.
   * @param {Scene} scene
   */
  async restEngineClock({ state }) {
    if (!state.running || state.running !== state.engine) return;
    await this.#link.send("clocks stop");
    await this.#table.refresh();
  }
}
