// Puzzles: the person guesses, and the engine judges. They are played apart from the table's game.

/** @import { Line, Pointer, Reply, SavedGame, Scene } from "./types.js" */
/** @import { Answer } from "./link.js" */

import { aside } from "./actions.js";
import { cellsOf } from "./cells.js";
import { changed } from "./changes.js";
import { beat, button, html, part, redraw, setText } from "./dom.js";
import { link } from "./engine.js";
import { headingOf, headingWords } from "./headings.js";
import { notify, report } from "./notice.js";
import * as queue from "./queue.js";
import { newSavedGame } from "./saved-games.js";
import { readScene } from "./scene.js";
import * as table from "./table.js";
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

/** @type {Puzzle[]} */
let puzzles = [];
let current = 0;
/** @type {Attempt | undefined} */
let latest;
/**
 * Whether each puzzle that was finished was solved unaided, the first time.
 * @type {Map<number, boolean>}
 */
const outcomes = new Map();
/**
 * The puzzles that have had a hint or a wrong move, in any attempt.
 * @type {Set<number>}
 */
const helped = new Set();
/**
 * The saved game that is behind them.
 * @type {SavedGame | undefined}
 */
let behind;
/** Whether they wait for the person to turn back from a game of another kind. */
let areWaiting = false;

/** The puzzle's position, while there is one. */
export const scene = () => latest?.scene;

export const mayGuess = () => latest?.isDone === false;

export const isFlipped = () => latest?.side === "black";

/** @returns {Pointer[]} */
export function pointers() {
  const { guessed, solution, hints = 0, isShown } = latest ?? {};
  if (solution && (isShown || hints > 1 || (hints && scene()?.game.name === "gomoku")))
    return [{ move: solution.moves[0], kind: "hint" }];
  if (guessed?.verdict !== "wrong") return [];
  return [{ move: guessed.move, kind: "wrong", label: "✕" }];
}

/** The piece that the first hint points at. */
export function hinted() {
  const { solution, hints } = latest ?? {};
  return hints === 1 && solution ? cellsOf(solution.moves[0])[0] : undefined;
}

/** What the line above the board says. */
export function words() {
  const { side, guessed, other, isDone, isShown } = latest ?? {};
  const { mistake } = puzzles[current];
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
  if (queue.task) return { headline, detail: say("working") };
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

/** @param {Puzzle[]} set */
export function start(set) {
  if (!set.length) return notify(say("no-puzzles"));
  [puzzles, behind, areWaiting] = [set, table.scene?.seat, false];
  outcomes.clear();
  helped.clear();
  return begin(0);
}

export async function restart() {
  if (latest) await begin(current);
}

export function close() {
  [puzzles, latest, areWaiting] = [[], undefined, false];
  changed();
}

/** @param {SavedGame} seat The game on the table. */
function follow(seat) {
  if (!latest && !areWaiting) return;
  if (seat.name !== behind?.name) {
    [latest, areWaiting] = [undefined, true];
  } else if (seat.id !== behind.id) {
    close();
  } else if (areWaiting) {
    areWaiting = false;
    void begin(current);
  }
}

/** @param {string} move */
export function guess(move) {
  return work(`guess ${move}`, async (attempt, answer) => {
    const { state, list, path } = attempt.scene;
    const { mistake } = puzzles[current];
    let guessed = answer.last("guessed");
    if (!guessed) return look(attempt, answer);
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
      helped.add(current);
      return look(attempt);
    }

    // The person's move is on the board for a moment before its answer.
    const { node } = (await link.ask("state")).last("state") ?? {};
    await link.ask(`goto ${state.moves + 1}`);
    attempt.solution = undefined;
    await look(attempt);
    if (!mistake && node !== attempt.scene.state.node) {
      await Promise.all([beat(), link.ask(`goto node=${node}`)]);
      await look(attempt);
    }
    const isLast = guessed.verdict === "solved" || (isOpenEnded && !recorded);
    if (mistake || isLast || attempt.scene.result) finish(attempt);
  });
}

export function hint() {
  return reveal((attempt) => (attempt.hints += 1));
}

/** @param {Scene} own The scene of the game on the table. */
export function draw({ seat }) {
  follow(seat);
  if (!latest) return;
  const { guessed, solution, isDone, isShown } = latest;
  const solved = [...outcomes.values()].filter(Boolean).length;
  setText("puzzle-number", say("puzzle-of", { number: current + 1, count: puzzles.length }));
  setText(
    "puzzle-score",
    outcomes.size ? say("solved-unaided", { solved, count: outcomes.size }) : "",
  );
  setText("puzzle-title", headingWords(headingOf(latest.scene)).join(" · "));
  setText("puzzle-comment", isDone ? (latest.scene.list.comment ?? "") : "");
  const refutation = guessed?.pv?.length ? { moves: guessed.pv, texts: guessed.pvtext } : undefined;
  const line = isShown ? solution : refutation;
  redraw(part("puzzle-line"), [line, isShown], () => {
    const names = line?.moves.map((move, ply) => moveName(move, line.texts?.[ply])) ?? [];
    return line
      ? [html("b", {}, say(isShown ? "solution-is" : "refutation")), names.join(" ")]
      : [];
  });
  part("status").dataset.verdict = isShown ? "" : isDone ? "solved" : (guessed?.verdict ?? "");
  button("previous-puzzle").disabled = current === 0;
  button("next-puzzle").disabled = current + 1 === puzzles.length;
  button("next-puzzle").classList.toggle("primary", isDone);
  button("show-solution").disabled = isDone;
}

/** @param {number} index */
function begin(index) {
  const set = puzzles;
  return aside(async () => {
    if (set !== puzzles || !set[index]) return;
    notify("");
    current = index;
    let name;
    for (const line of set[index].lines) {
      const answer = await link.ask(line);
      name ??= answer.last("game")?.name;
      if (!answer.error && name !== "snake") continue;
      close();
      return notify(answer.error?.reason ?? say("no-puzzles"));
    }
    const first = name && (await readScene(newSavedGame(name)));
    const side = `${first?.state.actor}`;
    if (first && set === puzzles) latest = { scene: first, side, hints: 0, isDone: false };
  });
}

/**
 * Has the engine think about the puzzle that is on show.
 * @param {string} line
 * @param {(attempt: Attempt, answer: Answer) => unknown} then
 */
function work(line, then) {
  const attempt = latest;
  return aside(async () => {
    if (!attempt || attempt !== latest || attempt.isDone) return;
    const answer = await queue.think("command", line);
    report(answer);
    if (attempt === latest) await then(attempt, answer);
  });
}

/**
 * @param {Attempt} attempt
 * @param {Answer} [cause]
 */
async function look(attempt, cause) {
  attempt.scene = (await readScene(attempt.scene.seat, undefined, cause)) ?? attempt.scene;
  changed();
}

/** @param {(attempt: Attempt) => unknown} then What to do once the solution is known. */
async function reveal(then) {
  const attempt = latest;
  if (!attempt || attempt.isDone) return;
  const { mistake } = puzzles[current];
  if (mistake) attempt.solution = { moves: mistake.pv, texts: mistake.pvtext };
  const show = () => {
    helped.add(current);
    attempt.guessed = undefined;
    then(attempt);
    changed();
  };
  if (attempt.solution) return show();
  await work("reveal", (_, answer) => {
    const { pv, text } = answer.last("solution") ?? {};
    if (!pv?.length) return;
    attempt.solution = { moves: pv, texts: text };
    show();
  });
}

function giveUp() {
  return reveal((attempt) => finish(Object.assign(attempt, { isShown: true })));
}

/** @param {Attempt} attempt */
function finish(attempt) {
  attempt.isDone = true;
  if (!outcomes.has(current)) outcomes.set(current, !helped.has(current));
}

button("previous-puzzle").onclick = () => begin(current - 1);
button("next-puzzle").onclick = () => begin(current + 1);
button("retry-puzzle").onclick = restart;
button("show-solution").onclick = giveUp;
button("leave-puzzles").onclick = close;
button("study-puzzle").onclick = () => {
  puzzles[current].study();
  close();
};
