// The game on the table: sends commands, and keeps a scene of what the engine last said.

/** @import { GameName, Reply, Scene } from "./protocol.js" */
/** @import { Answer, Link } from "./link.js" */

import { withMove } from "./cells.js";
import { choices, tab } from "./memory.js";

/** Deep enough to see through an exchange, and too short to notice. */
const EVALUATION = "go depth 4 nodes 20000";
const HINT = "go level 10";
/** A move is left alone for this long before the answer to it is shown. */
const BEAT_MS = 320;
const STARTS_OVER = /^(newgame|position|import)\b/i;
const SNAKE_RECORD_PERIOD_MS = 3000;

/**
 * @typedef {object} Watcher
 * @property {() => void} changed
 * @property {(message: string) => void} complain
 */

export class Table {
  /** @type {Scene | undefined} */
  scene;
  #link;
  #watcher;
  /** How many commands of the person's are unanswered. */
  #running = 0;
  /** How many have been sent. Only the latest gets to build the scene. */
  #tickets = 0;
  /** The moves that are still to be shown. */
  #showing = Promise.resolve();
  #recordedAt = 0;
  /** The notation last asked for. */
  #notation = "";

  /**
   * @param {Link} link
   * @param {Watcher} watcher
   */
  constructor(link, watcher) {
    this.#link = link;
    this.#watcher = watcher;
  }

  get isBusy() {
    return this.#running > 0;
  }

  /**
   * Takes up the game after connecting.
   * @param {boolean} isResumed Whether the server still has it.
   */
  async sitDown(isResumed) {
    const { awaited } = tab;
    this.#notation = "";
    if (!isResumed || !(await this.#refresh())) return this.#restore(tab.game ?? choices.game);
    this.#watcher.changed();
    // The disconnection cut the engine's search short, and it should not be held to that move.
    if (awaited && this.scene?.state.moves === awaited) await this.run("undo 1");
    if (awaited) await this.letEngineAnswer();
  }

  /**
   * Turns to another game, as it was left.
   * @param {GameName} name
   */
  async turnTo(name) {
    if (name === this.scene?.game.name) return;
    this.stop();
    await this.record();
    await this.#restore(name);
  }

  /**
   * @param {GameName} name
   * @param {Record<string, string>} settings
   */
  async newGame(name, settings = choices.settings[name]) {
    const quote = (/** @type {string} */ value) =>
      /[\s"#=]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value;
    const pairs = Object.entries(settings).map(([key, value]) => `${key}=${quote(value)}`);
    this.stop();
    const answer = await this.run(["newgame", name, ...pairs].join(" "));
    tab.seeds[name] = answer.last("game")?.seed ?? tab.seeds[name];
    tab.keep();
    this.#watcher.changed();
    return answer;
  }

  /**
   * Runs a command that may change anything, and shows what came of it.
   * @param {string} line
   * @param {Uint8Array<ArrayBuffer>} [upload]
   */
  async run(line, upload) {
    const ticket = (this.#tickets += 1);
    // Behind another command, the scene may no longer be what this one acts on.
    const sent = this.#link.send(line, {
      upload,
      onReply: this.isBusy ? undefined : this.#follower(),
    });
    this.#running += 1;
    this.#watcher.changed();
    const answer = await sent;
    await this.#showing;
    if (answer.error?.code !== "offline") tab.awaited = 0;
    if (!answer.error && STARTS_OVER.test(line)) tab.line = [];
    this.#report(answer);
    if (ticket === this.#tickets) await this.#refresh(answer);
    this.#running -= 1;
    this.#watcher.changed();
    return answer;
  }

  /**
   * Runs a Snake command and asks for no more than has to be drawn.
   * @param {string} line
   */
  async step(line) {
    const [answer, seen] = await Promise.all([this.#link.send(line), this.#link.ask("state")]);
    const state = seen.last("state");
    if (this.scene?.game.name !== "snake" || state?.game !== "snake") return;
    const result = seen.last("result");
    this.scene = { ...this.scene, state, result, hint: undefined };
    if (answer.last("score")) this.scene.scores = answer.all("score");
    this.#report(answer);
    this.#watcher.changed();
    if (result || Date.now() - this.#recordedAt > SNAKE_RECORD_PERIOD_MS) await this.record();
  }

  hint() {
    return this.run(HINT);
  }

  stop() {
    if (this.isBusy) void this.#link.send("stop");
  }

  /** Plays the engine's move if it is an opponent whose turn it is. */
  async letEngineAnswer() {
    const { game, state } = this.scene ?? {};
    if (state?.status === "playing" && state.turn && state.turn === game?.opponent)
      await this.run("auto");
  }

  /**
   * Goes back or forward along the move list.
   * @param {number} moves
   */
  async goTo(moves) {
    if (!this.scene || this.isBusy) return;
    const back = this.scene.state.moves - moves;
    const resignation = this.scene.result?.reason === "resignation" ? 1 : 0;
    if (back + resignation > 0) await this.run(`undo ${back + resignation}`);
    else if (back < 0) await this.run(`redo ${-back}`);
  }

  /** Keeps a copy of the game in the tab. */
  async record() {
    this.#recordedAt = Date.now();
    const [settings, record] = await Promise.all([
      this.#link.ask("settings"),
      this.#link.ask("export native"),
    ]);
    const [name, text] = [settings.last("game")?.name, record.last("export")?.lines.join("\n")];
    if (!name) return;
    tab.game = name;
    tab.records[name] = text;
    if (tab.keep()) return;
    // A record too long to keep must not crowd out the rest.
    delete tab.records[name];
    tab.keep();
  }

  /** Asks the engine again, as after a change of notation. */
  async review() {
    if (!this.isBusy) await this.#refresh();
    this.#watcher.changed();
  }

  /** @param {GameName} name */
  async #restore(name) {
    const record = tab.records[name];
    if (record && !(await this.run(`import ${JSON.stringify(record)}`)).error) {
      // An opened game cannot earn a high score, so one that has not begun is started afresh.
      if (name !== "snake" || this.scene?.state.moves !== 0) return this.letEngineAnswer();
    }
    const { error } = await this.newGame(name);
    if (error?.code === "bad-option") await this.newGame(name, {});
  }

  /** Makes a listener that shows one command's replies as they come. */
  #follower() {
    let played = 0;
    let isSameGame = true;
    return (/** @type {Reply} */ reply) => {
      isSameGame &&= reply.type !== "game";
      if (!isSameGame) return;
      if (reply.type === "played" && reply.by) {
        played += 1;
        this.#showLater(reply, played === 2 ? BEAT_MS : 0);
      } else {
        this.#hearSearch(reply);
      }
    };
  }

  /**
   * @param {Reply<"played">} played
   * @param {number} delay
   */
  #showLater(played, delay) {
    this.#showing = this.#showing.then(async () => {
      if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
      if (!this.scene) return;
      const { state, line, game } = this.scene;
      tab.line = [
        ...line.slice(0, state.moves),
        { move: played.move, text: played.text ?? played.move },
      ];
      this.scene = {
        ...this.scene,
        state: withMove(state, played),
        line: tab.line,
        legal: [],
        hint: undefined,
      };
      tab.awaited = this.scene.state.turn === game.opponent ? state.moves + 2 : 0;
      tab.keep();
      this.#watcher.changed();
    });
  }

  /** @param {Reply} reply */
  #hearSearch(reply) {
    if (!this.scene) return;
    const side = this.scene.state.turn;
    if (reply.type === "bestmove") this.scene.hint = reply;
    else if (reply.type === "info" && side && (reply.multipv ?? 1) === 1)
      this.scene.verdict = { ...reply.score, side };
    else return;
    this.#watcher.changed();
  }

  /** @param {Answer} answer */
  #report(answer) {
    const problem = answer.error ?? answer.last("warning");
    if (problem && answer.error?.code !== "offline") this.#watcher.complain(problem.message);
  }

  /**
   * Builds the scene anew.
   * @param {Answer} [cause] The answer to the command that came before.
   * @returns {Promise<boolean>} Whether there is a game.
   */
  async #refresh(cause) {
    const ticket = this.#tickets;
    const [settings, seen] = await Promise.all([
      this.#link.ask("settings"),
      this.#link.ask("state"),
    ]);
    const [game, state] = [settings.last("game"), seen.last("state")];
    if (!game || !state) return false;
    const result = seen.last("result");
    /** @type {Scene} */
    const scene = {
      game,
      state,
      result,
      legal: [],
      line: [],
      scores: [],
      hint: cause?.last("bestmove"),
    };
    if (game.name === "snake") scene.scores = await this.#scoresFor(game, cause);
    else await this.#addMoves(scene);
    if (ticket !== this.#tickets || !this.#link.isOpen) return true;
    this.scene = scene;
    tab.line = scene.line;
    choices.game = game.name;
    choices.keep();
    void this.record();
    return true;
  }

  /** @param {Scene} scene A game of two sides. */
  async #addMoves(scene) {
    const { game, state, result } = scene;
    const notation = choices.display.notation[game.name];
    if (notation !== this.#notation) void this.#link.ask(`set notation ${notation}`);
    this.#notation = notation;
    const wantsVerdict = choices.display.evaluation && !result && !scene.hint;
    const [history, legal, search] = await Promise.all([
      this.#link.ask("history"),
      game.name === "xiangqi" ? this.#link.ask("legal") : undefined,
      wantsVerdict ? this.#link.ask(EVALUATION) : undefined,
    ]);
    const { moves = [], text = moves } = history.last("history") ?? {};
    const isOnLine = moves.every((move, index) => move === tab.line[index]?.move);
    const undone = isOnLine ? tab.line.slice(moves.length) : [];
    scene.line = [...moves.map((move, index) => ({ move, text: text[index] })), ...undone];
    scene.legal = legal?.last("legal")?.moves ?? [];
    const best = search?.all("info").findLast((info) => (info.multipv ?? 1) === 1);
    if (scene.hint) scene.verdict = this.scene?.verdict;
    else if (best && state.turn) scene.verdict = { ...best.score, side: state.turn };
  }

  /**
   * The table of high scores for a Snake game's settings.
   * @param {Reply<"game">} game
   * @param {Answer} [cause]
   */
  async #scoresFor(game, cause) {
    const answer = cause?.last("score") ? cause : await this.#link.ask("scores");
    if (answer !== cause) this.#report(answer);
    const inForce = new Set(game.source.split(" "));
    return answer
      .all("score")
      .filter(({ settings }) => settings.split(" ").every((pair) => inForce.has(pair)));
  }
}
