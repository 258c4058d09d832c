// The list of the saved games that are not on this tab's table.

/** @import { SavedGame } from "./types.js" */

import { listSavedGames } from "./actions.js";
import { pending } from "./changes.js";
import { claim, release } from "./claims.js";
import { action, button, dialog, html, part, setText, showDialog } from "./dom.js";
import * as games from "./games.js";
import { headingWords } from "./headings.js";
import { notify } from "./notice.js";
import { isWorthKeeping, savedGames } from "./saved-games.js";
import { isSeated } from "./seats.js";
import { language, say, valueName } from "./words.js";

async function show() {
  const earlier = (await listSavedGames()).filter(
    (game) => isWorthKeeping(game) && !isSeated(game.id),
  );
  part("earlier-list").replaceChildren(...earlier.map((game) => row(game)));
  setText("earlier-fault", "");
  showDialog("earlier-games");
}

/** @param {SavedGame} game */
function row(game) {
  const parts = [...headingWords(game.summary ?? { players: [] }), game.fileName ?? []].flat();
  const [heading = say(`game.${game.name}`), ...occasion] = parts;
  const open = () => {
    dialog("earlier-games").close();
    notify("");
    void games.bringBack(game.id);
  };
  const choice = action(
    { class: "game" },
    open,
    html("b", {}, heading),
    html("small", {}, occasion.join(" · ")),
    html("small", {}, describe(game)),
  );
  /**
   * What was removed, for as long as the row is there to put it back.
   * @type {{ game: SavedGame, record?: string | Blob } | undefined}
   */
  let removed;
  const toggle = async () => {
    remover.disabled = true;
    if (removed) await savedGames.put(removed.game, removed.record);
    removed = removed ? undefined : await remove(game.id);
    choice.disabled = removed !== undefined;
    remover.textContent = say(removed ? "put-back" : "remove");
    remover.disabled = false;
  };
  const remover = action({ class: "small" }, () => pending(toggle()), say("remove"));
  return html("div", {}, choice, remover);
}

/** @param {string} id */
async function remove(id) {
  if (!(await claim(id))) return void setText("earlier-fault", say("in-another-tab"));
  const [game, record] = [await savedGames.find(id), await savedGames.record(id)];
  await savedGames.remove(id);
  release(id);
  return game && { game, record };
}

/** @param {SavedGame} game */
function describe({ name, summary, isOver, drafts, isBeforeDeletion, time }) {
  const facts = [];
  const isUsual = name === "xiangqi" && summary?.rule === "standard";
  if (summary?.rule && !isUsual) facts.push(valueName("rule", summary.rule));
  if (summary?.plies !== undefined) facts.push(say("plies", { count: summary.plies }));
  if (summary?.outcome) facts.push(say(`outcome.${summary.outcome}`));
  else facts.push(say(isOver ? "finished" : "unfinished"));
  if (summary?.isAnnotated || drafts.length) facts.push(say("with-notes"));
  if (isBeforeDeletion) facts.push(say("before-deletion"));
  facts.push(
    new Date(time).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" }),
  );
  return facts.join(" · ");
}

button("earlier").onclick = button("earlier-from-study").onclick = () => pending(show());
