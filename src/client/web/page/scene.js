// Asking the engine for all that is drawn.

/** @import { Reply, SavedGame, Scene } from "./protocol.js" */
/** @import { Answer, Link } from "./link.js" */

import { choices, tab } from "./memory.js";
import { Tree, endOf } from "./tree.js";

/**
 * @param {Link} link
 * @param {SavedGame} seat
 * @param {Scene} [last] The last scene. Its tree and tags serve while the revision is the same.
 * @param {Answer} [cause] The answer to the command that came before.
 * @returns {Promise<Scene | undefined>} Nothing if there is no game, or no engine.
 */
export async function readScene(link, seat, last, cause) {
  const [settings, seen] = await Promise.all([link.ask("settings"), link.ask("state")]);
  const game = settings.last("game");
  const state = seen.last("state");
  if (game?.name !== seat.name || !state) return undefined;
  const unedited = last?.state.revision === state.revision ? last : undefined;
  const tree = unedited?.tree ?? new Tree();
  /** @type {Scene} */
  const scene = {
    seat,
    game,
    state,
    seenAt: performance.now(),
    result: seen.last("result"),
    legal: [],
    mayPass: false,
    tree,
    node: tree.root,
    tags: unedited?.tags ?? {},
    book: [],
    hint: cause?.last("bestmove"),
    scores: [],
  };
  if (game.name === "snake") scene.scores = await scoresFor(link, game, cause);
  else await addMoves(link, scene, !unedited);
  const isAtEnd = scene.node === endOf(tree.root);
  scene.ending = unedited && !isAtEnd ? unedited.ending : await readEnding(link, scene);
  return link.isOpen ? scene : undefined;
}

/**
 * @param {Link} link
 * @param {Scene} scene A game of two sides.
 * @param {boolean} isEdited
 */
async function addMoves(link, scene, isEdited) {
  const { game, state, tree } = scene;
  if (isEdited) {
    void link.ask(`set notation ${choices.display.notation[game.name]}`);
    void link.ask("tree", (reply) => reply.type === "node" && tree.add(reply));
    void link.ask(
      "tags",
      (reply) => reply.type === "tag" && (scene.tags[reply.name] = reply.value),
    );
  }
  const [legal, book] = await Promise.all([
    link.ask("legal"),
    tab.book ? link.ask("book") : undefined,
  ]);
  scene.legal = legal.last("legal")?.moves ?? [];
  scene.mayPass = legal.last("legal")?.pass ?? false;
  scene.book = book?.all("book") ?? [];
  scene.node = tree.find(state.node) ?? tree.root;
}

/**
 * @param {Link} link
 * @param {Scene} scene
 * @returns {Promise<Scene["ending"]>}
 */
async function readEnding(link, { tree, node, result }) {
  const end = endOf(tree.root);
  if (end.outcome) return { outcome: end.outcome, reason: end.reason };
  if (node === end) return result;
  // `tree` does not tell of an end on the board.
  const [there] = await Promise.all([end, node].map(({ id }) => link.ask(`goto node=${id}`)));
  return there.last("result");
}

/**
 * Whether a game is played here, against the engine or the clock, rather than entered as a record.
 * @param {Scene} scene
 */
export const isPlayed = ({ state }) => Boolean(state.engine ?? state.clocks);

/**
 * The command that adds moves in study. They never lengthen a game that is being played.
 * @param {Scene} scene
 * @param {string[]} moves
 */
export const studyLine = (scene, moves) =>
  [isPlayed(scene) ? "try" : "variation", ...moves].join(" ");

/**
 * The table of high scores for a Snake game's settings.
 * @param {Link} link
 * @param {Reply<"game">} game
 * @param {Answer} [cause]
 */
async function scoresFor(link, game, cause) {
  const answer = cause?.last("score") ? cause : await link.ask("scores");
  const inForce = new Set(game.source.split(" "));
  return answer
    .all("score")
    .filter(({ settings }) => settings.split(" ").every((pair) => inForce.has(pair)));
}

/**
 * A game's settings, as `newgame` takes them.
 * @param {Reply<"game">} game
 * @param {string[]} without
 * @returns {Record<string, string>}
 */
export function settingsOf({ source }, without = []) {
  const pairs = source.split(" ").map((pair) => pair.split("="));
  return Object.fromEntries(pairs.filter(([key, value]) => value && !without.includes(key)));
}

/** @param {string} value */
export const quoted = (value) =>
  /^[\w,.:+-]+$/.test(value) ? value : `"${value.replaceAll('"', '""')}"`;

/** @param {Record<string, string | undefined>} settings */
export const settingWords = (settings) =>
  Object.entries(settings).flatMap(([key, value]) => (value ? `${key}=${quoted(value)}` : []));

/**
 * @param {string} name
 * @param {Record<string, string>} settings
 */
export const newGameLine = (name, settings) =>
  ["newgame", name, ...settingWords(settings)].join(" ");

/**
 * The command that starts a game by the same rules, with no opponent and no clock.
 * @param {Reply<"game">} game
 */
export const bareGameLine = (game) =>
  newGameLine(game.name, settingsOf(game, ["opponent", "level", "clock", "seed"]));
