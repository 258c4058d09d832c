// Puzzles: the person guesses, and the engine judges. They are played apart from the table's game.

/** @import { Line, Pointer, Reply, Scene } from "./types.js" */
/** @import { GameController } from "./controller.js" */
/** @import { Answer, Link } from "./link.js" */
/** @import { ActionQueue } from "./queue.js" */

import { cellsOf } from "./cells.js";
import { beat, button, html, part, redraw, setText } from "./dom.js";
import { headingOf, headingWords } from "./headings.js";
import { notify, report } from "./notice.js";
import { newSavedGame } from "./saved-games.js";
import { readScene } from "./scene.js";
import { moveName, say, sideName } from "./words.js";

/**
 * @typedef {object} Puzzle
 * @property {string[]} lines The commands that set it up.
 * @property {() => unknown} study Puts it on the table.
 * @property {Reply<"reviewed">} [mistake] What was played there. Any good move then solves it.
 */

/**
 * How far the person has come with one puzzle.
 * @typedef {object} Attempt
 * @property {Scene} scene
 * @property {string} side The person's.
 * @property {number} hints How many were asked for in this position.
 * @property {boolean} isDone
 * @property {Reply<"guessed">} [guessed] The last guess.
 * @property {Pick<Line, "moves" | "texts">} [solution] From this position on, once it was asked for.
 * @property {Reply<"guessed">} [other] A good guess before it, that was not the record's move.
 * @property {boolean} [isShown] Whether the person gave up.
 */

export class Puzzles {
  /** @type {Puzzle[]} */
  #set = [];
  #index = 0;
  /** @type {Attempt | undefined} */
  #attempt;
  /**
   * Whether each puzzle that was finished was solved unaided, the first time.
   * @type {Map<number, boolean>}
   */
  #outcomes = new Map();
  /**
   * The puzzles that have had a hint or a wrong move, in any attempt.
   * @type {Set<number>}
   */
  #helped = new Set();
  /** The saved game that is behind them. */
  #id = "";
  #controller;
  #changed;

  /**
   * @param {GameController} controller
   * @param {() => void} changed
   */
  constructor(controller, changed) {
    this.#controller = controller;
    this.#changed = changed;
    button("previous-puzzle").onclick = () => this.#begin(this.#index - 1);
    button("next-puzzle").onclick = () => this.#begin(this.#index + 1);
    button("retry-puzzle").onclick = () => this.restart();
    button("show-solution").onclick = () => this.#giveUp();
    button("leave-puzzles").onclick = () => this.close();
    button("study-puzzle").onclick = () => {
      this.#set[this.#index].study();
      this.close();
    };
  }

  /** The puzzle's position, while there is one. */
  get scene() {
    return this.#attempt?.scene;
  }

  get mayGuess() {
    return this.#attempt?.isDone === false;
  }

  get isFlipped() {
    return this.#attempt?.side === "black";
  }

  /** @returns {Pointer[]} */
  get pointers() {
    const { guessed, solution, hints = 0, isShown, scene } = this.#attempt ?? {};
    if (solution && (isShown || hints > 1 || (hints && scene?.game.name === "gomoku")))
      return [{ move: solution.moves[0], kind: "hint" }];
    if (guessed?.verdict !== "wrong") return [];
    return [{ move: guessed.move, kind: "wrong", label: "✕" }];
  }

  /** The piece that the first hint points at. */
  get hinted() {
    const { solution, hints } = this.#attempt ?? {};
    return hints === 1 && solution ? cellsOf(solution.moves[0])[0] : undefined;
  }

  /** What the line above the board says. */
  get words() {
    const { side, guessed, other, isDone, isShown } = this.#attempt ?? {};
    const { mistake } = this.#set[this.#index];
    const headline = say("your-move", { side: sideName(side) });
    if (isShown) return { headline: say("the-solution"), detail: "" };
    if (other && guessed) {
      const [own, move] = [other, guessed].map((it) => moveName(it.move, it.text));
      return {
        headline: say(isDone ? "puzzle-solved" : "guess-right"),
        detail: say("good-too", { own, move }),
      };
    }
    if (isDone) return { headline: say("puzzle-solved"), detail: "" };
    if (this.#controller.task) return { headline, detail: say("working") };
    if (guessed?.verdict === "wrong") {
      const move = moveName(guessed.move, guessed.text);
      return { headline: say("guess-wrong", { move }), detail: say("try-again") };
    }
    if (guessed)
      return {
        headline: say("guess-right"),
        detail: say(guessed.longer ? "not-quickest" : "keep-going"),
      };
    if (!mistake) return { headline, detail: say("find-best") };
    return { headline, detail: say("find-better", { move: moveName(mistake.move, mistake.text) }) };
  }

  /**
   * @param {Puzzle[]} set
   * @param {number} [first]
   */
  start(set, first = 0) {
    if (!set.length) return notify(say("no-puzzles"));
    [this.#set, this.#id] = [set, this.#controller.scene?.seat.id ?? ""];
    this.#outcomes.clear();
    this.#helped.clear();
    return this.#begin(first);
  }

  async restart() {
    if (this.#attempt) await this.#begin(this.#index);
  }

  close() {
    [this.#set, this.#attempt] = [[], undefined];
    this.#changed();
  }

  /** @param {string} move */
  guess(move) {
    return this.#work(`guess ${move}`, async (attempt, answer, link, queue) => {
      const { state, list, path } = attempt.scene;
      const { mistake } = this.#set[this.#index];
      let guessed = answer.last("guessed");
      if (!guessed) return this.#look(attempt, link, answer);
      // The review may have looked deeper than the judge of a guess does.
      if (guessed.move === mistake?.move && guessed.verdict !== "wrong") {
        guessed = { ...guessed, verdict: "wrong" };
        await link.ask(`goto node=${state.node}`);
      }
      // With no win to prove, only the record can say how the puzzle goes on.
      const recorded = list.main && !mistake ? list.line[path.length] : undefined;
      const isOpenEnded = guessed.verdict === "right" && !guessed.proof;
      attempt.other = isOpenEnded && recorded && recorded !== guessed.move ? guessed : undefined;
      if (attempt.other) {
        await link.ask(`goto node=${state.node}`);
        guessed = (await queue.think("command", `guess ${recorded}`)).last("guessed") ?? guessed;
      }
      Object.assign(attempt, { guessed, hints: 0 });
      if (guessed.verdict === "wrong") {
        this.#helped.add(this.#index);
        return this.#look(attempt, link);
      }

      // The person's move is on the board for a moment before its answer.
      const { node } = (await link.ask("state")).last("state") ?? {};
      await link.ask(`goto ${state.moves + 1}`);
      attempt.solution = undefined;
      await this.#look(attempt, link);
      if (!mistake && node !== attempt.scene.state.node) {
        await Promise.all([beat(), link.ask(`goto node=${node}`)]);
        await this.#look(attempt, link);
      }
      const isLast = guessed.verdict === "solved" || (isOpenEnded && !recorded);
      if (mistake || isLast || attempt.scene.result) this.#finish(attempt);
    });
  }

  hint() {
    return this.#reveal((attempt) => (attempt.hints += 1));
  }

  /** @param {Scene} table */
  draw({ seat }) {
    if (this.#attempt && seat.id !== this.#id) this.close();
    if (!this.#attempt) return;
    const { scene, guessed, solution, isDone, isShown } = this.#attempt;
    const solved = [...this.#outcomes.values()].filter(Boolean).length;
    setText(
      "puzzle-number",
      say("puzzle-of", { number: this.#index + 1, count: this.#set.length }),
    );
    setText(
      "puzzle-score",
      this.#outcomes.size ? say("solved-unaided", { solved, count: this.#outcomes.size }) : "",
    );
    setText("puzzle-title", headingWords(headingOf(scene)).join(" · "));
    setText("puzzle-comment", isDone ? (scene.list.comment ?? "") : "");
    const refutation = guessed?.pv?.length
      ? { moves: guessed.pv, texts: guessed.pvtext }
      : undefined;
    const line = isShown ? solution : refutation;
    redraw(part("puzzle-line"), [line, isShown], () => {
      const names = line?.moves.map((move, ply) => moveName(move, line.texts?.[ply])) ?? [];
      return line
        ? [html("b", {}, say(isShown ? "solution-is" : "refutation")), names.join(" ")]
        : [];
    });
    part("status").dataset.verdict = isShown ? "" : isDone ? "solved" : (guessed?.verdict ?? "");
    button("previous-puzzle").disabled = this.#index === 0;
    button("next-puzzle").disabled = this.#index + 1 === this.#set.length;
    button("next-puzzle").classList.toggle("primary", isDone);
    button("show-solution").disabled = isDone;
  }

  /** @param {number} index */
  #begin(index) {
    const set = this.#set;
    return this.#controller.aside(async (link) => {
      if (set !== this.#set || !set[index]) return;
      notify("");
      this.#index = index;
      let name;
      for (const line of set[index].lines) {
        const answer = await link.ask(line);
        name ??= answer.last("game")?.name;
        if (!answer.error && name !== "snake") continue;
        this.close();
        return notify(answer.error?.reason ?? say("no-puzzles"));
      }
      const scene = name && (await readScene(link, newSavedGame(name)));
      const side = `${scene?.state.actor}`;
      if (scene && set === this.#set) this.#attempt = { scene, side, hints: 0, isDone: false };
    });
  }

  /**
   * Has the engine think about the puzzle that is on show.
   * @param {string} line
   * @param {(attempt: Attempt, answer: Answer, link: Link, queue: ActionQueue) => unknown} then
   */
  #work(line, then) {
    const attempt = this.#attempt;
    return this.#controller.aside(async (link, queue) => {
      if (!attempt || attempt !== this.#attempt || attempt.isDone) return;
      const answer = await queue.think("command", line);
      report(answer);
      if (attempt === this.#attempt) await then(attempt, answer, link, queue);
    });
  }

  /**
   * @param {Attempt} attempt
   * @param {Link} link
   * @param {Answer} [cause]
   */
  async #look(attempt, link, cause) {
    attempt.scene = (await readScene(link, attempt.scene.seat, undefined, cause)) ?? attempt.scene;
    this.#changed();
  }

  /** @param {(attempt: Attempt) => unknown} then What to do once the solution is known. */
  async #reveal(then) {
    const attempt = this.#attempt;
    if (!attempt || attempt.isDone) return;
    const { mistake } = this.#set[this.#index];
    if (mistake) attempt.solution = { moves: mistake.pv, texts: mistake.pvtext };
    const show = () => {
      this.#helped.add(this.#index);
      attempt.guessed = undefined;
      then(attempt);
      this.#changed();
    };
    if (attempt.solution) return show();
    await this.#work("reveal", (_, answer) => {
      const { pv, text } = answer.last("solution") ?? {};
      if (!pv?.length) return;
      attempt.solution = { moves: pv, texts: text };
      show();
    });
  }

  #giveUp() {
    return this.#reveal((attempt) => this.#finish(Object.assign(attempt, { isShown: true })));
  }

  /** @param {Attempt} attempt */
  #finish(attempt) {
    attempt.isDone = true;
    if (!this.#outcomes.has(this.#index))
      this.#outcomes.set(this.#index, !this.#helped.has(this.#index));
  }
}
