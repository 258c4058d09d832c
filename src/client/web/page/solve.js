// Proving a position, and stepping through the proof.

/** @import { GameName, Line, Reply, Scene } from "./types.js" */
/** @import { Analyst } from "./analyst.js" */
/** @import { GameController } from "./controller.js" */

import { otherSide } from "./cells.js";
import { button, byId, offerChoices, part, redraw, setText } from "./dom.js";
import { lineButtons } from "./lines.js";
import { notify } from "./notice.js";
import { pending } from "./pending.js";
import { isFinal, isJudged, startsWith } from "./scene.js";
import { say, sideName } from "./words.js";

/** @type {Record<GameName, string[]>} */
const METHODS = { snake: [], gomoku: ["any", "vcf", "vct"], xiangqi: ["any", "checks"] };

/**
 * @typedef {object} Proof
 * @property {string} id The saved game that it belongs to, and its start position.
 * @property {string[]} path To the position that was solved.
 * @property {string} line The command that solved it.
 * @property {string | null} mover
 * @property {Reply<"solution">} solution
 */

export class Solver {
  #method = byId("method", HTMLSelectElement);
  #isRunning = false;
  /** @type {Proof | undefined} */
  #proof;
  #analyst;
  #controller;

  /**
   * @param {Analyst} analyst
   * @param {GameController} controller
   */
  constructor(analyst, controller) {
    this.#analyst = analyst;
    this.#controller = controller;
    button("solve").onclick = () => (this.#isRunning ? analyst.stop() : pending.add(this.#run()));
    button("write-solution").onclick = () => this.#write();
  }

  /**
   * The solution, while the cursor is at its position or after it.
   * @param {Scene} scene
   * @returns {Line | undefined}
   */
  line(scene) {
    const proof = this.#proofFor(scene);
    return (
      proof && { path: proof.path, moves: proof.solution.pv ?? [], texts: proof.solution.text }
    );
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { name } = scene.game;
    offerChoices(
      this.#method,
      METHODS[name].map((it) => [it, say(`method.${it}`)]),
    );
    setText("solve", say(this.#isRunning ? "stop" : "start-solve"));
    button("solve").disabled =
      !this.#isRunning && (this.#analyst.hasTask || isFinal(scene) || !isJudged(scene));
    const proof = this.#proofFor(scene);
    const line = this.line(scene);
    setText("proof", this.#isRunning ? say("solving") : proof ? verdict(proof, name) : "");
    button("write-solution").hidden = !line?.moves.length;
    redraw(part("solution"), [line, scene.path], () =>
      line ? lineButtons(this.#controller, line) : [],
    );
  }

  /** @param {Scene} scene */
  #proofFor({ seat, list, path }) {
    const proof = this.#proof;
    return proof?.id === seat.id + list.fen && startsWith(path, proof.path) ? proof : undefined;
  }

  async #run() {
    const scene = this.#controller.scene;
    if (!scene) return;
    const { path } = scene;
    const line = this.#method.value === "any" ? "solve" : `solve ${this.#method.value}`;
    this.#isRunning = true;
    this.#proof = undefined;
    const answer = await this.#analyst.task({ scene, path, line });
    const solution = answer.last("solution");
    this.#isRunning = false;
    const id = scene.seat.id + scene.list.fen;
    if (solution) this.#proof = { id, path, line, mover: scene.state.actor, solution };
    notify(answer.error?.reason ?? "");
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
