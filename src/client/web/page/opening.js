// Opening a game from a file, from pasted text, or from the collection.

/** @import { Reading, Reply } from "./types.js" */
/** @import { Offer } from "./notice.js" */

import { pending } from "./changes.js";
import * as collection from "./collection.js";
import { withSettings } from "./commands.js";
import { dialog } from "./dom.js";
import * as games from "./games.js";
import * as guesses from "./guesses.js";
import { addNote, notify } from "./notice.js";
import { digest } from "./saved-games.js";
import * as table from "./table.js";
import { language, say } from "./words.js";

/** A larger file is listed first, so that one of many games is not handed over twice. */
const MAX_UNLISTED_BYTES = 8 << 20;

/**
 * The game of the collection that was opened last, and the saved game that it is.
 * @type {{ file?: File, game: number, id: string } | undefined}
 */
let opened;
/** @type {WeakMap<File, Promise<string | undefined>>} */
const digests = new WeakMap();

/** The row of the game on the table, if it has one. */
export function openedRow() {
  if (!opened || opened.id !== table.scene?.seat.id) return undefined;
  const { file, game } = opened;
  const { files, rows, fileIndex } = collection;
  return rows.find(({ entry }) => entry.game === game && files[fileIndex(entry)] === file);
}

/** @param {File[]} files */
export async function openFiles(files) {
  if (files.length === 1 && files[0].size <= MAX_UNLISTED_BYTES) return openFile(files[0]);
  if (!(await collection.take(files))) return;
  const [only, ...others] = collection.rows.filter(({ entry }) => !entry.error);
  if (only && !others.length && files.length === 1) await openEntry(only.entry);
}

/**
 * The bytes go to the engine as they are, since only it can tell GBK from Big5.
 * @param {File} file
 * @param {string[]} [before] For pasted text, which the person has nowhere else: commands to run first.
 * @param {Reading} [chosen] Without one, a game that the person has changed opens as they left it.
 */
export async function openFile(file, before, chosen) {
  const reading = chosen ?? {};
  const line = withSettings(before ? "load pasted" : "load upload/0", reading);
  const source = await sourceOf(file, 1);
  const facts = { isFromFile: !before, source, fileName: before ? undefined : file.name };
  const reopen = (/** @type {Reading} */ other) => pending(openFile(file, before, other));
  const options = { file, original: { file, reading }, facts };
  const { answer, seat } = await games.open([...(before ?? []), line], options);
  const record = answer.last("record");
  // A wrong guess can make the moves unreadable. The list lets one try other encodings.
  const isGuessed = answer.error?.code === "bad-record" && /[^\0-~]/.test(await file.text());
  const relist = { label: say("other-encoding"), act: () => pending(collection.take([file])) };
  follow({ answer, seat }, reading, reopen, isGuessed && !before ? relist : undefined);

  const isOfMany = ((record ?? answer.error)?.games ?? 0) > 1;
  if (seat?.fileName && isOfMany) seat.fileName = numbered(file, 1);
  const mayHaveChanges = seat && !before && !chosen;
  const shown =
    (mayHaveChanges && (await games.showChanges(source, () => reopen({}), seat))) || seat;
  if (!isOfMany) return;
  opened = shown && { file, game: 1, id: shown.id };
  await collection.take([file], { ...reading, isQuiet: shown !== undefined });
}

/**
 * Opens a game as the person left it, or else as its file has it.
 * @param {Reply<"entry">} entry
 * @param {File[]} [files] Those that it was listed from, if the page still has them.
 * @param {boolean} [isUploaded] Whether the engine does.
 */
export async function openEntry(
  entry,
  files = collection.files,
  isUploaded = files === collection.files,
) {
  dialog("collection").close();
  notify("");
  const listed = collection.files;
  const file = files[collection.fileIndex(entry)];
  const source = file && (await sourceOf(file, entry.game));
  const isOfMany = files.length === 1 && (!isUploaded || collection.rows.length > 1);
  const fileName = isOfMany ? numbered(file, entry.game) : file?.name;
  /** @param {Reading} reading */
  const load = async (reading) => {
    const isThere = isUploaded && listed === collection.files;
    if (!isThere && !file) return void notify(say("file-closed"));
    const line = collection.loadLine(isThere ? entry : { ...entry, file: "upload/0" }, reading);
    const outcome = await games.open([line], {
      file: isThere ? undefined : file,
      original: file && { file, reading },
      facts: { isFromFile: true, source, fileName },
    });
    follow(outcome, reading, (other) => pending(load(other)));
    if (!outcome.seat) return undefined;
    opened = { file, game: entry.game, id: outcome.seat.id };
    if (isThere && listed.length === 1) await collection.readAs(reading);
    return outcome.seat;
  };
  const usual = isUploaded ? collection.reading : {};
  const edited = await games.showChanges(source, () => pending(load(usual)));
  if (edited) opened = { file, game: entry.game, id: edited.id };
  return edited ?? load(usual);
}

/**
 * Tells what was guessed or left out of a record; or why it was refused, and what can be done.
 * @param {Awaited<ReturnType<typeof games.open>>} outcome
 * @param {Reading} reading
 * @param {(reading: Reading) => unknown} reopen
 * @param {Offer} [other]
 */
function follow({ answer, seat }, reading, reopen, other) {
  const { error } = answer;
  const record = answer.last("record");
  const salvage = { label: say("salvage"), act: () => reopen({ ...reading, salvage: "on" }) };
  if (error && (error.salvage || other))
    notify(error.reason, { offer: error.salvage ? salvage : undefined, other });
  if (seat && record) guesses.note(seat, { record, reading, reopen });
  if (record?.skipped) {
    const what = record.skipped.map((kind) => say(`skipped.${kind}`));
    addNote(say("opened-without", { what: new Intl.ListFormat(language()).format(what) }));
  }
}

/**
 * A name for one of a file's many games, so that its save does not pass for the whole file.
 * @param {File} file
 * @param {number} game
 */
const numbered = ({ name }, game) => name.replace(/(\.\w+)?$/, `-${game}$1`);

/**
 * What a game of a file is known by, whatever the file is called and whenever it is opened.
 * @param {File} file
 * @param {number} game
 */
async function sourceOf(file, game) {
  const known = digests.get(file) ?? digest(file).catch(() => undefined);
  digests.set(file, known);
  const name = await known;
  return name && `${name} ${game}`;
}
