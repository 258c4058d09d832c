// Where puzzles come from: files, the open collection, a game's own moves, or its review.

/** @import { Scene } from "./types.js" */
/** @import { Puzzle } from "./puzzles.js" */

import { pending } from "./changes.js";
import * as collection from "./collection.js";
import { setUpLines } from "./commands.js";
import { button, chooseFiles, dialog, setText } from "./dom.js";
import * as gameList from "./game-list.js";
import { GRADE_MARKS } from "./grades.js";
import * as opening from "./opening.js";
import * as puzzles from "./puzzles.js";
import { isJudged } from "./scene.js";
import * as study from "./study.js";
import * as table from "./table.js";
import { say } from "./words.js";

/** @param {Scene} scene */
export function draw(scene) {
  const { files, name } = collection;
  button("solve-collection").hidden = !files.length;
  setText("solve-collection", say("solve-collection", { name }));
  button("guess-moves").disabled = scene.path.length >= scene.list.line.length || !isJudged(scene);
}

function ofCollection() {
  const { files } = collection;
  dialog("collection").close();
  /** @type {Puzzle[]} */
  const set = gameList.entries().map((entry) => ({
    lines: [collection.loadLine(entry), "goto start"],
    study: () => pending(opening.openEntry(entry, files)),
  }));
  return puzzles.start(set);
}

/** @param {Scene} scene */
function ofGame(scene) {
  const lines = [...setUpLines(scene, scene.list.line), `goto ${scene.path.length}`];
  return puzzles.start([{ lines, study() {} }]);
}

/**
 * Against the engine, the person's own; otherwise those of both sides.
 * @param {Scene} scene
 */
function ofMistakes(scene) {
  const { path = [], moves = [] } = scene.seat.review ?? {};
  const all = moves.filter(({ grade }) => GRADE_MARKS[grade]);
  const own = all.filter(({ by }) => by !== scene.state.engine);
  const set = (own.length ? own : all).map((mistake) => {
    const before = path.slice(0, mistake.ply - 1);
    const lines = [...setUpLines(scene, [...before, mistake.best]), "goto -1"];
    return { lines, mistake, study: () => study.explore([...before, mistake.move]) };
  });
  return puzzles.start(set);
}

const take = async (/** @type {File[]} */ files) => {
  if (await collection.take(files, { isQuiet: true })) await ofCollection();
};
for (const id of ["puzzle-file", "puzzle-folder"])
  chooseFiles(`open-${id}`, id, (files) => pending(take(files)));
button("solve-collection").onclick = button("solve-found").onclick = () => ofCollection();
button("guess-moves").onclick = () => table.scene && ofGame(table.scene);
button("learn").onclick = () => table.scene && ofMistakes(table.scene);
