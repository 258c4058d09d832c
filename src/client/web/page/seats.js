// The saved games that this tab has on its table, one of each kind.

/** @import { GameName, SavedGame } from "./types.js" */

import { claim, release } from "./claims.js";
import { tab } from "./memory.js";
import { migrate } from "./migration.js";
import { isWorthKeeping, newSavedGame, savedGames } from "./saved-games.js";

/** One for each game, and one to try a new game in, so that a failure changes nothing. */
const SLOTS = ["a", "b", "c", "d"];

/** @type {Map<GameName, SavedGame>} */
const seats = new Map();

/** Takes the games that the tab had before it was loaded. A duplicated tab gets copies. */
export async function claimSeats() {
  await migrate();
  const claims = Object.entries(tab.seats).map(async ([key, { id, slot }]) => {
    const name = /** @type {GameName} */ (key);
    const seat = await claimOrCopy(id, { waits: true });
    // If the browser could not keep the game, the engine may still have it.
    await sit(seat ?? { ...newSavedGame(name), session: tab.sessions.game }, slot);
  });
  await Promise.all(claims);
}

/**
 * A saved game for this tab to change: itself, or a copy if another tab has it.
 * @param {string} id
 * @param {{ waits?: boolean }} [options]
 */
export async function claimOrCopy(id, options) {
  const isClaimed = await claim(id, options);
  const game = await savedGames.find(id);
  if (isClaimed || !game) return game;
  const copy = copyOf(game);
  await savedGames.put(copy, await savedGames.record(id));
  return copy;
}

/**
 * @param {SavedGame} game
 * @returns {SavedGame}
 */
export function copyOf(game) {
  const { id, isOnTable } = newSavedGame(game.name);
  return { ...structuredClone(game), id, isOnTable, session: undefined };
}

/**
 * The tab's game of a kind, or else the last that a tab had when it was closed.
 * @param {GameName} name
 */
export async function seatOf(name) {
  if (seats.has(name)) return seats.get(name);
  for (const { id, name: kind, isOnTable } of await savedGames.list()) {
    if (kind !== name || !isOnTable || !(await claim(id))) continue;
    const game = await savedGames.find(id);
    if (!game) continue;
    await sit(game);
    return game;
  }
  return undefined;
}

/** @param {string} id */
export const isSeated = (id) => [...seats.values()].some((seat) => seat.id === id);

/**
 * The engine's name for a game, if it has the game as it was last kept.
 * @param {SavedGame} seat
 */
export const slotOf = ({ name, session }) =>
  session === tab.sessions.game ? tab.seats[name]?.slot : undefined;

export function freeSlot() {
  const taken = Object.values(tab.seats).map(({ slot }) => slot);
  return SLOTS.find((slot) => !taken.includes(slot)) ?? SLOTS[0];
}

/**
 * Puts a game on the table, in place of the one of its kind.
 * @param {SavedGame} seat
 * @param {string} [slot]
 * @returns {Promise<SavedGame | undefined>} The game that was left, if it is kept.
 */
export async function sit(seat, slot) {
  const before = seats.get(seat.name);
  await claim(seat.id);
  seat.isOnTable = true;
  seats.set(seat.name, seat);
  tab.seats[seat.name] = { id: seat.id, slot };
  tab.keep();
  if (!before || before.id === seat.id) return undefined;

  chargeClock(before);
  Object.assign(before, { isOnTable: false, session: undefined, time: Date.now() });
  const isKept = isWorthKeeping(before);
  await (isKept ? savedGames.put(before) : savedGames.remove(before.id));
  release(before.id);
  if (isKept) await savedGames.prune();
  return isKept ? before : undefined;
}

/**
 * Notes the time that has gone from the running clocks, so that no way of leaving gives it back.
 */
export function keepClocks() {
  for (const seat of seats.values()) if (chargeClock(seat)) void savedGames.put(seat);
}

/**
 * A clock runs for as long as the engine has its game: through a reload, but not in a closed tab.
 * @param {SavedGame} seat
 * @returns {boolean} Whether one runs.
 */
export function chargeClock(seat) {
  const { clock } = seat;
  if (!clock || seat.session !== tab.sessions.game) return false;
  clock.spent += Math.max(0, Date.now() - clock.at);
  clock.at = Date.now();
  return true;
}
