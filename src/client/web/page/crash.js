// What the person is told when an engine has crashed.

import { action, download, part } from "./dom.js";
import { notify } from "./notice.js";
import { savedGames } from "./saved-games.js";
import { say } from "./words.js";

/**
 * It has a line of its own, since a notice would give way to the game that is put back.
 * @param {import("./transport.js").Loss} loss
 */
export function tellOfCrash(loss) {
  const line = part("crash");
  const close = action({ class: "small" }, () => line.replaceChildren(), say("close"));
  line.replaceChildren(`${say("crashed", { why: say(`loss.${loss}`) })} `, close);
}

/**
 * Offers a game that the engine cannot open as the browser has it: its record, and for a large tree
 * a script of the changes since.
 * @param {import("./types.js").SavedGame} game
 */
export function offerAsKept({ id, name, reading, fileName, journal }) {
  async function save() {
    const record = await savedGames.record(id);
    if (record) download(new Blob([record]), (reading && fileName) || `${name}.txt`);
    if (journal?.length) download(new Blob([`${journal.join("\n")}\n`]), "changes.txt");
  }
  notify(say("too-large-to-open"), { offer: { label: say("save"), act: save } });
}
