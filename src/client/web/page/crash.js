// The line that tells of an engine's crash. A notice would give way to the game that is put back.

import { action, part } from "./dom.js";
import { say } from "./words.js";

/** @param {import("./transport.js").Loss} loss */
export function tellOfCrash(loss) {
  const line = part("crash");
  const close = action({ class: "small" }, () => line.replaceChildren(), say("close"));
  line.replaceChildren(`${say("crashed", { why: say(`loss.${loss}`) })} `, close);
}
