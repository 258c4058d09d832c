// What outlasts the page: the tab's games, and the person's choices.

/** @import { Display, GameName, Scene } from "./protocol.js" */

const KEY = "boardline-1";

/**
 * An object that `keep` writes to a storage. Where storage is barred or full, play goes on without.
 * @template {object} T
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {T} usual
 * @returns {T & { keep(): boolean }}
 */
function stored(storage, usual) {
  let found;
  try {
    found = JSON.parse(window[storage].getItem(KEY) ?? "{}");
  } catch {
    found = {};
  }
  return {
    ...usual,
    ...found,
    keep() {
      try {
        window[storage].setItem(KEY, JSON.stringify(this));
        return true;
      } catch {
        return false;
      }
    },
  };
}

export const tab = stored("sessionStorage", {
  session: "",
  /** @type {GameName | undefined} */
  game: undefined,
  /**
   * Each game's native record, for when the person turns back to it or the server has lost it.
   * @type {Partial<Record<GameName, string>>}
   */
  records: {},
  /**
   * The seed of each game last started from the chosen settings, and not typed or opened.
   * @type {Partial<Record<GameName, number>>}
   */
  seeds: {},
  /** @type {Scene["line"]} */
  line: [],
  /** The number of the move that the engine is thinking about as an opponent, or 0. */
  awaited: 0,
});

export const choices = stored("localStorage", {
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
