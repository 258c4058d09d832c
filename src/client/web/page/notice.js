// The one message that the page has for the person. It stays in view, and off the board.

/** @import { Answer } from "./link.js" */

import { action, html, part } from "./dom.js";
import { say } from "./words.js";

/** @typedef {{ label: string, act: () => unknown }} Offer */

const NOTICE_MS = 6000;

let timer = 0;
/**
 * The note on show.
 * @type {{ message: string, offer?: Offer } | undefined}
 */
let note;

/**
 * @param {string} message None clears the notice.
 * @param {object} [options]
 * @param {"error" | "note"} [options.kind]
 * @param {Offer} [options.offer] What can be done about it.
 * @param {Offer} [options.other] What else can.
 */
export function notify(message, { kind = "error", offer, other } = {}) {
  const notice = part("notice");
  clearTimeout(timer);
  notice.className = kind;
  notice.replaceChildren();
  note = message && kind === "note" ? { message, offer } : undefined;
  if (!message) return;
  notice.append(html("span", {}, message));
  if (offer) notice.append(action({ id: "offer" }, () => dismiss(offer.act), offer.label));
  if (other) notice.append(action({ id: "other-offer" }, () => dismiss(other.act), other.label));
  notice.append(action({ class: "close", "aria-label": say("close") }, () => dismiss(), "×"));
  timer = setTimeout(dismiss, NOTICE_MS * (offer || other ? 2 : 1) + 60 * message.length);
}

/**
 * Shows a note after the one on show, for an action that has several things to tell.
 * @param {string} message
 * @param {Offer} [offer]
 */
export function addNote(message, offer) {
  const [first, other] = [offer, note?.offer].filter(Boolean);
  notify(note ? `${note.message} · ${message}` : message, { kind: "note", offer: first, other });
}

/**
 * Tells of an error or of warnings. Any other answer takes the last notice down, unless that offers
 * a way back.
 * @param {Answer} answer
 */
export function report(answer) {
  const { error } = answer;
  const sentences = (error ? [error] : answer.all("warning")).map((it) =>
    answer.isTyped ? it.message : it.reason,
  );
  // Of many warnings, the first says why and the last may count the rest.
  const count = sentences.length - 2;
  if (count > 1) sentences.splice(1, count, say("more-warnings", { count }));
  const message = sentences.join(" ");
  // A line at the top tells of an engine that is gone.
  if (error?.code === "offline" || error?.code === "crashed") return;
  if (!message && document.getElementById("offer")) return;
  notify(message, { kind: error ? "error" : "note" });
}

/** @param {() => unknown} [then] */
function dismiss(then) {
  notify("");
  then?.();
}
