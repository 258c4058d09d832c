// The little that the page keeps in Web Storage: where the tab's games are, and the person's choices.

/** @import { Display, GameName, Language } from "./types.js" */

/** @typedef {"localStorage" | "sessionStorage"} StorageName */

/**
 * Where storage is barred, there is nothing in it.
 * @param {StorageName} storage
 * @param {string} key
 */
export function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/**
 * @param {StorageName} storage
 * @param {string} key
 */
export function forget(storage, key) {
  if (Object.keys(read(storage, key)).length) window[storage].removeItem(key);
}

/**
 * An object that `keep` writes to a storage. Where storage is barred or full, play goes on without.
 * @template {object} T
 * @param {StorageName} storage
 * @param {string} key
 * @param {T} usual
 * @returns {T & { keep(): boolean }}
 */
function stored(storage, key, usual) {
  return {
    ...usual,
    ...read(storage, key),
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

export const tab = stored("sessionStorage", "boardline-tab-2", {
  sessions: { game: "", analyst: "" },
  /** @type {GameName | undefined} */
  game: undefined,
  /**
   * The tab's saved game of each kind, and the engine's name for it.
   * @type {Partial<Record<GameName, { id: string, slot?: string }>>}
   */
  seats: {},
  /** The name of the collection that the engine has as its book. */
  book: "",
  /**
   * The games that it has records of.
   * @type {(string | undefined)[]}
   */
  bookKinds: [],
  /** Whether the files that the engine was handed last are that collection's. */
  isBookUploaded: false,
  /** Which of the tools for study is out. */
  tool: "moves",
});

export const choices = stored("localStorage", "boardline-1", {
  /**
   * Unless it is chosen, it follows the browser's.
   * @type {Language | undefined}
   */
  language: undefined,
  isProtocolOpen: false,
  analysis: { lines: "3", threads: "1", analyst: "external" },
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
