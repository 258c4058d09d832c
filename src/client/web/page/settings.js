// The card that tells of the game on the table, the form for the next one, and the display's.

/** @import { GameName, Reply, Scene } from "./protocol.js" */
/** @import { Link } from "./link.js" */
/** @import { GameController } from "./controller.js" */

import { button, byId, dialog, html, part, range, redraw, setText } from "./dom.js";
import { choices } from "./memory.js";
import { notify } from "./notice.js";
import { settingsOf } from "./scene.js";
import { language, plain, say, sideName } from "./words.js";

/** These stand first, in this order; the rest are folded away. */
const PROMINENT = ["opponent", "level", "rule", "size", "difficulty", "wrap", "obstacles"];
/** A preset would be overridden by the fields beside it. */
const LEFT_OUT = ["preset"];
/** The card shows these always, and the next ones where they are set. */
const ALWAYS_TOLD = ["opponent", "rule", "size", "difficulty"];
const TOLD_IF_SET = ["opening", "handicap", "clock", "wrap", "obstacles", "limit"];
const LEVELS = range(10).map((level) => `${level + 1}`);
const PILOTS = ["greedy", "path", "perfect"];
const CLOCKS = ["1:00+1", "3:00+2", "5:00+3", "10:00+5", "20:00+10", "60:00+30"];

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
function valueName(key, value) {
  if (key === "level") return value === "1" || value === "10" ? say(`level.${value}`) : value;
  if (key === "opponent") return value === "none" ? say("neither") : sideName(value);
  if (key === "clock" && value !== "none") {
    const [seconds, increment = 0] = value.split("+").map(Number);
    return say("time-control", { minutes: Number((seconds / 60).toFixed(2)), increment });
  }
  return /^[a-z]/.test(value) ? say(`choice.${value}`) : value.replace("x", "×");
}

export class Settings {
  #form = byId("settings", HTMLFormElement);
  #notation = byId("notation", HTMLSelectElement);
  #live = byId("live", HTMLSelectElement);
  /** @type {Map<string, Promise<Reply<"setting">[]>>} */
  #listed = new Map();
  #link;
  #controller;

  /**
   * @param {Link} link
   * @param {GameController} controller
   * @param {() => void} done Hears when the board should have the keys again.
   */
  constructor(link, controller, done) {
    this.#link = link;
    this.#controller = controller;
    button("new-game").onclick = button("new-from-study").onclick = () => this.#open();
    button("switch-sides").onclick = () => controller.switchSides();
    this.#form.onsubmit = async (event) => {
      event.preventDefault();
      if (await this.#start()) done();
    };
    this.#form.onchange = ({ target }) => this.#explain(target);
    this.#live.onchange = () => {
      const { name, value } = this.#live;
      void controller.edit(`set ${name} ${value}`);
      if (name === "pilot") done();
    };
    for (const name of /** @type {const} */ (["numbers", "evaluation", "letters"])) {
      const box = byId(`show-${name}`, HTMLInputElement);
      box.checked = choices.display[name];
      box.onchange = () => this.#restyle(() => (choices.display[name] = box.checked));
    }
    this.#notation.onchange = () =>
      this.#restyle((name) => (choices.display.notation[name] = this.#notation.value));
  }

  /** @param {Scene} scene */
  draw({ game, state }) {
    const { name } = game;
    // Asked for now, the form does not have to wait behind a search.
    if (!this.#controller.isBusy) void this.#list(name);
    const notation = (/** @type {string} */ it) => new Option(say(`notation.${name}.${it}`), it);
    if (redraw(this.#notation, [name], () => NOTATIONS[name].map(notation)))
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
    redraw(this.#live, [key], () =>
      values.map((value) => new Option(valueName(key, value), value)),
    );
    if (!this.#controller.isBusy) this.#live.value = inForce[key];
    part("live-field").hidden = game.opponent === "none";
    setText("switch-sides", say(game.opponent === "none" ? "play-engine" : "switch-sides"));
  }

  /** @param {GameName} name */
  #list(name) {
    const key = `${name} ${language()}`;
    const ask = async () => {
      const answer = await this.#link.ask(`settings ${name}`);
      if (answer.error) this.#listed.delete(key);
      return answer.all("setting");
    };
    const listed = this.#listed.get(key) ?? ask();
    this.#listed.set(key, listed);
    return listed;
  }

  /** The form holds what was last chosen in it, whatever has been opened or typed since. */
  async #open() {
    const name = this.#controller.scene?.game.name ?? choices.game;
    const listed = await this.#list(name);
    const shown = listed.filter((setting) => !LEFT_OUT.includes(setting.name));
    const prominent = PROMINENT.flatMap((key) => shown.filter((setting) => setting.name === key));
    const folded = shown.filter((setting) => !prominent.includes(setting));
    const chosen = choices.settings[name];
    part("prominent").replaceChildren(...prominent.map((it) => field(it, chosen[it.name])));
    part("folded").replaceChildren(...folded.map((it) => field(it, chosen[it.name])));
    const isUnusual = (/** @type {Reply<"setting">} */ { name: key, default: usual }) =>
      key in chosen && name !== "snake" && chosen[key] !== `${usual}`;
    byId("more-settings", HTMLDetailsElement).open = folded.some(isUnusual);
    setText("starting-title", say("new-game-of", { game: say(`game.${name}`) }));
    setText("settings-fault", "");
    this.#explain(null);
    if (!dialog("starting").open) dialog("starting").showModal();
  }

  /** @param {EventTarget | null} changed */
  #explain(changed) {
    const [opening, rule] = ["opening", "rule"].map((name) =>
      this.#form.querySelector(`[name=${name}]`),
    );
    const value = opening instanceof HTMLSelectElement ? opening.value : "none";
    setText("settings-note", value === "none" ? "" : say(`opening.${value}`));
    const isForRenju = ["rif", "yamaguchi", "soosorv8", "taraguchi10"].includes(value);
    if (changed === opening && isForRenju && rule instanceof HTMLSelectElement)
      rule.value = "renju";
  }

  /** @returns {Promise<boolean>} Whether a game began. */
  async #start() {
    const name = this.#controller.scene?.game.name ?? choices.game;
    const entries = [...new FormData(this.#form)].map(([key, value]) => [key, `${value}`.trim()]);
    const settings = Object.fromEntries(entries.filter(([, value]) => value));
    const { error } = await this.#controller.newGame(name, settings);
    if (error) {
      // It is told here, with the field's label in place of its key.
      notify("");
      const label = (/** @type {string} */ key) => (key in settings ? say(`setting.${key}`) : key);
      setText("settings-fault", plain(error.message.replace(/^\w+/, label)));
      return false;
    }
    choices.settings[name] = settings;
    choices.keep();
    dialog("starting").close();
    return true;
  }

  /** @param {(name: GameName) => void} change */
  #restyle(change) {
    change(this.#controller.scene?.game.name ?? choices.game);
    choices.keep();
    void this.#controller.reread();
  }
}

/**
 * @param {Reply<"setting">} setting
 * @param {string | undefined} chosen
 */
function field({ name, choices: words, about, default: usual }, chosen) {
  const values = name === "level" ? LEVELS : words;
  const label = html("label", { title: about }, html("span", {}, say(`setting.${name}`)));
  if (values.length) {
    const select = html(
      "select",
      { name },
      ...values.map((it) => new Option(valueName(name, it), it)),
    );
    select.value = chosen ?? { true: "on", false: "off" }[`${usual}`] ?? `${usual}`;
    label.append(select);
    return label;
  }
  // An empty field leaves the choice to the engine, whose defaults depend on the other settings.
  const placeholder = name === "clock" ? say("clock-example") : say("usual");
  const input = html("input", { name, placeholder, value: chosen ?? "", autocomplete: "off" });
  label.append(input);
  if (name === "clock") {
    input.setAttribute("list", "usual-clocks");
    label.append(html("datalist", { id: "usual-clocks" }, ...CLOCKS.map((it) => new Option(it))));
  }
  return label;
}
