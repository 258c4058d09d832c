// The keyboard. The arrows go through the moves, unless the board's own cursor is on show.

import { board } from "./boards.js";
import { button, focusBoard, part } from "./dom.js";
import * as queue from "./queue.js";
import * as steering from "./steering.js";
import * as study from "./study.js";

/**
 * The control that a key presses.
 * @type {Record<string, string | undefined>}
 */
const SHORTCUTS = { u: "undo", r: "redo", h: "hint", f: "flip", l: "analyse" };
/** @type {Record<string, string | undefined>} */
const STEPS = { arrowleft: "back", arrowright: "forward", home: "to-start", end: "to-end" };
/** @type {Record<string, 0 | 1 | undefined>} */
const RIVALS = { arrowup: 0, arrowdown: 1 };

const frame = part("board");
const showCursor = (/** @type {boolean} */ shows) => frame.classList.toggle("keyed", shows);
frame.addEventListener("pointerdown", () => showCursor(false));
frame.addEventListener("blur", () => showCursor(false));
frame.addEventListener("keyup", ({ key }) => key === "Tab" && showCursor(true));

/** @param {string} key */
function pressInGame(key) {
  if (key === "escape") showCursor(false);
  const isForCursor = !key.startsWith("arrow") || frame.classList.contains("keyed");
  if (isForCursor && board()?.press(key)) {
    focusBoard();
    showCursor(true);
    return true;
  }
  const step = STEPS[key];
  const rival = RIVALS[key];
  if (document.body.matches("[data-mode=edit], [data-mode=puzzle]")) return false;
  if (step) button(step).onclick?.(new PointerEvent("click"));
  else if (rival !== undefined) void study.goToRival(rival);
  return (step ?? rival) !== undefined;
}

document.addEventListener("keydown", (event) => {
  const name = document.body.dataset.game;
  const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
  const key = isUndo ? "u" : event.key.toLowerCase();
  const isChord = !isUndo && (event.ctrlKey || event.metaKey || event.altKey);
  const target = /** @type {Element} */ (event.target);
  const isOnControl =
    target.matches("button, summary, [type=checkbox]") && [" ", "enter"].includes(key);
  const isInField = target.matches("input:not([type=checkbox]), textarea, select, #log");
  if (!name || part("main").inert || isChord) return;
  if (isOnControl || isInField || document.querySelector("dialog[open]")) return;
  if (key === "escape") queue.stop();
  const shortcut = SHORTCUTS[key];
  if (name === "snake" ? steering.press(key) : pressInGame(key)) event.preventDefault();
  else if (shortcut && part(shortcut).offsetParent) part(shortcut).click();
});
