// The Gomoku board.

/** @import { Cell, Display, Hands, Picture } from "./types.js" */

import { FILES, cellsOf, endsTurn, letterAt, occupants, sizeOf } from "./cells.js";
import { range, redraw, svg } from "./dom.js";
import { notify } from "./notice.js";
import { PITCH, Points, caption } from "./points.js";
import { say } from "./words.js";

const MARGIN = { x: 105, y: 105 };
const LABEL_OFFSET = 74;
const RADIUS = 46;

/** @type {Record<string, string | undefined>} */
const COLOURS = { x: "black", o: "white" };

export class GomokuBoard {
  points;
  #hands;
  /** @type {Picture | undefined} */
  #picture;
  #isAlgebraic = true;

  /** @param {Hands} hands */
  constructor(hands) {
    this.#hands = hands;
    this.points = new Points(hands, {
      choose: (cell) => this.#choose(cell),
      describe: (cell) => this.#describe(cell),
      mayAim: (cell) => {
        // A point that cannot be played is refused at once.
        const isOpen = this.#picture?.legal.some((move) => `${cellsOf(move)[0]}` === `${cell}`);
        const mayMove = hands.mayMove(false) && isOpen === true;
        if (mayMove) notify(say("tap-again"), { kind: "note" });
        return mayMove;
      },
    });
    this.element = this.points.element;
    this.element.classList.add("gomoku");
  }

  /** @param {string} key */
  press(key) {
    return this.points.press(key);
  }

  /**
   * @param {Picture} picture
   * @param {Display} display
   */
  draw(picture, display) {
    const { state, result, path, pointers } = picture;
    const points = this.points;
    const size = sizeOf(state);
    const before = this.#picture?.state;
    this.#picture = picture;
    this.#isAlgebraic = display.notation.gomoku === "algebraic";
    points.layOut(size, MARGIN, false);
    if (state.size !== before?.size) points.moveCursor([size.height >> 1, size.width >> 1]);
    if (state.cells !== before?.cells) points.lowerSights();

    const turns = path.filter(endsTurn).map((move) => `${cellsOf(move)[0]}`);
    const zone = zoneOf(picture);
    redraw(points.lines, [size, this.#isAlgebraic], () => [
      ...lattice(size),
      ...this.#labels(size),
    ]);
    redraw(points.under, [zone], () => zone.map((cell) => points.on(cell, "zone", square())));
    redraw(points.ghost, [state.turn], () => [stone(state.turn)]);
    redraw(points.pieces, [state.cells, turns, display.numbers], () =>
      this.#stones(picture, turns, display),
    );
    redraw(
      points.over,
      [state.forbidden, state.offers, result?.line, pointers, state.labels],
      () => [
        ...(state.forbidden ?? []).map((cell) =>
          points.on(cell, "forbidden", svg("path", { d: "M-19-19 19 19M-19 19 19-19" })),
        ),
        ...(state.offers ?? []).map((cell) => points.on(cell, "offer", stone("black"))),
        ...(result?.line ?? []).map((cell) =>
          points.on(cell, "winning", svg("circle", { r: RADIUS })),
        ),
        ...this.#markers(picture),
      ],
    );
    points.annotate(picture);
  }

  /** @param {Cell} cell */
  #choose(cell) {
    if (!this.#picture) return;
    const { phase = "stone" } = this.#picture.state;
    if (phase === "choose" || phase === "declare") return notify(say("decide-first"));
    this.#hands.play((phase === "stone" ? "" : `${phase}:`) + this.#name(cell));
  }

  /** @param {Picture} picture */
  #markers({ pointers, state }) {
    const labelled = new Set(state.labels?.map(({ cell }) => `${cell}`));
    const taken = new Set();
    return pointers.flatMap(({ move, kind, label = "" }) => {
      const [cell] = cellsOf(move);
      if (!cell || taken.has(`${cell}`)) return [];
      taken.add(`${cell}`);
      const isDot = !label && (kind === "next" || kind === "branch") && !labelled.has(`${cell}`);
      const disc = svg("circle", { r: isDot ? RADIUS / 2 : RADIUS - 6 });
      return this.points.on(
        cell,
        `pointer ${kind}`,
        disc,
        caption(labelled.has(`${cell}`) ? "" : label),
      );
    });
  }

  /**
   * @param {Picture} picture
   * @param {string[]} turns The point of each turn.
   * @param {Display} display
   */
  #stones({ state }, turns, display) {
    return occupants(state).map(({ cell, letter }) => {
      const number = turns.indexOf(`${cell}`) + 1;
      const isLast = number > 0 && number === turns.length;
      const group = this.points.on(cell, `stone ${COLOURS[letter]}${isLast ? " last" : ""}`);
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
   * A point as the board's labels name it, also in the protocol's panel.
   * @param {Cell} cell
   */
  #name([row, col]) {
    if (!this.#picture || !this.#isAlgebraic) return `${row},${col}`;
    return `${FILES[col]}${sizeOf(this.#picture.state).height - row}`;
  }

  /** @param {Cell} cell */
  #describe(cell) {
    const state = this.#picture?.state;
    const letter = state ? letterAt(state, cell) : ".";
    const isAmong = (/** @type {Cell[]} */ cells = []) => cells.some((at) => `${at}` === `${cell}`);
    let content = letter === "." ? say("empty") : say(`piece.${letter}`);
    if (isAmong(state?.forbidden)) content = say("forbidden");
    if (isAmong(state?.offers)) content = say("offered");
    return `${this.#name(cell)}, ${content}`;
  }
}

/**
 * The points that an opening rule leaves for the next stone, if it bars any.
 * @param {Picture} picture
 */
function zoneOf({ state, legal }) {
  const free = state.cells.split(".").length - 1 - (state.forbidden?.length ?? 0);
  const isNarrowed = state.duty && state.phase === "stone" && legal.length < free;
  return isNarrowed ? legal.flatMap(cellsOf) : [];
}

function square() {
  return svg("rect", { x: -PITCH / 2, y: -PITCH / 2, width: PITCH, height: PITCH });
}

/** @param {string | undefined} colour */
export function stone(colour) {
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
