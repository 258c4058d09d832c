// The tab's second engine. It looks at positions, so that the opponent's search is left alone.

/** @import { Reply, Scene } from "./types.js" */

import { changed } from "./changes.js";
import { setUpLines } from "./commands.js";
import { tellOfCrash } from "./crash.js";
import { Answer, Link, isCrash } from "./link.js";
import { choices } from "./memory.js";
import { language } from "./words.js";

/**
 * @typedef {object} Job
 * @property {Scene} scene
 * @property {string[]} path To the position.
 * @property {string} line
 * @property {string} [lines] How many best lines.
 * @property {(reply: Reply) => void} [onReply]
 */

/** What the engine says of its options, and of the other engines that it was given. */
export let hello = new Answer();
/** The job that is wanted whenever no task runs, in a form to compare. */
let watched = "";
export let hasTask = false;
/** The game that the engine has. While it holds, so does its hash table. */
let lastGame = "";

/**
 * Runs a job in place of the last one, unless it is the same. A task comes first.
 * @param {Job | undefined} job
 */
export function watch(job) {
  const notation = job && choices.display.notation[job.scene.game.name];
  const key = job
    ? JSON.stringify([setUpLines(job.scene, job.path), job.line, notation, choices.analysis])
    : "";
  if (hasTask || key === watched) return;
  watched = key;
  stop();
  const onReply = (/** @type {Reply} */ reply) => watched === key && job?.onReply?.(reply);
  if (job) void send({ ...job, onReply });
}

/**
 * Runs a job to its end, or until it is stopped.
 * @param {Job} job
 */
export async function task(job) {
  hasTask = true;
  watched = "";
  stop();
  const answer = await send(job);
  hasTask = false;
  changed();
  return answer;
}

export function stop() {
  void link.ask("stop");
}

/** @param {Job} job */
function send({ scene, path, line, lines = "1", onReply }) {
  const [game, ...position] = setUpLines(scene, path);
  if (game !== lastGame) void link.ask(game);
  lastGame = game;
  const notation = choices.display.notation[scene.game.name];
  const options = [
    `set language ${language()}`,
    `set notation ${notation}`,
    `set multipv ${lines}`,
    `set threads ${choices.analysis.threads}`,
    `set analyst ${choices.analysis.analyst}`,
  ];
  for (const command of [...options, ...position]) void link.ask(command);
  return link.ask(line, onReply);
}

const link = new Link("analyst", {
  opened: async () => {
    watched = lastGame = "";
    hello = await link.ask("hello");
    changed();
  },
  closed: (loss) => isCrash(loss) && tellOfCrash(loss),
});
link.connect();
