// The opening explorer: what the book's games play from here, and which of them come here.

/** @import { Pointer, Reply, Scene } from "./types.js" */

import { ask, query } from "./actions.js";
import { SIDES, otherSide } from "./cells.js";
import { changed, pending } from "./changes.js";
import * as collection from "./collection.js";
import { withSettings } from "./commands.js";
import * as deletions from "./deletions.js";
import { action, button, byId, html, offerChoices, part, redraw, setText } from "./dom.js";
import { entryWords } from "./headings.js";
import { choices, tab } from "./memory.js";
import { addNote, notify } from "./notice.js";
import * as opening from "./opening.js";
import * as queue from "./queue.js";
import * as study from "./study.js";
import * as table from "./table.js";
import { language, moveName, say, sideName } from "./words.js";

/** The games that are shown at first, and that each press for more adds. */
const GAMES_AT_ONCE = 20;
/** More arrows than this would hide the pieces. */
const MAX_MARKED = { snake: 0, gomoku: Infinity, xiangqi: 6 };
/** A narrower part of a bar has no room for its figure. */
const MIN_LABELLED_PERCENT = 16;

const form = byId("filters", HTMLFormElement);
/**
 * The files that the engine has as its book. Another collection may have the same name.
 * The page no longer has them after a reload.
 * @type {File[]}
 */
let bookFiles = [];
/** Counts the books that were set. */
let books = 0;
let shownGames = GAMES_AT_ONCE;
/** What was last asked about, and in which position. */
let lastAsked = "";
let cells = "";
/** @type {Reply<"book">[]} */
let bookMoves = [];

const useCollection = () => setBook(collection.name);

/**
 * The book's name, if it has records of the scene's game.
 * @param {Scene} scene
 */
const bookOf = ({ game }) => (tab.bookKinds.includes(game.name) ? tab.book : "");

/** Gives a new engine the book that the old one had, if it has the files again. */
export async function restore() {
  const isBook = tab.book !== "" && bookFiles === collection.files;
  if (tab.book && !isBook) addNote(say("book-lost", { name: tab.book }));
  tab.book = "";
  tab.keep();
  if (isBook) await useCollection();
}

/**
 * @param {Scene} scene
 * @returns {Pointer[]} The book's moves, with their shares of its games.
 */
export function pointers({ state }) {
  if (state.cells !== cells || !part("book").checkVisibility()) return [];
  const total = bookMoves.reduce((sum, { games }) => sum + games, 0);
  return bookMoves.slice(0, MAX_MARKED[state.game]).map(({ move, games }) => ({
    move,
    kind: "book",
    label: `${Math.round((100 * games) / total)}%`,
  }));
}

/** @param {Scene} scene */
export function draw(scene) {
  const { name } = collection;
  const { game, seat, path } = scene;
  const book = bookOf(scene);
  const hasGames = collection.files.length > 0 && collection.kinds.has(game.name);
  button("use-book").hidden = !hasGames || Boolean(book && tab.isBookUploaded);
  setText("use-book", say("use-book", { name }));
  button("drop-book").hidden = part("book-report").hidden = !book;
  setText("book-name", book || (hasGames ? "" : say("no-book")));
  part("filtering").hidden = !book && !hasGames;
  button("merge").hidden = !hasGames;
  setText("merge", say(isFiltered() ? "merge-matching" : "merge", { name }));
  const outcomes = [...SIDES[game.name].map((side) => `${side}-wins`), "draw"];
  offerChoices(byId("filter-result", HTMLSelectElement), [
    ["", say("any-result")],
    ...outcomes.map((it) => [it, say(`outcome.${it}`)]),
  ]);

  if (queue.isBusy() || !part("explorer").checkVisibility()) return;
  const about = JSON.stringify([seat.id, scene.list.fen, path, books, chosenFilter()]);
  if (!lastAsked.startsWith(about)) shownGames = GAMES_AT_ONCE;
  const asked = `${about} ${shownGames} ${language()} ${choices.display.notation[game.name]}`;
  if (asked === lastAsked) return;
  lastAsked = asked;
  void pending(lookUp(scene));
}

/** The form has a field for each colour of either game. */
function chosenFilter() {
  const absent = table.scene?.game.name === "gomoku" ? "red" : "white";
  const given = [...new FormData(form)].filter(([key]) => key !== absent);
  return Object.fromEntries(given.map(([key, it]) => [key, `${it}`.trim()]));
}

function isFiltered() {
  return Object.values(chosenFilter()).some(Boolean);
}

/** @param {Scene} scene */
async function lookUp(scene) {
  const filter = chosenFilter();
  const ofBook = [
    withSettings("book", filter),
    withSettings("find", { ...filter, count: shownGames }),
  ];
  const [name, book, found] = await query("opening", ...(bookOf(scene) ? ofBook : []));
  const fault = book?.error?.reason;
  const named = name.last("opening");
  setText("opening-name", named ? `${named.code} ${named.name}` : "");
  setText("filter-fault", fault ?? "");
  [cells, bookMoves] = [scene.state.cells, book?.all("book") ?? []];
  const mover = scene.state.turn;
  const sides = [sideName(mover), say("drawn"), sideName(otherSide(scene.game.name, mover))];
  redraw(part("book-legend"), [sides, bookMoves.length > 0], () =>
    bookMoves.length ? bar(scene, [1, 1, 1], sides) : [],
  );
  part("book").replaceChildren(...bookMoves.map((move) => moveRow(scene, move)));
  const entries = found?.all("entry") ?? [];
  const count = found?.last("found")?.games ?? 0;
  const none = isFiltered() && !fault ? say("none-match") : "";
  setText("found-here", count ? say("games-here", { count }) : none);
  part("book-games").replaceChildren(...entries.map((entry) => gameRow(entry)));
  button("more-games").hidden = entries.length >= count;
}

/**
 * @param {Scene} scene
 * @param {Reply<"book">} book
 */
function moveRow(scene, { move, text, games, wins, draws, losses }) {
  const counts = [wins, draws, losses];
  const shares = counts.map((count) => Math.round((100 * count) / (wins + draws + losses)));
  const labels = shares.map((share) => (share >= MIN_LABELLED_PERCENT ? `${share}%` : ""));
  const title = say("book-tally", { wins, draws, losses });
  const play = () => study.explore([...scene.path, move]);
  return html(
    "li",
    {},
    action({ class: "move" }, play, moveName(move, text)),
    html("span", {}, games.toLocaleString(language())),
    html("span", { class: "tally", title, role: "img" }, ...bar(scene, counts, labels)),
  );
}

/** @param {Reply<"entry">} entry */
function gameRow(entry) {
  const [heading = say("game-number", { number: entry.game }), ...rest] = entryWords(entry);
  if (entry.code) rest.unshift(entry.code);
  if (entry.result) rest.unshift(say(`outcome.${entry.result}`));
  if (entry.turned) rest.push(say("turned"));
  const open = async () => {
    const seat = await opening.openEntry(entry, bookFiles, tab.isBookUploaded);
    // The ids are those of the game as it was read, and so may not hold in one with changes.
    const isInVariation = entry.node !== undefined && !seat?.edits;
    if (seat) await study.go("start", isInVariation ? `node=${entry.node}` : `${entry.ply}`);
  };
  const words = [html("b", {}, heading), html("small", {}, rest.join(" · "))];
  return html(
    "li",
    {},
    action({ class: "game" }, () => pending(open()), ...words),
  );
}

/** @param {string} name Empty for none. */
async function setBook(name) {
  const { files } = collection;
  if ((await ask([`set book ${name ? "upload" : "none"}`])).error) return;
  bookFiles = files;
  books += 1;
  Object.assign(tab, { book: name, bookKinds: [...collection.kinds], isBookUploaded: true }).keep();
}

async function merge() {
  notify("");
  const merged = (await deletions.rework(withSettings("merge upload", chosenFilter())))?.last(
    "merged",
  );
  if (merged) addNote(say("merged", { count: merged.games, moves: merged.moves }));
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

button("use-book").onclick = () => pending(useCollection());
button("drop-book").onclick = () => pending(setBook(""));
button("more-games").onclick = () => {
  shownGames += GAMES_AT_ONCE;
  changed();
};
button("merge").onclick = () => pending(merge());
form.onchange = changed;
button("clear-filters").onclick = () => {
  form.reset();
  changed();
};
form.addEventListener("submit", (event) => event.preventDefault());
