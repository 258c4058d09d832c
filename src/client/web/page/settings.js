// The forms for a game's settings, built from what `settings <game>` lists, and for the display.

/** @import { GameName, Reply, Scene } from "./protocol.js" */
/** @import { Link } from "./link.js" */
/** @import { Table } from "./table.js" */

import { byId, html, part, range, redraw } from "./dom.js";
import { choices, tab } from "./memory.js";
import { capital } from "./words.js";

/** These act on the game under way; the rest wait for the next. */
const LIVE = ["opponent", "level", "pilot"];
const LIVE_PAIRS = new RegExp(` (${LIVE.join("|")})=\\S+`, "g");
/** These stand first, in this order; the rest are folded away. */
const PROMINENT = ["opponent", "level", "rule", "size", "difficulty", "wrap", "obstacles", "pilot"];
/** A preset would be overridden by the fields beside it. */
const LEFT_OUT = ["preset"];
const LEVELS = range(10).map((level) => `${level + 1}`);

/** @type {Record<string, string | undefined>} */
const LABELS = {
  opponent: "Engine plays",
  win: "In a row",
  first: "First move",
  limit: "Step limit",
  none: "Neither",
  1: "1 · beginner",
  10: "10 · strongest",
};

/** @type {Record<string, string | undefined>} */
const PLACEHOLDERS = { head: "centre", seed: "random" };

/** @type {Record<GameName, Record<string, string>>} */
const NOTATIONS = {
  snake: {},
  gomoku: { algebraic: "Letters: h8", plain: "Numbers: 7,7" },
  xiangqi: { chinese: "炮二平五", wxf: "WXF: C2.5", plain: "ICCS: h2e2" },
};

export class Settings {
  #form = byId("settings", HTMLFormElement);
  #notation = byId("notation", HTMLSelectElement);
  /** What the form was last filled from. */
  #source = "";
  /** The same, without the live settings. */
  #identity = "";
  /** @type {Map<GameName, Reply<"setting">[]>} */
  #listed = new Map();
  #link;
  #table;

  /**
   * @param {Link} link
   * @param {Table} table
   * @param {() => void} started Hears of each new game.
   */
  constructor(link, table, started) {
    this.#link = link;
    this.#table = table;
    this.#form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (await this.#start()) started();
    });
    this.#form.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLSelectElement) void this.#apply(target);
    });
    for (const name of /** @type {const} */ (["numbers", "evaluation", "letters"])) {
      const box = byId(`show-${name}`, HTMLInputElement);
      box.checked = choices.display[name];
      box.onchange = () => this.#restyle(() => (choices.display[name] = box.checked));
    }
    this.#notation.onchange = () =>
      this.#restyle((name) => (choices.display.notation[name] = this.#notation.value));
  }

  /** @param {Scene} scene */
  async draw({ game }) {
    const { name } = game;
    const source = `${game.source} ${tab.seeds[name]}`;
    const options = () =>
      Object.entries(NOTATIONS[name]).map(([value, text]) => new Option(text, value));
    if (redraw(this.#notation, [name], options))
      this.#notation.value = choices.display.notation[name];
    if (source === this.#source) return;
    this.#source = source;
    const listed =
      this.#listed.get(name) ?? (await this.#link.ask(`settings ${name}`)).all("setting");
    if (source !== this.#source) return;
    if (!listed.length) {
      this.#source = "";
      return;
    }
    this.#listed.set(name, listed);

    const shown = listed.filter((setting) => !LEFT_OUT.includes(setting.name));
    const prominent = PROMINENT.flatMap((key) => shown.filter((setting) => setting.name === key));
    redraw(part("prominent"), [listed], () => prominent.map(field));
    redraw(part("folded"), [listed], () =>
      shown.filter((setting) => !prominent.includes(setting)).map(field),
    );
    this.#fill(game);
  }

  /** @param {Reply<"game">} game */
  #fill({ name, source, seed }) {
    const inForce = Object.fromEntries(source.split(" ").map((pair) => pair.split("=")));
    const isChosen = seed === tab.seeds[name];
    const identity = `${source.replace(LIVE_PAIRS, "")} ${isChosen}`;
    // A change to the game under way leaves alone what has been entered for the next.
    const isSameGame = identity === this.#identity;
    this.#identity = identity;
    for (const control of this.#form.querySelectorAll("select")) {
      if (!isSameGame || LIVE.includes(control.name)) control.value = inForce[control.name];
    }
    if (isSameGame) return;
    // An empty field leaves the choice to the engine, whose defaults depend on the other settings.
    const entered = isChosen ? choices.settings[name] : { ...inForce, head: "", seed: "" };
    for (const control of this.#form.querySelectorAll("input")) {
      control.value = entered[control.name] ?? "";
      control.placeholder = PLACEHOLDERS[control.name] ?? inForce[control.name] ?? "";
    }
  }

  /** @returns {Promise<boolean>} Whether a game began. */
  async #start() {
    const name = this.#table.scene?.game.name;
    if (!name) return false;
    const entries = [...new FormData(this.#form)].map(([key, value]) => [key, `${value}`.trim()]);
    const before = choices.settings[name];
    choices.settings[name] = Object.fromEntries(entries.filter(([, value]) => value));
    const { error } = await this.#table.newGame(name);
    if (error) choices.settings[name] = before;
    choices.keep();
    return !error;
  }

  /** @param {HTMLSelectElement} control */
  async #apply({ name, value }) {
    const { game, state } = this.#table.scene ?? {};
    if (game && LIVE.includes(name)) {
      choices.settings[game.name][name] = value;
      await this.#table.run(`set ${name} ${value}`);
      if (name === "opponent") await this.#table.letEngineAnswer();
    } else if (state?.moves === 0) {
      await this.#start();
    }
  }

  /** @param {(name: GameName) => void} change */
  #restyle(change) {
    change(this.#table.scene?.game.name ?? choices.game);
    choices.keep();
    void this.#table.review();
  }
}

/** @param {Reply<"setting">} setting */
function field({ name, choices: words, about }) {
  const values = name === "level" ? LEVELS : words;
  const control = values.length
    ? html(
        "select",
        { name },
        ...values.map((value) => new Option(LABELS[value] ?? capital(value), value)),
      )
    : html("input", { name, autocomplete: "off", spellcheck: "false" });
  return html(
    "label",
    { title: capital(about) },
    html("span", {}, LABELS[name] ?? capital(name)),
    control,
  );
}
