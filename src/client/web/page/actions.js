// The kinds of action. Each waits its turn, runs its commands, and leaves a new scene.

/** @import { Scene } from "./types.js" */

import { editAt, run } from "./edits.js";
import { link } from "./engine.js";
import { keep } from "./keeping.js";
import * as queue from "./queue.js";
import { savedGames } from "./saved-games.js";
import * as table from "./table.js";
import { language } from "./words.js";

/**
 * Acts on the game that is on show. It lapses if another has taken its place.
 * @template T
 * @param {(scene: Scene) => Promise<T>} work
 * @param {boolean} [isUrgent] Whether it cuts short the engine's thinking.
 */
export function onGame(work, isUrgent) {
  const id = table.scene?.seat.id;
  return queue.add(async () => {
    const scene = await prepare();
    return scene && scene.seat.id === id ? work(scene) : undefined;
  }, isUrgent);
}

/**
 * As `onGame`, but it does not wait for the engine's thinking.
 * @template T
 * @param {(scene: Scene) => Promise<T>} work
 */
export const atOnce = (work) => onGame(work, true);

/**
 * Puts another game on the table.
 * @template T
 * @param {() => Promise<T>} work
 */
export function leave(work) {
  return queue.add(async () => {
    await prepare();
    const outcome = await work();
    await prepare();
    return outcome;
  }, true);
}

/**
 * Works on a game apart from those on the table, of which nothing is kept.
 * @template T
 * @param {() => Promise<T>} work
 */
export function aside(work) {
  return queue.add(async () => {
    await prepare();
    void link.ask("use aside");
    const outcome = await work();
    await table.turnBack();
    return outcome;
  });
}

/**
 * Runs commands that leave the game as it is, and tells if the last fails.
 * @param {string[]} lines
 * @param {Blob} [file] For the last to read.
 */
export function ask(lines, file) {
  return queue.add(async () => {
    await prepare();
    for (const line of lines.slice(0, -1)) void link.ask(line);
    return run(lines[lines.length - 1], { file });
  });
}

/**
 * Has the engine answer questions about the game, and tells of no failure.
 * @param {string[]} lines
 */
export const query = (...lines) => queue.add(() => Promise.all(lines.map((it) => link.ask(it))));

/** The saved games, once the person's earlier actions are done, but not the engine's thinking. */
export const listSavedGames = () =>
  queue.task ? savedGames.list() : queue.add(() => savedGames.list());

/** Asks the engine again, as after a change of notation or language, or when a flag falls. */
export function reread() {
  return queue.add(async () => {
    void link.ask(`set language ${language()}`);
    const scene = await prepare();
    if (scene) await table.refresh({ seat: scene.seat });
  });
}

/** Before an action, the engine and the saved game get all that has happened without them. */
export async function prepare() {
  const scene = table.held();
  if (!scene) return undefined;
  const { seat } = scene;
  if (seat.name === "snake") await keep(scene);
  for (const draft of seat.drafts) {
    await editAt(table.scene ?? scene, draft.path, `comment ${JSON.stringify(draft.text)}`);
    if (!link.isOpen) return undefined;
    seat.drafts = seat.drafts.filter((other) => other !== draft);
    await savedGames.put(seat);
  }
  return table.held();
}
