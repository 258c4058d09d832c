// Proving a position, and stepping through the proof.

/** @import { GameName, Line, Reply, Scene } from "./types.js" */

import * as analyst from "./analyst.js";
import { otherSide } from "./cells.js";
import { pending } from "./changes.js";
import { button, byId, offerChoices, part, redraw, setText } from "./dom.js";
import { lineButtons } from "./lines.js";
import { notify } from "./notice.js";
import { isJudged, isSettled, startsWith } from "./scene.js";
import * as study from "./study.js";
import * as table from "./table.js";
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

const methods = byId("method", HTMLSelectElement);
let isRunning = false;
/** @type {Proof | undefined} */
let lastProof;

/**
 * The solution, while the cursor is at its position or after it.
 * @param {Scene} scene
 * @returns {Line | undefined}
 */
export function solution(scene) {
  const proof = proofFor(scene);
  return proof && { path: proof.path, moves: proof.solution.pv ?? [], texts: proof.solution.text };
}

/** @param {Scene} scene */
export function draw(scene) {
  const { name } = scene.game;
  offerChoices(
    methods,
    METHODS[name].map((it) => [it, say(`method.${it}`)]),
  );
  setText("solve", say(isRunning ? "stop" : "start-solve"));
  button("solve").disabled =
    !isRunning && (analyst.hasTask || isSettled(scene) || !isJudged(scene));
  const proof = proofFor(scene);
  const line = solution(scene);
  setText("proof", isRunning ? say("solving") : proof ? describe(proof, name) : "");
  button("write-solution").hidden = !line?.moves.length;
  redraw(part("solution"), [line, scene.path], () => (line ? lineButtons(line) : []));
}

/** @param {Scene} scene */
function proofFor({ seat, list, path }) {
  const proof = lastProof;
  return proof?.id === seat.id + list.fen && startsWith(path, proof.path) ? proof : undefined;
}

async function run() {
  const scene = table.scene;
  if (!scene) return;
  const { path } = scene;
  const line = methods.value === "any" ? "solve" : `solve ${methods.value}`;
  isRunning = true;
  lastProof = undefined;
  const answer = await analyst.task({ scene, path, line });
  const found = answer.last("solution");
  isRunning = false;
  const id = scene.seat.id + scene.list.fen;
  if (found) lastProof = { id, path, line, mover: scene.state.actor, solution: found };
  notify(answer.error?.reason ?? "");
}

async function write() {
  const proof = lastProof;
  if (!proof) return;
  void study.explore(proof.path);
  await study.change(`${proof.line} annotate`);
}

/**
 * @param {Proof} proof
 * @param {GameName} game
 */
function describe({ mover, solution: { verdict, moves, shortest } }, game) {
  const side = sideName(verdict === "loss" ? otherSide(game, mover) : mover);
  if (moves === undefined) return say(`verdict.${verdict}`, { side });
  return say(shortest ? "wins-at-quickest" : "wins-in", { side, moves });
}

button("solve").onclick = () => (isRunning ? analyst.stop() : pending(run()));
button("write-solution").onclick = () => write();
