// A file of many games, or many files: a list to search, and a book.

/** @import { Reply, SavedGame, Scene } from "./protocol.js" */
/** @import { Link } from "./link.js" */
/** @import { GameController } from "./controller.js" */
/** @import { Offer } from "./notice.js" */
/** @import { Guesses, Reading } from "./guesses.js" */

import { action, button, byId, dialog, html, part, range, redraw, setText } from "./dom.js";
import { encodingOptions } from "./guesses.js";
import { tab } from "./memory.js";
import { notify } from "./notice.js";
import { digest } from "./saved-games.js";
import { settingWords } from "./scene.js";
import { pathTo } from "./tree.js";
import { moveName, plain, say } from "./words.js";

/** The server's limit on all the files together. */
export const MAX_BYTES = 256 << 20;
const PIECE_BYTES = 4 << 20;
/** The person's commands wait for no more than this many games to be listed. */
const PAGE = 1000;
/** As in the style sheet. Only the rows in view exist. */
const ROW_PIXELS = 46;
const ROWS_IN_VIEW = 24;
const MAX_BOOK_MOVES = 12;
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

/** @param {string} text */
const folded = (text) => text.normalize("NFKC").toLowerCase();

export class Collection {
  #search = byId("search", HTMLInputElement);
  #encoding = byId("list-encoding", HTMLSelectElement);
  /** @type {File[]} */
  #files = [];
  /**
   * The files that the engine has as its book. Another collection may have the same name.
   * @type {File[] | undefined}
   */
  #book;
  /**
   * What the person has chosen for all of the files.
   * @type {Reading}
   */
  #reading = {};
  /** The encoding that the engine has guessed, if it had to. */
  #guess = "";
  /** Counts the lists that were begun, so that one that is overtaken ends. */
  #listings = 0;
  #name = "";
  /** @type {Row[]} */
  #rows = [];
  /** @type {Row[]} */
  #found = [];
  #isListing = false;
  /**
   * The row whose game is on the table, and the saved game that it is.
   * @type {{ number: number, id: string } | undefined}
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
    button("use-book").onclick = () => this.#setBook(this.#name);
    button("drop-book").onclick = () => this.#setBook("");
    this.#search.oninput = () => {
      part("games").scrollTop = 0;
      this.#filter();
    };
    this.#search.onkeydown = ({ key }) => {
      if (key === "Enter" && this.#found[0]) void this.#open(this.#found[0]);
    };
    this.#encoding.onchange = () => this.#reread(this.#encoding.value || undefined);
    part("games").onscroll = () => this.#drawRows();
  }

  show() {
    if (!dialog("collection").open) dialog("collection").showModal();
    this.#drawRows();
  }

  /**
   * Hands files to the engine and lists their games.
   * @param {File[]} files
   * @param {Reading} reading
   * @param {{ seat: SavedGame, record: Reply<"record"> }} [first] Their first game, if it is open.
   */
  async take(files, { encoding, rule } = {}, first) {
    const folder = files[0].webkitRelativePath.split("/")[0];
    this.#files = files;
    this.#name =
      files.length === 1 ? files[0].name : folder || say("files", { count: files.length });
    this.#reading = { encoding, rule };
    this.#guess = guessOf(first?.record);
    this.#opened = first && { number: 1, id: first.seat.id };
    this.#search.value = "";
    const listing = this.#beginList();
    if (!first) this.show();
    // A book of the same name would pass for these files.
    if (tab.book === this.#name) void this.#setBook("");
    if (await this.#upload(files)) await this.#list(listing);
    this.#endList(listing);
  }

  /** Gives a new engine what the old one had. */
  async restore() {
    const isBook = tab.book !== "" && this.#book === this.#files;
    tab.book = "";
    tab.keep();
    if (this.#files.length && (await this.#upload(this.#files)) && isBook)
      await this.#setBook(this.#name);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const number = this.#number;
    const count = `${this.#rows.length}${this.#isListing ? "…" : ""}`;
    part("picker").hidden = !this.#files.length || scene.game.name === "snake";
    setText("picker-file", this.#name);
    setText("picker-count", number ? say("game-of", { number, count }) : say("games", { count }));
    button("previous-game").hidden = button("next-game").hidden = !number;
    button("previous-game").disabled = !this.#neighbour(-1);
    button("next-game").disabled = !this.#neighbour(1);

    button("use-book").hidden = !this.#files.length || (!!tab.book && this.#book === this.#files);
    setText("use-book", say("use-book", { name: this.#name }));
    button("drop-book").hidden = !tab.book;
    setText("book-name", tab.book || (this.#files.length ? "" : say("no-book")));
    part("book").hidden = !tab.book;
    const path = pathTo(scene.node);
    const moves = scene.book.slice(0, MAX_BOOK_MOVES);
    redraw(part("book"), [moves, path], () => moves.map((move) => this.#bookRow(move, path)));
  }

  /** Which of the games is on the table, if any is. */
  get #number() {
    return this.#opened?.id === this.#controller.scene?.seat.id ? this.#opened?.number : undefined;
  }

  /** @param {File[]} files */
  async #upload(files) {
    for (const [index, file] of files.entries()) {
      for (let offset = 0; offset === 0 || offset < file.size; offset += PIECE_BYTES) {
        const heading = `upload ${index + 1} ${offset} ${file.size}`;
        const message = new Blob([`${heading}\n`, file.slice(offset, offset + PIECE_BYTES)]);
        const bytes = await message.arrayBuffer().catch(() => undefined);
        if (files !== this.#files) return false;
        const upload = bytes && new Uint8Array(bytes);
        const answer = upload && (await this.#link.send(heading, { upload, origin: "query" }));
        if (answer && !answer.error) continue;
        notify(answer?.error?.message ?? say("unreadable-file", { name: file.name }));
        return false;
      }
    }
    return true;
  }

  #beginList() {
    this.#rows = [];
    this.#isListing = true;
    this.#listings += 1;
    this.#filter();
    return this.#listings;
  }

  /** @param {number} listing */
  #endList(listing) {
    if (listing !== this.#listings) return;
    this.#isListing = false;
    this.#filter();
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
      const settings = settingWords({ from: `${from}`, count: `${PAGE}`, encoding });
      const answer = await this.#link.ask(`list upload ${settings.join(" ")}`);
      if (listing !== this.#listings) return;
      if (answer.error) return notify(answer.error.message);
      const entries = answer.all("entry");
      for (const entry of entries) this.#add(entry);
      this.#filter();
      if (entries.length < PAGE) return;
    }
  }

  /** @param {Reply<"entry">} entry */
  #add(entry) {
    const file = this.#fileOf(entry);
    const isFolder = this.#files.length > 1;
    this.#guess ||= guessOf(entry);
    if (entry.error && isFolder && !RECORD_NAME.test(file.name)) return;
    const [first, second] = entry.white ? [entry.black, entry.white] : [entry.red, entry.black];
    const pairing =
      first || second ? say("pairing", { first: first ?? "?", second: second ?? "?" }) : "";
    const source = isFolder ? file.webkitRelativePath || file.name : "";
    const [heading = "", ...rest] = [pairing, entry.title, entry.event, entry.date, source].filter(
      Boolean,
    );
    const detail = entry.message ? plain(entry.message) : rest.join(" · ");
    const haystack = folded(`${heading} ${detail}`);
    this.#rows.push({ number: this.#rows.length + 1, entry, heading, detail, haystack });
  }

  #filter() {
    const words = folded(this.#search.value).split(/\s+/).filter(Boolean);
    this.#found = this.#rows.filter(({ haystack }) =>
      words.every((word) => haystack.includes(word)),
    );
    const counts = { found: this.#found.length, count: this.#rows.length };
    setText("collection-name", this.#name);
    const { encoding } = this.#reading;
    // The files of a folder are each guessed by themselves.
    const guess = this.#files.length === 1 && this.#guess;
    redraw(this.#encoding, [encoding, guess], () => [
      new Option(guess ? say("guessed", { name: guess }) : say("as-found"), ""),
      ...encodingOptions(encoding, false),
    ]);
    setText("found", say(this.#isListing ? "found-so-far" : "found", counts));
    part("games-rows").style.height = `${this.#found.length * ROW_PIXELS}px`;
    this.#drawRows();
    this.#changed();
  }

  #drawRows() {
    const first = Math.max(0, Math.floor(part("games").scrollTop / ROW_PIXELS) - 2);
    const rows = range(ROWS_IN_VIEW).flatMap((index) => this.#found[first + index] ?? []);
    part("games-rows").style.paddingTop = `${first * ROW_PIXELS}px`;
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

  /**
   * Opens a game as the person left it, or else as the file has it.
   * @param {Row} row
   */
  async #open(row) {
    dialog("collection").close();
    notify("");
    const files = this.#files;
    const source = await sourceOf(this.#fileOf(row.entry), row.entry.game);
    const load = () =>
      files === this.#files ? this.#load(row, this.#reading) : notify(say("file-closed"));
    const seat = await this.#controller.showChanges(source, load);
    if (!seat) return load();
    this.#opened = { number: row.number, id: seat.id };
    this.#changed();
  }

  /**
   * @param {Row} row
   * @param {Reading} reading
   */
  async #load(row, reading) {
    const { entry, number } = row;
    const files = this.#files;
    const source = await sourceOf(this.#fileOf(entry), entry.game);
    const line = ["load", entry.file, `game=${entry.game}`, ...settingWords(reading)].join(" ");
    const { answer, seat } = await this.#controller.open([line], { isFromFile: true, source });
    const record = answer.last("record");
    const reopen = (/** @type {Reading} */ other) =>
      files === this.#files ? this.#load(row, other) : notify(say("file-closed"));
    if (answer.error) offerSalvage(answer.error, () => reopen({ ...reading, salvage: "on" }));
    if (!seat || !record) return;
    this.#opened = { number, id: seat.id };
    this.#guesses.note(seat, { record, reading, reopen });
    // What holds for one game of a file holds for the rest.
    if (files.length > 1) return;
    this.#reading = { ...this.#reading, rule: reading.rule };
    if (reading.encoding !== this.#reading.encoding) await this.#reread(reading.encoding);
  }

  /** @param {Reply<"entry">} entry */
  #fileOf({ file }) {
    return this.#files[Number(file?.split("/")[1]) - 1];
  }

  /** @param {string} name Empty for none. */
  async #setBook(name) {
    const files = this.#files;
    if ((await this.#controller.ask(`set book ${name ? "upload" : "none"}`)).error) return;
    this.#book = files;
    tab.book = name;
    tab.keep();
    await this.#controller.reread();
  }

  /**
   * @param {Reply<"book">} book
   * @param {string[]} path
   */
  #bookRow({ move, text, games, wins, draws, losses }, path) {
    const share = (/** @type {[string, number]} */ [kind, count]) => {
      const bar = html("i", { class: kind });
      bar.style.flexGrow = `${count}`;
      return bar;
    };
    const title = say("book-tally", { wins, draws, losses });
    return html(
      "li",
      {},
      action(
        { class: "move" },
        () => this.#controller.explore([...path, move]),
        moveName(move, text),
      ),
      html("span", {}, `${games}`),
      html(
        "span",
        { class: "tally", title, role: "img" },
        ...Object.entries({ wins, draws, losses }).map(share),
      ),
    );
  }
}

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
export function offerSalvage({ message }, act, other) {
  const offer = message.includes("salvage=on") ? { label: say("salvage"), act } : undefined;
  if (offer || other) notify(message, { offer, other });
}
