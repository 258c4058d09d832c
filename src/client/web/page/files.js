// Games in and out: files, the clipboard and diagrams.

/** @import { GameName, Scene } from "./protocol.js" */
/** @import { Collection } from "./collection.js" */
/** @import { GameController } from "./controller.js" */
/** @import { Guesses, Reading } from "./guesses.js" */

import { MAX_BYTES, offerSalvage, sourceOf } from "./collection.js";
import { button, byId, dialog, html, redraw } from "./dom.js";
import { MAX_MESSAGE_BYTES } from "./link.js";
import { choices } from "./memory.js";
import { addNote, notify } from "./notice.js";
import { newGameLine, settingWords, settingsOf } from "./scene.js";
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
/** Room for the line of settings before a file's bytes. */
const HEADING_BYTES = 100;
const GOMOKU_FEN = /^[xo\d]+(\/[xo\d]+){2,} +[xo]$/;

export class Files {
  #format = byId("format", HTMLSelectElement);
  #controller;
  #collection;
  #guesses;

  /**
   * @param {GameController} controller
   * @param {Collection} collection
   * @param {Guesses} guesses
   * @param {() => boolean} isFlipped
   */
  constructor(controller, collection, guesses, isFlipped) {
    this.#controller = controller;
    this.#collection = collection;
    this.#guesses = guesses;
    for (const [opener, id] of [
      ["open", "file"],
      ["open-folder", "folder"],
    ]) {
      const chooser = byId(id, HTMLInputElement);
      button(opener).onclick = () => chooser.click();
      chooser.onchange = async () => {
        await this.#open([...(chooser.files ?? [])]);
        // Otherwise choosing the same file again would go unnoticed.
        chooser.value = "";
      };
    }
    button("save").onclick = () => this.#save(this.#format.value);
    button("diagram").onclick = () => {
      const { numbers, letters } = choices.display;
      const looks = { flip: isFlipped(), numbers, style: letters ? "ascii" : "letters" };
      void this.#save(
        "svg",
        Object.entries(looks).map(([name, value]) => `set ${name} ${value}`),
      );
    };
    button("copy-fen").onclick = () => this.#copy("fen");
    button("copy-record").onclick = () => {
      const [, format] = Object.keys(FORMATS[controller.scene?.game.name ?? "xiangqi"]);
      void this.#copy(`export ${format}`);
    };
    this.#takePastes();
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => {
      event.preventDefault();
      void this.#open([...(event.dataTransfer?.files ?? [])]);
    });
  }

  /** @param {Scene} scene */
  draw({ game }) {
    const option = (/** @type {string} */ name) => new Option(say(`format.${name}`), name);
    redraw(this.#format, [game.name], () => Object.keys(FORMATS[game.name]).map(option));
  }

  #takePastes() {
    const box = byId("pasted", HTMLTextAreaElement);
    button("paste").onclick = () => {
      box.value = "";
      dialog("pasting").showModal();
    };
    byId("paste-form", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      dialog("pasting").close();
      void this.#paste(box.value);
    };
    document.addEventListener("paste", ({ target, clipboardData }) => {
      const isInField = target instanceof Element && target.closest("input, textarea, dialog");
      if (!isInField) void this.#paste(clipboardData?.getData("text") ?? "");
    });
  }

  /** @param {string} text */
  async #paste(text) {
    const fen = text.trim();
    const game = this.#controller.scene?.game;
    if (!fen) return;
    if (!GOMOKU_FEN.test(fen)) return this.#open([new File([text], say("pasted"))], false);
    // Such a FEN names no rule, and gives its size only by its rows.
    const rows = fen.split(" ")[0].split("/");
    const width = rows[0].replace(/\d+/g, (count) =>
      "x".repeat(Math.min(Number(count), 99)),
    ).length;
    const { rule = "freestyle", win = "5" } = game?.name === "gomoku" ? settingsOf(game) : {};
    const settings = { size: `${width}x${rows.length}`, rule, win };
    await this.#controller.open([newGameLine("gomoku", settings), `position fen ${fen}`]);
  }

  /**
   * @param {File[]} files
   * @param {boolean} isFromFile Whether the person has them elsewhere, unlike pasted text.
   */
  async #open(files, isFromFile = true) {
    const shown = files.filter((file) => !/(^|\/)\./.test(file.webkitRelativePath));
    const size = shown.reduce((sum, file) => sum + file.size, 0);
    if (!shown.length) return;
    if (size > MAX_BYTES) return notify(say("files-too-large", { mib: MAX_BYTES >> 20 }));
    if (shown.length === 1 && size < MAX_MESSAGE_BYTES - HEADING_BYTES)
      return this.#openOne(shown[0], isFromFile);
    const path = (/** @type {File} */ file) => file.webkitRelativePath || file.name;
    shown.sort((a, b) => path(a).localeCompare(path(b), undefined, { numeric: true }));
    void this.#collection.take(shown);
  }

  /**
   * The bytes go to the server as they are, since only the engine can tell GBK from Big5.
   * @param {File} file
   * @param {boolean} isFromFile
   * @param {Reading} [chosen] Without one, a game that the person has changed opens as they left it.
   */
  async #openOne(file, isFromFile, chosen) {
    const reading = chosen ?? {};
    const settings = settingWords(reading).join(" ");
    const bytes = await new Blob([`${settings}\n`, file]).arrayBuffer().catch(() => undefined);
    if (!bytes) return notify(say("unreadable-file", { name: file.name }));
    const line = `import <${file.name}> ${settings}`;
    const upload = new Uint8Array(bytes);
    const source = await sourceOf(file, 1);
    const { answer, seat } = await this.#controller.open([line], { upload, isFromFile, source });
    const { error } = answer;
    const record = answer.last("record");
    const reopen = (/** @type {Reading} */ other) => this.#openOne(file, isFromFile, other);
    if (error) {
      // A wrong guess can make the moves unreadable. The list lets one try other encodings.
      const isGuessed = error.code === "bad-record" && upload.some((byte) => byte > 0x7f);
      const relist = { label: say("other-encoding"), act: () => this.#collection.take([file]) };
      const salvage = () => reopen({ ...reading, salvage: "on" });
      offerSalvage(error, salvage, isGuessed && isFromFile ? relist : undefined);
    }
    if (seat && record) this.#guesses.note(seat, { record, reading, reopen });
    if (record?.skipped) {
      const what = record.skipped.map((kind) => say(`skipped.${kind}`));
      addNote(say("opened-without", { what: new Intl.ListFormat(language()).format(what) }));
    }
    let shown = seat;
    if (seat && isFromFile && !chosen)
      shown = (await this.#controller.showChanges(source, () => reopen({}), seat)) ?? seat;
    if (((record ?? error)?.games ?? 0) > 1)
      void this.#collection.take([file], reading, shown && record && { seat: shown, record });
  }

  /**
   * @param {string} format
   * @param {string[]} options The commands that set how it looks.
   */
  async #save(format, options = []) {
    const name = this.#controller.scene?.game.name ?? choices.game;
    const answer = await this.#controller.ask(...options, `save download format=${format}`);
    const hex = answer.last("download")?.hex;
    if (!hex) return;
    const bytes = new Uint8Array(hex.length / 2).map((_, at) =>
      parseInt(hex.substring(2 * at, 2 * at + 2), 16),
    );
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    // This locale writes the local date and time in an order that sorts.
    const time = new Date().toLocaleString("sv").replaceAll(":", "").replace(" ", "-");
    html("a", { href, download: `${name}-${time}.${FORMATS[name][format] ?? format}` }).click();
    URL.revokeObjectURL(href);
  }

  /** @param {string} line */
  async #copy(line) {
    const answer = await this.#controller.ask(line);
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
