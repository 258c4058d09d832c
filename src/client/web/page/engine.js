// The line to the engine that has the tab's games.

/** @import { Listener } from "./link.js" */

import { Link } from "./link.js";

/**
 * `main.js` fills it in before it connects.
 * @type {Listener}
 */
export const listener = { opened() {} };

export const link = new Link("game", listener);
