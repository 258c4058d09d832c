// The panel that shows the protocol's lines as they pass, and takes typed ones.

/** @import { Origin } from "./link.js" */
/** @import { Reply } from "./types.js" */

import { byId, html, part } from "./dom.js";
import { choices } from "./memory.js";

const MAX_LINES = 600;
/** After this many lines at once, the panel rests for a while. */
const FLOOD_LINES = 50;
const FLOOD_PERIOD_MS = 1000;
const MAX_CHARACTERS = 4000;
/** How near the end counts as following it. */
const SLACK_PIXELS = 30;

export class Transcript {
  /** @type {{ kind: string, text: string }[]} */
  #unshown = [];
  /** @type {string[]} */
  #typed = [];
  #recalled = 0;
  #wasFlooded = false;
  #log = part("log");
  #showsQueries = byId("show-queries", HTMLInputElement);
  #input = byId("command", HTMLInputElement);
  /**
   * Who asked for each command that is still unanswered.
   * @type {Origin[]}
   */
  #asked = [];

  /** @param {(line: string) => void} run */
  constructor(run) {
    part("console").addEventListener("submit", (event) => {
      event.preventDefault();
      const line = this.#input.value.trim();
      if (!line) return;
      this.#recalled = this.#typed.push(line);
      this.#input.value = "";
      this.#follow();
      run(line);
    });
    const panel = byId("protocol", HTMLDetailsElement);
    panel.open = choices.isProtocolOpen;
    panel.ontoggle = () => {
      choices.isProtocolOpen = panel.open;
      choices.keep();
    };
    new ResizeObserver(() => this.#follow()).observe(this.#log);
    this.#input.addEventListener("keydown", (event) => this.#recall(event));
  }

  /**
   * @param {string} line
   * @param {Origin} origin
   */
  sent(line, origin) {
    this.#asked.push(origin);
    this.#add("sent", origin, line);
  }

  /**
   * @param {Reply} reply
   * @param {string} source Its text form.
   */
  received({ type }, source) {
    const closes = type === "ok" || type === "error";
    const origin = closes ? this.#asked.shift() : this.#asked[0];
    const kind = closes ? type : source.includes("\n") ? "block" : "reply";
    this.#add(kind, origin, source);
  }

  disconnected() {
    this.#asked = [];
  }

  /**
   * @param {string} kind
   * @param {Origin | undefined} origin
   * @param {string} text
   */
  #add(kind, origin, text) {
    // Hidden lines would push the others out.
    if (origin === "query" && !this.#showsQueries.checked) return;
    const clipped = text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS)}…` : text;
    // Laying out a flood of lines for every frame would leave no time to read the socket.
    const delay = this.#wasFlooded ? FLOOD_PERIOD_MS : 0;
    const count = this.#unshown.push({ kind: `${kind} ${origin}`, text: clipped });
    if (count === 1) setTimeout(() => this.#show(), delay);
    if (this.#unshown.length > MAX_LINES) this.#unshown.shift();
  }

  #show() {
    const log = this.#log;
    this.#wasFlooded = this.#unshown.length > FLOOD_LINES;
    const isFollowing = log.scrollHeight - log.scrollTop - log.clientHeight < SLACK_PIXELS;
    log.append(
      ...this.#unshown.splice(0).map(({ kind, text }) => html("div", { class: kind }, text)),
    );
    while (log.childElementCount > MAX_LINES) log.firstElementChild?.remove();
    if (isFollowing) this.#follow();
  }

  #follow() {
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /** @param {KeyboardEvent} event */
  #recall(event) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    this.#recalled = Math.max(0, Math.min(this.#typed.length, this.#recalled + step));
    this.#input.value = this.#typed[this.#recalled] ?? "";
  }
}
