// Putting a game on the table: a new one, a record, or one that was kept.

/** @import { GameName, SavedGame } from "./types.js" */

import { leave, listSavedGames, prepare } from "./actions.js";
import { release } from "./claims.js";
import { settingsOf } from "./commands.js";
import { link } from "./engine.js";
import { choices, tab } from "./memory.js";
import { addNote, notify } from "./notice.js";
import * as queue from "./queue.js";
import { isWorthKeeping, savedGames } from "./saved-games.js";
import { claimOrCopy, isSeated } from "./seats.js";
import * as table from "./table.js";
import { language, say } from "./words.js";

/** The last game that the person was told is kept. */
let leftId = "";

/** Takes up the tab's game after connecting. */
export function sitDown() {
  void link.ask(`set language ${language()}`);
  return queue.add(async () => {
    await table.takeUp(tab.game ?? choices.game);
    await prepare();
  });
}

/** @param {GameName} name */
export function turnTo(name) {
  // `sitDown` goes there once the engine has come.
  if (!link.isOpen) return void (tab.game = name);
  return leave(() => table.takeUp(name));
}

/**
 * @param {GameName} name
 * @param {Record<string, string>} settings
 */
export const start = (name, settings) => leave(() => table.start(name, settings));

/** Starts a game like the one on the table. */
export function playAgain() {
  const game = table.scene?.game;
  if (!game) return undefined;
  const { seed } = choices.settings[game.name];
  const settings = settingsOf(game, ["preset", "seed"]);
  return start(game.name, Number(seed) === game.seed ? { ...settings, seed } : settings);
}

/**
 * Puts a record or a position on the table.
 * @param {string[]} lines
 * @param {Parameters<typeof table.open>[2]} [options]
 */
export function open(lines, options, sequel = ["mode open"]) {
  return leave(async () => {
    const answer = await table.open(lines, sequel, options);
    return { answer, seat: answer.error ? undefined : table.scene?.seat };
  });
}

/**
 * @param {string} id A saved game's.
 * @returns {Promise<SavedGame | undefined>} That game, or its copy, if it is now on the table.
 */
export function bringBack(id) {
  return leave(async () => {
    const seat = await (isSeated(id) ? savedGames.find(id) : claimOrCopy(id));
    if (!seat) return void notify(say("game-gone"));
    if (id === leftId) notify("");
    if (isSeated(id)) {
      await table.takeUp(seat.name);
      return table.scene?.seat;
    }
    const answer = await table.restore(seat);
    if (!answer.error) return seat;
    release(seat.id);
    table.tellUnopened(seat, answer);
    return undefined;
  });
}

/**
 * Brings back a game of a file as the person left it, if they have changed it.
 * @param {string | undefined} source
 * @param {() => unknown} openAsInFile
 * @param {SavedGame} [original] The game as the file has it, if that is open.
 */
export async function showChanges(source, openAsInFile, original) {
  const edited = (await listSavedGames()).find(
    (it) => it.source === source && isWorthKeeping(it) && (it.edits || it.drafts.length),
  );
  const isStillWanted = !original || original === table.scene?.seat;
  if (!source || !edited || !isStillWanted) return undefined;
  const seat = await bringBack(edited.id);
  if (seat) addNote(say("with-your-changes"), { label: say("as-in-file"), act: openAsInFile });
  return seat;
}

table.whenLeft(({ id, isOver, hasNotes, isFromFile, drafts }) => {
  // To play again is no cause for a notice.
  if (isOver && !hasNotes && !isFromFile && !drafts.length) return;
  leftId = id;
  addNote(say("kept-as-earlier"), { label: say("bring-back"), act: () => bringBack(id) });
});
