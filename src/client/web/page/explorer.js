// The opening explorer: what the book's games play from here, and which of them come here.

/** @import { Pointer, Reply, Scene } from "./types.js" */
/** @import { Collection } from "./collection.js" */
/** @import { GameController } from "./controller.js" */

import { SIDES, otherSide } from "./cells.js";
import { withSettings } from "./commands.js";
import { action, button, byId, html, offerChoices, part, redraw, setText } from "./dom.js";
import { entryWords } from "./headings.js";
import { choices, tab } from "./memory.js";
import { addNote, notify } from "./notice.js";
import { pending } from "./pending.js";
import { language, moveName, say, sideName } from "./words.js";

/** The games that are shown at first, and that each press for more adds. */
const GAMES_AT_ONCE = 20;
/** More arrows than this would hide the pieces. */
const MAX_MARKED = { snake: 0, gomoku: Infinity, xiangqi: 6 };
/** A narrower part of a bar has no room for its figure. */
const MIN_LABELLED_PERCENT = 16;

export class Explorer {
  #form = byId("filters", HTMLFormElement);
  /**
   * The files that the engine has as its book. Another collection may have the same name.
   * The page no longer has them after a reload.
   * @type {File[]}
   */
  #files = [];
  /** Counts the books that were set. */
  #books = 0;
  #count = GAMES_AT_ONCE;
  /** What was last asked about, and in which position. */
  #asked = "";
  #cells = "";
  /** @type {Reply<"book">[]} */
  #moves = [];
  #controller;
  #collection;

  /**
   * @param {GameController} controller
   * @param {Collection} collection
   * @param {() => void} changed
   */
  constructor(controller, collection, changed) {
    this.#controller = controller;
    this.#collection = collection;
    button("use-book").onclick = () => pending.add(this.useCollection());
    button("drop-book").onclick = () => pending.add(this.#setBook(""));
    button("more-games").onclick = () => {
      this.#count += GAMES_AT_ONCE;
      changed();
    };
    button("merge").onclick = () => pending.add(this.#merge());
    this.#form.onchange = changed;
    button("clear-filters").onclick = () => {
      this.#form.reset();
      changed();
    };
    this.#form.onsubmit = (event) => event.preventDefault();
  }

  useCollection() {
    return this.#setBook(this.#collection.name);
  }

  /** Gives a new engine the book that the old one had, if it has the files again. */
  async restore() {
    const isBook = tab.book !== "" && this.#files === this.#collection.files;
    tab.book = "";
    tab.keep();
    if (isBook) await this.useCollection();
  }

  /**
   * @param {Scene} scene
   * @returns {Pointer[]} The book's moves, with their shares of its games.
   */
  pointers({ state }) {
    if (state.cells !== this.#cells || !part("book").checkVisibility()) return [];
    const total = this.#moves.reduce((sum, { games }) => sum + games, 0);
    return this.#moves.slice(0, MAX_MARKED[state.game]).map(({ move, games }) => ({
      move,
      kind: "book",
      label: `${Math.round((100 * games) / total)}%`,
    }));
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { name } = this.#collection;
    const { game, seat, path } = scene;
    const files = this.#collection.has(game.name) ? this.#collection.files : [];
    const isOther = files.length > 0 && !(tab.book && tab.isBookUploaded);
    button("use-book").hidden = !isOther;
    setText("use-book", say("use-book", { name }));
    button("drop-book").hidden = !tab.book;
    setText("book-name", tab.book || (files.length ? "" : say("no-book")));
    part("book-report").hidden = !tab.book;
    part("filtering").hidden = !tab.book && !files.length;
    button("merge").hidden = !files.length;
    setText("merge", say(this.#isFiltered ? "merge-matching" : "merge", { name }));
    const outcomes = [...SIDES[game.name].map((side) => `${side}-wins`), "draw"];
    offerChoices(byId("filter-result", HTMLSelectElement), [
      ["", say("any-result")],
      ...outcomes.map((it) => [it, say(`outcome.${it}`)]),
    ]);

    if (this.#controller.isBusy || !part("explorer").checkVisibility()) return;
    const about = JSON.stringify([seat.id, scene.list.fen, path, this.#books, this.#filter]);
    if (!this.#asked.startsWith(about)) this.#count = GAMES_AT_ONCE;
    const asked = `${about} ${this.#count} ${language()} ${choices.display.notation[game.name]}`;
    if (asked === this.#asked) return;
    this.#asked = asked;
    void pending.add(this.#ask(scene));
  }

  /** The form has a field for each colour of either game. */
  get #filter() {
    const absent = this.#controller.scene?.game.name === "gomoku" ? "red" : "white";
    const given = [...new FormData(this.#form)].filter(([key]) => key !== absent);
    return Object.fromEntries(given.map(([key, it]) => [key, `${it}`.trim()]));
  }

  get #isFiltered() {
    return Object.values(this.#filter).some(Boolean);
  }

  /**
   * Names the field that the engine does not take.
   * @param {Record<string, string>} filter
   */
  async #findFault(filter) {
    for (const key of ["since", "until", "code"]) {
      const value = filter[key];
      const [{ error }] = await this.#controller.query(withSettings("book", { [key]: value }));
      if (error?.code === "bad-option")
        return say(key === "code" ? "bad-code" : "bad-date", { value });
    }
    return undefined;
  }

  /** @param {Scene} scene */
  async #ask(scene) {
    const filter = this.#filter;
    const ofBook = [
      withSettings("book", filter),
      withSettings("find", { ...filter, count: this.#count }),
    ];
    const [opening, book, found] = await this.#controller.query(
      "opening",
      ...(tab.book ? ofBook : []),
    );
    const fault = book?.error && ((await this.#findFault(filter)) ?? book.error.reason);
    const named = opening.last("opening");
    setText("opening-name", named ? `${named.code} ${named.name}` : "");
    setText("filter-fault", fault ?? "");
    [this.#cells, this.#moves] = [scene.state.cells, book?.all("book") ?? []];
    const mover = scene.state.turn;
    const sides = [sideName(mover), say("drawn"), sideName(otherSide(scene.game.name, mover))];
    redraw(part("book-legend"), [sides, this.#moves.length > 0], () =>
      this.#moves.length ? bar(scene, [1, 1, 1], sides) : [],
    );
    part("book").replaceChildren(...this.#moves.map((move) => this.#moveRow(scene, move)));
    const entries = found?.all("entry") ?? [];
    const count = found?.last("found")?.games ?? 0;
    const none = this.#isFiltered && !fault ? say("none-match") : "";
    setText("found-here", count ? say("games-here", { count }) : none);
    part("book-games").replaceChildren(...entries.map((entry) => this.#gameRow(entry)));
    button("more-games").hidden = entries.length >= count;
  }

  /**
   * @param {Scene} scene
   * @param {Reply<"book">} book
   */
  #moveRow(scene, { move, text, games, wins, draws, losses }) {
    const counts = [wins, draws, losses];
    const shares = counts.map((count) => Math.round((100 * count) / (wins + draws + losses)));
    const labels = shares.map((share) => (share >= MIN_LABELLED_PERCENT ? `${share}%` : ""));
    const title = say("book-tally", { wins, draws, losses });
    const play = () => this.#controller.explore([...scene.path, move]);
    return html(
      "li",
      {},
      action({ class: "move" }, play, moveName(move, text)),
      html("span", {}, games.toLocaleString(language())),
      html("span", { class: "tally", title, role: "img" }, ...bar(scene, counts, labels)),
    );
  }

  /** @param {Reply<"entry">} entry */
  #gameRow(entry) {
    const [heading = say("game-number", { number: entry.game }), ...rest] = entryWords(entry);
    if (entry.code) rest.unshift(entry.code);
    if (entry.result) rest.unshift(say(`outcome.${entry.result}`));
    if (entry.turned) rest.push(say("turned"));
    const open = async () => {
      const seat = await this.#collection.openEntry(entry, this.#files, tab.isBookUploaded);
      // The ids are those of the game as it was read, and so may not hold in one with changes.
      const isInVariation = entry.node !== undefined && !seat?.edits;
      if (seat)
        await this.#controller.go("start", isInVariation ? `node=${entry.node}` : `${entry.ply}`);
    };
    const words = [html("b", {}, heading), html("small", {}, rest.join(" · "))];
    return html(
      "li",
      {},
      action({ class: "game" }, () => pending.add(open()), ...words),
    );
  }

  /** @param {string} name Empty for none. */
  async #setBook(name) {
    const { files } = this.#collection;
    if ((await this.#controller.ask([`set book ${name ? "upload" : "none"}`])).error) return;
    this.#files = files;
    this.#books += 1;
    Object.assign(tab, { book: name, isBookUploaded: true }).keep();
  }

  async #merge() {
    notify("");
    const merged = (
      await this.#controller.rework(withSettings("merge upload", this.#filter))
    )?.last("merged");
    if (merged) addNote(say("merged", { count: merged.games, moves: merged.moves }));
  }
}

/**
 * The parts of a bar, in the colours of the mover, of a draw and of the other side.
 * @param {Scene} scene
 * @param {number[]} counts
 * @param {string[]} labels
 */
function bar({ game, state }, counts, labels) {
  const parts = [state.turn, "draw", otherSide(game.name, state.turn)].map((side, index) => {
    const share = html("i", { class: `${side}` }, labels[index]);
    share.style.flexGrow = `${counts[index]}`;
    return share;
  });
  // The first side is on the left, whoever is to move.
  return state.turn === SIDES[game.name][0] ? parts : parts.reverse();
}
