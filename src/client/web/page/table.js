// The games on the table. Each thing that the person does waits its turn, runs its commands, and
// leaves a new scene and a new copy.

/** @import { GameName, Reply, Scene } from "./protocol.js" */
/** @import { Answer, Link, Origin } from "./link.js" */
/** @import { Branch } from "./tree.js" */

import { isEnginesTurn, withMove } from "./cells.js";
import { pressClock } from "./clocks.js";
import { keepCopy, restoring, shelve } from "./copies.js";
import { choices, emptySeat, place, tab } from "./memory.js";
import { notify } from "./notice.js";
import { newGameLine, readScene, settingsOf } from "./scene.js";
import { pathTo } from "./tree.js";
import { language, say } from "./words.js";

/** A move is left alone for this long before the answer to it is shown. */
const BEAT_MS = 320;
const SNAKE_COPY_PERIOD_MS = 3000;
/** One for each game, and one to try a new game in, so that a failure changes nothing. */
const SLOTS = ["a", "b", "c", "d"];
const ENDINGS = ["resignation", "agreement", "time"];

/** @typedef {{ upload?: Uint8Array<ArrayBuffer>, origin?: Origin }} Extras */

export class Table {
  /** @type {Scene | undefined} */
  scene;
  /**
   * What the engine is working on: its move, or another long command.
   * @type {"move" | "command" | undefined}
   */
  task;
  /** How far that has come, from 0 to 1, if it tells. */
  progress = 0;
  #link;
  #changed;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #waiting = 0;
  /** Whether the person has turned away from the task. */
  #isInterrupted = false;
  #copiedAt = 0;

  /**
   * @param {Link} link
   * @param {() => void} changed
   */
  constructor(link, changed) {
    this.#link = link;
    this.#changed = changed;
  }

  get isBusy() {
    return this.#waiting > 0;
  }

  get seat() {
    return place.seats[this.scene?.game.name ?? choices.game];
  }

  /** Whether the cursor is where play stands. */
  get isAtLive() {
    const scene = this.scene;
    return !scene || scene.node === (scene.tree.follow(this.seat.live).at(-1) ?? scene.tree.root);
  }

  /** In "look", a game is under way, but nothing happens until the person goes on with it. */
  get mode() {
    if (this.seat.isStudy) return "study";
    const isIdle = this.scene && isEnginesTurn(this.scene) && !this.seat.isOwed;
    return this.task === "move" || (this.isAtLive && !isIdle) ? "play" : "look";
  }

  /**
   * Takes up the games after connecting.
   * @param {boolean} isResumed Whether the server still has them.
   */
  sitDown(isResumed) {
    return this.#do(async () => {
      if (!isResumed) for (const seat of Object.values(place.seats)) seat.slot = undefined;
      await this.#link.ask(`set language ${language()}`);
      await this.#takeUp(tab.game ?? choices.game);
    });
  }

  /**
   * Turns to another game, as it was left.
   * @param {GameName} name
   */
  turnTo(name) {
    return this.#instead(() => this.#takeUp(name));
  }

  /**
   * @param {GameName} name
   * @param {Record<string, string>} settings
   */
  newGame(name, settings) {
    return this.#instead(() => this.#newGame(name, settings));
  }

  /** Starts a game like the one on the table. */
  playAgain() {
    const game = this.scene?.game;
    if (!game) return undefined;
    const chosen = choices.settings[game.name].seed;
    const without = chosen === `${game.seed}` ? ["preset"] : ["preset", "seed"];
    return this.newGame(game.name, settingsOf(game, without));
  }

  /**
   * Puts a record or a position on the table.
   * @param {string[]} lines
   * @param {Extras & { isOwn?: boolean }} [extras] `isOwn` if the person has no other copy.
   */
  open(lines, { isOwn = false, ...extras } = {}) {
    return this.#instead(async () => {
      const answer = await this.#replace(lines, extras);
      if (!answer.error && this.scene) {
        const { name, opponent } = this.scene.game;
        const isStudy = name !== "snake" && opponent === "none";
        Object.assign(this.seat, { isStudy, isUntouched: !isOwn });
      }
      return answer;
    });
  }

  /** @param {string} move */
  play(move) {
    return this.#do(async () => {
      if (this.seat.isStudy) return this.#edit([`variation ${move}`]);
      return this.#playOn(`move ${move}`);
    });
  }

  /** Has the engine make the person's move. */
  auto() {
    return this.#do(() => this.#playOn("auto"));
  }

  /** Goes on with the game from the cursor. */
  playOn() {
    return this.#do(() => this.#playOn());
  }

  backToGame() {
    return this.#instead(async () => {
      this.seat.isStudy = false;
      await this.#look(this.scene?.tree.follow(this.seat.live).at(-1) ?? this.scene?.tree.root);
      await this.#playOn();
    });
  }

  study() {
    return this.#instead(async () => Object.assign(this.seat, { isStudy: true, isOwed: false }));
  }

  /** @param {"undo" | "redo" | "resign" | "draw"} line */
  act(line) {
    return this.#instead(async () => {
      const { seat, scene } = this;
      const takesEndingBack = line === "undo" && ENDINGS.includes(scene?.result?.reason ?? "");
      const answer = await this.#run(line);
      if (answer.last("declined")) notify(say("declined"), { kind: "note" });
      seat.redoEnds = takesEndingBack || (seat.redoEnds && (scene?.state.redo ?? 0) > 0);
      await this.#refresh();
      await this.#playOn();
    });
  }

  /**
   * Moves the cursor, and leaves the game as it is.
   * @param {(cursor: Branch) => Branch | undefined} choose
   */
  look(choose) {
    return this.#instead(() => this.#look(this.scene && choose(this.scene.node)));
  }

  /**
   * Goes to the end of some moves from the start, and adds those that the tree lacks.
   * @param {string[]} path
   */
  explore(path) {
    return this.#instead(async () => {
      const known = this.scene?.tree.follow(path) ?? [];
      const last = known.at(-1) ?? this.scene?.tree.root;
      if (known.length === path.length) return this.#look(last);
      return this.#edit([
        `goto node=${last?.id}`,
        `variation ${path.slice(known.length).join(" ")}`,
      ]);
    });
  }

  /**
   * Changes the tree, the tags or an option. Nobody moves.
   * @param {string[]} lines
   */
  edit(...lines) {
    return this.#do(() => this.#edit(lines));
  }

  /**
   * Runs a command that the person typed, which may change anything.
   * @param {string} line
   */
  type(line) {
    const word = line.split(/\s/)[0].toLowerCase();
    if (word === "stop" && this.task) return this.#link.send(line, { origin: "typed" });
    return this.#do(async () => {
      if (word === "use") return notify(say("no-use"));
      if (["newgame", "import", "load"].includes(word))
        return this.#replace([line], { origin: "typed" });
      const { seat, scene } = this;
      const answer = await this.#run(line, { origin: "typed" });
      if (scene && !answer.error && word === "position") this.#shelve(scene.game.name);
      await this.#refresh(undefined, answer);
      if (this.scene && this.scene.state.node !== scene?.state.node) seat.isOwed = false;
      const plays = answer.last("played") || ["undo", "redo", "position"].includes(word);
      if (this.scene && plays) seat.live = pathTo(this.scene.node);
      return answer;
    });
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
    this.seat.isUntouched = false;
    if (answer.last("score")) this.scene.scores = answer.all("score");
    report(answer);
    this.#changed();
    if (result || Date.now() - this.#copiedAt > SNAKE_COPY_PERIOD_MS) await this.keepCopy();
  }

  /** Asks Snake's pilot for its next step. */
  askPilot() {
    return this.#do(async () => this.#refresh(undefined, await this.#run("go")));
  }

  /** Goes back to the last step at which a lost Snake game could have been saved. */
  findRescue() {
    return this.#do(async () => {
      const blunder = (await this.#run("review")).last("reviewed");
      if (!blunder) return;
      await this.#run(`goto ${blunder.ply - 1}`);
      await this.#refresh();
      if (this.scene) this.scene.hint = { move: blunder.best };
    });
  }

  /**
   * Runs commands that leave the game as it is, in their turn.
   * @param {string[]} lines
   */
  ask(...lines) {
    return this.#do(async () => {
      for (const line of lines.slice(0, -1)) void this.#link.ask(line);
      return this.#run(lines[lines.length - 1]);
    });
  }

  /** Asks the engine again, as after a change of notation or language, or when a flag falls. */
  reread() {
    return this.#do(async () => {
      await this.#link.ask(`set language ${language()}`);
      await this.#refresh();
    });
  }

  /** Has the engine give what it has found so far. */
  stop() {
    if (this.task) void this.#link.send("stop");
  }

  async keepCopy() {
    this.#copiedAt = Date.now();
    if (this.scene) await keepCopy(this.#link, this.scene);
  }

  /**
   * Queues some work behind all that the person asked for earlier.
   * @template T
   * @param {() => Promise<T>} work
   */
  #do(work) {
    this.#waiting += 1;
    this.#changed();
    const done = this.#queue.then(work).finally(() => {
      this.#waiting -= 1;
      this.#isInterrupted = false;
      place.keep();
      this.#changed();
    });
    this.#queue = done.catch(reportError);
    return done;
  }

  /**
   * As `#do`, for work that does not wait for the engine's task.
   * @template T
   * @param {() => Promise<T>} work
   */
  #instead(work) {
    this.#isInterrupted ||= this.task !== undefined;
    this.stop();
    return this.#do(work);
  }

  /** @param {GameName} name */
  async #takeUp(name) {
    const seat = place.seats[name];
    if (this.scene?.game.name === "snake" && this.seat.slot) await this.keepCopy();
    // A move that the engine made while the line was down was hurried, so the copy is the better.
    const wasMoving = seat.isOwed || seat.pending.length > 0;
    const isHeld = seat.slot && !(wasMoving && tab.records[name]);
    if (isHeld) await this.#link.ask(`use ${seat.slot}`);
    if (!isHeld || !(await this.#refresh())) await this.#restore(name);
    if (this.seat.isOwed) await this.#playOn();
  }

  /** @param {GameName} name */
  async #restore(name) {
    const seat = place.seats[name];
    // An opened game cannot earn a high score, so one that has not begun is started afresh.
    const isUnbegun =
      name === "snake" && !/^(move|position|variation)/m.test(tab.records[name] ?? "");
    const [first, ...rest] = isUnbegun ? [] : restoring(name);
    const slot = freeSlot();
    void this.#link.ask(`use ${slot}`);
    if (first && !(await this.#link.ask(first)).error) {
      const wasSeated = seat.summary !== undefined || seat.pending.length > 0;
      seat.slot = slot;
      for (const line of rest) void this.#link.ask(line);
      await this.#refresh();
      if (!wasSeated && this.scene) seat.live = pathTo(this.scene.node);
    } else if (this.#link.isOpen) {
      const { error } = await this.#newGame(name, choices.settings[name]);
      if (error?.code === "bad-option") await this.#newGame(name, {});
    }
  }

  /**
   * @param {GameName} name
   * @param {Record<string, string>} settings
   */
  async #newGame(name, { opponent, ...settings }) {
    // The opponent comes second, so that the new board is on show while it thinks.
    const lines = [newGameLine(name, settings), ...(opponent ? [`set opponent ${opponent}`] : [])];
    const answer = await this.#replace(lines, {});
    if (!answer.error) void this.playOn();
    return answer;
  }

  /**
   * Runs commands that make a game. The one of its kind goes on the shelf.
   * @param {string[]} lines
   * @param {Extras} extras For the first.
   */
  async #replace([first, ...rest], extras) {
    const before = this.scene && this.seat.slot;
    if (before && this.scene?.game.name === "snake") await this.keepCopy();
    const slot = freeSlot();
    void this.#link.ask(`use ${slot}`);
    const made = await this.#think("command", first, extras);
    let failed = made.error && made;
    for (const line of rest) {
      const answer = failed ?? (await this.#link.send(line));
      failed = answer.error && answer;
    }
    const name = made.last("game")?.name;
    report(failed ?? made);
    if (failed || !name) {
      if (before) await this.#link.ask(`use ${before}`);
      return failed ?? made;
    }
    this.#shelve(name, made.last("warning") !== undefined);
    place.seats[name] = { ...emptySeat(), slot };
    await this.#refresh();
    this.seat.live = this.scene ? pathTo(this.scene.node) : [];
    return made;
  }

  /**
   * @param {GameName} name
   * @param {boolean} [isQuiet] Whether another notice is to stay.
   */
  #shelve(name, isQuiet) {
    const shelved = shelve(name);
    if (!shelved || shelved.isOver || isQuiet) return;
    const act = () => this.bringBack(shelved.record);
    notify(say("shelved"), { kind: "note", offer: { label: say("bring-back"), act } });
  }

  /** @param {string} record From the shelf. */
  async bringBack(record) {
    await this.open([`import ${JSON.stringify(record)}`], { isOwn: true, origin: "query" });
  }

  /**
   * Makes a move in the game, if one is given, and lets the engine answer.
   * @param {string} [line]
   */
  async #playOn(line) {
    const { seat } = this;
    if (this.scene?.game.name === "snake" || (seat.isStudy && !line)) return;
    const wasLooking = !this.isAtLive;
    seat.isOwed = true;
    const isDue = () => this.scene && isEnginesTurn(this.scene) && !this.#isInterrupted;
    if (!line && this.scene) seat.live = pathTo(this.scene.node);
    for (let next = line; next || isDue(); next = undefined) {
      const answer = await this.#think("move", next ?? "auto");
      report(answer);
      if (!(await this.#refresh())) return;
      if (answer.error && wasLooking) break;
      if (this.scene) seat.live = pathTo(this.scene.node);
      seat.isUntouched = false;
      if (answer.error) break;
    }
    seat.isOwed = this.scene !== undefined && isEnginesTurn(this.scene);
  }

  /** @param {Branch | undefined} branch */
  async #look(branch) {
    if (!branch || !this.scene || branch === this.scene.node) return;
    this.seat.isOwed = false;
    await this.#run(`goto node=${branch.id}`);
    await this.#refresh(this.scene);
    this.seat.path = pathTo(this.scene.node);
  }

  /** @param {string[]} lines */
  async #edit(lines) {
    let answer;
    for (const line of lines) if (!answer?.error) answer = await this.#run(line);
    this.seat.isUntouched = false;
    await this.#refresh();
    return answer;
  }

  /**
   * @param {string} line
   * @param {Extras} [extras]
   */
  async #run(line, extras) {
    const isQuick = /^(goto|variation|comment|mark|tag|undo|redo|set) /.test(`${line} `);
    const answer = await (isQuick
      ? this.#link.send(line, extras)
      : this.#think("command", line, extras));
    report(answer);
    return answer;
  }

  /**
   * Runs a command that may take long, and shows its moves as they come.
   * @param {"move" | "command"} task
   * @param {string} line
   * @param {Extras} [extras]
   */
  async #think(task, line, extras) {
    const { seat } = this;
    let isSameGame = true;
    let shown = Promise.resolve();
    let played = 0;
    let hurried = 0;
    const onReply = (/** @type {Reply} */ reply) => {
      isSameGame &&= reply.type !== "game";
      if (reply.type === "progress") {
        this.progress = reply.done / reply.total;
        this.#changed();
      }
      if (reply.type !== "played" || !reply.by || !isSameGame) return;
      const isOwn = played === 0 && line !== "auto";
      if (task === "move" && this.#isInterrupted && !isOwn) {
        hurried += 1;
        return;
      }
      played += 1;
      seat.pending.push(reply.move);
      if (task === "move") seat.live = [...(seat.path ?? start), ...seat.pending];
      if (played <= 2) place.keep();
      const delay = played === 2 ? BEAT_MS : 0;
      shown = shown.then(() => this.#show(reply, delay));
    };
    const start = this.scene ? pathTo(this.scene.node) : [];
    this.task = task;
    this.progress = 0;
    this.#changed();
    const answer = await this.#link.send(line, { ...extras, onReply });
    await shown;
    this.task = undefined;
    // The engine is not held to a move that it made only because the person turned away.
    if (hurried) await this.#link.ask(`undo ${hurried}`);
    return answer;
  }

  /**
   * @param {Reply<"played">} played
   * @param {number} delay
   */
  async #show(played, delay) {
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    if (!this.scene) return;
    const { state, tree, node } = this.scene;
    this.scene = {
      ...this.scene,
      state: { ...withMove(state, played), ...pressClock(this.scene) },
      seenAt: performance.now(),
      node: tree.grow(node, played),
      legal: [],
      hint: undefined,
    };
    this.#changed();
  }

  /**
   * Builds the scene anew.
   * @param {Scene} [unedited] The last scene, if only the cursor has moved since.
   * @param {Answer} [cause] The answer to the command that came before.
   * @returns {Promise<boolean>} Whether there is a game.
   */
  async #refresh(unedited, cause) {
    const scene = await readScene(this.#link, unedited, cause);
    if (!scene) return false;
    this.scene = scene;
    if (unedited) return true;
    choices.game = scene.game.name;
    choices.keep();
    await this.keepCopy();
    return true;
  }
}

function freeSlot() {
  const taken = Object.values(place.seats).map(({ slot }) => slot);
  return SLOTS.find((slot) => !taken.includes(slot)) ?? SLOTS[0];
}

/**
 * Tells of an error or a warning. An answer with neither takes the last notice down.
 * @param {Answer} answer
 */
function report(answer) {
  const { error } = answer;
  if (error?.code === "offline") return;
  notify((error ?? answer.last("warning"))?.message ?? "", { kind: error ? "error" : "note" });
}
