// A file of many games, or many files: a list to search, and a book.

/** @import { Reply, Scene } from "./protocol.js" */
/** @import { Link } from "./link.js" */
/** @import { Table } from "./table.js" */

import { action, button, byId, dialog, html, part, range, redraw, setText } from "./dom.js";
import { place } from "./memory.js";
import { notify } from "./notice.js";
import { pathTo } from "./tree.js";
import { moveName, plain, say } from "./words.js";

/** The server's limit on all the files together. */
export const MOST_BYTES = 256 << 20;
const PIECE_BYTES = 4 << 20;
/** The person's commands wait for no more than this many games to be listed. */
const PAGE = 1000;
/** As in the style sheet. Only the rows in view exist. */
const ROW_PIXELS = 46;
const ROWS_IN_VIEW = 24;
const MOST_BOOK_MOVES = 12;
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
  /** @type {File[]} */
  #files = [];
  #name = "";
  /** @type {Row[]} */
  #rows = [];
  /** @type {Row[]} */
  #found = [];
  #isListing = false;
  /**
   * The row whose game is on the table, and the seat that it took.
   * @type {{ number: number, seat: object } | undefined}
   */
  #opened;
  #link;
  #table;
  #changed;

  /**
   * @param {Link} link
   * @param {Table} table
   * @param {() => void} changed
   */
  constructor(link, table, changed) {
    this.#link = link;
    this.#table = table;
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
    part("games").onscroll = () => this.#drawRows();
  }

  show() {
    if (!dialog("collection").open) dialog("collection").showModal();
    this.#drawRows();
  }

  /**
   * Hands files to the engine and lists their games.
   * @param {File[]} files
   * @param {boolean} isFirstOpen Whether their first game is on the table already.
   */
  async take(files, isFirstOpen) {
    const folder = files[0].webkitRelativePath.split("/")[0];
    this.#files = files;
    this.#name =
      files.length === 1 ? files[0].name : folder || say("files", { count: files.length });
    this.#rows = [];
    this.#opened = isFirstOpen ? { number: 1, seat: this.#table.seat } : undefined;
    this.#search.value = "";
    this.#isListing = true;
    this.#filter();
    if (!isFirstOpen) this.show();
    if (await this.#upload(files)) await this.#list(files);
    if (files !== this.#files) return;
    this.#isListing = false;
    this.#filter();
  }

  /** Gives a new engine what the old one had. */
  async restore() {
    const isBook = place.book !== "" && place.book === this.#name;
    place.book = "";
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

    button("use-book").hidden = !this.#files.length || place.book === this.#name;
    setText("use-book", say("use-book", { name: this.#name }));
    button("drop-book").hidden = !place.book;
    setText("book-name", place.book || (this.#files.length ? "" : say("no-book")));
    part("book").hidden = !place.book;
    const path = pathTo(scene.node);
    const moves = scene.book.slice(0, MOST_BOOK_MOVES);
    redraw(part("book"), [moves, path], () => moves.map((move) => this.#bookRow(move, path)));
  }

  /** Which of the games is on the table, if any is. */
  get #number() {
    return this.#opened?.seat === this.#table.seat ? this.#opened.number : undefined;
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

  /** @param {File[]} files */
  async #list(files) {
    for (let from = 1; ; from += PAGE) {
      const answer = await this.#link.ask(`list upload from=${from} count=${PAGE}`);
      if (files !== this.#files) return;
      if (answer.error) return notify(answer.error.message);
      const entries = answer.all("entry");
      for (const entry of entries) this.#add(entry);
      this.#filter();
      if (entries.length < PAGE) return;
    }
  }

  /** @param {Reply<"entry">} entry */
  #add(entry) {
    const file = this.#files[Number(entry.file?.split("/")[1]) - 1];
    const isFolder = this.#files.length > 1;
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
    setText("found", say(this.#isListing ? "found-so-far" : "found", counts));
    part("games-rows").style.height = `${this.#found.length * ROW_PIXELS}px`;
    this.#drawRows();
    this.#changed();
  }

  #drawRows() {
    const first = Math.max(0, Math.floor(part("games").scrollTop / ROW_PIXELS) - 2);
    const rows = range(ROWS_IN_VIEW).flatMap((index) => this.#found[first + index] ?? []);
    part("games-rows").style.paddingTop = `${first * ROW_PIXELS}px`;
    const key = [this.#name, rows.map(({ number }) => number), this.#number];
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
   * @param {Row} row
   * @param {string} more
   */
  async #open(row, more = "") {
    dialog("collection").close();
    const { error } = await this.#table.open([
      `load ${row.entry.file} game=${row.entry.game}${more}`,
    ]);
    if (error) offerSalvage(error, () => this.#open(row, " salvage=on"));
    else this.#opened = { number: row.number, seat: this.#table.seat };
    this.#changed();
  }

  /** @param {string} name Empty for none. */
  async #setBook(name) {
    if ((await this.#table.ask(`set book ${name ? "upload" : "none"}`)).error) return;
    place.book = name;
    await this.#table.reread();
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
      action({ class: "move" }, () => this.#table.explore([...path, move]), moveName(move, text)),
      html("span", {}, `${games}`),
      html(
        "span",
        { class: "tally", title, role: "img" },
        ...Object.entries({ wins, draws, losses }).map(share),
      ),
    );
  }
}

/**
 * Tells of a record that was refused, with a way to open what is sound of it if there is one.
 * @param {Reply<"error">} error
 * @param {() => unknown} act
 */
export function offerSalvage({ message }, act) {
  if (message.includes("salvage=on")) notify(message, { offer: { label: say("salvage"), act } });
}
