// What outlasts the page: the tab's games, and the person's choices.

/** @import { Display, GameName, Language, Seat } from "./protocol.js" */

/**
 * An object that `keep` writes to a storage. Where storage is barred or full, play goes on without.
 * @template {object} T
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 * @param {T} usual
 * @returns {T & { keep(): boolean }}
 */
function stored(storage, key, usual) {
  let found;
  try {
    found = JSON.parse(window[storage].getItem(key) ?? "{}");
  } catch {
    found = {};
  }
  return {
    ...usual,
    ...found,
    keep() {
      try {
        window[storage].setItem(key, JSON.stringify(this));
        return true;
      } catch {
        return false;
      }
    },
  };
}

export const tab = stored("sessionStorage", "boardline-1", {
  /** @type {GameName | undefined} */
  game: undefined,
  /**
   * Each game's native record, for when the server has lost it.
   * @type {Partial<Record<GameName, string>>}
   */
  records: {},
  /**
   * Release 0.1.0 kept the moves after the cursor only here.
   * @type {{ move: string }[] | undefined}
   */
  line: undefined,
});

/** @returns {Seat} */
export const emptySeat = () => ({
  pending: [],
  live: [],
  isStudy: false,
  isOwed: false,
  isUntouched: false,
  isOver: false,
  redoEnds: false,
});

/** What changes with every step, and so is kept apart from the long records. */
export const place = stored("sessionStorage", "boardline-place-1", {
  sessions: { table: "", analyst: "" },
  /** @type {Record<GameName, Seat>} */
  seats: { snake: emptySeat(), gomoku: emptySeat(), xiangqi: emptySeat() },
  /** The name of the collection that the engine has as its book. */
  book: "",
});

/**
 * @typedef {object} Shelved
 * @property {GameName} name
 * @property {string} record
 * @property {number} time
 * @property {boolean} isOver
 * @property {Seat["summary"]} summary
 */

/** The games that were replaced, the latest first. Other tabs add to it, so it is read afresh. */
export const shelf = () =>
  stored("localStorage", "boardline-shelf-1", { games: /** @type {Shelved[]} */ ([]) });

export const choices = stored("localStorage", "boardline-1", {
  /**
   * Unless it is chosen, it follows the browser's.
   * @type {Language | undefined}
   */
  language: undefined,
  showsProtocol: true,
  /** @type {GameName} */
  game: "xiangqi",
  /** @type {Record<GameName, Record<string, string>>} */
  settings: {
    snake: { size: "18x16", length: "3" },
    gomoku: { opponent: "white", level: "3" },
    xiangqi: { opponent: "black", level: "3" },
  },
  /** @type {Display} */
  display: {
    numbers: true,
    evaluation: true,
    letters: false,
    notation: { snake: "plain", gomoku: "algebraic", xiangqi: "chinese" },
  },
});
