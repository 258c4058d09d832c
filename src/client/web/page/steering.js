// Snake's clock and controls. The engine has no clock: it only says how long a step should take.

/** @import { Direction } from "./types.js" */
/** @import { GameController } from "./controller.js" */

import { DIRECTION_KEYS } from "./cells.js";

const MAX_QUEUED_TURNS = 3;
const SWIPE_PIXELS = 22;
/** The steps a tick that the autopilot can be asked for. */
const SPEEDS = [1, 4, 16, 64];

/** @type {Record<Direction, Direction>} */
const OPPOSITES = { u: "d", d: "u", l: "r", r: "l" };
/** @type {Record<string, Direction | undefined>} */
const KEYS = { ...DIRECTION_KEYS, k: "u", j: "d", h: "l", l: "r" };

export class Steering {
  isRunning = false;
  isPiloted = false;
  speed = SPEEDS[0];
  /**
   * Turns not yet played; two within one tick are played in order.
   * @type {Direction[]}
   */
  #turns = [];
  /**
   * The turn that has been sent and is not yet in the state.
   * @type {Direction | undefined}
   */
  #sent;
  #isTicking = false;
  #controller;
  #changed;

  /**
   * @param {GameController} controller
   * @param {() => void} changed
   */
  constructor(controller, changed) {
    this.#controller = controller;
    this.#changed = changed;
  }

  /** The state, while there is a snake that can move. */
  get #live() {
    const state = this.#controller.scene?.state;
    return state?.game === "snake" && state.status === "playing" ? state : undefined;
  }

  /**
   * @param {string} key In lower case.
   * @returns {boolean} Whether it meant anything.
   */
  press(key) {
    const direction = KEYS[key];
    if (direction) this.turn(direction);
    else if (key === " " || key === "p" || key === "enter") this.toggle();
    else if (key === "escape") this.pause();
    else if (key === "o") this.togglePilot();
    else return false;
    return true;
  }

  /**
   * Steers, taking over from the autopilot and from a pause.
   * @param {Direction} direction
   */
  turn(direction) {
    const state = this.#live;
    if (!state) return;
    const heading = this.#turns.at(-1) ?? this.#sent ?? state.heading;
    const isIntoNeck = (state.length ?? 1) > 1 && heading === OPPOSITES[direction];
    if (isIntoNeck) return;
    if (direction !== heading && this.#turns.length < MAX_QUEUED_TURNS) this.#turns.push(direction);
    this.isPiloted = false;
    this.#resume();
  }

  /** Pauses, goes on, or after the end starts again. */
  toggle() {
    if (this.isRunning) this.pause();
    else if (this.#live) this.#resume();
    else void this.#controller.playAgain();
  }

  togglePilot() {
    this.isPiloted = !this.isPiloted;
    this.#turns = [];
    if (this.isPiloted) this.#resume();
    this.#changed();
  }

  nextSpeed() {
    this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length];
    this.#changed();
  }

  pause() {
    if (!this.isRunning) return;
    this.isRunning = false;
    this.#turns = [];
    void this.#controller.keepSnake();
    this.#changed();
  }

  /**
   * Steers by swipes over an element.
   * @param {Element} element
   */
  followSwipes(element) {
    /** @type {PointerEvent | undefined} */
    let anchor;
    element.addEventListener(
      "pointerdown",
      (event) => (anchor = /** @type {PointerEvent} */ (event)),
    );
    element.addEventListener("pointermove", (moved) => {
      const event = /** @type {PointerEvent} */ (moved);
      if (!anchor || !event.buttons) return;
      const [right, down] = [event.clientX - anchor.clientX, event.clientY - anchor.clientY];
      if (Math.hypot(right, down) < SWIPE_PIXELS) return;
      anchor = event;
      if (Math.abs(right) > Math.abs(down)) this.turn(right > 0 ? "r" : "l");
      else this.turn(down > 0 ? "d" : "u");
    });
  }

  #resume() {
    this.isRunning = this.#live !== undefined && !this.#controller.isBusy;
    this.#changed();
    if (!this.#isTicking) void this.#tick();
  }

  async #tick() {
    this.#isTicking = true;
    let due = performance.now();
    while (this.isRunning && this.#live) {
      this.#sent = this.#turns.shift();
      await this.#controller.step(
        this.isPiloted ? `auto ${this.speed}` : `move ${this.#sent ?? this.#live.heading}`,
      );
      this.#sent = undefined;
      // Lost time is not made up, which would rush the player.
      due = Math.max(due + (this.#live?.tick ?? 0), performance.now());
      await new Promise((resolve) => setTimeout(resolve, due - performance.now()));
    }
    [this.#isTicking, this.isRunning, this.#turns] = [false, false, []];
    this.isPiloted &&= this.#live !== undefined;
    this.#changed();
  }
}
