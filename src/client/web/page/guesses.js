// The rule that a game is read under, and what a file did not state and the engine had to guess:
// each with a way to choose otherwise.

/** @import { Reading, Reply, SavedGame, Scene } from "./types.js" */

import { aside, ask } from "./actions.js";
import { pending } from "./changes.js";
import { setUpLines, withSettings } from "./commands.js";
import { byId, part, redraw } from "./dom.js";
import { link } from "./engine.js";
import * as games from "./games.js";
import * as newGame from "./new-game.js";
import { notify } from "./notice.js";
import { isWorthKeeping } from "./saved-games.js";
import * as table from "./table.js";
import { moveName, say, valueName } from "./words.js";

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

/**
 * @typedef {object} Guessed
 * @property {Reply<"record">} record
 * @property {Reading} reading
 * @property {(reading: Reading) => unknown} reopen
 */

const encodings = byId("encoding", HTMLSelectElement);
const ruleList = byId("assumed-rule", HTMLSelectElement);
/**
 * By saved game.
 * @type {Map<string, Guessed>}
 */
const notes = new Map();
/** @type {Record<string, string[] | undefined>} */
const knownRules = {};

/**
 * @param {SavedGame} seat
 * @param {Guessed} guessed
 */
export function note({ id }, guessed) {
  notes.set(id, guessed);
}

/** @param {Scene} scene */
export function draw({ seat, game, mode }) {
  const guessed = notes.get(seat.id);
  const { record, reading = {} } = guessed ?? {};
  const isGuess = (/** @type {"encoding" | "rule"} */ key) =>
    !reading[key] && record?.assumed?.includes(key) === true;
  const hasEncoding = isGuess("encoding") || reading.encoding !== undefined;
  const hasRule = game.rule !== undefined && (mode === "study" || isGuess("rule"));
  part("encoding-field").hidden = !hasEncoding;
  part("rule-field").hidden = !hasRule;
  part("guesses").hidden = !hasEncoding && !hasRule;
  if (hasRule && !knownRules[game.name]) void pending(listRules(game.name));

  const rules = knownRules[game.name] ?? [];
  redraw(encodings, [seat.id, record], () =>
    encodingOptions(record?.encoding, isGuess("encoding")),
  );
  redraw(ruleList, [seat.id, record, rules], () =>
    rules.map((it) => option(valueName("rule", it), it, it === game.rule, isGuess("rule"))),
  );
}

/** @param {Scene["game"]["name"]} name */
async function listRules(name) {
  knownRules[name] = [];
  const settings = await newGame.listSettings(name);
  knownRules[name] = settings.find((it) => it.name === "rule")?.choices ?? [];
}

/**
 * The game's file is read again. Only a new rule can keep what the person has changed.
 * @param {Reading} choice
 */
async function choose(choice) {
  const { scene } = table;
  if (!scene) return;
  const { seat } = scene;
  const guessed = notes.get(seat.id);
  if (guessed && (choice.encoding || !(seat.edits || seat.drafts.length)))
    await guessed.reopen({ ...guessed.reading, ...choice });
  else await readAnew(seat, choice);

  const { rule } = choice;
  if (!rule || seat !== table.scene?.seat) return;
  const misfit = await aside(() => findMisfit(scene, rule));
  if (!misfit) return;
  const offer = { label: say("keep-what-fits"), act: () => pending(cut(seat, rule)) };
  const message = say("rule-misfit", { rule: valueName("rule", rule), why: misfit.why });
  notify(message, { offer: misfit.plies ? offer : undefined });
}

/**
 * Reads the game on the table anew, with all its changes.
 * @param {SavedGame} seat
 * @param {Reading} reading
 */
async function readAnew(seat, reading) {
  const record = (await ask(["export native"])).last("export")?.lines.join("\n");
  if (!record || seat !== table.scene?.seat) return undefined;
  const options = { file: new Blob([record]), facts: { fileName: seat.fileName } };
  const sequel = [`mode ${table.scene.mode}`, "clocks start"];
  return (await games.open([withSettings("load upload/0", reading)], options, sequel)).seat;
}

/**
 * Takes the game as far as a rule allows.
 * @param {SavedGame} seat
 * @param {string} rule
 */
async function cut(seat, rule) {
  if (!(await readAnew(seat, { rule, salvage: "on" }))) return;
  const offer = { label: say("bring-back"), act: () => games.bringBack(seat.id) };
  notify(say("cut-to-rule"), { kind: "note", offer: isWorthKeeping(seat) ? offer : undefined });
}

/**
 * Plays a game's main line under another rule, to find why that does not take it.
 * @param {Scene} scene
 * @param {string} rule
 * @returns {Promise<{ plies: number, why: string } | undefined>} With the number of moves that fit.
 */
async function findMisfit(scene, rule) {
  const game = /** @type {Scene["game"]} */ ({ ...scene.game, rule });
  const mainLine = scene.listed.filter(({ move, depth }) => move && !depth);
  const play = mainLine.length ? [`move ${mainLine.map(({ move }) => move).join(" ")}`] : [];
  for (const line of [...setUpLines({ ...scene, game }, []), ...play]) {
    const { error } = await link.ask(line);
    if (!error || !link.isOpen) continue;
    if (line !== play[0]) return { plies: 0, why: error.reason };
    const { ply, move, text } = mainLine[(error.index ?? 1) - 1];
    const why = say("would-refuse", { ply, move: moveName(`${move}`, text), why: error.reason });
    return { plies: ply - 1, why };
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

for (const [key, select] of Object.entries({ encoding: encodings, rule: ruleList })) {
  select.onchange = () => {
    void pending(choose({ [key]: select.value }));
    // If the game cannot be read so, it and its choice stay as they were.
    for (const it of select.options) it.selected = it.defaultSelected;
  };
}
