// The page's words, in the chosen language. All of them come from the engine's catalogue.

/** @import { GameName, Language, Score } from "./types.js" */

import { forgetDrawings, range } from "./dom.js";
import { choices } from "./memory.js";
import { catalogue } from "./transport.js";

export const LEVELS = range(10).map((level) => `${level + 1}`);

/** The attribute that each `data-say-…` fills in. */
const ATTRIBUTES = {
  sayLabel: "aria-label",
  sayTitle: "title",
  sayPlaceholder: "placeholder",
  sayEmpty: "data-empty",
};

/** @returns {Language} */
export function language() {
  const known = navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => code in catalogue);
  return choices.language ?? (known === "zh" ? "zh" : "en");
}

/**
 * A word of the protocol's that the catalogue lacks stands for itself. An entry `one|more` goes by
 * the `count`.
 * @param {string} key
 * @param {Record<string, string | number | undefined>} values
 */
export function say(key, values = {}) {
  const entry = catalogue[language()][key]?.split("|") ?? [key.slice(key.indexOf(".") + 1)];
  const text = entry[`${values.count}` === "1" ? 0 : entry.length - 1];
  return text.replace(/\{(\w+)\}/g, (_, name) => `${values[name] ?? ""}`);
}

/** Fills in the page's fixed words, and has the rest drawn again. */
export function translate() {
  document.documentElement.lang = language() === "zh" ? "zh-Hans" : "en";
  for (const element of document.querySelectorAll("body *")) {
    if (!(element instanceof HTMLElement)) continue;
    if (element.dataset.say) element.textContent = say(element.dataset.say);
    for (const [name, attribute] of Object.entries(ATTRIBUTES)) {
      const key = element.dataset[name];
      if (key) element.setAttribute(attribute, say(key));
    }
  }
  forgetDrawings();
}

/** @param {string | null | undefined} side */
export const sideName = (side) => say(`side.${side}`);

/**
 * @param {GameName} game
 * @param {{ outcome?: string, reason?: string }} result
 */
export function describeResult(game, { outcome, reason }) {
  const detail = reason ? say(`reason.${game}.${outcome}.${reason}`) : "";
  return { headline: say(`outcome.${outcome}`), detail };
}

/**
 * A move in its notation, or an opening rule's decision in words.
 * @param {string} move
 * @param {string} [text]
 */
export function moveName(move, text = move) {
  const [word, argument] = text.split(":");
  const isDecision = /^(pass|swap|stay|extend|declare|offer|pick)\b/.test(move);
  return isDecision ? say(`move.${word}`, { argument }) : text;
}

/**
 * The number before a move that stands alone.
 * @param {GameName} game
 * @param {{ number?: number, second?: boolean }} [listed]
 */
export const numberName = (game, { number, second } = {}) =>
  number ? number + (second && game === "xiangqi" ? "…" : ".") : "";

/**
 * `+0.3` or `−M2`.
 * @param {Score} score
 * @param {number} sign -1 to give it for the other side.
 */
export function scoreName(score, sign) {
  const { cp, mate } = { cp: 0, mate: undefined, ...score };
  const lead = (mate ?? cp) * sign;
  const mark = lead < 0 ? "−" : "+";
  if (mate !== undefined) return `${mark}M${Math.abs(mate)}`;
  const pawns = Math.abs(lead / 100).toFixed(Math.abs(lead) < 995 ? 1 : 0);
  return pawns === "0.0" ? pawns : mark + pawns;
}

/**
 * A setting's value, in words.
 * @param {string} key
 * @param {string} value
 */
export function valueName(key, value) {
  if (key === "level") return value === "1" || value === "10" ? say(`level.${value}`) : value;
  if (key === "opponent") return value === "none" ? say("neither") : sideName(value);
  if (key === "clock" && value !== "none") {
    const [total, increment = 0] = value.split("+").map(Number);
    const [minutes, seconds] = [Math.floor(total / 60), Number((total % 60).toFixed(3))];
    const parts = [minutes && say("minutes", { minutes }), seconds && say("seconds", { seconds })];
    const base = parts.filter(Boolean).join(" ");
    return increment ? say("time-control", { base, increment }) : base;
  }
  if (key === "rule" && value === "free") return say("free-set-up");
  return /^[a-z]/.test(value) ? say(`choice.${value}`) : value.replace("x", "×");
}
