// What a file did not state and the engine had to guess, with a way to choose otherwise.

/** @import { Reply, SavedGame, Scene } from "./protocol.js" */

import { byId, part, redraw } from "./dom.js";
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
const RULES = ["freestyle", "standard", "renju", "caro", "caro-standard"];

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
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /**
   * @param {SavedGame} seat
   * @param {Guessed} guessed
   */
  note({ id }, guessed) {
    this.#guessed.set(id, guessed);
    this.#changed();
  }

  /** @param {Scene} scene */
  draw({ seat, game }) {
    const guessed = this.#guessed.get(seat.id);
    const isOpen = (/** @type {"encoding" | "rule"} */ key) =>
      Boolean(guessed?.reading[key] ?? guessed?.record.assumed?.includes(key));
    part("encoding-field").hidden = !isOpen("encoding");
    part("rule-field").hidden = !isOpen("rule");
    part("guesses").hidden = !isOpen("encoding") && !isOpen("rule");
    if (!guessed) return;

    const { record, reading, reopen } = guessed;
    redraw(this.#encoding, [seat.id], () => encodingOptions(record.encoding, !reading.encoding));
    redraw(this.#rule, [seat.id], () =>
      RULES.map((it) => option(say(`choice.${it}`), it, it === game.rule, !reading.rule)),
    );
    const selects = { encoding: this.#encoding, rule: this.#rule };
    for (const [key, select] of Object.entries(selects)) {
      select.onchange = () => {
        void reopen({ ...reading, [key]: select.value });
        // If the file cannot be read so, the game and its choice stay as they were.
        for (const it of select.options) it.selected = it.defaultSelected;
      };
    }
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
