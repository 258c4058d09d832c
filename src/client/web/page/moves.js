// The move list: the main line in rows, with its comments and variations between them.

/** @import { Reply, Scene } from "./types.js" */

import { html, part, redraw } from "./dom.js";
import { GRADE_MARKS, gradesOf } from "./grades.js";
import * as study from "./study.js";
import { moveName, numberName, say } from "./words.js";

const panel = part("moves");
/** The node that was last scrolled to. */
let shownId = NaN;

/** @param {Scene} scene */
export function draw(scene) {
  const { seat, state, listed } = scene;
  const key = [state.revision, listed.map(({ id, text }) => text ?? id), seat.review?.time];
  const hadFocus = panel.contains(document.activeElement);
  const isNew = redraw(panel, [seat.session, key], () => rowsOf(scene));
  if (!isNew && state.node === shownId) return;
  shownId = state.node;

  for (const old of panel.querySelectorAll("[aria-current]")) {
    old.removeAttribute("aria-current");
    old.setAttribute("tabindex", "-1");
  }
  const current = panel.querySelector(`[data-id="${state.node}"]`);
  if (!(current instanceof HTMLElement)) return panel.scrollTo(0, 0);
  current.setAttribute("aria-current", "step");
  current.tabIndex = 0;
  reveal();
  if (hadFocus) current.focus({ preventScroll: true });
}

/** Scrolls to the current move if it is out of sight, or nearly. */
function reveal() {
  const current = panel.querySelector("[aria-current]");
  if (!current) return;
  const top = current.getBoundingClientRect().top - panel.getBoundingClientRect().top;
  const margin = Math.min(60, panel.clientHeight / 3);
  if (top < 0 || top > panel.clientHeight - margin) panel.scrollTop += top - panel.clientHeight / 2;
}

/** @param {Scene} scene */
function rowsOf(scene) {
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
      if (number && (isInterrupted || !second))
        choice.dataset.number = numberName(scene.game.name, item);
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

panel.addEventListener("click", ({ target }) => {
  const id = target instanceof HTMLElement && target.closest("button")?.dataset.id;
  if (id) void study.go(`node=${id}`);
});
// The panels beside the list come and go after it is drawn, and take room from it.
new ResizeObserver(reveal).observe(panel);
