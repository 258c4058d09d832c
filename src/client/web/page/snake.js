// The Snake field.

/** @import { Cell, Direction, Scene, State } from "./types.js" */

import { STEPS, occupants, sizeOf } from "./cells.js";
import { likesMotion, redraw, svg } from "./dom.js";

/** Beyond this length, tracing the body for every frame costs more than gliding is worth. */
const LONGEST_GLIDING = 1500;
/** @type {Record<Direction, number>} */
const ANGLES = { r: 0, d: 90, l: 180, u: 270 };

export class SnakeField {
  #ground = svg("g");
  #things = svg("g");
  #body = svg("path", { class: "body" });
  #spine = svg("path", { class: "spine" });
  #head = head();
  element = svg(
    "svg",
    { class: "snake", "aria-hidden": "true" },
    this.#ground,
    this.#things,
    this.#body,
    this.#spine,
    this.#head,
  );
  /** @type {State | undefined} */
  #state;
  #frame = 0;

  /** @param {Scene} scene */
  draw({ state, game, result, hint }) {
    const { width, height } = sizeOf(state);
    const before = this.#state;
    this.#state = state;
    this.element.setAttribute("viewBox", `-0.5 -0.5 ${width} ${height}`);
    this.element.classList.toggle("dead", result?.outcome === "lost");
    this.element.classList.toggle("wraps", game.wrap === true);
    redraw(this.#ground, [game], () => ground(state));
    redraw(this.#things, [state.food, hint?.move], () => [
      ...(state.food ? [apple(state.food)] : []),
      ...(hint && state.body
        ? [signpost(state.body[0], /** @type {Direction} */ (hint.move))]
        : []),
    ]);
    if (state === before) return;
    cancelAnimationFrame(this.#frame);
    const isOneStepOn = state.moves === (before?.moves ?? NaN) + 1 && !result;
    const oldTail = before?.body?.at(-1);
    if (oldTail && isOneStepOn && likesMotion() && (state.length ?? 0) < LONGEST_GLIDING) {
      this.#glide(state, oldTail, performance.now());
    } else {
      this.#trace(state, undefined, 1);
    }
  }

  /**
   * @param {State} state
   * @param {Cell} oldTail
   * @param {number} start
   */
  #glide(state, oldTail, start) {
    const progress = Math.min(1, (performance.now() - start) / (state.tick ?? 1));
    this.#trace(state, oldTail, progress);
    if (progress < 1) this.#frame = requestAnimationFrame(() => this.#glide(state, oldTail, start));
  }

  /**
   * Draws the snake part of the way through its last step.
   * @param {State} state
   * @param {Cell | undefined} oldTail
   * @param {number} progress From 0 to 1.
   */
  #trace({ body = [], heading = "r" }, oldTail, progress) {
    const cells = oldTail ? [...body, oldTail] : body;
    /** @type {Cell} */
    let front = cells[0];
    let path = `M${front[1]} ${front[0]}h0`;
    for (let index = 1; index < cells.length; index += 1) {
      const [from, to] = [cells[index - 1], cells[index]];
      const step = stepBetween(from, to);
      const start = index === 1 ? 1 - progress : 0;
      const end = oldTail && index === cells.length - 1 ? 1 - progress : 1;
      const along = (/** @type {Cell} */ [row, col], /** @type {number} */ share) =>
        `${col + step[1] * share} ${row + step[0] * share}`;
      if (index === 1) {
        front = [from[0] + step[0] * start, from[1] + step[1] * start];
        path = `M${along(from, start)}`;
      }
      path += `L${along(from, end)}`;
      // A step through the edge is drawn leaving on one side and entering on the other.
      const wraps = from[0] + step[0] !== to[0] || from[1] + step[1] !== to[1];
      if (wraps) path += `M${along(to, start - 1)}L${along(to, end - 1)}`;
    }
    this.#body.setAttribute("d", path);
    this.#spine.setAttribute("d", path);
    this.#head.setAttribute(
      "transform",
      `translate(${front[1]} ${front[0]}) rotate(${ANGLES[heading]})`,
    );
  }
}

/**
 * @param {Cell} from
 * @param {Cell} to A neighbour, perhaps through an edge.
 */
function stepBetween(from, to) {
  return [to[0] - from[0], to[1] - from[1]].map((gap) =>
    Math.abs(gap) > 1 ? -Math.sign(gap) : gap,
  );
}

/** @param {State} state */
function ground(state) {
  const { width, height } = sizeOf(state);
  const rocks = occupants(state).filter(({ letter }) => letter === "X");
  const d = rocks
    .map(({ cell: [row, col] }) => `M${col - 0.28} ${row - 0.28}h.56v.56h-.56z`)
    .join("");
  return [
    svg("rect", { x: -0.5, y: -0.5, width, height, fill: "url(#lawn)" }),
    svg("path", { class: "rocks", d }),
  ];
}

function head() {
  const eye = (/** @type {number} */ cy) => [
    svg("circle", { class: "eye", cx: 0.1, cy, r: 0.15 }),
    svg("circle", { class: "pupil", cx: 0.15, cy, r: 0.08 }),
  ];
  return svg(
    "g",
    { class: "head" },
    svg("circle", { class: "skull", r: 0.44 }),
    ...eye(-0.2),
    ...eye(0.2),
  );
}

/** @param {Cell} cell */
function apple([row, col]) {
  return svg(
    "g",
    { class: "apple", transform: `translate(${col} ${row})` },
    svg("path", {
      class: "flesh",
      d: "M0-.22C.2-.38.42-.22.38.06S.16.44 0 .37C-.16.44-.34.34-.38.06S-.2-.38 0-.22Z",
    }),
    svg("path", { class: "leaf", d: "M0-.24C0-.42.12-.49.26-.47C.25-.32.14-.24 0-.24Z" }),
    svg("ellipse", { class: "shine", cx: -0.18, cy: -0.05, rx: 0.06, ry: 0.1 }),
  );
}

/**
 * @param {Cell} from
 * @param {Direction} direction
 */
function signpost([row, col], direction) {
  const [down, right] = STEPS[direction];
  const transform = `translate(${col + right} ${row + down}) rotate(${ANGLES[direction]})`;
  return svg("path", { class: "hint", d: "M-.25-.3.3 0-.25.3Z", transform });
}
