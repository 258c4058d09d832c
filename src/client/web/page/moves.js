// The move list: the main line in rows, with its comments and variations between them.

/** @import { Reply, Scene } from "./types.js" */

import { html, part, redraw } from "./dom.js";
import { GRADE_MARKS, gradesOf } from "./grades.js";
import { moveName, say } from "./words.js";

export class MoveList {
  #list = part("moves");
  /** @type {Scene["listed"]} */
  #listed = [];
  /** The node that was last scrolled to. */
  #shownId = NaN;

  /** @param {(id: number, path: string[]) => void} look */
  constructor(look) {
    this.#list.onclick = ({ target }) => {
      const id = target instanceof HTMLElement && target.closest("button")?.dataset.id;
      if (id) look(Number(id), this.#pathTo(Number(id)));
    };
    // The panels beside the list come and go after it is drawn, and take room from it.
    new ResizeObserver(() => this.#reveal()).observe(this.#list);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const list = this.#list;
    const { seat, state, listed } = scene;
    this.#listed = listed;
    const key = [state.revision, listed.map(({ id, text }) => text ?? id), seat.review?.time];
    const hadFocus = list.contains(document.activeElement);
    const isNew = redraw(list, [seat.session, key], () => rows(scene));
    if (!isNew && state.node === this.#shownId) return;
    this.#shownId = state.node;

    for (const old of list.querySelectorAll("[aria-current]")) {
      old.removeAttribute("aria-current");
      old.setAttribute("tabindex", "-1");
    }
    const current = list.querySelector(`[data-id="${state.node}"]`);
    if (!(current instanceof HTMLElement)) return list.scrollTo(0, 0);
    current.setAttribute("aria-current", "step");
    current.tabIndex = 0;
    this.#reveal();
    if (hadFocus) current.focus({ preventScroll: true });
  }

  /** @param {number} id */
  #pathTo(id) {
    const path = [];
    /** @type {number | null} */
    let wanted = id;
    for (const { id: own, parent, move } of this.#listed.toReversed()) {
      if (own !== wanted || !move) continue;
      path.unshift(move);
      wanted = parent;
    }
    return path;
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

/** @param {Scene} scene */
function rows(scene) {
  const grades = gradesOf(scene);
  /** @type {HTMLElement[]} */
  const rows = [];
  /** @param {"pair" | "aside"} kind */
  const newRow = (kind) => rows[rows.push(html("li", { class: kind })) - 1];
  const aside = () => (rows.at(-1)?.matches(".aside") ? rows[rows.length - 1] : newRow("aside"));
  /**
   * The variation that is being written, at each depth.
   * @type {HTMLElement[]}
   */
  const lines = [];
  for (const item of scene.listed) {
    const { move, depth, number, second, opens } = item;
    const choice = moveButton(item, grades.get(item.id)?.grade);
    const remarks = [item.comment, item.outcome && say(`outcome.${item.outcome}`)]
      .flatMap((text) => text || [])
      .map((text) => html("span", { class: "comment" }, text));
    if (depth) {
      if (opens) {
        lines[depth] = html("div", { class: "variation" });
        (lines[depth - 1] ?? aside()).append(lines[depth]);
      }
      const isInterrupted = opens || lines[depth].lastElementChild?.matches(".variation");
      const dots = second && scene.game.name === "xiangqi" ? "…" : ".";
      if (number && (isInterrupted || !second)) choice.dataset.number = number + dots;
      lines[depth].append(choice, ...remarks);
      if (item.folded) lines[depth].append(html("span", { class: "gap" }, "…"));
      continue;
    }
    if (number && second && rows.at(-1)?.matches(".pair:not(:has(:nth-child(3)))")) {
      rows.at(-1)?.append(choice);
    } else if (number) {
      const gap = second ? [html("span", { class: "gap" }, "…")] : [];
      newRow("pair").append(html("span", {}, `${number}`), ...gap, choice);
    } else if (move) {
      newRow("aside").append(choice);
    }
    if (remarks.length) aside().append(...remarks);
  }
  return rows;
}

/**
 * @param {Reply<"listed">} item
 * @param {string} grade
 */
function moveButton({ id, move, text, mark: written }, grade = "") {
  const mark = written ?? GRADE_MARKS[grade] ?? "";
  const kind = Object.keys(GRADE_MARKS).find((name) => GRADE_MARKS[name] === mark) ?? "";
  const attributes = { type: "button", class: `move ${kind}`, tabindex: -1, "data-id": id };
  return html("button", attributes, moveName(move ?? "", text) + mark);
}
