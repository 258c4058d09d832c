// Mirroring or rotating a game. The engine turns its review's moves too, and writes them anew.

/** @import { SavedGame, Scene } from "./types.js" */
/** @import { Extras } from "./link.js" */

import { setUpLines } from "./commands.js";
import { edit } from "./edits.js";
import { link } from "./engine.js";
import { isReviewWritten, savedGames } from "./saved-games.js";
import * as table from "./table.js";

/**
 * @param {Scene} scene
 * @param {string} command The `transform`.
 * @param {Extras} [extras]
 */
export async function transform(scene, command, extras) {
  const { seat } = scene;
  const wasWritten = isReviewWritten(seat);
  table.useFreeSlot();
  const review = seat.review && (await turnedReview(scene, seat.review, command));
  await table.turnBack();
  if ((await edit(scene, [command], extras))?.error) return;
  if (review && wasWritten) review.writtenAt = seat.edits;
  await savedGames.put(Object.assign(seat, { review }));
}

/**
 * @param {Scene} scene As it was before the turn.
 * @param {NonNullable<SavedGame["review"]>} review
 * @param {string} command
 */
async function turnedReview(scene, review, command) {
  const turned = async (/** @type {string[]} */ path) => {
    for (const line of [...setUpLines(scene, path), command]) void link.ask(line);
    const { moves = [], text = moves } = (await link.ask("history")).last("history") ?? {};
    return { moves, text };
  };
  const played = await turned(review.path);
  const moves = review.moves.map(async (reviewed) => {
    const before = reviewed.ply - 1;
    const better = await turned([...review.path.slice(0, before), ...reviewed.pv]);
    const [pv, pvtext] = [better.moves.slice(before), better.text.slice(before)];
    const [move, text] = [played.moves[before], played.text[before]];
    return { ...reviewed, move, text, best: pv[0], besttext: pvtext[0], pv, pvtext };
  });
  return { ...review, path: played.moves, moves: await Promise.all(moves) };
}
