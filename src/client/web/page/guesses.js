// The rule that a game is read under, and what a file did not state and the engine had to guess:
// each with a way to choose otherwise.

/** @import { Reply, SavedGame, Scene } from "./types.js" */
/** @import { GameController } from "./controller.js" */
/** @import { NewGameForm } from "./new-game.js" */

import { byId, part, redraw } from "./dom.js";
import { pending } from "./pending.js";
import { valueName } from "./settings.js";
import { say } from "./words.js";

/** By their WHATWG names: those that game records are met in. */
const ENCODINGS = [
  "UTF-8",
  "GBK",
  "Big5",
  "Shift_JIS",
  "EUC-JP",
  "EUC-KR",
  "windows-1250",
  "windows-1251",
  "windows-1252",
  "windows-1257",
  "windows-1258",
  "KOI8-R",
  "UTF-16LE",
  "UTF-16BE",
];

/** @typedef {{ encoding?: string, rule?: string, salvage?: string }} Reading How to read a file. */

/**
 * @typedef {object} Guessed
 * @property {Reply<"record">} record
 * @property {Reading} reading
 * @property {(reading: Reading) => unknown} reopen
 */

export class Guesses {
  #encoding = byId("encoding", HTMLSelectElement);
  #rule = byId("assumed-rule", HTMLSelectElement);
  /**
   * By saved game.
   * @type {Map<string, Guessed>}
   */
  #guessed = new Map();
  /** @type {Record<string, string[] | undefined>} */
  #rules = {};
  #controller;
  #form;

  /**
   * @param {GameController} controller
   * @param {NewGameForm} form
   */
  constructor(controller, form) {
    this.#controller = controller;
    this.#form = form;
    for (const [key, select] of Object.entries({ encoding: this.#encoding, rule: this.#rule })) {
      select.onchange = () => {
        void pending.add(this.#choose({ [key]: select.value }));
        // If the game cannot be read so, it and its choice stay as they were.
        for (const it of select.options) it.selected = it.defaultSelected;
      };
    }
  }

  /**
   * @param {SavedGame} seat
   * @param {Guessed} guessed
   */
  note({ id }, guessed) {
    this.#guessed.set(id, guessed);
  }

  /** @param {Scene} scene */
  draw({ seat, game }) {
    const guessed = this.#guessed.get(seat.id);
    const { record, reading = {} } = guessed ?? {};
    const isGuess = (/** @type {"encoding" | "rule"} */ key) =>
      !reading[key] && record?.assumed?.includes(key) === true;
    const hasEncoding = isGuess("encoding") || reading.encoding !== undefined;
    const hasRule = game.rule !== undefined && (seat.isStudy || isGuess("rule"));
    part("encoding-field").hidden = !hasEncoding;
    part("rule-field").hidden = !hasRule;
    part("guesses").hidden = !hasEncoding && !hasRule;
    if (hasRule && !this.#rules[game.name]) void pending.add(this.#listRules(game.name));

    const rules = this.#rules[game.name] ?? [];
    redraw(this.#encoding, [seat.id, record], () =>
      encodingOptions(record?.encoding, isGuess("encoding")),
    );
    redraw(this.#rule, [seat.id, record, rules], () =>
      rules.map((it) => option(valueName("rule", it), it, it === game.rule, isGuess("rule"))),
    );
  }

  /** @param {Scene["game"]["name"]} name */
  async #listRules(name) {
    this.#rules[name] = [];
    const settings = await this.#form.settings(name);
    this.#rules[name] = settings.find((it) => it.name === "rule")?.choices ?? [];
  }

  /**
   * The game's file is read again. Only a new rule can keep what the person has changed.
   * @param {Reading} choice
   */
  async #choose(choice) {
    const seat = this.#controller.scene?.seat;
    if (!seat) return;
    const guessed = this.#guessed.get(seat.id);
    if (guessed && (choice.encoding || !(seat.edits || seat.drafts.length)))
      return void (await guessed.reopen({ ...guessed.reading, ...choice }));
    const record = (await this.#controller.ask(["export native"])).last("export")?.lines.join("\n");
    if (!record || seat !== this.#controller.scene?.seat) return;
    const options = { file: new Blob([record]), isSameGame: true };
    await this.#controller.open([`load upload/0 rule=${choice.rule}`], options, {
      fileName: seat.fileName,
    });
  }
}

/**
 * @param {string | undefined} inUse
 * @param {boolean} isGuess
 */
export function encodingOptions(inUse, isGuess) {
  const isInUse = (/** @type {string} */ name) => name.toLowerCase() === inUse?.toLowerCase();
  const names = !inUse || ENCODINGS.some(isInUse) ? ENCODINGS : [...ENCODINGS, inUse];
  return names.map((name) => option(name, name, isInUse(name), isGuess));
}

/**
 * @param {string} name
 * @param {string} value
 * @param {boolean} isInUse
 * @param {boolean} isGuess Whether the one in use was guessed.
 */
function option(name, value, isInUse, isGuess) {
  return new Option(isInUse && isGuess ? say("guessed", { name }) : name, value, isInUse, isInUse);
}
