// What the analyst thinks of the cursor's position: the evaluation bar, a hint, or its best lines.

/** @import { Pointer, Reply, Scene } from "./protocol.js" */
/** @import { Analyst } from "./analyst.js" */
/** @import { GameController } from "./controller.js" */

import { setUp } from "./analyst.js";
import { SIDES, isFinal } from "./cells.js";
import { action, byId, html, part, redraw, setText } from "./dom.js";
import { choices } from "./memory.js";
import { pathTo } from "./tree.js";
import { moveName, say, scoreName, sideName } from "./words.js";

/** Deep enough to see through an exchange, and too short to notice. */
const EVALUATION = "go depth 4 nodes 20000";
const HINT = "go level 10";
/** A tab that is left open should not heat the room for ever. */
const LIVE = "go movetime 120000";
const LIVE_LINES = 3;
const MAX_SHOWN_PLIES = 12;

export class Analysis {
  #switch = byId("analyse", HTMLInputElement);
  /** The position that the rest is about. */
  #key = "";
  /** @type {Reply<"info">[]} */
  #lines = [];
  /** @type {Reply<"bestmove"> | undefined} */
  #best;
  #wantsHint = false;
  #isLive = false;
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
    this.#switch.onchange = changed;
  }

  toggle() {
    this.#switch.click();
  }

  askHint() {
    this.#wantsHint = true;
    this.#best = undefined;
    this.#changed();
  }

  /** The hint that was asked for; `null` while it is being sought. */
  get hint() {
    if (!this.#wantsHint) return undefined;
    const [best] = this.#lines;
    const live = best && { move: best.pv[0], text: best.text?.[0] };
    return (this.#isLive ? live : this.#best) ?? null;
  }

  /** @returns {Pointer[]} */
  get pointers() {
    if (this.#isLive)
      return this.#lines.map(({ pv, chance }) => ({ move: pv[0], label: `${chance}` }));
    return this.hint ? [{ move: this.hint.move }] : [];
  }

  /**
   * Keeps the analyst on the scene's position, and draws what it has found.
   * @param {Scene} scene
   * @param {{ isStudy: boolean, isWanted: boolean, isFlipped: boolean }} view
   */
  draw(scene, { isStudy, isWanted, isFlipped }) {
    const path = pathTo(scene.node);
    const setup = setUp(scene, path);
    const isLive = isStudy && this.#switch.checked;
    if (`${setup}` !== this.#key) this.#wantsHint = false;
    if (`${setup}` !== this.#key || isLive !== this.#isLive) this.#lines = [];
    this.#key = `${setup}`;
    this.#isLive = isLive;

    let line = choices.display.evaluation ? EVALUATION : "";
    if (this.#wantsHint) line = HINT;
    if (isLive) line = LIVE;
    const onReply = (/** @type {Reply} */ reply) => this.#hear(reply, line);
    const isSettled = isStudy ? isFinal(scene) : scene.result !== undefined;
    const job = { scene, setup, line, lines: isLive ? LIVE_LINES : 1, onReply };
    this.#analyst.watch(line && isWanted && !isSettled ? job : undefined);
    this.#drawBar(scene, isFlipped);
    this.#drawLines(scene, path);
  }

  /**
   * @param {Reply} reply
   * @param {string} line What it answers.
   */
  #hear(reply, line) {
    if (reply.type === "info") this.#lines[(reply.multipv ?? 1) - 1] = reply;
    if (reply.type === "bestmove" && line === HINT) this.#best = reply;
    this.#changed();
  }

  /**
   * @param {Scene} scene
   * @param {boolean} isFlipped
   */
  #drawBar({ game, state, result }, isFlipped) {
    const [first] = SIDES[game.name];
    const [best] = this.#lines;
    const bar = part("evaluation");
    bar.classList.toggle("flipped", isFlipped);
    // Until the new position has a score, the bar stays where it was.
    if (!best && !result) return;
    const isFirsts = state.actor === first;
    let share = 50;
    let label = "½–½";
    if (!result) {
      share = isFirsts ? best.chance : 100 - best.chance;
      label = scoreName(best.score, isFirsts ? 1 : -1);
    } else if (result.outcome !== "draw") {
      share = result.outcome.startsWith(first) ? 100 : 0;
      label = share ? "1–0" : "0–1";
    }
    bar.style.setProperty("--share", `${share}%`);
    bar.setAttribute("aria-valuenow", `${share}`);
    bar.setAttribute("aria-valuetext", `${sideName(first)} ${label}`);
    setText("verdict", label);
  }

  /**
   * @param {Scene} scene
   * @param {string[]} path
   */
  #drawLines(scene, path) {
    const { game, state } = scene;
    const lines = this.#isLive ? this.#lines : [];
    const sign = state.actor === SIDES[game.name][0] ? 1 : -1;
    const [best] = lines;
    let summary = this.#isLive && isFinal(scene) ? say("game-over") : "";
    if (best) {
      const side = sideName(state.actor);
      summary = say("expected-points", { side, chance: best.chance, depth: best.depth });
    }
    setText("analysis-summary", summary);
    const row = (/** @type {Reply<"info">} */ { score, pv, text }) =>
      html(
        "li",
        {},
        html("b", {}, scoreName(score, sign)),
        html(
          "span",
          {},
          ...lineButtons(this.#controller, path, pv.slice(0, MAX_SHOWN_PLIES), text),
        ),
      );
    const shown = lines.map(({ score, pv, text }) => [score, pv, text]);
    redraw(part("lines"), shown, () => lines.map(row));
    part("lines").hidden = !this.#isLive || isFinal(scene);
  }
}

/**
 * A button for each move of a line, which plays the line as far as that.
 * @param {GameController} controller
 * @param {string[]} path To where the line starts.
 * @param {string[]} moves
 * @param {string[]} [texts]
 */
export function lineButtons(controller, path, moves, texts) {
  return moves.map((move, index) => {
    const go = () => controller.explore([...path, ...moves.slice(0, index + 1)]);
    const choice = action({ class: "move" }, go, moveName(move, texts?.[index]));
    // A line that is still being searched may be redrawn between a press and its release.
    choice.onpointerdown = go;
    return choice;
  });
}
