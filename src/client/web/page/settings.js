// The card that tells of the game on the table, and the one for how things look.

/** @import { GameName, Scene } from "./types.js" */

import { reread } from "./actions.js";
import { settingsOf } from "./commands.js";
import { button, byId, focusBoard, html, offerChoices, part, redraw, setText } from "./dom.js";
import { choices } from "./memory.js";
import * as queue from "./queue.js";
import * as study from "./study.js";
import * as table from "./table.js";
import * as turns from "./turns.js";
import { LEVELS, say, valueName } from "./words.js";

/** The card shows these always, and the next ones where they are set. */
const ALWAYS_TOLD = ["opponent", "rule", "size", "difficulty"];
const TOLD_IF_SET = ["opening", "handicap", "clock", "wrap", "obstacles", "limit"];
const PILOTS = ["greedy", "path", "perfect"];

/** @type {Record<GameName, string[]>} */
const NOTATIONS = {
  snake: [],
  gomoku: ["algebraic", "plain"],
  xiangqi: ["chinese", "wxf", "plain"],
};

const notations = byId("notation", HTMLSelectElement);
const live = byId("live", HTMLSelectElement);

/** @param {Scene} scene */
export function draw({ game, state }) {
  const { name } = game;
  offerChoices(
    notations,
    NOTATIONS[name].map((it) => [it, say(`notation.${name}.${it}`)]),
  );
  notations.value = choices.display.notation[name];

  const inForce = settingsOf(game);
  if (state.engine) inForce.opponent = state.engine;
  const isSet = (/** @type {string} */ key) => !["none", "off", "0"].includes(inForce[key]);
  const told = [...ALWAYS_TOLD, ...TOLD_IF_SET.filter(isSet)].filter((key) => key in inForce);
  const fact = (/** @type {string} */ key) =>
    html(
      "div",
      {},
      html("dt", {}, say(`setting.${key}`)),
      html("dd", {}, valueName(key, inForce[key])),
    );
  redraw(part("facts"), [inForce], () => told.map(fact));
  setText(
    "opening-rule",
    "opening" in inForce && isSet("opening") ? say(`opening.${inForce.opening}`) : "",
  );

  const key = name === "snake" ? "pilot" : "level";
  const values = name === "snake" ? PILOTS : LEVELS;
  live.name = key;
  setText("live-name", say(`setting.${key}`));
  offerChoices(
    live,
    values.map((it) => [it, valueName(key, it)]),
  );
  if (!queue.isBusy()) live.value = inForce[key];
  part("live-field").hidden = game.opponent === "none";
  setText("switch-sides", say(game.opponent === "none" ? "play-engine" : "switch-sides"));
}

/** @param {(name: GameName) => void} change */
function restyle(change) {
  change(table.scene?.game.name ?? choices.game);
  choices.keep();
  void reread();
}

button("switch-sides").onclick = () => turns.switchSides();
live.onchange = () => {
  const { name, value } = live;
  void study.change(`set ${name} ${value}`);
  if (name === "pilot") focusBoard();
};
for (const name of /** @type {const} */ (["numbers", "evaluation", "letters", "marks"])) {
  const box = byId(`show-${name}`, HTMLInputElement);
  box.checked = choices.display[name] !== false;
  box.onchange = () => restyle(() => (choices.display[name] = box.checked));
}
notations.onchange = () => restyle((name) => (choices.display.notation[name] = notations.value));
