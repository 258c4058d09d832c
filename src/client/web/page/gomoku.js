// The Gomoku board.

/** @import { Cell, Display, Scene } from "./protocol.js" */

import { FILES, cellsOf, letterAt, occupants, sizeOf } from "./cells.js";
import { range, redraw, svg } from "./dom.js";
import { PITCH, Points } from "./points.js";

const MARGIN = { x: 105, y: 105 };
const LABEL_OFFSET = 74;
const RADIUS = 46;

/** @type {Record<string, string | undefined>} */
const COLOURS = { x: "black", o: "white" };

export class GomokuBoard {
  #points;
  /** @type {Scene | undefined} */
  #scene;
  #isAlgebraic = true;

  /** @param {(move: string) => void} play */
  constructor(play) {
    this.#points = new Points({
      choose: (cell) => play(this.#name(cell)),
      describe: (cell) => this.#describe(cell),
    });
    this.element = this.#points.element;
    this.element.classList.add("gomoku");
  }

  /** @param {string} key */
  press(key) {
    return this.#points.press(key);
  }

  /**
   * @param {Scene} scene
   * @param {Display} display
   */
  draw(scene, display) {
    const { state, result, hint } = scene;
    const [points, size] = [this.#points, sizeOf(state)];
    const isNewSize = state.size !== this.#scene?.state.size;
    this.#scene = scene;
    this.#isAlgebraic = display.notation.gomoku === "algebraic";
    points.layOut(size, MARGIN, false);
    if (isNewSize) points.moveCursor([size.height >> 1, size.width >> 1]);

    const played = scene.line.slice(0, state.moves).map(({ move }) => move);
    redraw(points.lines, [size, this.#isAlgebraic], () => [
      ...lattice(size),
      ...this.#labels(size),
    ]);
    redraw(points.ghost, [state.turn, result], () => (result ? [] : [stone(state.turn)]));
    redraw(points.pieces, [state.cells, played, display.numbers], () =>
      this.#stones(scene, played, display),
    );
    redraw(points.over, [state.forbidden, result?.line, hint?.move], () => [
      ...(state.forbidden ?? []).map((cell) =>
        points.on(cell, "forbidden", svg("path", { d: "M-19-19 19 19M-19 19 19-19" })),
      ),
      ...(result?.line ?? []).map((cell) =>
        points.on(cell, "winning", svg("circle", { r: RADIUS })),
      ),
      ...(hint ? [points.on(cellsOf(hint.move)[0], "hint", svg("circle", { r: RADIUS - 8 }))] : []),
    ]);
  }

  /**
   * @param {Scene} scene
   * @param {string[]} played
   * @param {Display} display
   */
  #stones({ state }, played, display) {
    return occupants(state).map(({ cell, letter }) => {
      const number = played.indexOf(cell.join(",")) + 1;
      const isLast = state.last === cell.join(",");
      const group = this.#points.on(cell, `stone ${COLOURS[letter]}${isLast ? " last" : ""}`);
      group.append(
        svg("circle", { class: "shadow", r: RADIUS + 6, cx: 3, cy: 6 }),
        stone(COLOURS[letter]),
      );
      if (display.numbers && number)
        group.append(svg("text", { "font-size": number < 100 ? 44 : 36 }, `${number}`));
      if (isLast)
        group.append(svg("circle", { class: "mark", r: display.numbers ? RADIUS - 6 : 14 }));
      return group;
    });
  }

  /** @param {{ width: number, height: number }} size */
  #labels({ width, height }) {
    const label = (/** @type {number} */ x, /** @type {number} */ y, /** @type {string} */ text) =>
      svg("text", { class: "label", x, y, "font-size": 14 + 1.4 * Math.max(width, height) }, text);
    const edge = this.#isAlgebraic ? (height - 1) * PITCH + LABEL_OFFSET : -LABEL_OFFSET;
    return [
      ...range(width).map((col) =>
        label(col * PITCH, edge, this.#isAlgebraic ? FILES[col] : `${col}`),
      ),
      ...range(height).map((row) =>
        label(-LABEL_OFFSET, row * PITCH, `${this.#isAlgebraic ? height - row : row}`),
      ),
    ];
  }

  /**
   * A point as the board's labels name it, so that the engine's errors do too.
   * @param {Cell} cell
   */
  #name([row, col]) {
    if (!this.#scene || !this.#isAlgebraic) return `${row},${col}`;
    return `${FILES[col]}${sizeOf(this.#scene.state).height - row}`;
  }

  /** @param {Cell} cell */
  #describe(cell) {
    const letter = this.#scene ? letterAt(this.#scene.state, cell) : ".";
    return `${this.#name(cell)}, ${COLOURS[letter] ?? "empty"}`;
  }
}

/** @param {string | undefined} colour */
function stone(colour) {
  return svg("circle", { r: RADIUS, fill: `url(#${colour}-stone)` });
}

/** @param {{ width: number, height: number }} size */
function lattice({ width, height }) {
  const [right, bottom] = [(width - 1) * PITCH, (height - 1) * PITCH];
  const rows = range(height).map((row) => `M0 ${row * PITCH}H${right}`);
  const cols = range(width).map((col) => `M${col * PITCH} 0V${bottom}`);
  const inset = Math.min(width, height) >= 13 ? 3 : 2;
  const stars = [inset, height - 1 - inset].flatMap((row) => [
    [row, inset],
    [row, width - 1 - inset],
  ]);
  const centre = width % 2 && height % 2 ? [[height >> 1, width >> 1]] : [];
  return [
    svg("path", { class: "rule", d: [...rows, ...cols].join("") }),
    svg("rect", { class: "rule frame", width: right, height: bottom }),
    ...[...(Math.min(width, height) >= 9 ? stars : []), ...centre].map(([row, col]) =>
      svg("circle", { class: "star", cx: col * PITCH, cy: row * PITCH, r: 9 }),
    ),
  ];
}
