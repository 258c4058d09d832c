// A file of many games, or many files: a list to search, and to open games from.

/** @import { Reply, SavedGame, Scene } from "./types.js" */
/** @import { Link } from "./link.js" */
/** @import { GameController } from "./controller.js" */
/** @import { Offer } from "./notice.js" */
/** @import { Guesses, Reading } from "./guesses.js" */

import { withSettings } from "./commands.js";
import { action, button, byId, dialog, html, part, range, redraw, setText } from "./dom.js";
import { encodingOptions } from "./guesses.js";
import { entryWords } from "./headings.js";
import { tab } from "./memory.js";
import { notify } from "./notice.js";
import { pending } from "./pending.js";
import { digest } from "./saved-games.js";
import { MAX_UPLOAD_BYTES } from "./transport.js";
import { say } from "./words.js";

/** The person's commands wait for no more than this many games to be listed. */
const PAGE = 1000;
/** As in the style sheet. Only the rows in view exist. */
const ROW_REMS = 2.875;
const ROWS_IN_VIEW = 24;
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

const rowPixels = () => ROW_REMS * parseFloat(getComputedStyle(document.documentElement).fontSize);

/** @param {string} text */
const folded = (text) => text.normalize("NFKC").toLowerCase();

export class Collection {
  #search = byId("search", HTMLInputElement);
  #encoding = byId("list-encoding", HTMLSelectElement);
  /** @type {File[]} */
  files = [];
  /**
   * What the person has chosen for all of the files.
   * @type {Reading}
   */
  #reading = {};
  /** The encoding that the engine has guessed, if it had to. */
  #guess = "";
  /** Counts the lists that were begun, so that one that is overtaken ends. */
  #listings = 0;
  name = "";
  /** @type {Row[]} */
  #rows = [];
  /** @type {Row[]} */
  #found = [];
  /**
   * The rows' numbers, by their entries' names.
   * @type {Map<string, number>}
   */
  #numbers = new Map();
  /** @type {Set<string | undefined>} */
  #kinds = new Set();
  #isListing = false;
  #isUploading = false;
  /**
   * The entry whose game is on the table, and the saved game that it is.
   * @type {{ entry: string, id: string } | undefined}
   */
  #opened;
  #link;
  #controller;
  #guesses;
  #changed;

  /**
   * @param {Link} link
   * @param {GameController} controller
   * @param {Guesses} guesses
   * @param {() => void} changed
   */
  constructor(link, controller, guesses, changed) {
    this.#link = link;
    this.#controller = controller;
    this.#guesses = guesses;
    this.#changed = changed;
    button("browse").onclick = () => this.show();
    button("previous-game").onclick = () => this.#step(-1);
    button("next-game").onclick = () => this.#step(1);
    button("stop-listing").onclick = () => this.#stop();
    this.#search.oninput = () => {
      part("games").scrollTop = 0;
      this.#filter();
    };
    this.#search.onkeydown = ({ key }) => {
      if (key === "Enter" && this.#found[0]) void this.#open(this.#found[0]);
    };
    this.#encoding.onchange = () => pending.add(this.#reread(this.#encoding.value || undefined));
    part("games").onscroll = () => this.#drawRows();
  }

  show() {
    if (!dialog("collection").open) dialog("collection").showModal();
    this.#drawRows();
  }

  /** The games that the search has found, and that can be read. */
  get entries() {
    return this.#found.flatMap(({ entry }) => (entry.error ? [] : entry));
  }

  /**
   * Whether any of the games is of a kind.
   * @param {string} kind
   */
  has(kind) {
    return this.#kinds.has(kind);
  }

  /** The commands that would load those games, as a file. */
  get selection() {
    return new Blob([this.entries.map((entry) => this.loadLine(entry)).join("\n")]);
  }

  /**
   * @param {Reply<"entry">} entry
   * @param {Reading} reading
   */
  loadLine({ file, game }, reading = this.#reading) {
    return withSettings(`load ${file}`, { game, ...reading });
  }

  /**
   * Hands files to the engine and lists their games.
   * @param {File[]} chosen
   * @param {object} [options]
   * @param {Reading} [options.reading]
   * @param {{ seat: SavedGame, record: Reply<"record"> }} [options.first] Their first game, if it is open.
   * @param {boolean} [options.isQuiet] Whether to keep the list out of sight.
   * @returns {Promise<boolean>} Whether the list is whole.
   */
  async take(chosen, { reading: { encoding, rule } = {}, first, isQuiet } = {}) {
    const path = (/** @type {File} */ file) => file.webkitRelativePath || file.name;
    const files = chosen.filter((file) => !/(^|\/)\./.test(file.webkitRelativePath));
    files.sort((a, b) => path(a).localeCompare(path(b), undefined, { numeric: true }));
    const isTooLarge = files.reduce((sum, file) => sum + file.size, 0) > MAX_UPLOAD_BYTES;
    if (isTooLarge) notify(say("files-too-large", { mib: MAX_UPLOAD_BYTES >> 20 }));
    if (isTooLarge || !files.length) return false;

    const folder = files[0].webkitRelativePath.split("/")[0];
    this.files = files;
    this.name =
      files.length === 1 ? files[0].name : folder || say("files", { count: files.length });
    this.#reading = { encoding, rule };
    this.#guess = guessOf(first?.record);
    this.#opened = first && { entry: "upload/1 1", id: first.seat.id };
    this.#search.value = "";
    Object.assign(tab, { isBookUploaded: false }).keep();
    this.#isUploading = true;
    const listing = this.#beginList();
    if (!first && !isQuiet) this.show();
    if (await this.#upload(files)) await this.#list(listing);
    else if (files === this.files) this.#stop(true);
    return this.#endList(listing);
  }

  /** Gives a new engine the files that the old one had. */
  async restore() {
    if (this.files.length) await this.#upload(this.files);
  }

  /**
   * Opens a game as the person left it, or else as its file has it.
   * @param {Reply<"entry">} entry
   * @param {File[]} [files] Those that it was listed from, if the page still has them.
   * @param {boolean} [isUploaded] Whether the engine does.
   * @returns {Promise<SavedGame | undefined>}
   */
  async openEntry(entry, files = this.files, isUploaded = files === this.files) {
    dialog("collection").close();
    notify("");
    const listed = this.files;
    const file = files[fileIndex(entry)];
    const source = file && (await sourceOf(file, entry.game));
    const isOfMany = files.length === 1 && (!isUploaded || this.#rows.length > 1);
    const fileName = isOfMany ? numbered(file, entry.game) : file?.name;
    const note = (/** @type {SavedGame} */ { id }) => {
      if (isUploaded && listed === this.files) this.#opened = { entry: nameOf(entry), id };
    };
    /** @param {Reading} reading */
    const load = async (reading) => {
      const isThere = isUploaded && listed === this.files;
      if (!isThere && !file) return void notify(say("file-closed"));
      const line = this.loadLine(isThere ? entry : { ...entry, file: "upload/0" }, reading);
      const facts = { isFromFile: true, source, fileName };
      const { answer, seat } = await this.#controller.open(
        [line],
        { file: isThere ? undefined : file, original: file && { file, reading } },
        facts,
      );
      const record = answer.last("record");
      const reopen = (/** @type {Reading} */ other) => pending.add(load(other));
      if (answer.error) offerSalvage(answer.error, () => reopen({ ...reading, salvage: "on" }));
      if (!seat || !record) return undefined;
      note(seat);
      this.#guesses.note(seat, { record, reading, reopen });
      if (isThere && listed.length === 1) await this.#readAs(reading);
      return seat;
    };
    const reading = isUploaded ? this.#reading : {};
    const changed = await this.#controller.showChanges(source, () => pending.add(load(reading)));
    if (changed) note(changed);
    return changed ?? load(reading);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const number = this.#number;
    const count = `${this.#rows.length}${this.#isListing ? "…" : ""}`;
    part("picker").hidden =
      !this.files.length || this.#rows.length === 1 || scene.game.name === "snake";
    setText("picker-file", this.name);
    setText("picker-count", number ? say("game-of", { number, count }) : say("games", { count }));
    button("previous-game").hidden = button("next-game").hidden = !number;
    button("previous-game").disabled = !this.#neighbour(-1);
    button("next-game").disabled = !this.#neighbour(1);
  }

  /** Which of the games is on the table, if any is. */
  get #number() {
    const { entry, id } = this.#opened ?? {};
    return entry && id === this.#controller.scene?.seat.id ? this.#numbers.get(entry) : undefined;
  }

  /** @param {File[]} files */
  async #upload(files) {
    for (const [index, file] of files.entries()) {
      const { error } = await this.#link.upload(index + 1, file, () => files === this.files);
      if (error) notify(error.reason);
      if (error || files !== this.files) return false;
      this.#isUploading = index + 1 < files.length;
    }
    return true;
  }

  /**
   * Leaves the list as far as it has come. Files that have not all arrived are dropped.
   * @param {boolean} isDropped
   */
  #stop(isDropped = this.#isUploading) {
    if (isDropped) {
      this.files = [];
      dialog("collection").close();
    }
    this.#endList(this.#listings);
    this.#listings += 1;
  }

  #beginList() {
    this.#rows = [];
    this.#numbers.clear();
    this.#kinds.clear();
    this.#isListing = true;
    this.#listings += 1;
    this.#filter();
    return this.#listings;
  }

  /** @param {number} listing */
  #endList(listing) {
    if (listing !== this.#listings) return false;
    this.#isListing = false;
    this.#filter();
    return true;
  }

  /**
   * What holds for one game of a file holds for the rest.
   * @param {Reading} reading
   */
  async #readAs({ rule, encoding }) {
    this.#reading = { ...this.#reading, rule };
    if (encoding !== this.#reading.encoding) await this.#reread(encoding);
  }

  /** @param {string | undefined} encoding */
  async #reread(encoding) {
    this.#reading = { ...this.#reading, encoding };
    const listing = this.#beginList();
    await this.#list(listing);
    this.#endList(listing);
  }

  /** @param {number} listing */
  async #list(listing) {
    const { encoding } = this.#reading;
    for (let from = 1; ; from += PAGE) {
      const answer = await this.#link.ask(
        withSettings("list upload", { from, count: PAGE, encoding }),
      );
      if (listing !== this.#listings) return;
      if (answer.error) return notify(answer.error.reason);
      const entries = answer.all("entry");
      for (const entry of entries) this.#add(entry);
      this.#filter();
      if (entries.length < PAGE) return;
    }
  }

  /** @param {Reply<"entry">} entry */
  #add(entry) {
    const file = this.files[fileIndex(entry)];
    const isFolder = this.files.length > 1;
    this.#guess ||= guessOf(entry);
    this.#kinds.add(entry.kind);
    if (entry.error && isFolder && !RECORD_NAME.test(file.name)) return;
    const source = isFolder ? [file.webkitRelativePath || file.name] : [];
    const [heading = "", ...rest] = [...entryWords(entry), ...source];
    const detail = entry.reason ?? rest.join(" · ");
    const haystack = folded(`${heading} ${detail}`);
    this.#rows.push({ number: this.#rows.length + 1, entry, heading, detail, haystack });
    this.#numbers.set(nameOf(entry), this.#rows.length);
  }

  #filter() {
    const words = folded(this.#search.value).split(/\s+/).filter(Boolean);
    this.#found = this.#rows.filter(({ haystack }) =>
      words.every((word) => haystack.includes(word)),
    );
    const counts = { found: this.#found.length, count: this.#rows.length };
    setText("collection-name", this.name);
    const { encoding } = this.#reading;
    // The files of a folder are each guessed by themselves.
    const guess = this.files.length === 1 && this.#guess;
    redraw(this.#encoding, [encoding, guess], () => [
      new Option(guess ? say("guessed", { name: guess }) : say("as-found"), ""),
      ...encodingOptions(encoding, false),
    ]);
    setText("found", say(this.#isListing ? "found-so-far" : "found", counts));
    button("stop-listing").hidden = !this.#isListing;
    for (const id of ["solve-found", "print-sheet"]) button(id).disabled = !this.#found.length;
    part("games-rows").style.height = `${this.#found.length * rowPixels()}px`;
    this.#drawRows();
    this.#changed();
  }

  #drawRows() {
    const first = Math.max(0, Math.floor(part("games").scrollTop / rowPixels()) - 2);
    const rows = range(ROWS_IN_VIEW).flatMap((index) => this.#found[first + index] ?? []);
    part("games-rows").style.paddingTop = `${first * rowPixels()}px`;
    const key = [this.#listings, rows.map(({ number }) => number), this.#number];
    redraw(part("games-rows"), key, () => rows.map((row) => this.#row(row)));
  }

  /** @param {Row} row */
  #row(row) {
    const { number, entry, heading, detail } = row;
    const result = entry.result ? say(`outcome.${entry.result}`) : "";
    const length = entry.plies === undefined ? "" : say("plies", { count: entry.plies });
    return action(
      { class: entry.error ? "fault" : "", "aria-current": `${number === this.#number}` },
      () => this.#open(row),
      html("span", {}, `${number}`),
      html(
        "span",
        {},
        html("b", {}, heading || say("game-number", { number })),
        html("small", {}, detail),
      ),
      html("span", {}, html("span", {}, result), html("small", {}, length)),
    );
  }

  /**
   * The next game among those that were found.
   * @param {number} direction
   */
  #neighbour(direction) {
    const number = this.#number ?? NaN;
    if (direction > 0) return this.#found.find((row) => row.number > number);
    return this.#found.findLast((row) => row.number < number);
  }

  /** @param {number} direction */
  #step(direction) {
    const row = this.#neighbour(direction);
    if (row) void this.#open(row);
  }

  /** @param {Row} row */
  #open({ entry }) {
    return pending.add(this.openEntry(entry));
  }
}

/**
 * A name for one of a file's many games, so that its save does not pass for the whole file.
 * @param {File} file
 * @param {number} game
 */
export const numbered = ({ name }, game) => name.replace(/(\.\w+)?$/, `-${game}$1`);

/** @param {Reply<"entry">} entry */
const nameOf = ({ file, game }) => `${file} ${game}`;

/** @param {Reply<"entry">} entry Its file is `upload/N`. */
const fileIndex = ({ file }) => Number(file?.split("/")[1]) - 1;

/** @param {{ encoding?: string, assumed?: string[] }} [reply] */
const guessOf = (reply) => (reply?.assumed?.includes("encoding") && reply.encoding) || "";

/** @type {WeakMap<File, Promise<string | undefined>>} */
const digests = new WeakMap();

/**
 * What a game of a file is known by, whatever the file is called and whenever it is opened.
 * @param {File} file
 * @param {number} game
 */
export async function sourceOf(file, game) {
  if (!digests.has(file))
    digests.set(
      file,
      digest(file).catch(() => undefined),
    );
  const name = await digests.get(file);
  return name && `${name} ${game}`;
}

/**
 * Tells of a record that was refused, with a way to open what is sound of it if there is one.
 * @param {Reply<"error">} error
 * @param {() => unknown} act
 * @param {Offer} [other]
 */
export function offerSalvage({ reason, salvage }, act, other) {
  const offer = salvage ? { label: say("salvage"), act } : undefined;
  if (offer || other) notify(reason, { offer, other });
}
