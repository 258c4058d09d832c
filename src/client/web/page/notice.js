// The one message that the page has for the person. It stays in view, and off the board.

import { action, html, part } from "./dom.js";
import { plain, say } from "./words.js";

const NOTICE_MS = 6000;

let timer = 0;

/**
 * @param {string} message None clears the notice.
 * @param {object} [options]
 * @param {"error" | "note"} [options.kind]
 * @param {{ label: string, act: () => unknown }} [options.offer] What can be done about it.
 */
export function notify(message, { kind = "error", offer } = {}) {
  const notice = part("notice");
  clearTimeout(timer);
  notice.className = kind;
  notice.replaceChildren();
  if (!message) return;
  notice.append(html("span", {}, plain(message)));
  if (offer) notice.append(action({ id: "offer" }, () => dismiss(offer.act), offer.label));
  notice.append(action({ class: "close", "aria-label": say("close") }, () => dismiss(), "×"));
  timer = setTimeout(dismiss, NOTICE_MS * (offer ? 2 : 1) + 60 * message.length);
}

/** @param {() => unknown} [then] */
function dismiss(then) {
  notify("");
  then?.();
}
