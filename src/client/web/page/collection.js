// A file of many games, or many files, as the engine lists them.

/** @import { Reading, Reply } from "./types.js" */

import { changed } from "./changes.js";
import { withSettings } from "./commands.js";
import { dialog, showDialog } from "./dom.js";
import { link } from "./engine.js";
import { entryWords } from "./headings.js";
import { tab } from "./memory.js";
import { notify } from "./notice.js";
import { MAX_UPLOAD_BYTES } from "./transport.js";
import { say } from "./words.js";

/** The person's commands wait for no more than this many games to be listed. */
const PAGE = 1000;
/** In a folder, any other file that cannot be read is not meant as a record. */
const RECORD_NAME = /\.(pgn|wxf|sgf|psq|xqf|cbr|cbl|ubb|lib|rif)$/i;

/**
 * @typedef {object} Row
 * @property {number} number
 * @property {Reply<"entry">} entry
 * @property {string} heading
 * @property {string} detail
 * @property {string} haystack
 */

/** @type {File[]} */
export let files = [];
export let name = "";
/**
 * What the person has chosen for all of the files.
 * @type {Reading}
 */
export let reading = {};
/** The encoding that the engine has guessed, if it had to. */
export let guess = "";
/**
 * Each list that is begun is a new array, by which one that is overtaken knows to end.
 * @type {Row[]}
 */
export let rows = [];
/**
 * The games that the records are of.
 * @type {Set<string | undefined>}
 */
export const kinds = new Set();
export let isListing = false;
let isUploading = false;

/** @param {string} text */
export const folded = (text) => text.normalize("NFKC").toLowerCase();

/** @param {File} file */
const pathOf = (file) => file.webkitRelativePath || file.name;

/** @param {Reply<"entry">} entry Its file is `upload/N`. */
export const fileIndex = ({ file }) => Number(file?.split("/")[1]) - 1;

/** @param {Reply<"entry">} entry */
export const loadLine = ({ file, game }, how = reading) =>
  withSettings(`load ${file}`, { game, ...how });

/**
 * Hands files to the engine and lists their games.
 * @param {File[]} chosen
 * @param {Reading & { isQuiet?: boolean }} [options] Quietly, the list stays out of sight.
 * @returns {Promise<boolean>} Whether the list is whole.
 */
export async function take(chosen, { encoding, rule, isQuiet } = {}) {
  const taken = chosen.filter((file) => !/(^|\/)\./.test(file.webkitRelativePath));
  taken.sort((a, b) => pathOf(a).localeCompare(pathOf(b), undefined, { numeric: true }));
  const isTooLarge = taken.reduce((sum, file) => sum + file.size, 0) > MAX_UPLOAD_BYTES;
  if (isTooLarge) notify(say("files-too-large", { mib: MAX_UPLOAD_BYTES >> 20 }));
  if (isTooLarge || !taken.length) return false;

  const folder = taken[0].webkitRelativePath.split("/")[0];
  name = taken.length === 1 ? taken[0].name : folder || say("files", { count: taken.length });
  [files, reading, guess, isUploading] = [taken, { encoding, rule }, "", true];
  Object.assign(tab, { isBookUploaded: false }).keep();
  beginList();
  if (!isQuiet) showDialog("collection");
  if (await upload()) return list();
  if (taken === files) stop(true);
  return false;
}

/** Hands the engine the files, as a new one needs them again. */
export async function upload() {
  const own = files;
  for (const [index, file] of own.entries()) {
    const { error } = await link.upload(index + 1, file, () => own === files);
    if (error && link.isOpen) notify(error.reason);
    if (error || own !== files) return false;
  }
  isUploading = false;
  return true;
}

/** Leaves the list as far as it has come. Files that have not all arrived are dropped. */
export function stop(isDropped = isUploading) {
  if (isDropped) {
    files = [];
    dialog("collection").close();
  }
  [rows, isListing] = [[...rows], false];
  changed();
}

/** @param {Reading} choice What holds for one game of a file holds for the rest. */
export async function readAs({ encoding, rule }) {
  const isListed = encoding === reading.encoding;
  reading = { encoding, rule };
  if (isListed) return;
  beginList();
  await list();
}

function beginList() {
  [rows, isListing] = [[], true];
  kinds.clear();
  changed();
}

async function list() {
  const own = rows;
  for (let from = 1; isListing; from += PAGE) {
    const settings = { from, count: PAGE, encoding: reading.encoding };
    const answer = await link.ask(withSettings("list upload", settings));
    if (own !== rows) return false;
    if (answer.error) notify(answer.error.reason);
    const entries = answer.all("entry");
    for (const entry of entries) add(entry);
    isListing = !answer.error && entries.length === PAGE;
    changed();
  }
  return true;
}

/** @param {Reply<"entry">} entry */
function add(entry) {
  const file = files[fileIndex(entry)];
  const isFolder = files.length > 1;
  if (entry.assumed?.includes("encoding")) guess ||= entry.encoding ?? "";
  kinds.add(entry.kind);
  if (entry.error && isFolder && !RECORD_NAME.test(file.name)) return;
  const [heading = "", ...rest] = [...entryWords(entry), ...(isFolder ? [pathOf(file)] : [])];
  const detail = entry.reason ?? rest.join(" · ");
  const haystack = folded(`${heading} ${detail}`);
  rows.push({ number: rows.length + 1, entry, heading, detail, haystack });
}
