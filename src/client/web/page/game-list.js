// The list of a collection's games, to search and to step through.

/** @import { Scene } from "./types.js" */
/** @import { Row } from "./collection.js" */

import { changed, pending } from "./changes.js";
import * as collection from "./collection.js";
import { action, button, byId, dialog, html, part, redraw, setText, showDialog } from "./dom.js";
import { encodingOptions } from "./guesses.js";
import * as opening from "./opening.js";
import { say } from "./words.js";

/** As in the style sheet. Only the rows in view exist. */
const ROW_REMS = 2.875;
const ROWS_IN_VIEW = 24;

const search = byId("search", HTMLInputElement);
const encodings = byId("list-encoding", HTMLSelectElement);
/** The rows that the search has found, and all that they were found from. */
let sifted = { found: collection.rows, files: collection.files, rows: collection.rows, key: "" };

const rowPixels = () => ROW_REMS * parseFloat(getComputedStyle(document.documentElement).fontSize);

/** The games that the search has found, and that can be read. */
export const entries = () => found().flatMap(({ entry }) => (entry.error ? [] : entry));

function found() {
  const { files, rows } = collection;
  if (files !== sifted.files) search.value = "";
  const key = `${rows.length} ${search.value}`;
  if (rows === sifted.rows && key === sifted.key) return sifted.found;
  const words = collection.folded(search.value).split(/\s+/).filter(Boolean);
  const matches = rows.filter(({ haystack }) => words.every((word) => haystack.includes(word)));
  sifted = { found: matches, files, rows, key };
  return matches;
}

/** @param {Scene} scene */
export function draw({ game }) {
  const { files, name, rows, isListing, reading } = collection;
  const number = opening.openedRow()?.number;
  const count = `${rows.length}${isListing ? "…" : ""}`;
  part("picker").hidden = !files.length || rows.length === 1 || game.name === "snake";
  setText("picker-file", name);
  setText("picker-count", number ? say("game-of", { number, count }) : say("games", { count }));
  button("previous-game").hidden = button("next-game").hidden = !number;
  button("previous-game").disabled = !neighbour(-1);
  button("next-game").disabled = !neighbour(1);

  setText("collection-name", name);
  // The files of a folder are each guessed by themselves.
  const guess = files.length === 1 && collection.guess;
  redraw(encodings, [reading.encoding, guess], () => [
    new Option(guess ? say("guessed", { name: guess }) : say("as-found"), ""),
    ...encodingOptions(reading.encoding, false),
  ]);
  const counts = { found: found().length, count: rows.length };
  setText("found", say(isListing ? "found-so-far" : "found", counts));
  button("stop-listing").hidden = !isListing;
  for (const id of ["solve-found", "print-sheet"]) button(id).disabled = !counts.found;
  if (dialog("collection").open) drawRows();
}

function drawRows() {
  const opened = opening.openedRow();
  part("games-rows").style.height = `${found().length * rowPixels()}px`;
  const first = Math.max(0, Math.floor(part("games").scrollTop / rowPixels()) - 2);
  const rows = found().slice(first, first + ROWS_IN_VIEW);
  part("games-rows").style.paddingTop = `${first * rowPixels()}px`;
  redraw(part("games-rows"), [rows, opened?.number], () =>
    rows.map((row) => rowButton(row, row === opened)),
  );
}

/**
 * @param {Row} row
 * @param {boolean} isOpen
 */
function rowButton(row, isOpen) {
  const { number, entry, heading, detail } = row;
  const result = entry.result ? say(`outcome.${entry.result}`) : "";
  const length = entry.plies === undefined ? "" : say("plies", { count: entry.plies });
  const title = html("b", {}, heading || say("game-number", { number }));
  return action(
    { class: entry.error ? "fault" : "", "aria-current": `${isOpen}` },
    () => open(row),
    html("span", {}, `${number}`),
    html("span", {}, title, html("small", {}, detail)),
    html("span", {}, html("span", {}, result), html("small", {}, length)),
  );
}

/**
 * The next game among those that were found.
 * @param {number} direction
 */
function neighbour(direction) {
  const number = opening.openedRow()?.number;
  if (!number) return undefined;
  if (direction > 0) return found().find((row) => row.number > number);
  return found().findLast((row) => row.number < number);
}

/** @param {Row | undefined} row */
function open(row) {
  if (row) void pending(opening.openEntry(row.entry));
}

button("browse").onclick = () => {
  showDialog("collection");
  drawRows();
};
button("previous-game").onclick = () => open(neighbour(-1));
button("next-game").onclick = () => open(neighbour(1));
button("stop-listing").onclick = () => collection.stop();
search.oninput = () => {
  part("games").scrollTop = 0;
  changed();
};
search.addEventListener("keydown", ({ key }) => key === "Enter" && open(found()[0]));
encodings.onchange = () =>
  pending(collection.readAs({ ...collection.reading, encoding: encodings.value || undefined }));
part("games").onscroll = drawRows;
