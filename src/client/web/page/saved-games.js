// The games that the browser keeps, in IndexedDB.

/** @import { GameName, SavedGame } from "./types.js" */

import { changed } from "./changes.js";
import { MAX_UPLOAD_BYTES } from "./transport.js";

/** Of the games that were left and have neither notes nor variations. */
const MAX_PLAIN_GAMES = 100;

/**
 * @param {GameName} name
 * @returns {SavedGame}
 */
export const newSavedGame = (name) => ({
  // Plain HTTP has no `randomUUID`.
  id: crypto.getRandomValues(new Uint32Array(4)).join("-"),
  name,
  time: Date.now(),
  isOnTable: false,
  isOver: false,
  hasNotes: false,
  isFromFile: false,
  edits: 0,
  drafts: [],
});

/**
 * Whether anything would be lost with a game.
 * @param {SavedGame} game
 */
export function isWorthKeeping({ name, summary, isOver, hasNotes, isFromFile, edits, drafts }) {
  if (drafts.length) return true;
  if (isFromFile && !edits) return false;
  return hasNotes || (summary !== undefined && !(isOver && name === "snake"));
}

/**
 * Whether the last change to a game was to write its review into it.
 * @param {SavedGame} game
 */
export const isReviewWritten = ({ review, edits }) => review?.writtenAt === edits;

/**
 * A name for some bytes, by which they are known again.
 * @param {Blob} blob
 */
export async function digest(blob) {
  const hash = await crypto.subtle.digest("SHA-256", await blob.arrayBuffer());
  return btoa(String.fromCharCode(...new Uint8Array(hash)));
}

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("boardline", 1);
    request.onupgradeneeded = () => {
      // A record may be long, so it lies apart from what changes with every key and is listed.
      request.result.createObjectStore("games", { keyPath: "id" });
      request.result.createObjectStore("records");
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

class SavedGames {
  /** @type {IDBDatabase | undefined} */
  #database;
  /**
   * What the database does not have yet. If it refuses, this serves until the page goes.
   * @type {Map<string, { game: SavedGame, record?: string | Blob, hasFailed?: boolean }>}
   */
  #unwritten = new Map();

  /** Whether some game that matters could not be kept. */
  get isFailing() {
    return [...this.#unwritten.values()].some((it) => it.hasFailed && isWorthKeeping(it.game));
  }

  /** The latest first. */
  async list() {
    /** @type {SavedGame[]} */
    const stored = (await this.#read("games", (games) => games.getAll())) ?? [];
    const games = stored.filter(({ id }) => !this.#unwritten.has(id));
    for (const { game } of this.#unwritten.values()) games.push(game);
    return games.sort((a, b) => b.time - a.time);
  }

  /**
   * @param {string} id
   * @returns {Promise<SavedGame | undefined>}
   */
  async find(id) {
    return this.#unwritten.get(id)?.game ?? this.#read("games", (games) => games.get(id));
  }

  /**
   * The game's native record, or the file that it came from.
   * @param {string} id
   * @returns {Promise<string | Blob | undefined>}
   */
  async record(id) {
    return this.#unwritten.get(id)?.record || this.#read("records", (records) => records.get(id));
  }

  /**
   * @param {SavedGame} game
   * @param {string | Blob} [record] If it has changed.
   * @returns {Promise<boolean>} Whether the game is kept.
   */
  async put(game, record) {
    const before = this.#unwritten.get(game.id);
    const entry = { game, record: record ?? before?.record, hasFailed: before?.hasFailed };
    this.#unwritten.set(game.id, entry);
    // A record that the server would not take back must not replace one that it would.
    const fits = new Blob([entry.record ?? ""]).size <= MAX_UPLOAD_BYTES;
    const isKept =
      entry.record !== "" &&
      fits &&
      (await this.#transact("readwrite", (transaction) => {
        if (entry.record) transaction.objectStore("records").put(entry.record, game.id);
        transaction.objectStore("games").put(game);
        // Otherwise it would wait for the page, which may be closing.
        transaction.commit();
      }));
    entry.hasFailed = !isKept;
    if (isKept && this.#unwritten.get(game.id) === entry) this.#unwritten.delete(game.id);
    if (!isKept || before?.hasFailed) changed();
    return isKept;
  }

  /**
   * Notes that a game cannot be kept, since the engine cannot write its record.
   * @param {SavedGame} game
   */
  refuse(game) {
    this.#unwritten.set(game.id, { game, record: "", hasFailed: true });
    changed();
  }

  /** @param {string} id */
  async remove(id) {
    this.#unwritten.delete(id);
    await this.#transact("readwrite", (transaction) => erase(transaction, id));
    // There may be room for them now.
    for (const { game, hasFailed } of [...this.#unwritten.values()]) {
      if (hasFailed) await this.put(game);
    }
    changed();
  }

  /** Drops the oldest plain games, the finished ones first. */
  async prune() {
    await this.#transact("readwrite", (transaction) => {
      const request = transaction.objectStore("games").getAll();
      request.onsuccess = () => {
        /** @type {SavedGame[]} */
        const games = request.result;
        const plain = games.filter((it) => !it.isOnTable && !it.hasNotes && !it.drafts.length);
        plain.sort((a, b) => b.time - a.time);
        // The game that was just left stays in any case.
        const others = plain.slice(1).sort((a, b) => Number(a.isOver) - Number(b.isOver));
        for (const { id } of others.slice(MAX_PLAIN_GAMES - 1)) erase(transaction, id);
      };
    });
  }

  /**
   * @param {"games" | "records"} store
   * @param {(store: IDBObjectStore) => IDBRequest} ask
   */
  async #read(store, ask) {
    /** @type {IDBRequest | undefined} */
    let request;
    const isRead = await this.#transact("readonly", (it) => (request = ask(it.objectStore(store))));
    return isRead ? request?.result : undefined;
  }

  /**
   * @param {IDBTransactionMode} mode
   * @param {(transaction: IDBTransaction) => unknown} work
   * @returns {Promise<boolean>} False if storage is barred, full or broken.
   */
  async #transact(mode, work) {
    try {
      const database = (this.#database ??= await openDatabase());
      database.onclose = database.onversionchange = () => {
        database.close();
        this.#database = undefined;
      };
      const transaction = database.transaction(["games", "records"], mode);
      work(transaction);
      return await new Promise((resolve) => {
        transaction.oncomplete = () => resolve(true);
        transaction.onabort = () => resolve(false);
      });
    } catch {
      return false;
    }
  }
}

/**
 * @param {IDBTransaction} transaction
 * @param {string} id
 */
function erase(transaction, id) {
  for (const store of ["games", "records"]) transaction.objectStore(store).delete(id);
}

export const savedGames = new SavedGames();
