// Takes over the games that releases up to 0.1.0 kept in the browser's Web Storage.

/** @import { GameName, SavedGame } from "./types.js" */

import { linesTo } from "./commands.js";
import { forget, read, tab } from "./memory.js";
import { digest, newSavedGame, savedGames } from "./saved-games.js";

const RECORDS = "boardline-1";
const SEATS = "boardline-place-1";
const EARLIER = "boardline-shelf-1";

/**
 * @typedef {object} OldSeat
 * @property {string[]} [path] The moves to the cursor, if it had moved since the record was made.
 * @property {string[]} [pending] The moves that were played since then.
 * @property {boolean} [isStudy]
 * @property {boolean} [isOwed]
 * @property {boolean} [isOver]
 * @property {SavedGame["bottom"]} [bottom]
 * @property {SavedGame["summary"]} [summary]
 */

/**
 * @typedef {object} OldPlace Where a game stood, before the engine gave the commands for that.
 * @property {boolean} [isStudy]
 * @property {boolean} [isOwed] Whether the engine was to move at its turn.
 * @property {string[]} [path]
 * @property {{ left: number[], running?: number }} [clocks]
 */

/** @param {SavedGame & OldPlace} game */
export function oldResume({ isStudy, isOwed, path, clocks }) {
  const lines = [`mode ${isStudy ? "study" : isOwed ? "play" : "look"}`];
  if (path) lines.push(...linesTo(path));
  if (clocks) lines.push(`clocks ${clocks.left.map(Math.floor).join(" ")}`);
  if (clocks?.running !== undefined) lines.push("clocks start");
  return lines;
}

/** What was stored goes only when the database has all of it. */
export async function migrate() {
  if (await takeEarlierGames()) forget("localStorage", EARLIER);
  if (await takeTabsGames()) for (const key of [RECORDS, SEATS]) forget("sessionStorage", key);
}

async function takeEarlierGames() {
  /** @type {(Pick<SavedGame, "name" | "time" | "isOver" | "summary"> & { record: string })[]} */
  const games = read("localStorage", EARLIER).games ?? [];
  let isWhole = true;
  for (const { name, record, time, isOver, summary } of games) {
    // Two tabs that do this at once arrive at the same names.
    const id = `earlier-${await digest(new Blob([`${time}`, record]))}`;
    if (await savedGames.find(id)) continue;
    const game = { ...takenOver(name), id, time, isOver, summary, isStudy: true };
    if (!(await savedGames.put(game, record))) isWhole = false;
  }
  return isWhole;
}

async function takeTabsGames() {
  /**
   * The first release had no seats. It kept the moves after the cursor only in `line`.
   * @type {{ game?: GameName, records?: Record<string, string>, line?: { move: string }[],
   *   awaited?: number }}
   */
  const { game: shown, records = {}, line = [], awaited } = read("sessionStorage", RECORDS);
  /** @type {Record<string, OldSeat | undefined>} */
  const seats = read("sessionStorage", SEATS).seats ?? {};
  let isWhole = true;
  tab.game ??= shown;
  for (const [key, record] of Object.entries(records)) {
    const name = /** @type {GameName} */ (key);
    if (!record) continue;
    /** @type {OldSeat} */
    const seat = seats[name] ?? { isOwed: name !== shown || Boolean(awaited) };
    const { path, pending = [], isStudy = false, isOwed = false, isOver = false } = seat;
    // A record is a script, so what came after it can be added to it.
    const script = [record];
    if (name === shown && name !== "snake" && line.length)
      script.push("goto start", `variation ${line.map(({ move }) => move).join(" ")}`);
    if (path) script.push("goto start");
    const moves = [...(path ?? []), ...pending];
    if (moves.length) script.push(`variation ${moves.join(" ")}`);

    const place = { isStudy, isOwed, path: path && moves };
    const game = { ...takenOver(name), ...place, isOnTable: true, isOver };
    game.bottom = seat.bottom;
    const unbegun = record.match(/^#.*\n(newgame snake .*)\nposition startpos\s*$/);
    if (unbegun) Object.assign(game, { restart: unbegun[1], hasNotes: false });
    else game.summary = seat.summary ?? { players: [] };
    if (!(await savedGames.put(game, script.join("\n")))) isWhole = false;
    tab.seats[name] ??= { id: game.id };
  }
  return tab.keep() && isWhole;
}

/**
 * Until the engine has read it, a game is taken to have notes.
 * @param {GameName} name
 * @returns {SavedGame}
 */
const takenOver = (name) => ({ ...newSavedGame(name), hasNotes: true });
