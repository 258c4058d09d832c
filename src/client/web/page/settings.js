// The card that tells of the game on the table, and the one for how things look.

/** @import { GameName, Scene } from "./types.js" */
/** @import { GameController } from "./controller.js" */

import { settingsOf } from "./commands.js";
import { button, byId, html, offerChoices, part, range, redraw, setText } from "./dom.js";
import { choices } from "./memory.js";
import { say, sideName } from "./words.js";

/** The card shows these always, and the next ones where they are set. */
const ALWAYS_TOLD = ["opponent", "rule", "size", "difficulty"];
const TOLD_IF_SET = ["opening", "handicap", "clock", "wrap", "obstacles", "limit"];
export const LEVELS = range(10).map((level) => `${level + 1}`);
const PILOTS = ["greedy", "path", "perfect"];

/** @type {Record<GameName, string[]>} */
const NOTATIONS = {
  snake: [],
  gomoku: ["algebraic", "plain"],
  xiangqi: ["chinese", "wxf", "plain"],
};

/**
 * @param {string} key
 * @param {string} value
 */
export function valueName(key, value) {
  if (key === "level") return value === "1" || value === "10" ? say(`level.${value}`) : value;
  if (key === "opponent") return value === "none" ? say("neither") : sideName(value);
  if (key === "clock" && value !== "none") {
    const [total, increment = 0] = value.split("+").map(Number);
    const [minutes, seconds] = [Math.floor(total / 60), Number((total % 60).toFixed(3))];
    const base = [minutes && say("minutes", { minutes }), seconds && say("seconds", { seconds })];
    return say("time-control", { base: base.filter(Boolean).join(" "), increment });
  }
  if (key === "rule" && value === "free") return say("free-set-up");
  return /^[a-z]/.test(value) ? say(`choice.${value}`) : value.replace("x", "×");
}

export class Settings {
  #notation = byId("notation", HTMLSelectElement);
  #live = byId("live", HTMLSelectElement);
  #controller;

  /**
   * @param {GameController} controller
   * @param {() => void} done Hears when the board should have the keys again.
   */
  constructor(controller, done) {
    this.#controller = controller;
    button("switch-sides").onclick = () => controller.switchSides();
    this.#live.onchange = () => {
      const { name, value } = this.#live;
      void controller.edit(`set ${name} ${value}`);
      if (name === "pilot") done();
    };
    for (const name of /** @type {const} */ (["numbers", "evaluation", "letters", "marks"])) {
      const box = byId(`show-${name}`, HTMLInputElement);
      box.checked = choices.display[name] !== false;
      box.onchange = () => this.#restyle(() => (choices.display[name] = box.checked));
    }
    this.#notation.onchange = () =>
      this.#restyle((name) => (choices.display.notation[name] = this.#notation.value));
  }

  /** @param {Scene} scene */
  draw({ game, state }) {
    const { name } = game;
    offerChoices(
      this.#notation,
      NOTATIONS[name].map((it) => [it, say(`notation.${name}.${it}`)]),
    );
    this.#notation.value = choices.display.notation[name];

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
    this.#live.name = key;
    setText("live-name", say(`setting.${key}`));
    offerChoices(
      this.#live,
      values.map((it) => [it, valueName(key, it)]),
    );
    if (!this.#controller.isBusy) this.#live.value = inForce[key];
    part("live-field").hidden = game.opponent === "none";
    setText("switch-sides", say(game.opponent === "none" ? "play-engine" : "switch-sides"));
  }

  /** @param {(name: GameName) => void} change */
  #restyle(change) {
    change(this.#controller.scene?.game.name ?? choices.game);
    choices.keep();
    void this.#controller.reread();
  }
}
