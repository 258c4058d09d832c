// Games in and out: files, the clipboard, diagrams and print.

/** @import { GameName, Scene } from "./types.js" */
/** @import { Collection } from "./collection.js" */
/** @import { GameController } from "./controller.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Guesses, Reading } from "./guesses.js" */

import { numbered, offerSalvage, sourceOf } from "./collection.js";
import { bareGameLine, withSettings } from "./commands.js";
import { button, byId, chooseFiles, dialog, html, offerChoices } from "./dom.js";
import { headingOf, headingWords } from "./headings.js";
import { choices } from "./memory.js";
import { addNote, notify } from "./notice.js";
import { pending } from "./pending.js";
import { print } from "./print.js";
import { fileOf } from "./transport.js";
import { language, say } from "./words.js";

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
/** A larger file is listed first, so that one of many games is not handed over twice. */
const MAX_UNLISTED_BYTES = 8 << 20;
/** A browser would take minutes to lay out many more diagrams. */
const MAX_PRINTED = 1000;

export class Files {
  #format = byId("format", HTMLSelectElement);
  #controller;
  #collection;
  #guesses;
  #editor;
  #isFlipped;

  /**
   * @param {GameController} controller
   * @param {Collection} collection
   * @param {Guesses} guesses
   * @param {Editor} editor
   * @param {() => boolean} isFlipped
   */
  constructor(controller, collection, guesses, editor, isFlipped) {
    this.#controller = controller;
    this.#collection = collection;
    this.#guesses = guesses;
    this.#editor = editor;
    this.#isFlipped = isFlipped;
    const open = (/** @type {File[]} */ files) => pending.add(this.#open(files));
    chooseFiles("open", "file", open);
    chooseFiles("open-folder", "folder", open);
    const actions = {
      save: () => this.#save(this.#format.value),
      diagram: () => this.#save("svg"),
      print: () => this.#print("save download format=html"),
      "print-sheet": async () => {
        dialog("collection").close();
        if (collection.entries.length > MAX_PRINTED)
          return notify(say("too-many-to-print", { count: MAX_PRINTED }));
        // The games need not be of the kind that is on the table.
        const { notation } = choices.display;
        void controller.query(
          `set notation ${notation[collection.has("xiangqi") ? "xiangqi" : "gomoku"]}`,
        );
        const printed = this.#print("save selection format=sheet", collection.selection);
        void controller.query(`set notation ${notation[controller.scene?.game.name ?? "xiangqi"]}`);
        await printed;
      },
      "copy-fen": () => this.#copy("fen"),
      "copy-record": () => this.#copy(`export ${this.#format.options[1].value}`),
    };
    for (const [id, act] of Object.entries(actions)) button(id).onclick = () => pending.add(act());
    this.#takePastes();
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => {
      event.preventDefault();
      void open([...(event.dataTransfer?.files ?? [])]);
    });
  }

  /** @param {Scene} scene */
  draw({ game }) {
    const names = Object.keys(FORMATS[game.name]);
    offerChoices(
      this.#format,
      names.map((name) => [name, say(`format.${name}`)]),
    );
  }

  #takePastes() {
    const box = byId("pasted", HTMLTextAreaElement);
    button("paste").onclick = button("editor-paste").onclick = () => {
      box.value = "";
      dialog("pasting").showModal();
    };
    byId("paste-form", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      dialog("pasting").close();
      void pending.add(this.#paste(box.value));
    };
    document.addEventListener("paste", ({ target, clipboardData }) => {
      const isInField = target instanceof Element && target.closest("input, textarea, dialog");
      if (!isInField) void pending.add(this.#paste(clipboardData?.getData("text") ?? ""));
    });
  }

  /** @param {string} text */
  async #paste(text) {
    const game = this.#controller.scene?.game;
    if (!text.trim() || !game) return;
    if (this.#editor.isOpen) return this.#editor.paste(text);
    // A position names no rule, so it takes that of the game on the table if it fits.
    await this.#openOne(new File([text], say("pasted")), [bareGameLine(game)]);
  }

  /** @param {File[]} files */
  async #open(files) {
    if (files.length === 1 && files[0].size <= MAX_UNLISTED_BYTES) return this.#openOne(files[0]);
    if (!(await this.#collection.take(files))) return;
    const { entries } = this.#collection;
    if (entries.length === 1 && files.length === 1) await this.#collection.openEntry(entries[0]);
  }

  /**
   * The bytes go to the server as they are, since only the engine can tell GBK from Big5.
   * @param {File} file
   * @param {string[]} [before] For pasted text, which the person has nowhere else: commands to run first.
   * @param {Reading} [chosen] Without one, a game that the person has changed opens as they left it.
   */
  async #openOne(file, before, chosen) {
    const reading = chosen ?? {};
    const isFromFile = !before;
    const lines = [
      ...(before ?? []),
      withSettings(`load ${before ? "pasted" : "upload/0"}`, reading),
    ];
    const source = await sourceOf(file, 1);
    const facts = { isFromFile, source, fileName: isFromFile ? file.name : undefined };
    const { answer, seat } = await this.#controller.open(
      lines,
      { file, original: { file, reading } },
      facts,
    );
    const { error } = answer;
    const record = answer.last("record");
    const reopen = (/** @type {Reading} */ other) =>
      pending.add(this.#openOne(file, before, other));
    if (error) {
      // A wrong guess can make the moves unreadable. The list lets one try other encodings.
      const isGuessed = error.code === "bad-record" && /[^\0-~]/.test(await file.text());
      const relist = {
        label: say("other-encoding"),
        act: () => pending.add(this.#collection.take([file])),
      };
      const salvage = () => reopen({ ...reading, salvage: "on" });
      offerSalvage(error, salvage, isGuessed && isFromFile ? relist : undefined);
    }
    if (seat?.fileName && record && record.games > 1) seat.fileName = numbered(file, 1);
    if (seat && record) this.#guesses.note(seat, { record, reading, reopen });
    if (record?.skipped) {
      const what = record.skipped.map((kind) => say(`skipped.${kind}`));
      addNote(say("opened-without", { what: new Intl.ListFormat(language()).format(what) }));
    }
    let shown = seat;
    if (seat && isFromFile && !chosen)
      shown = (await this.#controller.showChanges(source, () => reopen({}), seat)) ?? seat;
    if (((record ?? error)?.games ?? 0) > 1)
      await this.#collection.take([file], {
        reading,
        first: shown && record && { seat: shown, record },
      });
  }

  /** The commands that have diagrams look as the board does. */
  get #looks() {
    const { numbers, letters } = choices.display;
    const looks = { flip: this.#isFlipped(), numbers, style: letters ? "ascii" : "letters" };
    return Object.entries(looks).map(([name, value]) => `set ${name} ${value}`);
  }

  /** @param {string} format */
  async #save(format) {
    const answer = await this.#controller.ask([...this.#looks, `save download format=${format}`]);
    const { scene } = this.#controller;
    const download = answer.last("download");
    if (!download || !scene) return;
    const href = URL.createObjectURL(fileOf(download));
    const extension = FORMATS[scene.game.name][format] ?? format;
    html("a", { href, download: `${nameFor(scene)}.${extension}` }).click();
    URL.revokeObjectURL(href);
  }

  /**
   * @param {string} line
   * @param {Blob} [file] For it to read.
   */
  async #print(line, file) {
    const page = (await this.#controller.ask([...this.#looks, line], file)).last("download");
    if (page) await print(await fileOf(page).text());
  }

  /** @param {string} line */
  async #copy(line) {
    const answer = await this.#controller.ask([line]);
    const text = answer.last("fen")?.fen ?? answer.last("export")?.lines.join("\n");
    if (!text) return;
    try {
      await navigator.clipboard.writeText(text);
      notify(say("copied"), { kind: "note" });
    } catch {
      notify(say("not-copied"));
    }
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
