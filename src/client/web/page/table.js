// Which game the engine has on the table, and the scene that shows it. Each game gets a slot of its
// own in the engine and a saved game of its own in the browser, so none is written into another.

/** @import { GameName, Original, SavedGame, Scene } from "./types.js" */
/** @import { Extras, Link } from "./link.js" */
/** @import { ActionQueue } from "./queue.js" */

import { startingLines, withSettings } from "./commands.js";
import { keep, resuming } from "./keeping.js";
import { Answer } from "./link.js";
import { choices, tab } from "./memory.js";
import { notify, report } from "./notice.js";
import { newSavedGame, savedGames } from "./saved-games.js";
import { readScene } from "./scene.js";
import { freeSlot, seatOf, sit, slotOf } from "./seats.js";
import { say } from "./words.js";

export class Table {
  /** @type {Scene | undefined} */
  scene;
  #link;
  #queue;
  #changed;
  #left;

  /**
   * @param {Link} link
   * @param {ActionQueue} queue
   * @param {() => void} changed
   * @param {(game: SavedGame) => void} left Hears of a kept game that another has replaced.
   */
  constructor(link, queue, changed, left) {
    this.#link = link;
    this.#queue = queue;
    this.#changed = changed;
    this.#left = left;
  }

  /**
   * Turns to the tab's game of a kind, as it was left, or starts one.
   * @param {GameName} name
   */
  async takeUp(name) {
    const seat = await seatOf(name);
    // A move that the engine made while the line was down was hurried, so the saved game is better.
    const slot = seat && !seat.isThinking && slotOf(seat);
    if (seat && slot) {
      void this.#link.ask(`use ${slot}`);
      if (await this.refresh({ seat })) return;
    }
    const restored = seat && (await this.restore(seat));
    if ((restored && !restored.error) || !this.#link.isOpen) return;
    const { error } = await this.newGame(name, choices.settings[name]);
    if (error) await this.newGame(name, {});
    if (restored && seat.summary) report(restored);
  }

  /**
   * @param {GameName} name
   * @param {Record<string, string>} settings
   */
  newGame(name, settings) {
    return this.open(startingLines(name, settings), {}, { isOwed: true });
  }

  /**
   * Runs commands that make a game, which replaces the one of its kind.
   * @param {string[]} lines
   * @param {Extras & { original?: Original }} extras For the last, and for no other.
   * @param {Partial<SavedGame>} facts
   */
  async open(lines, { original, ...extras }, facts) {
    const slot = freeSlot();
    void this.#link.ask(`use ${slot}`);
    const made = new Answer();
    for (const [index, line] of lines.entries()) {
      const own = index === lines.length - 1 ? extras : {};
      if (!made.error) made.append(await this.#queue.think("command", line, own));
    }
    // What was offered for the last game is not about this one.
    notify("");
    report(made);
    const name = made.last("game")?.name;
    const how = { isNew: true, original: made.last("record")?.games === 1 ? original : undefined };
    if (made.error || !name) await this.turnBack();
    else await this.#seat({ ...newSavedGame(name), ...facts }, slot, how);
    return made;
  }

  /**
   * Gives the engine a saved game, with its cursor and its clocks.
   * @param {SavedGame} seat
   */
  async restore(seat) {
    const record = await savedGames.record(seat.id);
    if (!record) return Answer.failure("gone", say("game-gone"));
    const slot = freeSlot();
    void this.#link.ask(`use ${slot}`);
    let answer = await (seat.restart !== undefined && !seat.drafts.length
      ? this.#link.ask(seat.restart)
      : this.#link.send(withSettings("load upload/0", seat.reading ?? {}), {
          file: new Blob([record]),
          origin: "query",
        }));
    for (const line of seat.journal ?? []) if (!answer.error) answer = await this.#link.ask(line);
    if (answer.error) {
      await this.turnBack();
      return answer;
    }
    for (const line of resuming(seat)) void this.#link.ask(line);
    // The clocks are true to this moment, whatever comes between now and the next scene.
    if (seat.clocks) seat.clocks.at = Date.now();
    await this.#seat(seat, slot, { edit: [] });
    return answer;
  }

  /**
   * Asks the engine for the scene, shows it and keeps it.
   * @param {object} [options]
   * @param {SavedGame} [options.seat] If the engine has turned to another game.
   * @param {boolean} [options.isNew] Whether that has just been made.
   * @param {Answer} [options.cause] The answer to the command that came before.
   * @param {string[]} [options.edit] Commands that would make the last change again.
   * @param {Original} [options.original] What the game has just been read from.
   * @returns {Promise<Scene | undefined>} Nothing if there is no game, or no engine.
   */
  async refresh({ seat, isNew, cause, ...how } = {}) {
    const own = seat ?? this.scene?.seat;
    const scene = own && (await readScene(this.#link, own, seat ? undefined : this.scene, cause));
    if (!scene) return undefined;
    // A record is studied, unless an opponent waits in it.
    const isWaiting = scene.state.engine && (scene.result || !scene.list.outcome);
    if (own.name === "snake" || (isNew && isWaiting)) own.isStudy = false;
    this.scene = scene;
    this.#changed();
    if (seat) {
      tab.game = choices.game = scene.game.name;
      tab.keep();
      choices.keep();
    }
    await keep(this.#link, scene, how);
    return scene;
  }

  /** Has the engine turn back to the game on the table. */
  async turnBack() {
    const slot = this.scene && slotOf(this.scene.seat);
    if (slot) await this.#link.ask(`use ${slot}`);
  }

  /**
   * @param {SavedGame} seat
   * @param {string} slot
   * @param {{ isNew?: boolean, edit?: string[], original?: Original }} how
   */
  async #seat(seat, slot, how) {
    Object.assign(seat, { session: tab.sessions.game, revision: undefined, isThinking: false });
    const left = await sit(seat, slot);
    await this.refresh({ seat, ...how });
    if (left) this.#left(left);
  }
}
