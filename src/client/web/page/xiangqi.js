// The Xiangqi board.

/** @import { Cell, Display, Hands, Picture, Pointer, State } from "./types.js" */

import { FILES, cellsOf, letterAt, occupants, squareOf } from "./cells.js";
import { likesMotion, range, redraw, svg } from "./dom.js";
import { PITCH, Points, caption, corners } from "./points.js";
import { notify } from "./notice.js";
import { say, sideName } from "./words.js";

const SIZE = { width: 9, height: 10 };
const MARGIN = { x: 78, y: 88 };
const LABEL_OFFSET = 66;
const RADIUS = 44;
const SLIDE_MS = 200;
const RED_FILES = "九八七六五四三二一";

/**
 * For each FEN letter: Red's and Black's glyphs, and its WXF letter.
 * @type {Record<string, string[]>}
 */
const PIECES = {
  k: ["帥", "將", "K"],
  a: ["仕", "士", "A"],
  b: ["相", "象", "E"],
  n: ["傌", "馬", "H"],
  r: ["俥", "車", "R"],
  c: ["炮", "砲", "C"],
  p: ["兵", "卒", "P"],
};

/** The points where cannons and soldiers start, which a board marks. */
const POSTS = [2, 7]
  .flatMap((row) => [1, 7].map((col) => [row, col]))
  .concat([3, 6].flatMap((row) => [0, 2, 4, 6, 8].map((col) => [row, col])));

/** @param {string} letter */
export function sideOf(letter) {
  if (letter === ".") return undefined;
  return letter === letter.toUpperCase() ? "red" : "black";
}

export class XiangqiBoard {
  points;
  #hands;
  /** @type {Picture | undefined} */
  #picture;
  /** @type {Cell | undefined} */
  #held;
  /** The move that was made by dragging, and so needs no slide. */
  #dropped = "";

  /** @param {Hands} hands */
  constructor(hands) {
    this.#hands = hands;
    this.points = new Points(hands, {
      choose: (cell) => this.#choose(cell),
      describe: (cell) => this.#describe(cell),
      lift: (cell) => this.#lift(cell),
      drop: (cell) => {
        this.#dropped = this.#held ? squareOf(this.#held) + squareOf(cell) : "";
        if (this.#dropped) this.#play(this.#dropped);
      },
    });
    this.element = this.points.element;
    this.element.classList.add("xiangqi");
  }

  /** @param {string} key */
  press(key) {
    if (key !== "escape") return this.points.press(key);
    this.#hold(undefined);
    return false;
  }

  /**
   * @param {Picture} picture
   * @param {Display} display
   */
  draw(picture, display) {
    const { state, pointers, isFlipped } = picture;
    const before = this.#picture?.state;
    const points = this.points;
    this.#picture = picture;
    points.layOut(SIZE, MARGIN, isFlipped);
    if (state.cells !== before?.cells) {
      this.#held = undefined;
      const general = generalToMove(state);
      if (general && (!before || state.moves === 0) && picture.legal.length)
        points.moveCursor(general);
    }
    const notation = display.notation.xiangqi;
    const slides = state.moves === (before?.moves ?? NaN) + 1 && state.last !== this.#dropped;
    redraw(points.lines, [isFlipped, notation], () => [...lattice(), ...this.#labels(notation)]);
    redraw(points.pieces, [state.cells, isFlipped, display.letters], () =>
      this.#pieces(state, display, slides),
    );
    const shown = pointers.filter(
      ({ move }, rank) => pointers.findIndex((it) => it.move === move) === rank,
    );
    redraw(points.over, [shown, isFlipped], () => shown.map((it) => this.#arrow(it)).reverse());
    points.annotate(picture);
    this.#hold(this.#held);
  }

  /** @param {Cell} cell */
  #choose(cell) {
    if (!this.#picture) return;
    const { state } = this.#picture;
    const side = sideOf(letterAt(state, cell));
    if (side === state.turn) this.#hold(`${cell}` === `${this.#held}` ? undefined : cell);
    else if (this.#held) this.#play(squareOf(this.#held) + squareOf(cell));
    else if (side) notify(say("pick-own-piece", { side: sideName(state.turn) }));
  }

  /** @param {string} move The piece stays in the hand if the rules refuse it. */
  #play(move) {
    if (this.#picture?.legal.includes(move)) this.#hold(undefined);
    this.#hands.play(move);
  }

  /** @param {Cell} cell */
  #lift(cell) {
    const state = this.#picture?.state;
    if (!state || sideOf(letterAt(state, cell)) !== state.turn) return false;
    if (!this.#hands.mayMove(false)) return false;
    this.#hold(cell);
    return true;
  }

  /**
   * Picks a piece up, or none, and redraws the marks that depend on it.
   * @param {Cell | undefined} cell
   */
  #hold(cell) {
    if (!this.#picture) return;
    this.#held = cell;
    const { state, legal } = this.#picture;
    const points = this.points;
    const targets = legal
      .filter((move) => cell && move.startsWith(squareOf(cell)))
      .map((move) => cellsOf(move)[1]);
    const [from, to] = state.last ? cellsOf(state.last) : [];
    const checked = state.check ? generalToMove(state) : undefined;
    const disc = (
      /** @type {Cell | undefined} */ at,
      /** @type {string} */ kind,
      /** @type {number} */ r,
    ) => (at ? [points.on(at, kind, svg("circle", { r }))] : []);
    points.under.replaceChildren(
      ...disc(from, "left", 17),
      ...disc(to, "arrived", RADIUS + 7),
      ...disc(checked, "checked", RADIUS + 24),
      ...disc(cell, "held", RADIUS + 8),
      ...targets.flatMap((at) => disc(at, "target", letterAt(state, at) === "." ? 14 : RADIUS + 8)),
    );
  }

  /**
   * @param {State} state
   * @param {Display} display
   * @param {boolean} slides Whether to animate the last move.
   */
  #pieces(state, display, slides) {
    const [from, to] = state.last ? cellsOf(state.last) : [];
    const isMoved = (/** @type {{ cell: Cell }} */ { cell }) => Number(`${cell}` === `${to}`);
    // The moved piece is drawn last, to pass over the others.
    return occupants(state)
      .sort((a, b) => isMoved(a) - isMoved(b))
      .map(({ cell, letter }) => {
        const body = piece(letter, display.letters);
        if (slides && isMoved({ cell }) && likesMotion()) {
          const [start, end] = [this.points.at(from), this.points.at(cell)];
          const transform = [`translate(${start.x - end.x}px, ${start.y - end.y}px)`, "none"];
          body.animate({ transform }, { duration: SLIDE_MS, easing: "ease-out" });
        }
        const group = this.points.on(cell, `piece ${sideOf(letter)}`, body);
        group.dataset.square = squareOf(cell);
        return group;
      });
  }

  /** @param {Pointer} pointer */
  #arrow({ move, kind, label }) {
    const [from, to] = cellsOf(move).map((cell) => this.points.at(cell));
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    const [shaft, head] = ["next", "branch", "book"].includes(kind) ? [5, 18] : [9, 26];
    const neck = length - 1.6 * head;
    const d = `M26-${shaft}H${neck}V-${head}L${length} 0 ${neck} ${head}V${shaft}H26Z`;
    const transform = `translate(${from.x} ${from.y}) rotate(${angle})`;
    const arrow = svg("g", { class: `pointer ${kind}` }, svg("path", { d, transform }));
    if (!label || kind.startsWith("hint")) return arrow;
    // Two arrows may end on one point, so the label lies short of it.
    const along = (/** @type {"x" | "y"} */ axis) =>
      to[axis] + ((from[axis] - to[axis]) * Math.min(70, length / 2)) / length;
    const place = { transform: `translate(${along("x")} ${along("y")}) scale(.6)` };
    arrow.append(svg("g", place, svg("circle", { r: RADIUS }), caption(label)));
    return arrow;
  }

  /**
   * The files, and for ICCS the ranks, as the notation names them.
   * @param {string} notation
   */
  #labels(notation) {
    const label = (/** @type {number} */ x, /** @type {number} */ y, /** @type {string} */ text) =>
      svg("text", { class: "label", x, y, "font-size": 22 }, text);
    const edge = (/** @type {number} */ row, /** @type {(col: number) => string} */ name) =>
      range(SIZE.width).map((col) => {
        const { x, y } = this.points.at([row, col]);
        return label(x, y + (y ? LABEL_OFFSET : -LABEL_OFFSET), name(col));
      });
    if (notation === "plain") {
      const ranks = range(SIZE.height).map((row) =>
        label(-62, this.points.at([row, 0]).y, squareOf([row, 0])[1]),
      );
      return [...ranks, ...[0, 9].flatMap((row) => edge(row, (col) => FILES[col]))];
    }
    const red = edge(9, (col) => (notation === "chinese" ? RED_FILES[col] : `${SIZE.width - col}`));
    return [...red, ...edge(0, (col) => `${col + 1}`)];
  }

  /** @param {Cell} cell */
  #describe(cell) {
    const letter = this.#picture ? letterAt(this.#picture.state, cell) : ".";
    return `${squareOf(cell)}, ${letter === "." ? say("empty") : say(`piece.${letter}`)}`;
  }
}

/** @param {State} state */
function generalToMove(state) {
  return occupants(state).find(({ letter }) => letter === (state.turn === "red" ? "K" : "k"))?.cell;
}

/**
 * @param {string} letter
 * @param {boolean} isLatin
 */
export function piece(letter, isLatin) {
  const [red, black, latin] = PIECES[letter.toLowerCase()];
  const glyph = sideOf(letter) === "red" ? red : black;
  return svg(
    "g",
    {},
    svg("circle", { class: "shadow", r: RADIUS + 7, cx: 2, cy: 8 }),
    svg("circle", { class: "rim", r: RADIUS, cy: 3 }),
    svg("circle", { class: "face", r: RADIUS - 1, cy: -1 }),
    svg("circle", { class: "ring", r: RADIUS - 8, cy: -1 }),
    svg("text", { y: isLatin ? -2 : -3 }, isLatin ? latin : glyph),
  );
}

function lattice() {
  const ranks = range(SIZE.height).map((row) => `M0 ${row * PITCH}H800`);
  const files = range(SIZE.width).map(
    (col) => `M${col * PITCH} 0V400${col % 8 ? "m0 100" : ""}V900`,
  );
  const palaces = "M300 0 500 200M500 0 300 200M300 700 500 900M500 700 300 900";
  const posts = POSTS.map(([row, col]) => {
    const sides = [-1, 1].filter((side) => col + side >= 0 && col + side < SIZE.width);
    return svg("path", {
      class: "rule",
      d: corners(7, -14, sides),
      transform: `translate(${col * PITCH} ${row * PITCH})`,
    });
  });
  return [
    svg("path", { class: "rule", d: [...ranks, ...files, palaces].join("") }),
    svg("rect", { class: "rule frame", x: -9, y: -9, width: 818, height: 918 }),
    ...posts,
    ...[..."楚河漢界"].map((glyph, index) =>
      svg("text", { class: "river", x: [150, 250, 550, 650][index], y: 448 }, glyph),
    ),
  ];
}
