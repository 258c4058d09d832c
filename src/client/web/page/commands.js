// How the page spells its commands.

/** @import { Reply, Scene } from "./types.js" */

/** @param {string} value */
export const quoted = (value) =>
  /^[\w,.:+-]+$/.test(value) ? value : `"${value.replaceAll('"', '""')}"`;

/**
 * A command with settings. One that has no value is left out.
 * @param {string} start
 * @param {Record<string, string | number | undefined>} settings
 */
export function withSettings(start, settings) {
  const given = Object.entries(settings).filter(([, value]) => value);
  return [start, ...given.map(([key, value]) => `${key}=${quoted(`${value}`)}`)].join(" ");
}

/**
 * A game's settings, as `newgame` takes them.
 * @param {Reply<"game">} game
 * @param {string[]} without
 * @returns {Record<string, string>}
 */
export function settingsOf(game, without = []) {
  const given = Object.entries(game).filter(([key]) => !["type", "name", ...without].includes(key));
  const word = (/** @type {unknown} */ value) =>
    ({ true: "on", false: "off", null: "none" })[`${value}`] ?? `${value}`;
  return Object.fromEntries(given.map(([key, value]) => [key, word(value)]));
}

/**
 * The command that starts a game by the same rules, with no opponent and no clock.
 * @param {Reply<"game">} game
 * @param {Record<string, string>} [changes]
 */
export const bareGameLine = (game, changes) =>
  withSettings(`newgame ${game.name}`, {
    ...settingsOf(game, ["opponent", "level", "clock", "seed"]),
    ...changes,
  });

/**
 * The opponent comes second, so that the new board is on show while it thinks.
 * @param {string} name
 * @param {Record<string, string>} settings
 */
export const startingLines = (name, { opponent, ...settings }) => [
  withSettings(`newgame ${name}`, settings),
  ...(opponent ? [`set opponent ${opponent}`] : []),
];

/**
 * The commands that go to the end of some moves from the start.
 * @param {string[]} path
 * @param {"try" | "variation" | "move"} [verb] How to add those that the tree lacks.
 */
export const linesTo = (path, verb = "try") =>
  path.length ? ["goto start", `${verb} ${path.join(" ")}`] : ["goto start"];

/**
 * The commands that give another engine a position of the scene's game.
 * @param {Scene} scene
 * @param {string[]} path
 */
export const setUpLines = ({ game, list }, path) => [
  bareGameLine(game),
  `position fen ${list.fen}`,
  ...linesTo(path, "variation"),
];
