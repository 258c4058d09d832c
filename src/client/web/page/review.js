// The review of a line: a graph of the chances, the mistakes, and what was better.

/** @import { Line, Pointer, Reply, Scene } from "./types.js" */

import { onGame } from "./actions.js";
import * as analyst from "./analyst.js";
import { SIDES } from "./cells.js";
import { changed, pending } from "./changes.js";
import { action, button, byId, html, part, redraw, setText, svg } from "./dom.js";
import { editAt } from "./edits.js";
import { GRADE_MARKS, gradesOf } from "./grades.js";
import { lineButtons } from "./lines.js";
import { notify } from "./notice.js";
import { isReviewWritten, savedGames } from "./saved-games.js";
import { isJudged, startsWith } from "./scene.js";
import * as study from "./study.js";
import * as table from "./table.js";
import { moveName, numberName, say, sideName } from "./words.js";

const GRAPH = { width: 300, height: 90 };

/** The saved game that a review is being made of. */
let runsFor = "";
let progress = 0;

/**
 * What was better than the reviewed move at the cursor, or the better line that the cursor is in.
 * @param {Scene} scene
 * @returns {Line | undefined}
 */
export function betterLine({ seat: { review }, path }) {
  if (!review) return undefined;
  const fork = path.findIndex((move, ply) => move !== review.path[ply]);
  const ply = fork < 0 ? path.length : fork + 1;
  const reviewed = review.moves.find((it) => it.ply === ply && (it.loss || GRADE_MARKS[it.grade]));
  if (!reviewed) return undefined;
  const line = { path: path.slice(0, ply - 1), moves: reviewed.pv, texts: reviewed.pvtext };
  return fork < 0 || startsWith(line.moves, path.slice(fork)) ? line : undefined;
}

/**
 * @param {Scene} scene
 * @returns {Pointer[]} The move that was better than the last one.
 */
export function pointers(scene) {
  const line = betterLine(scene);
  const isAtIt = line?.path.length === scene.path.length - 1 && line.moves[0] !== scene.path.at(-1);
  return isAtIt && part("graph").checkVisibility() ? [{ move: line.moves[0], kind: "better" }] : [];
}

/** @param {Scene} scene */
export function draw(scene) {
  const { seat, state, list, path } = scene;
  const isRunning = runsFor !== "";
  if (isRunning && runsFor !== seat.id) analyst.stop();
  const bar = byId("review-progress", HTMLProgressElement);
  bar.hidden = !isRunning;
  bar.value = progress;
  setText("review", say(isRunning ? "stop" : "start-review"));
  const isPossible = list.line.length > 0 && isJudged(scene) && !analyst.hasTask;
  button("review").disabled = !isRunning && !isPossible;
  const grades = [...gradesOf(scene)];
  part("review-report").hidden = !grades.length;
  const bad = grades.filter(([, { grade }]) => GRADE_MARKS[grade]);
  button("learn").disabled = !bad.length;
  const { review } = seat;
  if (!review || !grades.length) return;

  const isWritten = isReviewWritten(seat);
  setText("write-review", say(isWritten ? "review-written" : "write-review"));
  // Reviews that were stopped are not written, by `review annotate` either.
  button("write-review").disabled = isRunning || isWritten || !!review.accuracies[0]?.stopped;
  const key = [review.time, review.path, seat.session, state.revision, grades.length];
  const line = betterLine(scene);
  redraw(part("graph"), [key, state.node], () => [graphOf(scene, review.path, grades)]);
  redraw(part("better"), [line, path], () =>
    line ? [html("b", {}, say("better-was")), ...lineButtons(line)] : [],
  );
  redraw(part("accuracies"), key, () => review.accuracies.map(accuracyRow));
  redraw(part("mistakes"), key, () =>
    bad.map(([id, it]) => mistakeRow(scene, review.path, id, it)),
  );
}

async function run() {
  const scene = table.scene;
  if (!scene) return;
  const { seat, list } = scene;
  const onReply = (/** @type {Reply} */ reply) => {
    if (reply.type !== "progress") return;
    progress = Math.max(progress, reply.done / reply.total);
    changed();
  };
  runsFor = seat.id;
  progress = 0;
  const answer = await analyst.task({ scene, path: list.line, line: "review", onReply });
  runsFor = "";
  if (seat !== table.scene?.seat) return;
  if (answer.error) return notify(answer.error.reason);
  const [moves, accuracies] = [answer.all("reviewed"), answer.all("accuracy")];
  if (accuracies[0]?.stopped) notify(say("review-stopped"), { kind: "note" });
  if (moves.length) seat.review = { time: Date.now(), path: list.line, moves, accuracies };
  await savedGames.put(seat);
}

/**
 * Writes the review that is on show into the game. The engine does not search again.
 * @param {Scene} scene
 */
async function write(scene) {
  const { seat } = scene;
  if (!seat.review || isReviewWritten(seat)) return;
  const file = new Blob([JSON.stringify(seat.review.moves)]);
  if ((await editAt(scene, seat.review.path, "merge review", { file }))?.error) return;
  seat.review.writtenAt = seat.edits;
  await savedGames.put(seat);
}

/**
 * @param {Scene} scene
 * @param {string[]} path
 * @param {[number, Reply<"reviewed">][]} grades
 */
function graphOf({ game, state }, path, grades) {
  const { width, height } = GRAPH;
  const [first] = SIDES[game.name];
  const place = (/** @type {Reply<"reviewed">} */ { by, ply }, /** @type {number} */ chance) => ({
    x: (ply * width) / path.length,
    y: (height * (by === first ? 100 - chance : chance)) / 100,
  });
  const points = grades.map(([id, it]) => ({ id, ...it, ...place(it, it.chance) }));
  // Before a move, its player could expect what the best move would have kept.
  const [opener] = points;
  const start = place({ ...opener, ply: opener.ply - 1 }, opener.chance + opener.loss);
  const outline = [start, ...points].map(({ x, y }) => `L${x} ${y}`).join("");
  const here = points.find(({ id }) => id === state.node);
  const graph = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img" },
    svg("title", {}, say("graph", { side: sideName(first) })),
    svg("rect", { class: "second", width, height }),
    svg("path", { class: "first", d: `M${start.x} ${height}${outline}V${height}Z` }),
    svg("path", { class: "even", d: `M0 ${height / 2}H${width}` }),
    ...(here ? [svg("path", { class: "here", d: `M${here.x} 0V${height}` })] : []),
    ...points
      .filter(({ grade }) => GRADE_MARKS[grade])
      .map(({ grade, x, y }) => svg("circle", { class: grade, cx: x, cy: y, r: 4 })),
  );
  graph.onclick = ({ clientX }) => {
    const box = graph.getBoundingClientRect();
    const x = ((clientX - box.left) / box.width) * width;
    const [nearest] = points.toSorted((a, b) => Math.abs(a.x - x) - Math.abs(b.x - x));
    void study.go(`node=${nearest.id}`);
  };
  return graph;
}

/**
 * @param {Scene} scene
 * @param {string[]} path
 * @param {number} id
 * @param {Reply<"reviewed">} reviewed
 */
function mistakeRow(scene, path, id, { move, text, ply, chance, loss, grade, best, besttext }) {
  const number = numberName(
    scene.game.name,
    scene.listed.find((it) => it.id === id),
  );
  return html(
    "li",
    { title: say(`grade.${grade}`) },
    action(
      { class: `move ${grade}`, "data-number": number },
      () => study.go(`node=${id}`),
      moveName(move, text) + GRADE_MARKS[grade],
    ),
    html("span", {}, loss ? `${chance + loss}→${chance}%` : say(`grade.${grade}`)),
    action(
      { class: "move" },
      () => study.explore([...path.slice(0, ply - 1), best]),
      say("better", { move: moveName(best, besttext) }),
    ),
  );
}

/** @param {Reply<"accuracy">} accuracy */
function accuracyRow({ side, percent, inaccuracies, mistakes, blunders }) {
  const name = sideName(side);
  const counts = Object.entries({ inaccuracy: inaccuracies, mistake: mistakes, blunder: blunders });
  const cell = (/** @type {[string, number]} */ [grade, count]) =>
    html("span", { class: grade, title: say(`grade.${grade}`) }, `${count} ${GRADE_MARKS[grade]}`);
  return html(
    "li",
    {},
    html("b", {}, percent === undefined ? name : say("accuracy", { side: name, percent })),
    ...counts.map(cell),
  );
}

button("review").onclick = () => (runsFor ? analyst.stop() : pending(run()));
button("write-review").onclick = () => onGame(write);
