// Reading and editing what people write about a game: tags, comments and marks.

/** @import { Scene } from "./types.js" */
/** @import { GameController } from "./controller.js" */

import { SIDES, tagOf } from "./cells.js";
import { quoted } from "./commands.js";
import { action, button, byId, dialog, html, part, redraw, setText } from "./dom.js";
import { headingOf, headingWords } from "./headings.js";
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
  draw(scene) {
    const { seat, list, state, path } = scene;
    if (seat.id !== this.#id) dialog("tags").close();
    this.#id = seat.id;
    const [heading = "", ...occasion] = headingWords(headingOf(scene));
    if (heading && list.outcome) occasion.push(say(`outcome.${list.outcome}`));
    setText("players", heading);
    setText("event", occasion.join(" · "));

    const draft = seat.drafts.find((it) => `${it.path}` === `${path}`);
    const comment = draft?.prose ?? draft?.text ?? list.comment ?? "";
    // To set the same text would move the caret. A box writes every line break alike.
    if (this.#box.value !== comment.replace(/\r\n?/g, "\n")) this.#box.value = comment;
    const markButton = (/** @type {string} */ mark) => {
      const isSet = list.mark === mark;
      const attributes = { "aria-pressed": `${isSet}`, title: say(`mark.${mark}`) };
      const choice = action(
        attributes,
        () => this.#controller.edit(`mark ${isSet ? "none" : mark}`),
        mark,
      );
      choice.disabled = !state.moves;
      return choice;
    };
    redraw(part("marks"), [list.mark, !state.moves], () => MARKS.map(markButton));
    button("promote").disabled = list.main === true;
    button("delete").disabled = !state.moves;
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
