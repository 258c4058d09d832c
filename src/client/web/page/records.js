// Saving by download and opening by upload.

/** @import { GameName, Scene } from "./protocol.js" */
/** @import { Link } from "./link.js" */
/** @import { Table } from "./table.js" */

import { button, byId, html, part, redraw, setText } from "./dom.js";
import { MOST_MESSAGE_BYTES } from "./link.js";
import { notify } from "./panels.js";

/** @typedef {{ name: string, bytes: Uint8Array }} GameFile */

const NATIVE = { native: "Text" };

/** @type {Record<GameName, Record<string, string>>} */
const FORMATS = {
  snake: NATIVE,
  gomoku: { ...NATIVE, sgf: "SGF", psq: "PSQ" },
  xiangqi: { ...NATIVE, pgn: "PGN", "pgn-chinese": "PGN, 中文", wxf: "WXF" },
};

export class Records {
  #format = byId("format", HTMLSelectElement);
  #number = byId("picker-game", HTMLInputElement);
  /**
   * The file of several games that the picker chooses from.
   * @type {GameFile | undefined}
   */
  #collection;
  /**
   * The seed of the game that the picker stands beside. Another game puts the picker away.
   * @type {number | undefined}
   */
  #picked;
  #link;
  #table;

  /**
   * @param {Link} link
   * @param {Table} table
   */
  constructor(link, table) {
    this.#link = link;
    this.#table = table;
    const chooser = byId("file", HTMLInputElement);
    button("save").onclick = () => this.#save();
    button("open").onclick = () => chooser.click();
    chooser.onchange = async () => {
      await this.#read(chooser.files?.[0]);
      // Otherwise choosing the same file again would go unnoticed.
      chooser.value = "";
    };
    this.#number.onchange = () =>
      this.#collection && this.#open(this.#collection, this.#number.value);
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => {
      event.preventDefault();
      void this.#read(event.dataTransfer?.files[0]);
    });
  }

  /** @param {Scene} scene */
  draw({ game }) {
    const options = () =>
      Object.entries(FORMATS[game.name]).map(([value, text]) => new Option(text, value));
    redraw(this.#format, [game.name], options);
    part("picker").hidden = !this.#collection || game.seed !== this.#picked;
  }

  async #save() {
    const [name, format] = [this.#table.scene?.game.name, this.#format.value];
    const answer = await this.#link.send(`export ${format}`);
    const lines = answer.last("export")?.lines;
    if (!lines) return notify(answer.error?.message ?? "");
    const href = URL.createObjectURL(
      new Blob([`${lines.join("\n")}\n`], { type: "application/octet-stream" }),
    );
    // This locale writes the local date and time in an order that sorts.
    const time = new Date().toLocaleString("sv").replaceAll(":", "").replace(" ", "-");
    html("a", {
      href,
      download: `${name}-${time}.${format === "native" ? "txt" : format.split("-")[0]}`,
    }).click();
    URL.revokeObjectURL(href);
  }

  /** @param {File | undefined} file */
  async #read(file) {
    if (!file) return;
    if (file.size > MOST_MESSAGE_BYTES) {
      return notify(
        `the page opens files up to ${MOST_MESSAGE_BYTES >> 20} MiB: use “load” in a terminal`,
      );
    }
    const buffer = await file.arrayBuffer().catch(() => notify(`cannot read ${file.name}`));
    if (buffer) await this.#open({ name: file.name, bytes: new Uint8Array(buffer) });
  }

  /**
   * The bytes go to the server as they are, since only the engine can tell GBK from Big5.
   * @param {GameFile} file
   * @param {string} [number] Which of its games.
   */
  async #open(file, number) {
    notify("");
    this.#table.stop();
    const { line, upload } = importOf(file, number);
    const answer = await this.#table.run(line, upload);
    const record = answer.last("record");
    if (record?.skipped) notify(`opened without its ${record.skipped.join(" and ")}`, "note");
    if (number && !record) return;
    const count = record?.games ?? (await this.#countGames(file));
    this.#collection = count > 1 ? file : undefined;
    this.#picked = this.#table.scene?.game.seed;
    this.#number.max = `${count}`;
    this.#number.value = `${record?.game ?? 1}`;
    setText("picker-file", file.name);
    setText("picker-count", `of ${count}`);
    if (this.#collection) await this.#table.review();
    else part("picker").hidden = true;
  }

  /**
   * A bad first game must not hide the rest. Its error does not say how many there are, but the
   * error for a game beyond the last does.
   * @param {GameFile} file
   */
  async #countGames(file) {
    const { line, upload } = importOf(file, `${2 ** 32 - 1}`);
    const { error } = await this.#link.send(line, { upload, isQuery: true });
    return Number(error?.message.match(/from 1 to (\d+), the games/)?.[1] ?? 0);
  }
}

/**
 * The message that opens a file, and the line that stands for it in the protocol panel.
 * @param {GameFile} file
 * @param {string} [number]
 */
function importOf({ name, bytes }, number) {
  const settings = number ? `game=${number}` : "";
  const heading = new TextEncoder().encode(`${settings}\n`);
  const upload = new Uint8Array(heading.length + bytes.length);
  upload.set(heading);
  upload.set(bytes, heading.length);
  return { line: `import <${name}> ${settings}`, upload };
}
