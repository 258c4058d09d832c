// The tab's copy of each game, and the shelf of those that were replaced.

/** @import { GameName, Scene } from "./protocol.js" */
/** @import { Link } from "./link.js" */

import { SIDES } from "./cells.js";
import { place, shelf, tab } from "./memory.js";
import { notify } from "./notice.js";
import { endOf, pathTo } from "./tree.js";
import { say } from "./words.js";

const MOST_SHELVED = 20;

/**
 * Copies the game that the engine has now.
 * @param {Link} link
 * @param {Scene} scene
 */
export async function keepCopy(link, { game: { name }, state, result, tree, tags }) {
  const text = (await link.ask("export native")).last("export")?.lines.join("\n");
  if (!link.isOpen) return;
  const wasKept = tab.records[name] !== "";
  tab.game = name;
  tab.records[name] = text;
  if (!text || !tab.keep()) {
    // A record too long to keep must not crowd out the rest.
    tab.records[name] = "";
    tab.keep();
    if (wasKept) notify(say("too-long-to-keep"), { kind: "note" });
  }
  const plies = Math.max(state.moves, pathTo(endOf(tree.root)).length);
  const players = SIDES[name].flatMap((side) => tags[side[0].toUpperCase() + side.slice(1)] ?? []);
  const isBlank = !plies && !tree.root.comment && !text?.includes("\nposition fen");
  const summary = isBlank ? undefined : { plies, players };
  Object.assign(place.seats[name], { pending: [], path: undefined, isOver: !!result, summary });
  place.keep();
}

/**
 * The commands that bring a game back from its copy, with the cursor where it was.
 * @param {GameName} name
 */
export function restoring(name) {
  const record = tab.records[name];
  if (!record) return [];
  const { path, pending } = place.seats[name];
  const lines = [`import ${JSON.stringify(record)}`];
  const later = name === tab.game ? (tab.line ?? []).map(({ move }) => move) : [];
  if (later.length) lines.push("goto start", `variation ${later.join(" ")}`);
  tab.line = undefined;
  if (path) lines.push("goto start");
  const moves = [...(path ?? []), ...pending];
  return moves.length ? [...lines, `variation ${moves.join(" ")}`] : lines;
}

/**
 * Puts the game of this kind on the shelf, unless nothing would be lost with it.
 * @param {GameName} name
 * @returns {import("./memory.js").Shelved | undefined}
 */
export function shelve(name) {
  const record = tab.records[name];
  const { summary, isOver, isUntouched } = place.seats[name];
  if (!record || !summary || isUntouched || (isOver && name === "snake")) return undefined;
  const shelved = { name, record, time: Date.now(), isOver, summary };
  const earlier = shelf();
  earlier.games = [shelved, ...earlier.games.filter((game) => game.record !== record)];
  // Finished games give way first.
  while (earlier.games.length > 1 && (earlier.games.length > MOST_SHELVED || !earlier.keep())) {
    const finished = earlier.games.findLastIndex((game, index) => index && game.isOver);
    earlier.games.splice(finished, 1);
  }
  earlier.keep();
  return shelved;
}
