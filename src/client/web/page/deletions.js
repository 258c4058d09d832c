// Taking back `delete` or `merge`, which the engine cannot: the game is opened again as it was before.

/** @import { SavedGame, Scene } from "./types.js" */
/** @import { Answer } from "./link.js" */
/** @import { Table } from "./table.js" */

import { newSavedGame, savedGames } from "./saved-games.js";
import { claimOrCopy, copyOf } from "./seats.js";

/**
 * @typedef {object} Deletion
 * @property {string} id The game that it was made in.
 * @property {SavedGame} before A copy of that, which is saved if notes or variations went.
 * @property {string | Blob} record The copy's.
 */

export class Deletions {
  /** @type {Deletion[]} */
  #made = [];
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** The deletion that was the last change to the game on the table, if one was. */
  get last() {
    const seat = this.#table.scene?.seat;
    return this.#made.findLast(
      ({ id, before }) => id === seat?.id && before.edits + 1 === seat.edits,
    );
  }

  /**
   * @param {Scene} scene
   * @param {() => Promise<Answer | undefined>} remove Deletes the cursor's move.
   * @param {boolean} losesWork Whether notes or variations go with it.
   * @returns {Promise<Deletion | undefined>}
   */
  async make({ seat }, remove, losesWork) {
    const record = (await savedGames.record(seat.id)) ?? "";
    const before = { ...copyOf(seat), time: Date.now(), source: undefined, isBeforeDeletion: true };
    const deletion = { id: seat.id, before, record };
    // The copy comes first, so that there is no moment without one.
    if (losesWork) await savedGames.put(before, record);
    const error = (await remove())?.error;
    if (error && error.code !== "offline") await savedGames.remove(before.id);
    if (error) return undefined;
    this.#made.push(deletion);
    return deletion;
  }

  /** @param {Deletion} deletion */
  async undo(deletion) {
    const { before, record } = deletion;
    const seat = this.#table.scene?.seat;
    const isLast = deletion === this.last;
    this.#made = this.#made.filter((other) => other !== deletion);
    // The copy may have been opened and changed since.
    const saved = await claimOrCopy(before.id);
    const isSpare = saved?.isBeforeDeletion && saved.edits === before.edits && !saved.isOnTable;
    if (seat && isLast) {
      // The clocks are left as they are, since time that was spent is not given back.
      Object.assign(seat, {
        edits: before.edits,
        path: before.path,
        journal: before.journal,
        reading: before.reading,
      });
      await savedGames.put(seat, record);
      await this.#table.restore(seat);
    } else {
      // What was done since is not lost for it: that game goes among the earlier ones.
      const again = { ...before, id: newSavedGame(before.name).id, isBeforeDeletion: false };
      await savedGames.put(again, record);
      await this.#table.restore(again);
    }
    if (isSpare) await savedGames.remove(saved.id);
    if (!saved?.isOnTable) savedGames.release(before.id);
  }
}
