// Which game the engine has on the table, and the scene that shows it. Each game gets a slot of its
// own in the engine and a saved game of its own in the browser, so none is written into another.

/** @import { GameName, Reply, SavedGame, Scene } from "./protocol.js" */
/** @import { Extras, Link } from "./link.js" */
/** @import { ActionQueue } from "./queue.js" */

import { withMove } from "./cells.js";
import { Answer } from "./link.js";
import { choices, tab } from "./memory.js";
import { notify, report } from "./notice.js";
import { importLine, newSavedGame, savedGames } from "./saved-games.js";
import { newGameLine, readScene, studyLine } from "./scene.js";
import { freeSlot, keep, resuming, seatOf, sit, slotOf } from "./seats.js";
import { endOf, pathTo } from "./tree.js";
import { say } from "./words.js";

const QUICK_COMMAND = /^(goto|variation|try|comment|mark|tag|undo|redo|set|promote|delete)\b/;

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
    const failure = seat && (await this.restore(seat)).error;
    if ((seat && !failure) || !this.#link.isOpen) return;
    const { error } = await this.newGame(name, choices.settings[name]);
    if (error?.code === "bad-option") await this.newGame(name, {});
    if (failure && seat.summary) report(Answer.failure(failure.code, failure.message));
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
   * @param {Extras} extras For the last, and for no other.
   * @param {Partial<SavedGame>} facts
   */
  async open(lines, extras, facts) {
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
    if (made.error || !name) return this.#turnBack(made);
    const left = await this.#seat({ ...newSavedGame(name), ...facts }, slot);
    if (left) this.#left(left);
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
    const isAfresh = seat.restart !== undefined && !seat.drafts.length;
    const answer = await this.#link.ask(isAfresh ? `${seat.restart}` : importLine(record));
    if (answer.error) return this.#turnBack(answer);
    for (const line of resuming(seat)) void this.#link.ask(line);
    // The clocks are true to this moment, whatever comes between now and the next scene.
    if (seat.clocks) seat.clocks.at = Date.now();
    const left = await this.#seat(seat, slot);
    if (left) this.#left(left);
    return answer;
  }

  /**
   * Asks the engine for the scene, shows it and keeps it.
   * @param {object} [options]
   * @param {SavedGame} [options.seat] If the engine has turned to another game.
   * @param {boolean} [options.isLive] Whether play now stands at the cursor.
   * @param {Answer} [options.cause] The answer to the command that came before.
   * @returns {Promise<Scene | undefined>} Nothing if there is no game, or no engine.
   */
  async refresh({ seat, isLive, cause } = {}) {
    const own = seat ?? this.scene?.seat;
    const scene = own && (await readScene(this.#link, own, seat ? undefined : this.scene, cause));
    if (!scene) return undefined;
    if (!own.live) this.#settleIn(scene);
    if (isLive) own.live = pathTo(scene.node);
    this.scene = scene;
    this.#changed();
    if (seat) {
      tab.game = choices.game = scene.game.name;
      tab.keep();
      choices.keep();
    }
    await keep(this.#link, scene);
    return scene;
  }

  /**
   * Goes to the end of some moves, and adds those that the tree lacks.
   * @param {Scene} scene
   * @param {string[]} path
   */
  explore(scene, path) {
    return this.edit(linesTo(scene, path));
  }

  /**
   * Runs a command at the end of some moves, and comes back.
   * @param {Scene} scene
   * @param {string[]} path
   * @param {string} line
   */
  async editAt(scene, path, line) {
    if (scene.tree.at(path) === scene.node) return this.edit([line]);
    const answer = await this.#runAll([...linesTo(scene, path), line]);
    await this.#link.send(`goto node=${scene.node.id}`);
    await this.refresh();
    return answer;
  }

  /**
   * @param {string[]} lines
   * @param {Extras} [extras]
   */
  async edit(lines, extras) {
    const answer = await this.#runAll(lines, extras);
    await this.refresh();
    return answer;
  }

  /**
   * Stops at the first that fails.
   * @param {string[]} lines
   * @param {Extras} [extras]
   */
  async #runAll(lines, extras) {
    let answer;
    for (const line of lines) if (!answer?.error) answer = await this.run(line, extras);
    return answer;
  }

  /**
   * @param {string} line
   * @param {Extras} [extras]
   */
  async run(line, extras) {
    const answer = await (QUICK_COMMAND.test(line)
      ? this.#link.send(line, extras)
      : this.#queue.think("command", line, extras));
    report(answer);
    return answer;
  }

  /**
   * Shows a move of a command that is still running, since `state` has to wait behind it.
   * @param {Reply<"played">} played
   */
  preview(played) {
    if (!this.scene) return;
    const { state, tree, node } = this.scene;
    const next = { state: withMove(state, played), node: tree.grow(node, played) };
    this.scene = { ...this.scene, ...next, legal: [], hint: undefined };
    this.#changed();
  }

  /**
   * @param {SavedGame} seat
   * @param {string} slot
   */
  async #seat(seat, slot) {
    Object.assign(seat, { session: tab.sessions.game, revision: undefined, isThinking: false });
    const left = await sit(seat, slot);
    await this.refresh({ seat });
    return left;
  }

  /**
   * A game is played on from its end. A record is studied, unless an opponent waits in it.
   * @param {Scene} scene
   */
  #settleIn({ seat, game, state, tree, result }) {
    const end = endOf(tree.root);
    seat.live = pathTo(end);
    const isWaiting = state.engine && (result || !end.outcome);
    seat.isStudy &&= game.name !== "snake" && !isWaiting;
  }

  /** @param {Answer} failure */
  async #turnBack(failure) {
    const slot = this.scene && slotOf(this.scene.seat);
    if (slot) await this.#link.ask(`use ${slot}`);
    return failure;
  }
}

/**
 * The opponent comes second, so that the new board is on show while it thinks.
 * @param {GameName} name
 * @param {Record<string, string>} settings
 */
export function startingLines(name, { opponent, ...settings }) {
  return [newGameLine(name, settings), ...(opponent ? [`set opponent ${opponent}`] : [])];
}

/**
 * @param {Scene} scene
 * @param {string[]} path
 */
function linesTo(scene, path) {
  const { tree } = scene;
  const known = tree.follow(path);
  const lines = [`goto node=${(known.at(-1) ?? tree.root).id}`];
  if (known.length < path.length) lines.push(studyLine(scene, path.slice(known.length)));
  return lines;
}
