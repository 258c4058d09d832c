// Which game the engine has on the table, and the scene that shows it. Each game gets a slot of its
// own in the engine and a saved game of its own in the browser, so none is written into another.

/** @import { GameName, Original, SavedGame, Scene } from "./types.js" */
/** @import { Extras } from "./link.js" */

import { changed } from "./changes.js";
import { startingLines, withSettings } from "./commands.js";
import { offerAsKept } from "./crash.js";
import { link } from "./engine.js";
import { keep, resuming } from "./keeping.js";
import { Answer } from "./link.js";
import { choices, tab } from "./memory.js";
import { notify, report } from "./notice.js";
import * as queue from "./queue.js";
import { newSavedGame, savedGames } from "./saved-games.js";
import { readScene } from "./scene.js";
import { freeSlot, seatOf, sit, slotOf } from "./seats.js";
import { say } from "./words.js";

/** @type {Scene | undefined} */
export let scene;

/**
 * Why the engine did not outlast the opening of a game. It is not opened again unasked.
 * @type {WeakMap<SavedGame, Answer>}
 */
const fatal = new WeakMap();

/** @type {(game: SavedGame) => void} */
let onLeft;

/** @param {typeof onLeft} listener Hears of a kept game that another has replaced. */
export function whenLeft(listener) {
  onLeft = listener;
}

/** The scene, if the engine has its game. */
export const held = () => (link.isOpen && scene && slotOf(scene.seat) ? scene : undefined);

/** @param {Scene} next */
export function show(next) {
  scene = next;
  changed();
}

/**
 * Turns to the tab's game of a kind, as it was left, or starts one.
 * @param {GameName} name
 */
export async function takeUp(name) {
  const seat = await seatOf(name);
  if (seat && slotOf(seat)) {
    void link.ask(`use ${slotOf(seat)}`);
    if (await refresh({ seat })) return;
  }
  const restored = seat && (fatal.get(seat) ?? (await restore(seat)));
  if (seat && restored?.error?.code === "crashed") fatal.set(seat, restored);
  if ((restored && !restored.error) || !link.isOpen) return;
  const { error } = await start(name, choices.settings[name]);
  if (error) await start(name, {});
  if (restored && seat.summary) tellUnopened(seat, restored);
}

/**
 * @param {SavedGame} seat
 * @param {Answer} answer What `restore` gave.
 */
export function tellUnopened(seat, answer) {
  if (answer.error?.code === "crashed") offerAsKept(seat);
  else report(answer);
}

/**
 * @param {GameName} name
 * @param {Record<string, string>} settings
 */
export const start = (name, settings) => open(startingLines(name, settings), ["mode play"]);

/**
 * Runs commands that make a game, which replaces the one of its kind.
 * @param {string[]} lines
 * @param {string[]} sequel Commands that give it its mode, which Snake refuses.
 * @param {Extras & { original?: Original, facts?: Partial<SavedGame> }} [options] The extras are for
 *   the last of `lines`.
 */
export async function open(lines, sequel, { original, facts, ...extras } = {}) {
  const slot = useFreeSlot();
  const made = new Answer();
  for (const [index, line] of lines.entries()) {
    const own = index === lines.length - 1 ? extras : {};
    if (!made.error) made.append(await queue.think("command", line, own));
  }
  // What was offered for the last game is not about this one.
  notify("");
  report(made);
  const name = made.last("game")?.name;
  if (made.error || !name) {
    await turnBack();
    return made;
  }
  for (const line of sequel) void link.ask(line);
  const how = made.last("record")?.games === 1 ? { original } : {};
  await putOnTable({ ...newSavedGame(name), ...facts }, slot, how);
  return made;
}

/**
 * Gives the engine a saved game, as it stood.
 * @param {SavedGame} seat
 * @param {string[]} [sequel] Commands to run after that.
 */
export async function restore(seat, sequel = []) {
  const record = await savedGames.record(seat.id);
  if (!record) return Answer.failure("gone", say("game-gone"));
  const slot = useFreeSlot();
  let answer = await (seat.restart !== undefined && !seat.drafts.length
    ? link.ask(seat.restart)
    : link.send(withSettings("load upload/0", seat.reading ?? {}), {
        file: new Blob([record]),
        origin: "query",
      }));
  for (const line of seat.journal ?? []) if (!answer.error) answer = await link.ask(line);
  if (answer.error) {
    await turnBack();
    return answer;
  }
  for (const line of [...resuming(seat), ...sequel]) void link.ask(line);
  await putOnTable(seat, slot, { edit: [] });
  return answer;
}

/**
 * Asks the engine for the scene, shows it and keeps it.
 * @param {object} [options]
 * @param {SavedGame} [options.seat] If the engine has turned to another game.
 * @param {Answer} [options.cause] The answer to the command that came before.
 * @param {string[]} [options.edit] Commands that would make the last change again.
 * @param {Original} [options.original] What the game has just been read from.
 * @returns {Promise<Scene | undefined>} Nothing if there is no game, or no engine.
 */
export async function refresh({ seat, cause, ...how } = {}) {
  const own = seat ?? scene?.seat;
  const next = own && (await readScene(own, seat ? undefined : scene, cause));
  if (!next) return undefined;
  show(next);
  if (seat) {
    tab.game = choices.game = seat.name;
    tab.keep();
    choices.keep();
  }
  await keep(next, how);
  return next;
}

/** Has the engine turn back to the game on the table. */
export async function turnBack() {
  const slot = scene && slotOf(scene.seat);
  if (slot) await link.ask(`use ${slot}`);
}

export function useFreeSlot() {
  const slot = freeSlot();
  void link.ask(`use ${slot}`);
  return slot;
}

/**
 * @param {SavedGame} seat
 * @param {string} slot
 * @param {{ edit?: string[], original?: Original }} how
 */
async function putOnTable(seat, slot, how) {
  Object.assign(seat, { session: tab.sessions.game, revision: undefined });
  const left = await sit(seat, slot);
  await refresh({ seat, ...how });
  if (left) onLeft(left);
}
