// Commands that the person types, which may change anything.

/** @import { Extras } from "./link.js" */

import { prepare } from "./actions.js";
import { settingsOf, startingLines } from "./commands.js";
import * as deletions from "./deletions.js";
import { edit } from "./edits.js";
import { link } from "./engine.js";
import { notify } from "./notice.js";
import * as queue from "./queue.js";
import * as table from "./table.js";
import { transform } from "./turning.js";
import { say } from "./words.js";

/** @type {Extras} */
const TYPED = { origin: "typed" };

/** @param {string} line */
export function runTyped(line) {
  const subject = line.normalize("NFKC").replace(/^(\W*expect\s.*?\sfrom\s)+/i, "");
  const word = subject.match(/\w+/)?.[0].toLowerCase() ?? "";
  if (word === "stop" && queue.task) return void link.send(line, TYPED);
  if (word === "use") return notify(say("no-use"));
  void queue.add(async () => {
    const scene = await prepare();
    if (!scene) return;
    const { game } = scene;
    if (["newgame", "import", "load", "position"].includes(word)) {
      const first = word === "position" ? startingLines(game.name, settingsOf(game)) : [];
      await table.open([...first, line], ["mode look"], TYPED);
    } else if (word === "delete") await deletions.removeNow(scene, line, TYPED);
    else if (word === "transform") await transform(scene, line, TYPED);
    else await edit(scene, [line], TYPED);
  });
}
