// What the analyst thinks of the cursor's position: the evaluation bar, a hint, or its best lines.

/** @import { Pointer, Reply, Scene } from "./types.js" */
/** @import { Analyst } from "./analyst.js" */
/** @import { GameController } from "./controller.js" */

import { SIDES } from "./cells.js";
import { setUpLines } from "./commands.js";
import { byId, html, offerChoices, part, range, redraw, setText } from "./dom.js";
import { lineButtons } from "./lines.js";
import { choices } from "./memory.js";
import { isFinal, isJudged } from "./scene.js";
import { say, scoreName, sideName } from "./words.js";

/** Deep enough to see through an exchange, and too short to notice. */
const EVALUATION = "go depth 4 nodes 20000";
const HINT = "go level 10";
/** A tab that is left open should not heat the room for ever. */
const LIVE = "go movetime 120000";
const MAX_LINES = 5;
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
    for (const key of /** @type {const} */ (["lines", "threads", "analyst"])) {
      const select = byId(`analysis-${key}`, HTMLSelectElement);
      select.onchange = () => {
        choices.analysis[key] = select.value;
        choices.keep();
        this.#lines = [];
        // The game's engine writes reviews in, and plays at the top level.
        if (key === "analyst") void controller.query(`set analyst ${select.value}`);
        changed();
      };
    }
  }

  /** @param {Scene} scene */
  hasBar(scene) {
    return choices.display.evaluation && isJudged(scene);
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
      return this.#lines.map(({ pv, chance }, rank) => ({
        move: pv[0],
        kind: rank ? "hint lesser" : "hint",
        label: `${chance}`,
      }));
    return this.hint ? [{ move: this.hint.move, kind: "hint" }] : [];
  }

  /**
   * Keeps the analyst on the scene's position, and draws what it has found.
   * @param {Scene} scene
   * @param {{ isStudy: boolean, isWanted: boolean, isFlipped: boolean }} view
   */
  draw(scene, { isStudy, isWanted, isFlipped }) {
    const { path } = scene;
    const setup = setUpLines(scene, path);
    const isLive = isStudy && this.#switch.checked && isJudged(scene);
    this.#switch.disabled = !isJudged(scene);
    if (`${setup}` !== this.#key) this.#wantsHint = false;
    if (`${setup}` !== this.#key || isLive !== this.#isLive) this.#lines = [];
    this.#key = `${setup}`;
    this.#isLive = isLive;

    let line = choices.display.evaluation ? EVALUATION : "";
    if (this.#wantsHint) line = HINT;
    if (isLive) line = LIVE;
    const onReply = (/** @type {Reply} */ reply) => this.#hear(reply, line);
    const isSettled = isStudy ? isFinal(scene) : scene.result !== undefined;
    const job = { scene, path, line, lines: isLive ? choices.analysis.lines : "1", onReply };
    this.#analyst.watch(line && isWanted && isJudged(scene) && !isSettled ? job : undefined);
    this.#drawBar(scene, isFlipped);
    this.#drawLines(scene, path);
    this.#drawChoices(scene);
  }

  /** @param {Scene} scene */
  #drawChoices({ game }) {
    const { hello } = this.#analyst;
    const options = hello.flatMap((reply) => (reply.type === "option" ? reply : []));
    const engines = hello.flatMap((reply) => (reply.type === "engine" ? reply : []));
    const other = engines.find((engine) => engine.game === game.name);
    const counts = (/** @type {number} */ most) =>
      range(most).map((it) => [`${it + 1}`, `${it + 1}`]);
    const offers = {
      lines: counts(MAX_LINES),
      threads: counts(options.find(({ name }) => name === "threads")?.max ?? 1),
      analyst: [
        ["builtin", "boardline"],
        ["external", other?.name ?? ""],
      ],
    };
    for (const key of /** @type {const} */ (["lines", "threads", "analyst"])) {
      const select = byId(`analysis-${key}`, HTMLSelectElement);
      if (offerChoices(select, offers[key])) select.value = choices.analysis[key];
    }
    part("analyst-field").hidden = !other;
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
          ...lineButtons(this.#controller, {
            path,
            moves: pv.slice(0, MAX_SHOWN_PLIES),
            texts: text,
          }),
        ),
      );
    const shown = lines.map(({ score, pv, text }) => [score, pv, text]);
    redraw(part("lines"), shown, () => lines.map(row));
    part("lines").style.setProperty("--lines", choices.analysis.lines);
    part("lines").hidden = !this.#isLive || isFinal(scene);
  }
}
