// Reading and editing what people write about a game: tags, comments and marks.

/** @import { Scene } from "./types.js" */

import { prepare } from "./actions.js";
import { SIDES, tagOf } from "./cells.js";
import { quoted } from "./commands.js";
import * as deletions from "./deletions.js";
import {
  action,
  button,
  byId,
  dialog,
  html,
  onSubmit,
  part,
  redraw,
  setText,
  showDialog,
} from "./dom.js";
import { headingOf, headingWords } from "./headings.js";
import * as queue from "./queue.js";
import { savedGames } from "./saved-games.js";
import * as study from "./study.js";
import * as table from "./table.js";
import { say } from "./words.js";

const MARKS = ["!!", "!", "!?", "?!", "?", "??"];
const EVENT_TAGS = ["Event", "Site", "Date", "Round", "Result", "Title"];
const TYPING_PAUSE_MS = 600;

const box = byId("comment", HTMLTextAreaElement);
/** The saved game on show. */
let shownId = "";
let timer = 0;

/** @param {Scene} scene */
export function draw(scene) {
  const { seat, list, state, path } = scene;
  if (seat.id !== shownId) dialog("tags").close();
  shownId = seat.id;
  const [heading = "", ...occasion] = headingWords(headingOf(scene));
  if (heading && list.outcome) occasion.push(say(`outcome.${list.outcome}`));
  setText("players", heading);
  setText("event", occasion.join(" · "));

  const draft = seat.drafts.find((it) => `${it.path}` === `${path}`);
  const comment = draft?.prose ?? draft?.text ?? list.comment ?? "";
  // To set the same text would move the caret. A box writes every line break alike.
  if (box.value !== comment.replace(/\r\n?/g, "\n")) box.value = comment;
  const markButton = (/** @type {string} */ mark) => {
    const isSet = list.mark === mark;
    const attributes = { "aria-pressed": `${isSet}`, title: say(`mark.${mark}`) };
    const choice = action(attributes, () => study.change(`mark ${isSet ? "none" : mark}`), mark);
    choice.disabled = !state.moves;
    return choice;
  };
  redraw(part("marks"), [list.mark, !state.moves], () => MARKS.map(markButton));
  button("promote").disabled = list.main === true;
  button("delete").disabled = !state.moves;
  button("undelete").hidden = !deletions.last();
}

/**
 * Keeps a comment on the cursor's move as it is typed. It reaches the engine with the next action.
 * @param {string} prose
 */
function keepDraft(prose) {
  if (!table.scene) return;
  const { seat, list, path } = table.scene;
  const others = seat.drafts.filter((draft) => `${draft.path}` !== `${path}`);
  seat.drafts = [...others, { path, prose, text: [prose, list.codes].filter(Boolean).join(" ") }];
  void savedGames.put(seat);
}

function sendDrafts() {
  if (table.scene?.seat.drafts.length) void queue.add(prepare);
}

function openTags() {
  const { game, tags = {} } = table.scene ?? {};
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
  showDialog("tags");
}

function sendTags() {
  const inputs = [...part("tag-fields").querySelectorAll("input")];
  const altered = inputs.filter(({ value, defaultValue }) => value !== defaultValue);
  const line = (/** @type {HTMLInputElement} */ { name, value }) =>
    `tag ${quoted(name)} ${value.trim() && quoted(value.trim())}`;
  void study.change(...altered.map(line));
}

box.oninput = () => {
  keepDraft(box.value);
  clearTimeout(timer);
  timer = setTimeout(sendDrafts, TYPING_PAUSE_MS);
};
box.onblur = sendDrafts;
button("promote").onclick = () => study.change("promote");
// The second click of a double click would delete the move before.
button("delete").onclick = ({ detail: clicks }) => clicks > 1 || deletions.remove();
button("undelete").onclick = ({ detail: clicks }) => clicks > 1 || deletions.undelete();
button("edit-tags").onclick = () => openTags();
onSubmit("tags-form", sendTags);
