// Taking back `delete` or `merge`, which the engine cannot: the game is opened again as it was before.

/** @import { SavedGame, Scene } from "./types.js" */
/** @import { Extras } from "./link.js" */

import { leave, onGame } from "./actions.js";
import { release } from "./claims.js";
import { linesTo } from "./commands.js";
import { edit } from "./edits.js";
import { addNote, notify } from "./notice.js";
import { savedGames } from "./saved-games.js";
import { claimOrCopy, copyOf } from "./seats.js";
import * as table from "./table.js";
import { moveName, say } from "./words.js";

/**
 * @typedef {object} Deletion
 * @property {string} id The game that it was made in.
 * @property {string[]} path To the cursor before it.
 * @property {SavedGame} before A copy of the game, which is saved if notes or variations went.
 * @property {string | Blob} record The copy's.
 */

/** @type {Deletion[]} */
let made = [];

/** The deletion that was the last change to the game on the table, if one was. */
export function last() {
  const seat = table.scene?.seat;
  return made.findLast(({ id, before }) => id === seat?.id && before.edits + 1 === seat.edits);
}

/** Deletes the move that is on show, and all that follows it. */
export function remove() {
  const shown = table.scene?.path;
  return onGame(async (scene) => {
    if (`${scene.path}` === `${shown}`) await removeNow(scene, "delete");
  });
}

/**
 * @param {Scene} scene
 * @param {string} line
 * @param {Extras} [extras]
 */
export async function removeNow(scene, line, extras) {
  const { deletion } = await make(scene, line, Boolean(scene.list.work), extras);
  if (!deletion) return;
  const gone = scene.listed.find(({ id }) => id === scene.state.node);
  const move = moveName(gone?.move ?? "", gone?.text);
  const offer = { label: say("undelete"), act: () => undelete(deletion) };
  notify(say("deleted", { move }), { kind: "note", offer });
}

/**
 * Makes a change that is too wide to take back by hand.
 * @param {string} line
 */
export const rework = (line) =>
  onGame(async (scene) => {
    const { answer, deletion } = await make(scene, line, false);
    if (deletion)
      addNote(say("game-changed"), { label: say("take-back"), act: () => undelete(deletion) });
    return answer;
  });

export const undelete = (deletion = last()) =>
  leave(async () => {
    notify("");
    if (deletion) await undo(deletion);
  });

/**
 * @param {Scene} scene
 * @param {string} line
 * @param {boolean} losesWork Whether notes or variations go with it.
 * @param {Extras} [extras]
 */
async function make(scene, line, losesWork, extras) {
  const { seat, path } = scene;
  const record = (await savedGames.record(seat.id)) ?? "";
  const before = { ...copyOf(seat), time: Date.now(), source: undefined, isBeforeDeletion: true };
  // The copy comes first, so that there is no moment without one.
  if (losesWork) await savedGames.put(before, record);
  const answer = await edit(scene, [line], extras);
  if (answer?.error && answer.error.code !== "offline") await savedGames.remove(before.id);
  if (answer?.error) return { answer };
  const deletion = { id: seat.id, path, before, record };
  made.push(deletion);
  return { answer, deletion };
}

/** @param {Deletion} deletion */
async function undo(deletion) {
  const { path, before, record } = deletion;
  const seat = table.scene?.seat;
  const isLast = deletion === last();
  made = made.filter((other) => other !== deletion);
  // The copy may have been opened and changed since.
  const saved = await claimOrCopy(before.id);
  const isSpare = saved?.isBeforeDeletion && saved.edits === before.edits && !saved.isOnTable;
  if (seat && isLast) {
    // The clocks are left as they are, since time that was spent is not given back.
    const { edits, journal, reading } = before;
    await savedGames.put(Object.assign(seat, { edits, journal, reading }), record);
    await table.restore(seat, seat.name === "snake" ? [] : linesTo(path));
  } else {
    // What was done since is not lost for it: that game goes among the earlier ones.
    const again = { ...copyOf(before), isBeforeDeletion: false };
    await savedGames.put(again, record);
    await table.restore(again);
  }
  if (isSpare) await savedGames.remove(saved.id);
  if (!saved?.isOnTable) release(before.id);
}
