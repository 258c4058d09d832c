// Reading and editing what people write about a game: tags, comments and marks.

/** @import { Scene } from "./protocol.js" */
/** @import { GameController } from "./controller.js" */

import { SIDES, tagOf } from "./cells.js";
import { action, button, byId, dialog, html, part, redraw, setText } from "./dom.js";
import { quoted } from "./scene.js";
import { isMainLine, pathTo } from "./tree.js";
import { say } from "./words.js";

const MARKS = ["!!", "!", "!?", "?!", "?", "??"];
const EVENT_TAGS = ["Event", "Site", "Date", "Round", "Result", "Title"];
const TYPING_PAUSE_MS = 600;

export class Notes {
  #box = byId("comment", HTMLTextAreaElement);
  #form = byId("tags-form", HTMLFormElement);
  /** The saved game on show. */
  #id = "";
  #timer = 0;
  #controller;

  /** @param {GameController} controller */
  constructor(controller) {
    this.#controller = controller;
    this.#box.oninput = () => {
      controller.draft(this.#box.value);
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => controller.sendDrafts(), TYPING_PAUSE_MS);
    };
    this.#box.onblur = () => controller.sendDrafts();
    button("promote").onclick = () => controller.edit("promote");
    // The second click of a double click would delete the move before.
    button("delete").onclick = ({ detail: clicks }) => clicks > 1 || controller.delete();
    button("undelete").onclick = ({ detail: clicks }) => clicks > 1 || controller.undelete();
    button("edit-tags").onclick = () => this.#openTags();
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#sendTags();
    };
  }

  /** @param {Scene} scene */
  draw({ seat, game, tags, node }) {
    if (seat.id !== this.#id) dialog("tags").close();
    this.#id = seat.id;
    // PGN writes question marks for what is not known.
    const known = (/** @type {string} */ name) =>
      (/[^?.*-]/.test(tags[name] ?? "") && tags[name]) || "";
    const [first, second] = SIDES[game.name].map((side) => known(tagOf(side)));
    const pairing =
      first || second ? say("pairing", { first: first || "?", second: second || "?" }) : "";
    setText("players", pairing || known("Title"));
    setText("event", ["Event", "Date", "Result"].map(known).filter(Boolean).join(" · "));

    const path = `${pathTo(node)}`;
    const comment = seat.drafts.find((draft) => `${draft.path}` === path)?.text ?? node.comment;
    // To set the same text would move the caret. A box writes every line break alike.
    if (this.#box.value !== comment.replace(/\r\n?/g, "\n")) this.#box.value = comment;
    const markButton = (/** @type {string} */ mark) => {
      const isSet = node.mark === mark;
      const attributes = { "aria-pressed": `${isSet}`, title: say(`mark.${mark}`) };
      const choice = action(
        attributes,
        () => this.#controller.edit(`mark ${isSet ? "none" : mark}`),
        mark,
      );
      choice.disabled = !node.parent;
      return choice;
    };
    redraw(part("marks"), [node.mark, !node.parent], () => MARKS.map(markButton));
    button("promote").disabled = isMainLine(node);
    button("delete").disabled = !node.parent;
    button("undelete").hidden = !this.#controller.mayUndelete;
  }

  #openTags() {
    const { game, tags = {} } = this.#controller.scene ?? {};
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
    void this.#controller.edit(...changed.map(line));
  }
}
