// What the Gomoku and Xiangqi boards share: a lattice of points, chosen by pointer or by cursor.

/** @import { Cell, Hands, Picture } from "./types.js" */

import { DIRECTION_KEYS, STEPS } from "./cells.js";
import { redraw, setText, svg } from "./dom.js";

/** The distance between points, in the picture's units. */
export const PITCH = 100;
/** A finger cannot tell points apart that are closer than this. */
const FINGER_PIXELS = 30;
const DRAG_PIXELS = 5;
const MAX_CAPTION = 6;

/**
 * @typedef {object} Handler
 * @property {(cell: Cell) => void} choose
 * @property {(cell: Cell) => string} describe For a screen reader.
 * @property {(cell: Cell) => boolean} [lift] Picks up what is there, if it may be dragged.
 * @property {(cell: Cell) => void} [drop]
 * @property {(cell: Cell) => boolean} [mayAim] Whether a tap on a small board should wait for a second.
 */

export class Points {
  lines = svg("g");
  under = svg("g");
  pieces = svg("g");
  over = svg("g");
  #notes = svg("g", { class: "notes" });
  /** What follows the mouse, or waits for a second tap. */
  ghost = svg("g", { class: "ghost", visibility: "hidden" });
  #wood = svg("rect", { class: "wood" });
  #cursorMark = svg("path", { class: "cursor", d: corners(50, 20) });
  element = svg("svg", { "aria-hidden": "true" });
  /** @type {Cell} */
  #cursor = [0, 0];
  #width = 1;
  #height = 1;
  #isFlipped = false;
  /** @type {PointerEvent | undefined} */
  #press;
  /** @type {SVGElement | undefined} */
  #dragged;
  /** @type {Cell | undefined} */
  #aim;
  #sights = svg("path", { class: "sights" });
  #hands;
  #handler;

  /**
   * @param {Hands} hands
   * @param {Handler} handler
   */
  constructor(hands, handler) {
    this.#hands = hands;
    this.#handler = handler;
    this.element.append(
      this.#wood,
      this.lines,
      this.#sights,
      this.under,
      this.ghost,
      this.pieces,
      this.over,
      this.#notes,
      this.#cursorMark,
    );
    this.element.onpointerdown = (event) => {
      this.#press = event.button === 0 && event.isPrimary ? event : undefined;
    };
    this.element.oncontextmenu = (event) => {
      const cell = this.cellUnder(event);
      if (!cell || document.body.dataset.mode !== "study" || this.#dragged) return;
      event.preventDefault();
      this.#press = undefined;
      hands.labels.write(cell);
    };
    this.element.onpointermove = (event) => this.#follow(event);
    this.element.onpointerup = this.element.onpointercancel = (event) => this.#release(event);
    this.element.onpointerleave = () => {
      if (!this.#dragged) this.#press = undefined;
      this.#haunt(this.#aim);
    };
  }

  /**
   * @param {{ width: number, height: number }} size In points.
   * @param {{ x: number, y: number }} margin
   * @param {boolean} isFlipped
   */
  layOut({ width, height }, margin, isFlipped) {
    [this.#width, this.#height, this.#isFlipped] = [width, height, isFlipped];
    const box = {
      x: -margin.x,
      y: -margin.y,
      width: (width - 1) * PITCH + 2 * margin.x,
      height: (height - 1) * PITCH + 2 * margin.y,
    };
    this.element.setAttribute("viewBox", Object.values(box).join(" "));
    for (const [name, value] of Object.entries(box)) this.#wood.setAttribute(name, `${value}`);
    this.moveCursor(this.#cursor);
  }

  /**
   * Where a cell is drawn.
   * @param {Cell} cell
   */
  at(cell) {
    const [row, col] = this.#turned(cell);
    return { x: col * PITCH, y: row * PITCH };
  }

  /**
   * A group whose origin is a cell.
   * @param {Cell} cell
   * @param {string} kind
   * @param {Node[]} children
   */
  on(cell, kind, ...children) {
    return svg(
      "g",
      { class: kind, transform: this.#shift(cell), "data-cell": `${cell}` },
      ...children,
    );
  }

  /**
   * Draws the position's labels, and the rings.
   * @param {Picture} picture
   */
  annotate({ state: { labels = [] }, rings }) {
    redraw(this.#notes, [labels, rings, this.#isFlipped], () => [
      ...Object.entries(rings).flatMap(([kind, cell]) =>
        cell ? this.on(cell, `ring-${kind}`, svg("circle", { r: 52 })) : [],
      ),
      ...labels.map(({ cell, text }) => this.on(cell, "point-label", caption(text))),
    ]);
  }

  /** Forgets a first tap, as when the position has changed. */
  lowerSights() {
    if (this.#aim) this.#haunt(undefined);
    this.#aim = undefined;
    this.#sights.removeAttribute("d");
  }

  /** @param {Cell} cell */
  moveCursor([row, col]) {
    const clamp = (/** @type {number} */ value, /** @type {number} */ count) =>
      Math.max(0, Math.min(count - 1, value));
    this.#cursor = [clamp(row, this.#height), clamp(col, this.#width)];
    this.#cursorMark.setAttribute("transform", this.#shift(this.#cursor));
  }

  /**
   * @param {string} key In lower case.
   * @returns {boolean} Whether it meant anything.
   */
  press(key) {
    const direction = DIRECTION_KEYS[key];
    if (direction) {
      const [down, right] = STEPS[direction].map((step) => (this.#isFlipped ? -step : step));
      this.moveCursor([this.#cursor[0] + down, this.#cursor[1] + right]);
      setText("spoken", this.#handler.describe(this.#cursor));
    } else if (key === " " || key === "enter") {
      this.#choose(this.#cursor);
    } else {
      return false;
    }
    return true;
  }

  /**
   * @param {Cell} cell
   * @returns {Cell}
   */
  #turned([row, col]) {
    return this.#isFlipped ? [this.#height - 1 - row, this.#width - 1 - col] : [row, col];
  }

  /** @param {Cell} cell */
  #shift(cell) {
    const { x, y } = this.at(cell);
    return `translate(${x} ${y})`;
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    const press = this.#press;
    const from = press && this.cellUnder(press);
    if (!press || !from) {
      if (event.pointerType === "mouse") this.#haunt(this.cellUnder(event));
      return;
    }
    const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    if (!this.#dragged && distance > DRAG_PIXELS) {
      const isLifted = this.#hands.editor.isOpen() || this.#handler.lift?.(from);
      const lifted = isLifted && this.pieces.querySelector(`[data-cell="${from}"]`);
      this.#dragged = lifted instanceof SVGElement ? lifted : undefined;
      if (this.#dragged) this.pieces.append(this.#dragged);
      if (this.#dragged) this.element.setPointerCapture(event.pointerId);
    }
    const { x, y } = this.#pointUnder(event);
    this.#dragged?.setAttribute("transform", `translate(${x} ${y})`);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const from = this.#press && this.cellUnder(this.#press);
    const dragged = this.#dragged;
    const cell = event.type === "pointerup" ? this.cellUnder(event) : undefined;
    this.#press = this.#dragged = undefined;
    if (from) dragged?.setAttribute("transform", this.#shift(from));
    const { editor } = this.#hands;
    if (from && dragged && editor.isOpen() && event.type === "pointerup" && `${cell}` !== `${from}`)
      return editor.move(from, cell);
    if (!from || !cell) return;
    const isSamePoint = `${cell}` === `${from}`;
    this.moveCursor(cell);
    if (dragged && !isSamePoint) this.#handler.drop?.(cell);
    else if (!dragged && isSamePoint) this.#tap(cell, event.pointerType === "touch");
  }

  /**
   * @param {Cell} cell
   * @param {boolean} isFinger
   */
  #tap(cell, isFinger) {
    const isSmall = PITCH * (this.element.getScreenCTM()?.a ?? 1) < FINGER_PIXELS;
    const isFirst = isFinger && isSmall && `${cell}` !== `${this.#aim}`;
    this.lowerSights();
    if (!isFirst || !this.#handler.mayAim?.(cell)) return this.#choose(cell);
    const { x, y } = this.at(cell);
    const [right, bottom] = [this.#width, this.#height].map((count) => (count - 1) * PITCH);
    this.#aim = cell;
    this.#sights.setAttribute("d", `M0 ${y}H${right}M${x} 0V${bottom}`);
    this.#haunt(cell);
  }

  /** @param {Cell} cell */
  #choose(cell) {
    const { editor, labels, mayMove } = this.#hands;
    if (editor.isOpen()) editor.tap(cell);
    else if (labels.isArmed) labels.write(cell);
    else if (mayMove(true)) this.#handler.choose(cell);
  }

  /** @param {MouseEvent} event */
  #pointUnder({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM()?.inverse());
  }

  /** @param {MouseEvent} event */
  cellUnder(event) {
    const { x, y } = this.#pointUnder(event);
    const [row, col] = [Math.round(y / PITCH), Math.round(x / PITCH)];
    const isInside = row >= 0 && row < this.#height && col >= 0 && col < this.#width;
    return isInside ? this.#turned([row, col]) : undefined;
  }

  /** @param {Cell | undefined} cell */
  #haunt(cell) {
    this.ghost.setAttribute("visibility", cell ? "visible" : "hidden");
    if (cell) this.ghost.setAttribute("transform", this.#shift(cell));
  }
}

/**
 * A few letters for a point, as large as will fit there.
 * @param {string} text
 */
export function caption(text) {
  const letters = [...text];
  const shown =
    letters.length > MAX_CAPTION ? `${letters.slice(0, MAX_CAPTION - 1).join("")}…` : text;
  // A Chinese character is about as wide as two letters.
  const width = shown.length + (shown.match(/[\u2e80-\uffef]/g)?.length ?? 0);
  return svg("text", { "font-size": Math.max(22, Math.min(50, 76 / width ** 0.75)) }, shown);
}

/**
 * The path of four corner brackets round the origin.
 * @param {number} reach From the origin to a bracket's corner.
 * @param {number} arm How far its arms run back towards the axes; negative, they run outwards.
 * @param {number[]} sides Which of left (-1) and right (1) to draw.
 */
export function corners(reach, arm, sides = [-1, 1]) {
  const bracket = (/** @type {number} */ x, /** @type {number} */ y) =>
    `M${x * (reach - arm)} ${y * reach}H${x * reach}V${y * (reach - arm)}`;
  return sides.map((x) => bracket(x, -1) + bracket(x, 1)).join("");
}
