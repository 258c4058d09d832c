// The rule that a game is read under, and what a file did not state and the engine had to guess:
// each with a way to choose otherwise.

/** @import { Reply, SavedGame, Scene } from "./types.js" */
/** @import { GameController } from "./controller.js" */
/** @import { Link } from "./link.js" */
/** @import { NewGameForm } from "./new-game.js" */

import { setUpLines, withSettings } from "./commands.js";
import { byId, part, redraw } from "./dom.js";
import { notify } from "./notice.js";
import { pending } from "./pending.js";
import { isWorthKeeping } from "./saved-games.js";
import { valueName } from "./settings.js";
import { describeResult, moveName, say } from "./words.js";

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
    const { scene } = this.#controller;
    if (!scene) return;
    const { seat } = scene;
    const guessed = this.#guessed.get(seat.id);
    if (guessed && (choice.encoding || !(seat.edits || seat.drafts.length)))
      await guessed.reopen({ ...guessed.reading, ...choice });
    else await this.#reread(seat, choice);

    const { rule } = choice;
    if (!rule || seat !== this.#controller.scene?.seat) return;
    const misfit = await this.#controller.aside((link) => findMisfit(link, scene, rule));
    if (!misfit) return;
    const offer = { label: say("keep-what-fits"), act: () => pending.add(this.#cut(seat, rule)) };
    const message = say("rule-misfit", { rule: valueName("rule", rule), why: misfit.why });
    notify(message, { offer: misfit.plies ? offer : undefined });
  }

  /**
   * Reads the game on the table anew, with all its changes.
   * @param {SavedGame} seat
   * @param {Reading} reading
   */
  async #reread(seat, reading) {
    const record = (await this.#controller.ask(["export native"])).last("export")?.lines.join("\n");
    if (!record || seat !== this.#controller.scene?.seat) return undefined;
    const options = { file: new Blob([record]), isSameGame: true };
    const facts = { fileName: seat.fileName };
    return (await this.#controller.open([withSettings("load upload/0", reading)], options, facts))
      .seat;
  }

  /**
   * Takes the game as far as a rule allows.
   * @param {SavedGame} seat
   * @param {string} rule
   */
  async #cut(seat, rule) {
    if (!(await this.#reread(seat, { rule, salvage: "on" }))) return;
    const offer = { label: say("bring-back"), act: () => this.#controller.bringBack(seat.id) };
    notify(say("cut-to-rule"), { kind: "note", offer: isWorthKeeping(seat) ? offer : undefined });
  }
}

/**
 * Plays a game's main line under another rule, to find why that does not take it.
 * @param {Link} link
 * @param {Scene} scene
 * @param {string} rule
 * @returns {Promise<{ plies: number, why: string } | undefined>} With the number of moves that fit.
 */
async function findMisfit(link, scene, rule) {
  const game = /** @type {Scene["game"]} */ ({ ...scene.game, rule });
  for (const line of setUpLines({ ...scene, game }, [])) {
    const { error } = await link.ask(line);
    if (error) return link.isOpen ? { plies: 0, why: error.reason } : undefined;
  }
  let result;
  for (const { move, text, depth, ply } of scene.listed) {
    if (!move || depth) continue;
    const plies = ply - 1;
    if (result) {
      const { headline, detail } = describeResult(game.name, result);
      return { plies, why: say("would-end", { plies, headline, detail }) };
    }
    const answer = await link.ask(`move ${move}`);
    if (!link.isOpen) break;
    if (answer.error) {
      const why = say("would-refuse", {
        ply,
        move: moveName(move, text),
        why: answer.error.reason,
      });
      return { plies, why };
    }
    result = answer.last("result");
  }
  return undefined;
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
