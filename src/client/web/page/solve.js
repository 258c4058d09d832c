// Proving a position, and stepping through the proof.

/** @import { GameName, Reply, Scene } from "./protocol.js" */
/** @import { Analyst } from "./analyst.js" */
/** @import { GameController } from "./controller.js" */

import { lineButtons } from "./analysis.js";
import { setUp } from "./analyst.js";
import { isFinal, otherSide } from "./cells.js";
import { button, byId, part, redraw, setText } from "./dom.js";
import { notify } from "./notice.js";
import { pathTo } from "./tree.js";
import { say, sideName } from "./words.js";

/** @type {Record<GameName, string[]>} */
const METHODS = { snake: [], gomoku: ["any", "vcf", "vct"], xiangqi: ["any", "checks"] };

/**
 * @typedef {object} Proof
 * @property {string} id The saved game that it belongs to.
 * @property {string[]} path To the position that was solved.
 * @property {string} line The command that solved it.
 * @property {string | undefined} mover
 * @property {Reply<"solution">} solution
 */

export class Solver {
  #method = byId("method", HTMLSelectElement);
  #isRunning = false;
  /** @type {Proof | undefined} */
  #proof;
  #analyst;
  #controller;
  #changed;

  /**
   * @param {Analyst} analyst
   * @param {GameController} controller
   * @param {() => void} changed
   */
  constructor(analyst, controller, changed) {
    this.#analyst = analyst;
    this.#controller = controller;
    this.#changed = changed;
    button("solve").onclick = () => (this.#isRunning ? analyst.stop() : this.#run());
    button("write-solution").onclick = () => this.#write();
  }

  /**
   * The path one move further along the solution, if the cursor is on it.
   * @param {Scene} scene
   */
  next(scene) {
    const proof = this.#proofFor(scene);
    const whole = [...(proof?.path ?? []), ...(proof?.solution.pv ?? [])];
    const path = pathTo(scene.node);
    const isOnIt = path.length < whole.length && path.every((move, ply) => move === whole[ply]);
    return isOnIt ? whole.slice(0, path.length + 1) : undefined;
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { name } = scene.game;
    redraw(this.#method, [name], () =>
      METHODS[name].map((it) => new Option(say(`method.${it}`), it)),
    );
    setText("solve", say(this.#isRunning ? "stop" : "start-solve"));
    button("solve").disabled = !this.#isRunning && (this.#analyst.hasTask || isFinal(scene));
    const proof = this.#proofFor(scene);
    const { pv = [], text } = proof?.solution ?? {};
    setText("proof", this.#isRunning ? say("solving") : proof ? verdict(proof, name) : "");
    button("write-solution").hidden = !pv.length;
    const path = pathTo(scene.node);
    redraw(part("solution"), [proof?.path, pv, text, path], () => {
      const buttons = lineButtons(this.#controller, proof?.path ?? [], pv, text);
      const ahead = path.slice(proof?.path.length);
      if (ahead.every((move, ply) => move === pv[ply]))
        buttons[ahead.length - 1]?.setAttribute("aria-current", "step");
      return buttons;
    });
  }

  /**
   * The proof, while the cursor is at its position or after it.
   * @param {Scene} scene
   */
  #proofFor(scene) {
    const proof = this.#proof;
    const path = pathTo(scene.node);
    const isAfter = proof?.path.every((move, ply) => move === path[ply]);
    return isAfter && proof?.id === scene.seat.id ? proof : undefined;
  }

  async #run() {
    const scene = this.#controller.scene;
    if (!scene) return;
    const path = pathTo(scene.node);
    const line = this.#method.value === "any" ? "solve" : `solve ${this.#method.value}`;
    this.#isRunning = true;
    this.#proof = undefined;
    this.#changed();
    const answer = await this.#analyst.task({ scene, setup: setUp(scene, path), line });
    const solution = answer.last("solution");
    this.#isRunning = false;
    const { id } = scene.seat;
    if (solution) this.#proof = { id, path, line, mover: scene.state.actor, solution };
    notify(answer.error?.message ?? "");
    this.#changed();
  }

  async #write() {
    const proof = this.#proof;
    if (!proof) return;
    // Its first move is tried, so that it does not go on with a game that is being played.
    void this.#controller.explore([...proof.path, ...(proof.solution.pv ?? []).slice(0, 1)]);
    void this.#controller.explore(proof.path);
    await this.#controller.edit(`${proof.line} annotate`);
  }
}

/**
 * @param {Proof} proof
 * @param {GameName} game
 */
function verdict({ mover, solution: { verdict, moves, shortest } }, game) {
  const side = sideName(verdict === "loss" ? otherSide(game, mover) : mover);
  if (moves === undefined) return say(`verdict.${verdict}`, { side });
  return say(shortest ? "wins-at-quickest" : "wins-in", { side, moves });
}
