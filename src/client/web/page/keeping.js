// Keeping a saved game up to date with what the engine says of it.

/** @import { Original, SavedGame, Scene } from "./types.js" */
/** @import { Link } from "./link.js" */

import { linesTo, settingsOf, withSettings } from "./commands.js";
import { headingOf } from "./headings.js";
import { isWorthKeeping, savedGames } from "./saved-games.js";
import { chargeClock } from "./seats.js";

/** A larger tree's record is its file, or is written seldom. Its changes are kept beside that. */
const MAX_REWRITTEN_NODES = 5000;
const MAX_JOURNAL_LINES = 2000;

let hasAskedToPersist = false;

/**
 * @param {Link} link
 * @param {Scene} scene
 * @param {object} [how]
 * @param {string[]} [how.edit] Commands that would make the last change again, if any would.
 * @param {Original} [how.original] What the game has just been read from.
 */
export async function keep(link, scene, { edit, original } = {}) {
  const { seat, game, state, list, path } = scene;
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
  seat.path = isSnake ? undefined : path;
  seat.clocks = state.clocks && {
    left: [...state.clocks],
    running: state.running ? list.seats.indexOf(state.running) : undefined,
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
 * The commands that follow the opening of a game's record, for its cursor and its clocks.
 * @param {SavedGame} seat
 */
export function resuming(seat) {
  chargeClock(seat);
  const { path, clocks } = seat;
  const lines = path ? linesTo(path) : [];
  if (clocks) lines.push(`clocks ${clocks.left.map(Math.floor).join(" ")}`);
  if (clocks?.running !== undefined) lines.push("clocks start");
  return lines;
}
