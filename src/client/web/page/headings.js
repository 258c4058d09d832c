// What tells one game from another: its players, its title and its event.

/** @import { Heading, Reply, Scene } from "./types.js" */

import { SIDES, tagOf } from "./cells.js";
import { say } from "./words.js";

/**
 * @param {Scene} scene
 * @returns {Heading}
 */
export function headingOf({ game, tags }) {
  // PGN writes question marks for what is not known.
  const known = (/** @type {string} */ name) =>
    /[^?.*-]/.test(tags[name] ?? "") ? tags[name] : undefined;
  return {
    players: SIDES[game.name].map((side) => known(tagOf(side))),
    title: known("Title"),
    event: known("Event"),
    date: known("Date"),
  };
}

/**
 * A heading's parts in words, the most telling first.
 * @param {Heading} heading
 */
export function headingWords({ players: [first, second], title, event, date }) {
  const pairing =
    (first || second) && say("pairing", { first: first || "?", second: second || "?" });
  return [pairing, title, event, date].flatMap((part) => part || []);
}

/** @param {Reply<"entry">} entry */
export const entryWords = ({ red, black, white, ...rest }) =>
  headingWords({ ...rest, players: white ? [black, white] : [red, black] });
