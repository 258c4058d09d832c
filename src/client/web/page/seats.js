// The saved games that this tab has on its table, one of each kind, and keeping them up to date.

/** @import { GameName, SavedGame, Scene } from "./protocol.js" */
/** @import { Link } from "./link.js" */

import { SIDES, tagOf } from "./cells.js";
import { clockOf } from "./clocks.js";
import { tab } from "./memory.js";
import { migrate } from "./migration.js";
import { isWorthKeeping, newSavedGame, savedGames } from "./saved-games.js";
import { newGameLine, settingsOf } from "./scene.js";
import { endOf, pathTo } from "./tree.js";

/** One for each game, and one to try a new game in, so that a failure changes nothing. */
const SLOTS = ["a", "b", "c", "d"];
/** A record of only these lines is one game's moves. Any other may hold somebody's work. */
const PLAIN_RECORD =
  /^# boardline.*(\n(newgame|position|variation|clocks) .*)*(\n(resign|draw|forfeit|clocks|set)\b.*)*\s*$/;

/** @type {Map<GameName, SavedGame>} */
const seats = new Map();
/**
 * The engine's words for what each game's record was last made from.
 * @type {WeakMap<SavedGame, string>}
 */
const recorded = new WeakMap();
let hasAskedToPersist = false;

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
  const isClaimed = await savedGames.claim(id, options);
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
    if (kind !== name || !isOnTable || !(await savedGames.claim(id))) continue;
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
  await savedGames.claim(seat.id);
  seat.isOnTable = true;
  seats.set(seat.name, seat);
  tab.seats[seat.name] = { id: seat.id, slot };
  tab.keep();
  if (!before || before.id === seat.id) return undefined;

  chargeClock(before);
  Object.assign(before, { isOnTable: false, session: undefined, time: Date.now() });
  const isKept = isWorthKeeping(before);
  await (isKept ? savedGames.put(before) : savedGames.remove(before.id));
  savedGames.release(before.id);
  if (isKept) await savedGames.prune();
  return isKept ? before : undefined;
}

/**
 * Keeps what the engine has said of a game. Its record is asked for only if that has changed.
 * @param {Link} link
 * @param {Scene} scene
 */
export async function keep(link, scene) {
  const { seat, game, state, ending, tree, node, tags } = scene;
  const isSnake = game.name === "snake";
  const version = `${seat.session} ${state.revision} ${game.source}`;
  let record;
  // The page has no tree of a Snake game, so only the record holds its cursor.
  if (isSnake || recorded.get(seat) !== version) {
    record = (await link.ask("export native")).last("export")?.lines.join("\n");
    if (!link.isOpen) return;
    if (!record) return savedGames.refuse(seat);
    recorded.set(seat, version);
    seat.hasNotes = !PLAIN_RECORD.test(record);
    if (seat.revision !== state.revision) seat.time = Date.now();
    if (seat.revision !== state.revision && seat.revision !== undefined) seat.edits += 1;
    seat.revision = state.revision;

    const plies = isSnake ? state.moves : pathTo(endOf(tree.root)).length;
    const players = SIDES[game.name].flatMap((side) => tags[tagOf(side)] ?? []);
    const isBlank = !plies && !seat.hasNotes && !record.includes("\nposition fen");
    seat.summary = isBlank ? undefined : { plies, players };
    // An opened game cannot earn a high score, so one that has not begun is started afresh.
    const isUnbegun = isSnake && isBlank && !state.aid;
    seat.restart = isUnbegun ? newGameLine(game.name, settingsOf(game)) : undefined;
  }
  seat.isOver = ending !== undefined;
  seat.path = isSnake ? undefined : pathTo(node);
  seat.clocks = state.clocks && {
    left: [...state.clocks],
    running: state.running ? clockOf(state, state.running) : undefined,
    at: Date.now() - (performance.now() - scene.seenAt),
  };
  await savedGames.put(seat, record);
  if (seat.hasNotes && isWorthKeeping(seat) && !hasAskedToPersist) {
    hasAskedToPersist = true;
    // Otherwise a browser that is short of room may clear the page's storage.
    navigator.storage.persist?.().catch(() => {});
  }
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
function chargeClock(seat) {
  const { clocks } = seat;
  if (clocks?.running === undefined || seat.session !== tab.sessions.game) return false;
  const spent = Math.max(0, Date.now() - clocks.at);
  clocks.left[clocks.running] = Math.max(0, clocks.left[clocks.running] - spent);
  clocks.at = Date.now();
  return true;
}

/**
 * The commands that follow the opening of a game's record, for its cursor and its clocks.
 * @param {SavedGame} seat
 */
export function resuming(seat) {
  chargeClock(seat);
  const { path, clocks } = seat;
  const lines = [];
  if (path) lines.push("goto start");
  if (path?.length) lines.push(`try ${path.join(" ")}`);
  if (clocks) lines.push(`clocks ${clocks.left.map(Math.floor).join(" ")}`);
  if (clocks?.running !== undefined) lines.push("clocks start");
  return lines;
}
