// The list of the saved games that are not on this tab's table.

/** @import { SavedGame } from "./types.js" */
/** @import { GameController } from "./controller.js" */

import { action, button, dialog, html, part, setText } from "./dom.js";
import { headingWords } from "./headings.js";
import { notify } from "./notice.js";
import { pending } from "./pending.js";
import { isWorthKeeping, savedGames } from "./saved-games.js";
import { isSeated } from "./seats.js";
import { valueName } from "./settings.js";
import { language, say } from "./words.js";

export class EarlierGames {
  #controller;

  /** @param {GameController} controller */
  constructor(controller) {
    this.#controller = controller;
    button("earlier").onclick = button("earlier-from-study").onclick = () =>
      pending.add(this.#show());
  }

  async #show() {
    const games = await this.#controller.inTurn(() => savedGames.list());
    const earlier = games.filter((game) => isWorthKeeping(game) && !isSeated(game.id));
    part("earlier-list").replaceChildren(...earlier.map((game) => this.#row(game)));
    setText("earlier-fault", "");
    if (!dialog("earlier-games").open) dialog("earlier-games").showModal();
  }

  /** @param {SavedGame} game */
  #row(game) {
    const parts = [...headingWords(game.summary ?? { players: [] }), game.fileName ?? []].flat();
    const [heading = say(`game.${game.name}`), ...occasion] = parts;
    const open = () => {
      dialog("earlier-games").close();
      notify("");
      void this.#controller.bringBack(game.id);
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
    const remover = action({ class: "small" }, () => pending.add(toggle()), say("remove"));
    return html("div", {}, choice, remover);
  }
}

/** @param {string} id */
async function remove(id) {
  if (!(await savedGames.claim(id))) return void setText("earlier-fault", say("in-another-tab"));
  const [game, record] = [await savedGames.find(id), await savedGames.record(id)];
  await savedGames.remove(id);
  savedGames.release(id);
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
