// Taking turns: the person's move, the engine's, and the clocks between them.

/** @import { Scene } from "./types.js" */
/** @import { Answer, Link } from "./link.js" */
/** @import { ActionQueue } from "./queue.js" */
/** @import { Table } from "./table.js" */

import { linesTo } from "./commands.js";
import { beat } from "./dom.js";
import { notify, report } from "./notice.js";
import { savedGames } from "./saved-games.js";
import { say, sideName } from "./words.js";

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
  async move(scene, move) {
    scene.seat.isOwed = true;
    void savedGames.put(scene.seat);
    // `state` would wait behind the opponent's answer, so that comes by a command of its own.
    void this.#link.ask("set opponent none");
    const sent = this.#link.send(`move ${move}`);
    void this.#link.ask(`set opponent ${scene.game.opponent}`);
    const answer = await sent;
    report(answer);
    await this.goOn(scene, answer);
  }

  /** @param {Scene} scene */
  async letEngineMove(scene) {
    const { seat, state } = scene;
    const pause = beat();
    const isAnswer = state.actor === state.engine && state.moves > 0;
    if (this.#queue.isInterrupted) return;
    if (isAnswer) await this.startClock();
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
    if (isAnswer) await pause;
    await this.goOn(scene, answer);
    if (state.actor === state.engine && answer.last("played")?.move === "swap")
      notify(say("engine-swapped", { side: sideName(state.engine) }), { kind: "note" });
  }

  /** @param {Scene} scene */
  async playOn({ seat, list, result }) {
    Object.assign(seat, { isStudy: false, isOwed: true });
    if (list.ended && !result) await this.#link.send("tag Result");
    await this.#link.send("playon");
    await this.#table.refresh();
  }

  /**
   * After a command of play, the game goes on from where that left the cursor.
   * @param {Scene} before
   * @param {Answer} cause
   */
  async goOn({ game, path }, cause) {
    if (!cause.error && game.name !== "snake") await this.#link.ask("playon");
    const move = cause.last("played")?.move;
    const edit = move ? [...linesTo([...path, move]), "playon"] : undefined;
    await this.#table.refresh({ cause, edit });
  }

  /** The engine stands the clocks when the game's last move changes, as by `promote`. */
  async startClock() {
    if (!this.#table.scene) return;
    const { state, list } = this.#table.scene;
    if (!state.clocks || state.running || list.outcome || !list.plies) return;
    await this.#link.send("clocks start");
    await this.#table.refresh();
  }

  /** @param {Scene} scene */
  async holdClocks({ seat }) {
    seat.isHeld = true;
    await this.#link.send("clocks stop");
    await this.#table.refresh();
  }

  /** @param {Scene} scene */
  async releaseClocks({ seat }) {
    await this.startClock();
    if (this.#link.isOpen) await savedGames.put(Object.assign(seat, { isHeld: false }));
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
