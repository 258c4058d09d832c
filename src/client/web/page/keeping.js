// Keeping a saved game up to date with what the engine says of it.

/** @import { Original, SavedGame, Scene } from "./types.js" */

import { settingsOf, withSettings } from "./commands.js";
import { link } from "./engine.js";
import { headingOf } from "./headings.js";
import { oldResume } from "./migration.js";
import { isWorthKeeping, savedGames } from "./saved-games.js";
import { chargeClock } from "./seats.js";

/** A larger tree's record is its file, or is written seldom. Its changes are kept beside that. */
const MAX_REWRITTEN_NODES = 5000;
const MAX_JOURNAL_LINES = 2000;

let hasAskedToPersist = false;

/**
 * @param {Scene} scene
 * @param {object} [how]
 * @param {string[]} [how.edit] Commands that would make the last change again, if any would.
 * @param {Original} [how.original] What the game has just been read from.
 */
export async function keep(scene, { edit, original } = {}) {
  const { seat, game, state, list } = scene;
  const isSnake = game.name === "snake";
  const version = `${seat.session} ${state.revision} ${Object.values(game)}`;
  let record;
  // Only its record holds the cursor of a Snake game.
  if (isSnake || seat.version !== version) {
    const journal = [...(seat.journal ?? []), ...(edit ?? [])];
    const isLarge = !isSnake && list.nodes > MAX_REWRITTEN_NODES;
    const bytes = isLarge && (await original?.file.arrayBuffer().catch(() => undefined));
    if (bytes) {
      // A copy, since the file itself may change or go.
      record = new Blob([bytes]);
      seat.reading = { ...original?.reading, rule: game.rule };
    } else if (isLarge && edit && seat.version && journal.length <= MAX_JOURNAL_LINES) {
      seat.journal = journal;
    } else {
      record = (await link.ask("export native")).last("export")?.lines.join("\n");
      if (!link.isOpen) return;
      if (!record) return savedGames.refuse(Object.assign(seat, { version: undefined }));
      seat.journal = seat.reading = undefined;
    }
    seat.version = version;
    describe(scene);
  }
  seat.isOver = (isSnake ? scene.result : list.outcome) !== undefined;
  seat.resume = list.resume ?? [];
  // A search that is lost costs the engine no time.
  const isPersons = state.running && state.running !== state.engine;
  const at = Date.now() - (performance.now() - scene.seenAt);
  seat.clock = isPersons ? { spent: 0, at } : undefined;
  await savedGames.put(seat, record);
  if (seat.hasNotes && isWorthKeeping(seat) && !hasAskedToPersist) {
    hasAskedToPersist = true;
    // Otherwise a browser that is short of room may clear the page's storage.
    navigator.storage.persist?.().catch(() => {});
  }
}

/**
 * Notes what has changed with a game's record.
 * @param {Scene} scene
 */
function describe(scene) {
  const { seat, game, state, list, tags } = scene;
  const isSnake = game.name === "snake";
  seat.hasNotes = Boolean(list.annotated) || Object.keys(tags).length > 0;
  if (seat.revision !== state.revision) seat.time = Date.now();
  if (seat.revision !== state.revision && seat.revision !== undefined) seat.edits += 1;
  seat.revision = state.revision;

  const plies = isSnake ? state.moves : list.plies;
  const isBlank = !plies && !seat.hasNotes && !list.setup;
  const facts = { plies, rule: game.rule, outcome: list.outcome, isAnnotated: list.annotated };
  seat.summary = isBlank ? undefined : { ...headingOf(scene), ...facts };
  // An opened game cannot earn a high score, so one that has not begun is started afresh.
  const isUnbegun = isSnake && isBlank && !state.aid;
  seat.restart = isUnbegun ? withSettings("newgame snake", settingsOf(game)) : undefined;
}

/**
 * The commands that follow the opening of a game's record, so that it stands as it did.
 * @param {SavedGame} seat
 */
export function resuming(seat) {
  chargeClock(seat);
  const { resume = oldResume(seat), clock } = seat;
  if (!clock) return resume;
  // No time has been spent since the engine lost the game.
  clock.at = Date.now();
  return [...resume, `clocks spend ${Math.round(clock.spent)}`];
}
