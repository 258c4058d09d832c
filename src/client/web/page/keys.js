// The keyboard. The arrows go through the moves, unless the board's own cursor is on show.

/** @import { Steering } from "./steering.js" */
/** @import { GameController } from "./controller.js" */

import { button, part } from "./dom.js";

/**
 * The control that a key presses.
 * @type {Record<string, string | undefined>}
 */
const SHORTCUTS = { u: "undo", r: "redo", h: "hint", f: "flip", l: "analyse" };
/** @type {Record<string, string | undefined>} */
const STEPS = { arrowleft: "back", arrowright: "forward", home: "to-start", end: "to-end" };
/** @type {Record<string, 0 | 1 | undefined>} */
const RIVALS = { arrowup: 0, arrowdown: 1 };

/**
 * @param {GameController} controller
 * @param {Steering} steering
 * @param {(key: string) => boolean} pressOnBoard Says whether the key meant anything there.
 */
export function listenToKeys(controller, steering, pressOnBoard) {
  const board = part("board");
  const showCursor = (/** @type {boolean} */ shows) => board.classList.toggle("keyed", shows);
  board.addEventListener("pointerdown", () => showCursor(false));
  board.addEventListener("blur", () => showCursor(false));
  board.addEventListener("keyup", ({ key }) => key === "Tab" && showCursor(true));

  /** @param {string} key */
  function pressInGame(key) {
    if (key === "escape") showCursor(false);
    const isForCursor = !key.startsWith("arrow") || board.classList.contains("keyed");
    if (isForCursor && pressOnBoard(key)) {
      board.focus({ preventScroll: true });
      showCursor(true);
      return true;
    }
    const step = STEPS[key];
    const rival = RIVALS[key];
    if (document.body.matches("[data-mode=edit], [data-mode=puzzle]")) return false;
    if (step) button(step).onclick?.(new PointerEvent("click"));
    else if (rival !== undefined) void controller.goToRival(rival);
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
    if (key === "escape") controller.stop();
    const shortcut = SHORTCUTS[key];
    if (name === "snake" ? steering.press(key) : pressInGame(key)) event.preventDefault();
    else if (shortcut && part(shortcut).offsetParent) part(shortcut).click();
  });
}
