// The game's tree, as the `tree` command lists it.

/** @import { Reply } from "./protocol.js" */

import { endsTurn } from "./cells.js";

/**
 * @typedef {object} Branch
 * @property {number} id
 * @property {Branch | undefined} parent
 * @property {Branch[]} children
 * @property {string} move Empty at the root.
 * @property {string} text
 * @property {number} turns How many turns have ended, with this move.
 * @property {string} mark
 * @property {string} comment
 * @property {string} [outcome] Of a game that ended here.
 * @property {string} [reason]
 * @property {boolean} [isEnd] Whether the game stops here, so that the children are analysis.
 */

let versions = 0;

export class Tree {
  /** @type {Branch} */
  root = {
    id: 0,
    parent: undefined,
    children: [],
    move: "",
    text: "",
    turns: 0,
    mark: "",
    comment: "",
  };
  fen = "";
  /** Differs between trees, and changes as one grows. */
  version = (versions += 1);
  #byId = new Map([[0, this.root]]);

  get size() {
    return this.#byId.size;
  }

  /** @param {number} id */
  find(id) {
    return this.#byId.get(id);
  }

  /** @param {Omit<Reply<"node">, "type" | "source" | "ply">} node Its parent is there already. */
  add({ id, parent: parentId, move, text, fen = "", mark = "", comment = "", ...rest }) {
    const { outcome, reason, end } = rest;
    const ending = { outcome, reason, isEnd: Boolean(outcome ?? end) };
    const parent = parentId === null ? undefined : this.find(parentId);
    if (!parent || !move) {
      this.fen = fen;
      return Object.assign(this.root, { comment }, ending);
    }
    const turns = parent.turns + Number(endsTurn(move));
    /** @type {Branch} */
    const branch = { id, parent, children: [], move, text: text ?? move, turns, mark, comment };
    Object.assign(branch, ending);
    parent.children.push(branch);
    this.#byId.set(id, branch);
    return branch;
  }

  /**
   * Stands in for a move that has been played, until the engine can list the tree again.
   * @param {Branch} parent
   * @param {Reply<"played">} played
   */
  grow(parent, { move, text }) {
    this.version = versions += 1;
    const known = parent.children.find((child) => child.move === move);
    return known ?? this.add({ id: -this.version, parent: parent.id, move, text });
  }

  /**
   * The branch that `moves` lead to, if the tree has them all.
   * @param {string[]} moves
   */
  at(moves) {
    const branches = this.follow(moves);
    return branches.length === moves.length ? (branches.at(-1) ?? this.root) : undefined;
  }

  /**
   * The branches that `moves` lead through, as far as the tree has them.
   * @param {string[]} moves
   */
  follow(moves) {
    const branches = [];
    let at = this.root;
    for (const move of moves) {
      const next = at.children.find((child) => child.move === move);
      if (!next) break;
      branches.push(next);
      at = next;
    }
    return branches;
  }
}

/**
 * The branches from the root's child down to `branch`.
 * @param {Branch} branch
 */
export function lineTo(branch) {
  const line = [];
  for (let at = branch; at.parent; at = at.parent) line.push(at);
  return line.reverse();
}

/** @param {Branch} branch */
export const pathTo = (branch) => lineTo(branch).map(({ move }) => move);

/**
 * The move that a line goes on with. There is none after the game's end.
 * @param {Branch} branch
 * @returns {Branch | undefined}
 */
export const nextOf = ({ isEnd, children }) => (isEnd ? undefined : children[0]);

/**
 * Where the line through `branch` ends.
 * @param {Branch} branch
 */
export function endOf(branch) {
  let at = branch;
  for (let next = nextOf(at); next; next = nextOf(at)) at = next;
  return at;
}

/**
 * The nearest move at or before `branch` that has a rival.
 * @param {Branch} branch
 */
export const forkOf = (branch) =>
  lineTo(branch).findLast(({ parent }) => parent && parent.children.length > 1);

/** @param {Branch} branch */
export const isMainLine = (branch) => !lineTo(branch).some(startsVariation);

/** @param {Branch} branch */
export const startsVariation = (branch) => branch.parent && nextOf(branch.parent) !== branch;

/**
 * Whether a move, or any after it, has a note or a variation.
 * @param {Branch} branch
 */
export function holdsWork(branch) {
  for (let at = branch; at; at = at.children[0]) {
    if (at.comment || at.mark || at.children.length > (at.isEnd ? 0 : 1)) return true;
  }
  return false;
}
