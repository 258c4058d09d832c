// The move tree: the main line in rows, with its comments and variations between them.

/** @import { Reply, Scene } from "./protocol.js" */
/** @import { Branch } from "./tree.js" */

import { SIDES, endsTurn } from "./cells.js";
import { html, part, redraw } from "./dom.js";
import { GRADE_MARKS } from "./review.js";
import { lineTo, nextOf, startsVariation } from "./tree.js";
import { moveName, say } from "./words.js";

/** In a larger tree, a variation shows only its first move until the cursor enters it. */
const MAX_UNFOLDED = 600;
/** How `review annotate` writes a score into a comment. */
const SCORE_NOTE = /\[%eval [^\]]*\]/g;

export class MoveList {
  #list = part("moves");
  /** The branch that was last scrolled to. */
  #shownId = NaN;

  /** @param {(id: number) => void} look */
  constructor(look) {
    this.#list.onclick = ({ target }) => {
      const id = target instanceof HTMLElement && target.closest("button")?.dataset.id;
      if (id) look(Number(id));
    };
    // The panels beside the list come and go after it is drawn, and take room from it.
    new ResizeObserver(() => this.#reveal()).observe(this.#list);
  }

  /**
   * @param {Scene} scene
   * @param {Map<Branch, Reply<"reviewed">>} grades
   * @param {number} gradesVersion
   */
  draw(scene, grades, gradesVersion) {
    const list = this.#list;
    const { tree, node } = scene;
    const entered = lineTo(node).filter(startsVariation);
    const unfolded = tree.size > MAX_UNFOLDED ? new Set(entered) : undefined;
    const key = [tree.version, gradesVersion, unfolded && entered.map(({ id }) => id)];
    const hadFocus = list.contains(document.activeElement);
    const isNew = redraw(list, key, () => new Layout(scene, grades, unfolded).rows());
    if (!isNew && node.id === this.#shownId) return;
    this.#shownId = node.id;

    for (const old of list.querySelectorAll("[aria-current]")) {
      old.removeAttribute("aria-current");
      old.setAttribute("tabindex", "-1");
    }
    const current = list.querySelector(`[data-id="${node.id}"]`);
    if (!(current instanceof HTMLElement)) return list.scrollTo(0, 0);
    current.setAttribute("aria-current", "step");
    current.tabIndex = 0;
    this.#reveal();
    if (hadFocus) current.focus({ preventScroll: true });
  }

  /** Scrolls to the current move if it is out of sight, or nearly. */
  #reveal() {
    const list = this.#list;
    const current = list.querySelector("[aria-current]");
    if (!current) return;
    const top = current.getBoundingClientRect().top - list.getBoundingClientRect().top;
    const margin = Math.min(60, list.clientHeight / 3);
    if (top < 0 || top > list.clientHeight - margin) list.scrollTop += top - list.clientHeight / 2;
  }
}

class Layout {
  #scene;
  #grades;
  #unfolded;
  /** 1 if the second side starts, and so stands in the second column. */
  #offset;

  /**
   * @param {Scene} scene
   * @param {Map<Branch, Reply<"reviewed">>} grades
   * @param {Set<Branch> | undefined} unfolded The variations to show whole, if not all.
   */
  constructor(scene, grades, unfolded) {
    this.#scene = scene;
    this.#grades = grades;
    this.#unfolded = unfolded;
    const isFirstToMove = scene.state.turn === SIDES[scene.game.name][0];
    this.#offset = isFirstToMove === (scene.node.turns % 2 === 0) ? 0 : 1;
  }

  rows() {
    const { root } = this.#scene.tree;
    const rows = this.#notes(root, []);
    /** @type {HTMLElement | undefined} */
    let open;
    for (let branch = nextOf(root); branch; branch = nextOf(branch)) {
      const rivals = rivalsOf(branch);
      if (!endsTurn(branch.move)) {
        rows.push(html("li", { class: "aside" }, this.#move(branch)));
        open = undefined;
      } else if (open) {
        open.append(this.#move(branch));
        open = undefined;
      } else {
        const row = html("li", { class: "pair" }, html("span", {}, `${this.#number(branch)}`));
        if (!this.#isFirsts(branch)) row.append(html("span", { class: "gap" }, "…"));
        row.append(this.#move(branch));
        rows.push(row);
        open = this.#isFirsts(branch) ? row : undefined;
      }
      const notes = this.#notes(branch, rivals);
      if (notes.length) open = undefined;
      rows.push(...notes);
    }
    return rows;
  }

  /**
   * @param {Branch} branch
   * @param {Branch[]} rivals
   */
  #notes(branch, rivals) {
    const notes = [...remarks(branch), ...this.#variations([...rivals, ...analysisOf(branch)])];
    return notes.length ? [html("li", { class: "aside" }, ...notes)] : [];
  }

  /** @param {Branch[]} firsts */
  #variations(firsts) {
    return firsts.map((first) => this.#variation(first));
  }

  /**
   * @param {Branch} first
   * @returns {HTMLElement}
   */
  #variation(first) {
    const line = html("div", { class: "variation" }, this.#move(first, true));
    if (this.#unfolded && !this.#unfolded.has(first)) {
      if (first.children.length || first.comment) line.append(html("span", { class: "gap" }, "…"));
      return line;
    }
    line.append(...remarks(first), ...this.#variations(analysisOf(first)));
    let isInterrupted = false;
    for (let branch = nextOf(first); branch; branch = nextOf(branch)) {
      const rivals = rivalsOf(branch);
      line.append(this.#move(branch, isInterrupted || this.#isFirsts(branch)), ...remarks(branch));
      line.append(...this.#variations([...rivals, ...analysisOf(branch)]));
      isInterrupted = rivals.length > 0;
    }
    return line;
  }

  /**
   * @param {Branch} branch
   * @param {boolean} [isNumbered]
   */
  #move(branch, isNumbered) {
    const { grade = "" } = this.#grades.get(branch) ?? {};
    const mark = branch.mark || (GRADE_MARKS[grade] ?? "");
    const kind = Object.keys(GRADE_MARKS).find((name) => GRADE_MARKS[name] === mark) ?? "";
    const attributes = {
      type: "button",
      class: `move ${kind}`,
      tabindex: -1,
      "data-id": branch.id,
    };
    const choice = html("button", attributes, moveName(branch.move, branch.text) + mark);
    if (isNumbered && endsTurn(branch.move)) {
      const isPaired = this.#scene.game.name === "xiangqi" && !this.#isFirsts(branch);
      choice.dataset.number = `${this.#number(branch)}${isPaired ? "…" : "."}`;
    }
    return choice;
  }

  /** @param {Branch} branch */
  #isFirsts({ turns }) {
    return (turns + this.#offset) % 2 === 1;
  }

  /**
   * Gomoku counts stones, as the board does; Xiangqi counts pairs of moves.
   * @param {Branch} branch
   */
  #number({ turns }) {
    return this.#scene.game.name === "gomoku" ? turns : Math.ceil((turns + this.#offset) / 2);
  }
}

/** @param {Branch} branch One that its line goes on with. */
const rivalsOf = ({ parent }) => parent?.children.slice(1) ?? [];

/**
 * The moves that were tried after the game's last move.
 * @param {Branch} branch
 */
const analysisOf = ({ isEnd, children }) => (isEnd ? children : []);

/**
 * A move's comment, and how the game ended there if not on the board.
 * @param {Branch} branch
 */
function remarks({ comment, outcome }) {
  const texts = [comment.replace(SCORE_NOTE, "").trim(), outcome ? say(`outcome.${outcome}`) : ""];
  return texts.filter(Boolean).map((text) => html("span", { class: "comment" }, text));
}
