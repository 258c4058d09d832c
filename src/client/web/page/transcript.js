// The panel that shows the protocol's lines as they pass, and takes typed ones.

/** @import { Origin } from "./link.js" */
/** @import { Reply } from "./types.js" */

import { byId, html, part } from "./dom.js";
import { choices } from "./memory.js";
import { runTyped } from "./typed.js";

const MAX_LINES = 600;
/** After this many lines at once, the panel rests for a while. */
const FLOOD_LINES = 50;
const FLOOD_PERIOD_MS = 1000;
const MAX_CHARACTERS = 4000;
/** How near the end counts as following it. */
const SLACK_PIXELS = 30;

/** @type {{ kind: string, text: string }[]} */
const unshown = [];
/** @type {string[]} */
const typed = [];
let recalled = 0;
let wasFlooded = false;
const log = part("log");
const showsQueries = byId("show-queries", HTMLInputElement);
const input = byId("command", HTMLInputElement);
/**
 * Who asked for each command that is still unanswered.
 * @type {Origin[]}
 */
let asked = [];

/**
 * @param {string} line
 * @param {Origin} origin
 */
export function sent(line, origin) {
  asked.push(origin);
  add("sent", origin, line);
}

/**
 * @param {Reply} reply
 * @param {string} source Its text form.
 */
export function received({ type }, source) {
  const closes = type === "ok" || type === "error";
  const origin = closes ? asked.shift() : asked[0];
  const kind = closes ? type : source.includes("\n") ? "block" : "reply";
  add(kind, origin, source);
}

export function disconnected() {
  asked = [];
}

/**
 * @param {string} kind
 * @param {Origin | undefined} origin
 * @param {string} text
 */
function add(kind, origin, text) {
  // Hidden lines would push the others out.
  if (origin === "query" && !showsQueries.checked) return;
  const clipped = text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS)}…` : text;
  // Laying out a flood of lines for every frame would leave no time to read the socket.
  const delay = wasFlooded ? FLOOD_PERIOD_MS : 0;
  const count = unshown.push({ kind: `${kind} ${origin}`, text: clipped });
  if (count === 1) setTimeout(() => show(), delay);
  if (unshown.length > MAX_LINES) unshown.shift();
}

function show() {
  wasFlooded = unshown.length > FLOOD_LINES;
  const isFollowing = log.scrollHeight - log.scrollTop - log.clientHeight < SLACK_PIXELS;
  log.append(...unshown.splice(0).map(({ kind, text }) => html("div", { class: kind }, text)));
  while (log.childElementCount > MAX_LINES) log.firstElementChild?.remove();
  if (isFollowing) follow();
}

function follow() {
  log.scrollTop = log.scrollHeight;
}

/** @param {KeyboardEvent} event */
function recall(event) {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  recalled = Math.max(0, Math.min(typed.length, recalled + step));
  input.value = typed[recalled] ?? "";
}

part("console").addEventListener("submit", (event) => {
  event.preventDefault();
  const line = input.value.trim();
  if (!line) return;
  recalled = typed.push(line);
  input.value = "";
  follow();
  runTyped(line);
});
const panel = byId("protocol", HTMLDetailsElement);
panel.open = choices.isProtocolOpen;
panel.ontoggle = () => {
  choices.isProtocolOpen = panel.open;
  choices.keep();
};
new ResizeObserver(() => follow()).observe(log);
input.addEventListener("keydown", (event) => recall(event));
