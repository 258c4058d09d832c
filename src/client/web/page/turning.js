// Mirroring or rotating a review. The engine turns its moves, and writes them anew.

/** @import { Reply, SavedGame, Scene } from "./types.js" */
/** @import { Link } from "./link.js" */

import { linesTo, setUpLines } from "./commands.js";

/**
 * It replaces the game that the engine has turned to.
 * @param {Link} link
 * @param {Scene} scene As it was before the turn.
 * @param {string} command The `transform`.
 * @returns {Promise<SavedGame["review"]>}
 */
export async function turnedReview(link, scene, command) {
  const { review } = scene.seat;
  if (!review) return undefined;
  const betterLines = review.moves.map(({ ply, pv }) => [...review.path.slice(0, ply - 1), ...pv]);
  for (const line of setUpLines(scene, review.path)) void link.ask(line);
  for (const line of betterLines.flatMap((path) => linesTo(path, "variation"))) void link.ask(line);
  const nodes = review.path.length + betterLines.flat().length;
  const list = async () => {
    /** @type {Reply<"listed">[]} */
    const listed = [];
    await link.ask(`movelist nodes=${nodes}`, (it) => it.type === "listed" && listed.push(it));
    return listed;
  };
  // A node keeps its id when it is turned.
  const ids = new Map((await list()).map(({ id, parent, move }) => [`${parent} ${move}`, id]));
  if ((await link.ask(command)).error || !link.isOpen) return undefined;
  const turned = new Map((await list()).map((it) => [it.id, it]));
  const follow = (/** @type {string[]} */ path) => {
    let id = 0;
    return path.map((move) => {
      id = ids.get(`${id} ${move}`) ?? NaN;
      const node = turned.get(id);
      return { move: node?.move ?? move, text: node?.text ?? node?.move ?? move };
    });
  };

  const played = follow(review.path);
  const moves = review.moves.map((reviewed, index) => {
    const better = follow(betterLines[index]).slice(reviewed.ply - 1);
    const [pv, pvtext] = [better.map((it) => it.move), better.map((it) => it.text)];
    return {
      ...reviewed,
      ...played[reviewed.ply - 1],
      best: pv[0],
      besttext: pvtext[0],
      pv,
      pvtext,
    };
  });
  return link.isOpen ? { ...review, path: played.map((it) => it.move), moves } : undefined;
}
