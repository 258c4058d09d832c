// Reading and editing what people write about a game: tags, comments and marks.

/** @import { Scene } from "./protocol.js" */
/** @import { Table } from "./table.js" */

import { SIDES } from "./cells.js";
import { action, button, byId, dialog, html, part, redraw, setText } from "./dom.js";
import { notify } from "./notice.js";
import { quoted } from "./scene.js";
import { isMainLine, lineTo, pathTo } from "./tree.js";
import { moveName, say } from "./words.js";

const MARKS = ["!!", "!", "!?", "?!", "?", "??"];
const EVENT_TAGS = ["Event", "Site", "Date", "Round", "Result", "Title"];
const TYPING_PAUSE_MS = 600;

/** @param {string} side */
const tagOf = (side) => side[0].toUpperCase() + side.slice(1);

export class Notes {
  #box = byId("comment", HTMLTextAreaElement);
  #form = byId("tags-form", HTMLFormElement);
  /**
   * The moves to the branch whose comment is in the box, while that has not been sent.
   * @type {string[] | undefined}
   */
  #unsent;
  #timer = 0;
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#box.oninput = () => {
      this.#unsent ??= table.scene && pathTo(table.scene.node);
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#sendComment(), TYPING_PAUSE_MS);
    };
    this.#box.onblur = () => this.#sendComment();
    button("promote").onclick = () => table.edit("promote");
    button("delete").onclick = () => this.#delete();
    button("edit-tags").onclick = () => this.#openTags();
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#sendTags();
    };
  }

  /** @param {Scene} scene */
  draw({ game, tags, node }) {
    // PGN writes question marks for what is not known.
    const known = (/** @type {string} */ name) =>
      (/[^?.*-]/.test(tags[name] ?? "") && tags[name]) || "";
    const [first, second] = SIDES[game.name].map((side) => known(tagOf(side)));
    const pairing =
      first || second ? say("pairing", { first: first || "?", second: second || "?" }) : "";
    setText("players", pairing || known("Title"));
    setText("event", ["Event", "Date", "Result"].map(known).filter(Boolean).join(" · "));

    const isTyping = document.activeElement === this.#box || this.#unsent;
    if (!isTyping && !this.#table.isBusy) this.#box.value = node.comment;
    const markButton = (/** @type {string} */ mark) => {
      const isSet = node.mark === mark;
      const attributes = { "aria-pressed": `${isSet}`, title: say(`mark.${mark}`) };
      const choice = action(
        attributes,
        () => this.#table.edit(`mark ${isSet ? "none" : mark}`),
        mark,
      );
      choice.disabled = !node.parent;
      return choice;
    };
    redraw(part("marks"), [node.mark, !node.parent], () => MARKS.map(markButton));
    button("promote").disabled = isMainLine(node);
    button("delete").disabled = !node.parent;
  }

  #sendComment() {
    clearTimeout(this.#timer);
    const { scene } = this.#table;
    const path = this.#unsent;
    this.#unsent = undefined;
    if (!scene || !path) return;
    const branch = scene.tree.follow(path).at(-1) ?? scene.tree.root;
    const line = `comment ${JSON.stringify(this.#box.value)}`;
    if (branch === scene.node) void this.#table.edit(line);
    else void this.#table.edit(`goto node=${branch.id}`, line, `goto node=${scene.node.id}`);
  }

  async #delete() {
    const node = this.#table.scene?.node;
    const record = (await this.#table.ask("export native")).last("export")?.lines.join("\n");
    if (!node || !lineTo(node).length || (await this.#table.edit("delete"))?.error) return;
    const offer = record
      ? { label: say("undo"), act: () => this.#table.bringBack(record) }
      : undefined;
    notify(say("deleted", { move: moveName(node.move, node.text) }), { kind: "note", offer });
  }

  #openTags() {
    const { game, tags = {} } = this.#table.scene ?? {};
    if (!game) return;
    const names = new Set([...SIDES[game.name].map(tagOf), ...EVENT_TAGS, ...Object.keys(tags)]);
    const field = (/** @type {string} */ name) =>
      html(
        "label",
        {},
        html("span", {}, say(`tag.${name}`)),
        html("input", { name, value: tags[name] ?? "", autocomplete: "off" }),
      );
    part("tag-fields").replaceChildren(...[...names].map(field));
    dialog("tags").showModal();
  }

  #sendTags() {
    const inputs = [...part("tag-fields").querySelectorAll("input")];
    const changed = inputs.filter(({ value, defaultValue }) => value !== defaultValue);
    dialog("tags").close();
    const line = (/** @type {HTMLInputElement} */ { name, value }) =>
      `tag ${quoted(name)} ${value.trim() && quoted(value.trim())}`;
    void this.#table.edit(...changed.map(line));
  }
}
