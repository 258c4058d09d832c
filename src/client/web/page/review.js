// The review of a line: a graph of the chances, and the mistakes.

/** @import { Reply, Scene } from "./protocol.js" */
/** @import { Analyst } from "./analyst.js" */
/** @import { GameController } from "./controller.js" */
/** @import { Branch } from "./tree.js" */

import { setUp } from "./analyst.js";
import { SIDES } from "./cells.js";
import { action, button, byId, html, part, redraw, setText, svg } from "./dom.js";
import { notify } from "./notice.js";
import { endOf, pathTo } from "./tree.js";
import { moveName, say, sideName } from "./words.js";

/** @type {Record<string, string | undefined>} */
export const GRADE_MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const GRAPH = { width: 300, height: 90 };

export class Review {
  #isRunning = false;
  #progress = 0;
  /** The saved game that the review is of, or is being made of. */
  #id = "";
  /** @type {string[]} */
  #path = [];
  /** @type {Reply<"reviewed">[]} */
  #moves = [];
  /** @type {Reply<"accuracy">[]} */
  #accuracies = [];
  #count = 0;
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
    button("review").onclick = () => (this.#isRunning ? analyst.stop() : this.#run());
    button("write-review").onclick = () => this.#write();
  }

  /** Changes with each review. */
  get version() {
    return this.#count;
  }

  /**
   * The grades of the scene's moves that were reviewed.
   * @param {Scene} scene
   * @returns {Map<Branch, Reply<"reviewed">>}
   */
  grades(scene) {
    const line = scene.seat.id === this.#id ? scene.tree.follow(this.#path) : [];
    const known = this.#moves.filter(({ ply }) => ply <= line.length);
    return new Map(known.map((move) => [line[move.ply - 1], move]));
  }

  /** @param {Scene} scene */
  draw(scene) {
    if (this.#id && this.#id !== scene.seat.id) {
      if (this.#isRunning) this.#analyst.stop();
      this.#id = "";
    }
    const grades = this.grades(scene);
    const isWriting = this.#controller.task === "command" && this.#controller.progress > 0;
    const bar = byId("review-progress", HTMLProgressElement);
    bar.hidden = !this.#isRunning && !isWriting;
    bar.value = this.#isRunning ? this.#progress : this.#controller.progress;
    setText("review", say(this.#isRunning ? "stop" : "start-review"));
    const hasMoves = scene.tree.root.children.length > 0;
    button("review").disabled = !this.#isRunning && (this.#analyst.hasTask || !hasMoves);
    part("review-report").hidden = !grades.size;
    if (!grades.size) return;

    const bad = [...grades].filter(([, { grade }]) => GRADE_MARKS[grade]);
    const key = [this.#count, scene.tree.version];
    redraw(part("graph"), [key, scene.node.id], () => [this.#graph(scene, grades)]);
    redraw(part("accuracies"), key, () => this.#accuracies.map(accuracyRow));
    redraw(part("mistakes"), key, () => bad.map(([branch, move]) => this.#mistake(branch, move)));
  }

  async #run() {
    const scene = this.#controller.scene;
    if (!scene) return;
    const path = pathTo(endOf(scene.node));
    const onReply = (/** @type {Reply} */ reply) => {
      if (reply.type !== "progress") return;
      this.#progress = Math.max(this.#progress, reply.done / reply.total);
      this.#changed();
    };
    this.#isRunning = true;
    this.#id = scene.seat.id;
    this.#moves = [];
    this.#count += 1;
    this.#progress = 0;
    this.#changed();
    const answer = await this.#analyst.task({
      scene,
      setup: setUp(scene, path),
      line: "review",
      onReply,
    });
    this.#isRunning = false;
    if (!this.#id) return this.#changed();
    this.#path = path;
    this.#moves = answer.all("reviewed");
    this.#accuracies = answer.all("accuracy");
    this.#count += 1;
    if (answer.error) notify(answer.error.message);
    else if (this.#accuracies[0]?.stopped) notify(say("review-stopped"), { kind: "note" });
    this.#changed();
  }

  async #write() {
    const scene = this.#controller.scene;
    const last = scene?.tree.follow(this.#path).at(-1);
    if (!scene || !last) return;
    await this.#controller.editAt(pathTo(last), "review annotate");
  }

  /**
   * @param {Scene} scene
   * @param {Map<Branch, Reply<"reviewed">>} grades
   */
  #graph(scene, grades) {
    const { width, height } = GRAPH;
    const [first] = SIDES[scene.game.name];
    const step = width / this.#path.length;
    const points = [...grades].map(([branch, { ply, by, chance, grade }]) => {
      const share = by === first ? chance : 100 - chance;
      return { branch, grade, x: ply * step, y: height * (1 - share / 100) };
    });
    const left = points[0].x - step;
    const outline = points.map(({ x, y }) => `L${x} ${y}`).join("");
    const area = `M${left} ${height}V${height / 2}${outline}V${height}Z`;
    const here = points.find(({ branch }) => branch === scene.node);
    const graph = svg(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, role: "img" },
      svg("title", {}, say("graph", { side: sideName(first) })),
      svg("rect", { class: "second", width, height }),
      svg("path", { class: "first", d: area }),
      svg("path", { class: "even", d: `M0 ${height / 2}H${width}` }),
      ...(here ? [svg("path", { class: "here", d: `M${here.x} 0V${height}` })] : []),
      ...points
        .filter(({ grade }) => GRADE_MARKS[grade])
        .map(({ grade, x, y }) => svg("circle", { class: grade, cx: x, cy: y, r: 4 })),
    );
    graph.onclick = ({ clientX }) => {
      const box = graph.getBoundingClientRect();
      const ply = Math.round(((clientX - box.left) / box.width) * this.#path.length);
      const path = this.#path.slice(0, ply);
      void this.#controller.look(({ tree }) => tree.follow(path).at(-1) ?? tree.root);
    };
    return graph;
  }

  /**
   * @param {Branch} branch
   * @param {Reply<"reviewed">} reviewed
   */
  #mistake(branch, { ply, chance, loss, grade, best, besttext }) {
    const before = this.#path.slice(0, ply - 1);
    const name = moveName(branch.move, branch.text) + GRADE_MARKS[grade];
    const better = say("better", { move: moveName(best, besttext) });
    return html(
      "li",
      { title: say(`grade.${grade}`) },
      action(
        { class: `move ${grade}` },
        () => this.#controller.explore([...before, branch.move]),
        name,
      ),
      html("span", {}, loss ? `${chance + loss}→${chance}%` : say(`grade.${grade}`)),
      action({ class: "move" }, () => this.#controller.explore([...before, best]), better),
    );
  }
}

/** @param {Reply<"accuracy">} accuracy */
function accuracyRow({ side, percent, inaccuracies, mistakes, blunders }) {
  const counts = Object.entries({ inaccuracy: inaccuracies, mistake: mistakes, blunder: blunders });
  const cell = (/** @type {[string, number]} */ [grade, count]) =>
    html("span", { class: grade, title: say(`grade.${grade}`) }, `${count} ${GRADE_MARKS[grade]}`);
  return html(
    "li",
    {},
    html("b", {}, say("accuracy", { side: sideName(side), percent })),
    ...counts.map(cell),
  );
}
