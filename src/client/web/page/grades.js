// Which of the listed moves a game's review has graded.

/** @import { Reply, Scene } from "./types.js" */

/** @type {Record<string, string | undefined>} */
export const GRADE_MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * By node.
 * @param {Scene} scene
 */
export function gradesOf({ seat: { review }, listed }) {
  /** @type {Map<number, Reply<"reviewed">>} */
  const grades = new Map();
  const byPly = new Map(review?.moves.map((move) => [move.ply, move]));
  let last = 0;
  for (const { id, parent, ply, move } of listed) {
    if (parent !== last || move !== review?.path[ply - 1]) continue;
    last = id;
    const reviewed = byPly.get(ply);
    if (reviewed) grades.set(id, reviewed);
  }
  return grades;
}
