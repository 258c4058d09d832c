// Where puzzles come from: files, the open collection, a game's own moves, or its review.

/** @import { Scene } from "./types.js" */
/** @import { Collection } from "./collection.js" */
/** @import { GameController } from "./controller.js" */
/** @import { Puzzle, Puzzles } from "./puzzles.js" */

import { setUpLines } from "./commands.js";
import { button, chooseFiles, dialog, setText } from "./dom.js";
import { GRADE_MARKS } from "./grades.js";
import { pending } from "./pending.js";
import { isJudged } from "./scene.js";
import { say } from "./words.js";

export class Lessons {
  #controller;
  #collection;
  #puzzles;

  /**
   * @param {GameController} controller
   * @param {Collection} collection
   * @param {Puzzles} puzzles
   */
  constructor(controller, collection, puzzles) {
    this.#controller = controller;
    this.#collection = collection;
    this.#puzzles = puzzles;
    const take = async (/** @type {File[]} */ files) => {
      if (await collection.take(files, { isQuiet: true })) await this.#ofCollection();
    };
    for (const id of ["puzzle-file", "puzzle-folder"])
      chooseFiles(`open-${id}`, id, (files) => pending.add(take(files)));
    button("solve-collection").onclick = button("solve-found").onclick = () => this.#ofCollection();
    button("guess-moves").onclick = () => controller.scene && this.#ofGame(controller.scene);
    button("learn").onclick = () => controller.scene && this.#ofMistakes(controller.scene);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { files, name } = this.#collection;
    button("solve-collection").hidden = !files.length;
    setText("solve-collection", say("solve-collection", { name }));
    button("guess-moves").disabled =
      scene.path.length >= scene.list.line.length || !isJudged(scene);
  }

  #ofCollection() {
    const collection = this.#collection;
    const { files } = collection;
    dialog("collection").close();
    /** @type {Puzzle[]} */
    const set = collection.entries.map((entry) => ({
      lines: [collection.loadLine(entry), "goto start"],
      study: () => pending.add(collection.openEntry(entry, files)),
    }));
    return this.#puzzles.start(set);
  }

  /** @param {Scene} scene */
  #ofGame(scene) {
    const lines = [...setUpLines(scene, scene.list.line), `goto ${scene.path.length}`];
    return this.#puzzles.start([{ lines, study() {} }]);
  }

  /**
   * Against the engine, the person's own; otherwise those of both sides.
   * @param {Scene} scene
   */
  #ofMistakes(scene) {
    const { path = [], moves = [] } = scene.seat.review ?? {};
    const all = moves.filter(({ grade }) => GRADE_MARKS[grade]);
    const own = all.filter(({ by }) => by !== scene.state.engine);
    const set = (own.length ? own : all).map((mistake) => {
      const before = path.slice(0, mistake.ply - 1);
      const lines = [...setUpLines(scene, [...before, mistake.best]), "goto -1"];
      return { lines, mistake, study: () => this.#controller.explore([...before, mistake.move]) };
    });
    return this.#puzzles.start(set);
  }
}
