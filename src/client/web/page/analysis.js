// What the analyst thinks of the cursor's position: the evaluation bar, a hint, or its best lines.

/** @import { Pointer, Reply, Scene } from "./types.js" */

import { query } from "./actions.js";
import * as analyst from "./analyst.js";
import { SIDES } from "./cells.js";
import { changed } from "./changes.js";
import { setUpLines } from "./commands.js";
import { byId, html, offerChoices, part, range, redraw, setText } from "./dom.js";
import { lineButtons } from "./lines.js";
import { choices } from "./memory.js";
import { isJudged, isSettled } from "./scene.js";
import { say, scoreName, sideName } from "./words.js";

/** Deep enough to see through an exchange, and too short to notice. */
const EVALUATION = "go depth 4 nodes 20000";
const HINT = "go level 10";
/** A tab that is left open should not heat the room for ever. */
const LIVE = "go movetime 120000";
const CHOICES = /** @type {const} */ (["lines", "threads", "analyst"]);
const MAX_LINES = 5;
const MAX_SHOWN_PLIES = 12;

const toggle = byId("analyse", HTMLInputElement);
/** The position that the rest is about. */
let position = "";
/** @type {Reply<"info">[]} */
let infos = [];
/** @type {Reply<"bestmove"> | undefined} */
let hinted;
let wantsHint = false;
let wasLive = false;

/** @param {Scene} scene */
export function hasBar(scene) {
  return choices.display.evaluation && isJudged(scene);
}

export function askHint() {
  wantsHint = true;
  hinted = undefined;
  changed();
}

/** The hint that was asked for; `null` while it is being sought. */
export function hint() {
  if (!wantsHint) return undefined;
  const [best] = infos;
  const live = best && { move: best.pv[0], text: best.text?.[0] };
  return (wasLive ? live : hinted) ?? null;
}

/** @returns {Pointer[]} */
export function pointers() {
  if (wasLive)
    return infos.map(({ pv, chance }, rank) => ({
      move: pv[0],
      kind: rank ? "hint lesser" : "hint",
      label: `${chance}`,
    }));
  const move = hint()?.move;
  return move ? [{ move, kind: "hint" }] : [];
}

/**
 * Keeps the analyst on the scene's position, and draws what it has found.
 * @param {Scene} scene
 * @param {{ isWanted: boolean, isFlipped: boolean }} view
 */
export function draw(scene, { isWanted, isFlipped }) {
  const { path } = scene;
  const setup = setUpLines(scene, path);
  const isLive = isWanted && scene.mode === "study" && toggle.checked && isJudged(scene);
  toggle.disabled = !isJudged(scene);
  if (`${setup}` !== position) wantsHint = false;
  if (`${setup}` !== position || isLive !== wasLive) infos = [];
  position = `${setup}`;
  wasLive = isLive;

  let line = choices.display.evaluation ? EVALUATION : "";
  if (wantsHint) line = HINT;
  // An opening rule's decision is told only when its search is over.
  if (isLive) line = scene.state.duty ? HINT : LIVE;
  const onReply = (/** @type {Reply} */ reply) => hear(reply, line);
  const job = { scene, path, line, lines: isLive ? choices.analysis.lines : "1", onReply };
  analyst.watch(line && isWanted && isJudged(scene) && !isSettled(scene) ? job : undefined);
  drawBar(scene, isFlipped);
  drawLines(scene);
  drawChoices(scene);
}

/** @param {Scene} scene */
function drawChoices({ game }) {
  const other = analyst.hello.all("engine").find((engine) => engine.game === game.name);
  const threads = analyst.hello.all("option").find(({ name }) => name === "threads");
  const counts = (/** @type {number} */ most) =>
    range(most).map((it) => [`${it + 1}`, `${it + 1}`]);
  const offers = {
    lines: counts(MAX_LINES),
    threads: counts(threads?.max ?? 1),
    analyst: [
      ["builtin", "boardline"],
      ["external", other?.name ?? ""],
    ],
  };
  for (const key of CHOICES) {
    const select = byId(`analysis-${key}`, HTMLSelectElement);
    if (offerChoices(select, offers[key])) select.value = choices.analysis[key];
  }
  part("threads-field").hidden = offers.threads.length === 1;
  part("analyst-field").hidden = !other;
}

/**
 * @param {Reply} reply
 * @param {string} line What it answers.
 */
function hear(reply, line) {
  if (reply.type === "info") infos[(reply.multipv ?? 1) - 1] = reply;
  if (reply.type === "bestmove" && line === HINT) hinted = reply;
  changed();
}

/**
 * @param {Scene} scene
 * @param {boolean} isFlipped
 */
function drawBar({ game, state, result }, isFlipped) {
  const [first] = SIDES[game.name];
  const [best] = infos;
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

/** @param {Scene} scene */
function drawLines(scene) {
  const { game, state, path } = scene;
  const lines = wasLive ? infos : [];
  const sign = state.actor === SIDES[game.name][0] ? 1 : -1;
  const [best] = lines;
  let summary = wasLive && isSettled(scene) ? say("game-over") : "";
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
        ...lineButtons({
          path,
          moves: pv.slice(0, MAX_SHOWN_PLIES),
          texts: text,
        }),
      ),
    );
  const shown = lines.map(({ score, pv, text }) => [score, pv, text]);
  redraw(part("lines"), shown, () => lines.map(row));
  part("lines").style.setProperty("--lines", choices.analysis.lines);
  part("lines").hidden = !wasLive || isSettled(scene);
}

toggle.onchange = changed;
for (const key of CHOICES) {
  const select = byId(`analysis-${key}`, HTMLSelectElement);
  select.onchange = () => {
    choices.analysis[key] = select.value;
    choices.keep();
    infos = [];
    // The game's engine writes reviews in, and plays at the top level.
    if (key === "analyst") void query(`set analyst ${select.value}`);
    changed();
  };
}
