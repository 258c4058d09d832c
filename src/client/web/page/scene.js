// Asking the engine for all that is drawn.

/** @import { SavedGame, Scene } from "./types.js" */
/** @import { Answer } from "./link.js" */

import { link } from "./engine.js";
import { choices } from "./memory.js";
import { report } from "./notice.js";

/** In a larger tree, a variation shows only its first move until the cursor enters it. */
const MAX_UNFOLDED = 600;
const OFF_BOARD = ["resignation", "agreement", "time"];

/**
 * @param {SavedGame} seat
 * @param {Scene} [last] The last scene. Its moves and tags serve while the revision is the same.
 * @param {Answer} [cause] The answer to the command that came before.
 * @returns {Promise<Scene | undefined>} Nothing if there is no game, or no engine.
 */
export async function readScene(seat, last, cause) {
  const [settings, seen] = await Promise.all([link.ask("settings"), link.ask("state")]);
  const seenAt = performance.now();
  const game = settings.last("game");
  const state = seen.last("state");
  if (game?.name !== seat.name || !state) return undefined;

  const isSnake = game.name === "snake";
  const unedited = last?.state.revision === state.revision ? last : undefined;
  const isListed = isSnake || (unedited && unedited.list.nodes <= MAX_UNFOLDED);
  /** @type {Scene["listed"]} */
  const listed = isListed ? (unedited?.listed ?? []) : [];
  const askIf = (/** @type {unknown} */ isNeeded, /** @type {string} */ line) =>
    isNeeded ? link.ask(line) : undefined;
  void askIf(!isSnake && !unedited, `set notation ${choices.display.notation[game.name]}`);
  const [moves, tags, legal, next, scores] = await Promise.all([
    // There can be more of these than an answer keeps.
    link.ask(`movelist nodes=${isListed ? 0 : MAX_UNFOLDED}`, (reply) => {
      if (reply.type === "listed") listed.push(reply);
    }),
    askIf(!unedited, "tags"),
    askIf(!isSnake, "legal"),
    askIf(!isSnake, "next"),
    cause?.last("score") ? cause : askIf(isSnake, "scores"),
  ]);
  const list = moves.last("movelist");
  if (!list || !link.isOpen) return undefined;
  // Damaged high scores are set aside by whichever command reads them first.
  if (scores !== cause && scores?.last("warning")) report(scores);
  return {
    seat,
    game,
    state,
    mode: state.mode ?? "play",
    seenAt,
    result: seen.last("result"),
    list,
    path: list.line.slice(0, state.moves),
    listed,
    tags:
      unedited?.tags ?? Object.fromEntries(tags?.all("tag").map((it) => [it.name, it.value]) ?? []),
    legal: legal?.last("legal")?.moves ?? [],
    mayPass: legal?.last("legal")?.pass ?? false,
    next: next?.all("next") ?? [],
    hint: cause?.last("bestmove"),
    fault: cause?.error?.square,
    scores: scores?.all("score").filter(({ current }) => current) ?? [],
  };
}

/** @param {Scene} scene */
export const isEnginesTurn = ({ state, list }) =>
  state.status === "playing" && !list.ended && !!state.engine && state.engine === state.actor;

/**
 * Whether the cursor is at the game's last move.
 * @param {Scene} scene
 */
export const isAtEnd = ({ state, list }) => state.game === "snake" || state.node === list.end;

/**
 * Whether there is nothing left to play at the cursor. Study goes on past an ending off the board.
 * @param {Scene} scene
 */
export const isSettled = ({ result, mode }) =>
  result !== undefined && !(mode === "study" && OFF_BOARD.includes(result.reason));

/**
 * Whether the rules judge the game, so that the engine can think about it.
 * @param {Scene} scene
 */
export const isJudged = ({ game }) => game.rule !== "free";

/**
 * Whether `moves` begin with `start`.
 * @param {string[]} moves
 * @param {string[]} start
 */
export const startsWith = (moves, start) => start.every((move, ply) => move === moves[ply]);
