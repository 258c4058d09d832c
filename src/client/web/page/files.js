// Games in and out: files, the clipboard, diagrams and print.

/** @import { GameName, Scene } from "./types.js" */

import { ask, query } from "./actions.js";
import { isFlipped } from "./boards.js";
import { pending } from "./changes.js";
import * as collection from "./collection.js";
import { bareGameLine } from "./commands.js";
import {
  button,
  byId,
  chooseFiles,
  download,
  dialog,
  offerChoices,
  onSubmit,
  showDialog,
} from "./dom.js";
import * as editor from "./editor.js";
import * as gameList from "./game-list.js";
import { headingOf, headingWords } from "./headings.js";
import { choices } from "./memory.js";
import { notify } from "./notice.js";
import * as opening from "./opening.js";
import { print } from "./print.js";
import * as table from "./table.js";
import { fileOf } from "./transport.js";
import { say } from "./words.js";

/**
 * Each game's formats, with their files' extensions. The first of other programs' is for copying.
 * @type {Record<GameName, Record<string, string>>}
 */
const FORMATS = {
  snake: { native: "txt" },
  gomoku: { native: "txt", sgf: "sgf", renlib: "lib", psq: "psq" },
  xiangqi: {
    native: "txt",
    pgn: "pgn",
    "pgn-chinese": "pgn",
    xqf: "xqf",
    dhtmlxq: "ubb",
    wxf: "wxf",
  },
};
/** A browser would take minutes to lay out many more diagrams. */
const MAX_PRINTED = 1000;

const pasted = byId("pasted", HTMLTextAreaElement);
const formats = byId("format", HTMLSelectElement);

/** @param {Scene} scene */
export function draw({ game }) {
  const names = Object.keys(FORMATS[game.name]);
  offerChoices(
    formats,
    names.map((name) => [name, say(`format.${name}`)]),
  );
}

/** @param {string} text */
async function paste(text) {
  const game = table.scene?.game;
  if (!text.trim() || !game) return;
  if (editor.isOpen()) return editor.paste(text);
  // A position names no rule, so it takes that of the game on the table if it fits.
  await opening.openFile(new File([text], say("pasted")), [bareGameLine(game)]);
}

/** The commands that have diagrams look as the board does. */
function looks() {
  const { numbers, letters } = choices.display;
  const options = { flip: isFlipped(), numbers, style: letters ? "ascii" : "letters" };
  return Object.entries(options).map(([name, value]) => `set ${name} ${value}`);
}

/** @param {string} format */
async function save(format) {
  const answer = await ask([...looks(), `save download format=${format}`]);
  const { scene } = table;
  const saved = answer.last("download");
  if (!saved || !scene) return;
  download(fileOf(saved), `${nameFor(scene)}.${FORMATS[scene.game.name][format] ?? format}`);
}

/**
 * @param {string} line
 * @param {Blob} [file] For it to read.
 */
async function printPage(line, file) {
  const page = (await ask([...looks(), line], file)).last("download");
  if (page) await print(await fileOf(page).text());
}

/** @param {string} line */
async function copy(line) {
  const answer = await ask([line]);
  const text = answer.last("fen")?.fen ?? answer.last("export")?.lines.join("\n");
  if (!text) return;
  try {
    await navigator.clipboard.writeText(text);
    notify(say("copied"), { kind: "note" });
  } catch {
    notify(say("not-copied"));
  }
}

/**
 * A saved file is named after the one that the game came from, or else its players, or the time.
 * @param {Scene} scene
 */
function nameFor(scene) {
  const { seat, game } = scene;
  // This locale writes the local date and time in an order that sorts.
  const time = new Date().toLocaleString("sv").replaceAll(":", "").replace(" ", "-");
  const [heading] = headingWords(headingOf(scene));
  return seat.fileName?.replace(/(?<=.)\.\w+$/, "") ?? heading ?? `${game.name}-${time}`;
}

const open = (/** @type {File[]} */ files) => pending(opening.openFiles(files));
chooseFiles("open", "file", open);
chooseFiles("open-folder", "folder", open);
const actions = {
  save: () => save(formats.value),
  diagram: () => save("svg"),
  print: () => printPage("save download format=html"),
  "print-sheet": async () => {
    dialog("collection").close();
    const entries = gameList.entries();
    if (entries.length > MAX_PRINTED)
      return notify(say("too-many-to-print", { count: MAX_PRINTED }));
    // The games need not be of the kind that is on the table.
    const { notation } = choices.display;
    void query(`set notation ${notation[collection.kinds.has("xiangqi") ? "xiangqi" : "gomoku"]}`);
    const selection = new Blob([entries.map((entry) => collection.loadLine(entry)).join("\n")]);
    const printed = printPage("save selection format=sheet", selection);
    void query(`set notation ${notation[table.scene?.game.name ?? "xiangqi"]}`);
    await printed;
  },
  "copy-fen": () => copy("fen"),
  "copy-record": () => copy(`export ${formats.options[1].value}`),
};
for (const [id, act] of Object.entries(actions)) button(id).onclick = () => pending(act());
button("paste").onclick = button("editor-paste").onclick = () => {
  pasted.value = "";
  showDialog("pasting");
};
onSubmit("paste-form", () => pending(paste(pasted.value)));
document.addEventListener("paste", ({ target, clipboardData }) => {
  const isInField = target instanceof Element && target.closest("input, textarea, dialog");
  if (!isInField) void pending(paste(clipboardData?.getData("text") ?? ""));
});
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  void open([...(event.dataTransfer?.files ?? [])]);
});
