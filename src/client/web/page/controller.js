// What the person can do with the game on the table. Each action waits its turn, runs its commands,
// and leaves a new scene.

/** @import { GameName, Original, SavedGame, Scene } from "./types.js" */
/** @import { Answer, Extras, Link } from "./link.js" */

import { SIDES, otherSide } from "./cells.js";
import { settingsOf, startingLines } from "./commands.js";
import { Deletions } from "./deletions.js";
import { Edits } from "./edits.js";
import { keep } from "./keeping.js";
import { choices, tab } from "./memory.js";
import { addNote, notify, report } from "./notice.js";
import { ActionQueue } from "./queue.js";
import { isReviewWritten, isWorthKeeping, savedGames } from "./saved-games.js";
import { isAtEnd, isEnginesTurn, isOffBoard, studyVerb } from "./scene.js";
import { claimOrCopy, freeSlot, isSeated, slotOf } from "./seats.js";
import { Table } from "./table.js";
import { turnedReview } from "./turning.js";
import { Turns } from "./turns.js";
import { language, moveName, say } from "./words.js";

const SNAKE_KEEPING_PERIOD_MS = 3000;

export class GameController {
  #link;
  #changed;
  #queue;
  #table;
  #edits;
  #turns;
  #deletions;
  #snakeKeptAt = 0;
  /** The last game that the person was told is kept. */
  #leftId = "";

  /**
   * @param {Link} link
   * @param {() => void} changed
   */
  constructor(link, changed) {
    this.#link = link;
    this.#changed = changed;
    this.#queue = new ActionQueue(link, changed, () => this.#catchUp());
    this.#table = new Table(link, this.#queue, changed, (game) => this.#tellKept(game));
    this.#edits = new Edits(link, this.#queue, this.#table);
    this.#turns = new Turns(link, this.#queue, this.#table);
    this.#deletions = new Deletions(this.#table);
  }

  get scene() {
    return this.#table.scene;
  }

  get isBusy() {
    return this.#queue.isBusy;
  }

  get task() {
    return this.#queue.task;
  }

  /** In "look", a game is under way, but nobody moves until the person goes on with it. */
  get mode() {
    const { scene } = this;
    if (scene?.seat.isStudy) return "study";
    const goesOn = scene && isAtEnd(scene) && (scene.seat.isOwed || !isEnginesTurn(scene));
    return this.task === "move" || goesOn ? "play" : "look";
  }

  get mayUndelete() {
    return this.#deletions.last !== undefined;
  }

  /** Takes up the tab's game after connecting. */
  sitDown() {
    return this.#queue.add(async () => {
      void this.#link.ask(`set language ${language()}`);
      await this.#table.takeUp(tab.game ?? choices.game);
      await this.#prepare();
    });
  }

  /**
   * Turns to another game, as it was left.
   * @param {GameName} name
   */
  turnTo(name) {
    return this.#leave(() => this.#table.takeUp(name));
  }

  /**
   * @param {GameName} name
   * @param {Record<string, string>} settings
   */
  newGame(name, settings) {
    return this.#leave(() => this.#table.newGame(name, settings));
  }

  /** Starts a game like the one on the table. */
  playAgain() {
    const game = this.scene?.game;
    if (!game) return undefined;
    const { seed } = choices.settings[game.name];
    const settings = settingsOf(game, ["preset", "seed"]);
    return this.newGame(game.name, Number(seed) === game.seed ? { ...settings, seed } : settings);
  }

  /**
   * Puts a record or a position on the table.
   * @param {string[]} lines
   * @param {object} [options]
   * @param {Blob} [options.file] For the last line to read.
   * @param {Original} [options.original]
   * @param {boolean} [options.isSameGame] Whether it is the game on the table, read anew.
   * @param {Partial<SavedGame>} [facts]
   */
  open(lines, { isSameGame, ...extras } = {}, facts = {}) {
    return this.#leave(async () => {
      const answer = await this.#table.open(lines, extras, { ...facts, isStudy: true });
      const scene = answer.error ? undefined : this.scene;
      // A problem, or a game with notes, is read from its start.
      const isForReading = scene?.seat.isStudy && (scene.list.annotated || scene.list.setup);
      if (isForReading && !isSameGame && answer.last("record") && isAtEnd(scene)) {
        await this.#link.send("goto start");
        await this.#table.refresh();
      }
      if (scene && isSameGame) await this.#turns.startClock();
      return { answer, seat: scene?.seat };
    });
  }

  /**
   * @param {string} id A saved game's.
   * @returns {Promise<SavedGame | undefined>} That game, or its copy, if it is now on the table.
   */
  bringBack(id) {
    return this.#leave(async () => {
      const seat = await (isSeated(id) ? savedGames.find(id) : claimOrCopy(id));
      if (!seat) return void notify(say("game-gone"));
      if (id === this.#leftId) notify("");
      if (isSeated(id)) {
        await this.#table.takeUp(seat.name);
        return this.scene?.seat;
      }
      const answer = await this.#table.restore(seat);
      if (!answer.error) return seat;
      savedGames.release(seat.id);
      report(answer);
      return undefined;
    });
  }

  /**
   * Brings back a game of a file as the person left it, if they have changed it.
   * @param {string | undefined} source
   * @param {() => unknown} openAsInFile
   * @param {SavedGame} [original] The game as the file has it, if that is open.
   */
  async showChanges(source, openAsInFile, original) {
    const games = await this.inTurn(() => savedGames.list());
    const changed = games.find(
      (it) => it.source === source && isWorthKeeping(it) && (it.edits || it.drafts.length),
    );
    const isStillWanted = !original || original === this.scene?.seat;
    if (!source || !changed || !isStillWanted) return undefined;
    const seat = await this.bringBack(changed.id);
    if (seat) addNote(say("with-your-changes"), { label: say("as-in-file"), act: openAsInFile });
    return seat;
  }

  /** @param {string} move */
  play(move) {
    return this.#do(async (scene) => {
      const { seat, list } = scene;
      // A game that has ended stays as it was played, unless the person asks to play on.
      if (list.ended || (seat.isOver && !isAtEnd(scene))) seat.isStudy = true;
      if (seat.isStudy) await this.#edits.edit(scene, [`${studyVerb(scene)} ${move}`]);
      else if (!isEnginesTurn(scene)) await this.#turns.move(scene, move);
    });
  }

  /** Has the engine make the person's move. */
  auto() {
    return this.#do((scene) => this.#turns.letEngineMove(scene));
  }

  /** Goes on with the game from the cursor, whose line becomes the game. */
  playOn() {
    return this.#do((scene) => this.#turns.playOn(scene));
  }

  /** The engine takes the person's side; in a game of two players, the side that is not to act. */
  switchSides() {
    return this.#instead(async (scene) => {
      const { game } = scene;
      const [first, second] = SIDES[game.name];
      // `opponent` is a colour at the start, and only the engine knows who has it now.
      const other = game.opponent === "none" ? second : otherSide(game.name, game.opponent);
      await this.#edits.edit(scene, [`set opponent ${other}`]);
      if (game.opponent === "none" && this.scene && isEnginesTurn(this.scene))
        await this.#edits.edit(scene, [`set opponent ${first}`]);
      if (this.scene) await this.#turns.playOn(this.scene);
    });
  }

  backToGame() {
    return this.#instead(async (scene) => {
      const { seat, list } = scene;
      seat.isStudy = false;
      await this.#edits.go(scene, [`node=${list.end}`]);
      seat.isOwed = true;
      await savedGames.put(seat);
    });
  }

  study() {
    return this.#instead(({ seat }) =>
      savedGames.put(Object.assign(seat, { isStudy: true, isOwed: false })),
    );
  }

  /** @param {"undo" | "redo" | "resign" | "draw"} line */
  act(line) {
    return this.#instead(async (scene) => {
      const { seat, state } = scene;
      const answer = await this.#edits.run(line);
      if (answer.last("declined")) notify(say("declined"), { kind: "note" });
      seat.redoEnds = (line === "undo" && isOffBoard(scene)) || (seat.redoEnds && state.redo > 0);
      seat.isOwed = true;
      await this.#turns.goOn(scene, answer);
    });
  }

  /**
   * Moves the cursor, and leaves the game as it is.
   * @param {string[]} targets As `goto` takes them.
   */
  go(...targets) {
    return this.#instead((scene) => this.#edits.go(scene, targets));
  }

  /**
   * Goes to another move in place of the last one that has a rival.
   * @param {0 | 1} which The one before it, or the one after.
   */
  goToRival(which) {
    return this.#instead(async (scene) => {
      if (scene.list.rivals) await this.#edits.go(scene, [`node=${scene.list.rivals[which]}`]);
    });
  }

  /**
   * Goes to a move of the list that is on show.
   * @param {number} id
   * @param {string[]} path The moves to it.
   */
  goToListed(id, path) {
    const slot = this.scene && slotOf(this.scene.seat);
    return this.#instead(async (scene) => {
      // Ids hold only until the engine is given the game again, which may happen first.
      if (slot === slotOf(scene.seat)) await this.#edits.go(scene, [`node=${id}`]);
      else await this.#edits.explore(scene, path);
    });
  }

  /**
   * Goes to the end of some moves from the start, and adds those that the tree lacks.
   * @param {string[]} path
   */
  explore(path) {
    return this.#instead((scene) => this.#edits.explore(scene, path));
  }

  /**
   * Changes the tree, the tags or an option. Nobody moves.
   * @param {string[]} lines
   */
  edit(...lines) {
    return this.#do(async (scene) => {
      const answer = await this.#edits.edit(scene, lines);
      if (lines.includes("promote")) await this.#turns.startClock();
      return answer;
    });
  }

  /**
   * As `edit`, for a change too wide to take back by hand. It can be undone as a deletion can.
   * @param {string} line
   */
  rework(line) {
    return this.#do(async (scene) => {
      /** @type {Answer | undefined} */
      let answer;
      const change = async () => (answer = await this.#edits.edit(scene, [line]));
      const deletion = await this.#deletions.make(scene, change, false);
      if (deletion)
        addNote(say("game-changed"), {
          label: say("take-back"),
          act: () => this.undelete(deletion),
        });
      return answer;
    });
  }

  /** @param {"mirror" | "rotate"} way */
  transform(way) {
    return this.#do((scene) => this.#transform(scene, `transform ${way}`));
  }

  /** Writes the review that is on show into the game. The engine does not search again. */
  writeReview() {
    return this.#do(async (scene) => {
      const { seat } = scene;
      if (!seat.review || isReviewWritten(seat)) return;
      const { path, moves } = seat.review;
      const file = new Blob([JSON.stringify(moves)]);
      const answer = await this.#edits.editAt(scene, path, "merge review", { file });
      if (answer?.error) return;
      seat.review.writtenAt = seat.edits;
      await savedGames.put(seat);
    });
  }

  /**
   * The clocks stand while puzzles or the editor hide them.
   * @param {boolean} areHidden
   */
  holdClocks(areHidden) {
    const scene = this.#held;
    if (!scene || this.isBusy) return;
    if (areHidden && scene.state.running) void this.#do((now) => this.#turns.holdClocks(now));
    if (!areHidden && scene.seat.isHeld) void this.#do((now) => this.#turns.releaseClocks(now));
  }

  /**
   * As `edit`, at the end of some moves. The cursor stays where it is.
   * @param {string[]} path
   * @param {string} line
   */
  editAt(path, line) {
    return this.#do((scene) => this.#edits.editAt(scene, path, line));
  }

  /**
   * Keeps a comment on the cursor's move as it is typed. It reaches the engine with the next action.
   * @param {string} prose
   */
  draft(prose) {
    if (!this.scene) return;
    const { seat, list, path } = this.scene;
    const others = seat.drafts.filter((draft) => `${draft.path}` !== `${path}`);
    seat.drafts = [...others, { path, prose, text: [prose, list.codes].filter(Boolean).join(" ") }];
    void savedGames.put(seat);
  }

  sendDrafts() {
    if (this.scene?.seat.drafts.length) void this.#do(async () => {});
  }

  /** Deletes the move that is on show, and all that follows it. */
  delete() {
    const shown = this.scene?.path;
    return this.#do(async (scene) => {
      if (`${scene.path}` === `${shown}`) await this.#delete(scene, "delete");
    });
  }

  undelete(deletion = this.#deletions.last) {
    return this.#leave(async () => {
      notify("");
      if (deletion) await this.#deletions.undo(deletion);
      await this.#turns.startClock();
    });
  }

  /**
   * Runs a command that the person typed, which may change anything.
   * @param {string} line
   */
  type(line) {
    const subject = line.normalize("NFKC").replace(/^(\W*expect\s.*?\sfrom\s)+/i, "");
    const word = subject.match(/\w+/)?.[0].toLowerCase() ?? "";
    /** @type {Extras} */
    const extras = { origin: "typed" };
    if (word === "stop" && this.task) return void this.#link.send(line, extras);
    if (word === "use") return notify(say("no-use"));
    void this.#queue.add(async () => {
      const scene = await this.#prepare();
      if (!scene) return;
      const { game, seat, state } = scene;
      if (["newgame", "import", "load", "position"].includes(word)) {
        const first = word === "position" ? startingLines(game.name, settingsOf(game)) : [];
        return void (await this.#table.open([...first, line], extras, {}));
      }
      if (word === "delete") return this.#delete(scene, line, extras);
      if (word === "transform") return this.#transform(scene, line, extras);
      const wasDue = isEnginesTurn(scene);
      const cause = await this.#edits.run(line, extras);
      const after = await this.#table.refresh({ cause });
      if (!after) return;
      // The engine answers no command but a move, and has done so.
      if (!wasDue || after.state.node !== state.node) seat.isOwed = false;
      if (["undo", "redo", "promote"].includes(word) && !cause.error)
        await this.#turns.startClock();
      await savedGames.put(seat);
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
    const scores = answer.last("score") ? answer.all("score") : this.scene.scores;
    this.#table.scene = { ...this.scene, state, result, scores, hint: undefined };
    report(answer);
    this.#changed();
    if (result || Date.now() - this.#snakeKeptAt > SNAKE_KEEPING_PERIOD_MS) void this.keepSnake();
  }

  /** Snake's steps come too fast to keep each. An action that is under way has seen to it. */
  async keepSnake() {
    if (this.isBusy || this.scene?.game.name !== "snake") return;
    this.#snakeKeptAt = Date.now();
    await keep(this.#link, this.scene);
  }

  /** Asks Snake's pilot for its next step. */
  askPilot() {
    return this.#do(async () => this.#table.refresh({ cause: await this.#edits.run("go") }));
  }

  /** Goes back to the last step at which a lost Snake game could have been saved. */
  findRescue() {
    return this.#do(async () => {
      const blunder = (await this.#edits.run("review")).last("reviewed");
      if (!blunder) return;
      await this.#edits.run(`goto ${blunder.ply - 1}`);
      const scene = await this.#table.refresh();
      if (scene) scene.hint = { move: blunder.best };
    });
  }

  /**
   * Runs commands that leave the game as it is, in their turn.
   * @param {string[]} lines
   * @param {Blob} [file] For the last to read.
   */
  ask(lines, file) {
    return this.#queue.add(async () => {
      await this.#prepare();
      for (const line of lines.slice(0, -1)) void this.#link.ask(line);
      return this.#edits.run(lines[lines.length - 1], { file });
    });
  }

  /**
   * Has the engine answer questions about the game, in their turn, and tells of no failure.
   * @param {string[]} lines
   */
  query(...lines) {
    return this.#queue.add(() => Promise.all(lines.map((line) => this.#link.ask(line))));
  }

  /**
   * Works on a game apart from those on the table, of which nothing is kept.
   * @template T
   * @param {(link: Link, queue: ActionQueue) => Promise<T>} work
   */
  aside(work) {
    return this.#queue.add(async () => {
      await this.#prepare();
      void this.#link.ask("use aside");
      const outcome = await work(this.#link, this.#queue);
      await this.#table.turnBack();
      return outcome;
    });
  }

  /**
   * Does something once the person's earlier actions are done, but not the engine's thinking.
   * @template T
   * @param {() => Promise<T>} work
   */
  inTurn(work) {
    return this.task ? work() : this.#queue.add(work);
  }

  /** Asks the engine again, as after a change of notation or language, or when a flag falls. */
  reread() {
    return this.#queue.add(async () => {
      void this.#link.ask(`set language ${language()}`);
      const scene = await this.#prepare();
      if (scene) await this.#table.refresh({ seat: scene.seat });
    });
  }

  /** Has the engine give what it has found so far. */
  stop() {
    this.#queue.stop();
  }

  /**
   * Queues an action on the game that is on show. It lapses if another has taken its place.
   * @template T
   * @param {(scene: Scene) => Promise<T>} work
   * @param {boolean} [isUrgent]
   */
  #do(work, isUrgent) {
    const id = this.scene?.seat.id;
    return this.#queue.add(async () => {
      const scene = await this.#prepare();
      return scene && scene.seat.id === id ? work(scene) : undefined;
    }, isUrgent);
  }

  /**
   * As `#do`, for an action that does not wait for the engine's thinking.
   * @template T
   * @param {(scene: Scene) => Promise<T>} work
   */
  #instead(work) {
    return this.#do(work, true);
  }

  /**
   * Queues an action that puts another game on the table.
   * @template T
   * @param {() => Promise<T>} work
   */
  #leave(work) {
    return this.#queue.add(async () => {
      const scene = await this.#prepare();
      if (scene) await this.#turns.restEngineClock(scene);
      const outcome = await work();
      await this.#prepare();
      return outcome;
    }, true);
  }

  /** The scene, if the engine has its game. */
  get #held() {
    return this.#link.isOpen && this.scene && slotOf(this.scene.seat) ? this.scene : undefined;
  }

  /** Before an action, the engine and the saved game get all that has happened without them. */
  async #prepare() {
    const scene = this.#held;
    if (!scene) return undefined;
    const { seat } = scene;
    if (seat.name === "snake") await keep(this.#link, scene);
    for (const draft of seat.drafts) {
      const line = `comment ${JSON.stringify(draft.text)}`;
      await this.#edits.editAt(this.scene ?? scene, draft.path, line);
      if (!this.#link.isOpen) return undefined;
      seat.drafts = seat.drafts.filter((other) => other !== draft);
      await savedGames.put(seat);
    }
    return this.#held;
  }

  /** When the person's actions are done, the engine gets its turn. */
  #catchUp() {
    const scene = this.#held;
    if (!scene) return;
    const { seat, state } = scene;
    if (seat.isOwed && !seat.isStudy && isAtEnd(scene) && isEnginesTurn(scene)) {
      void this.#do(async (now) => isEnginesTurn(now) && this.#turns.letEngineMove(now));
    } else if (state.running && state.running === state.engine) {
      void this.#do((now) => this.#turns.restEngineClock(now));
    }
  }

  /**
   * The review follows the moves.
   * @param {Scene} scene
   * @param {string} line
   * @param {Extras} [extras]
   */
  async #transform(scene, line, extras) {
    const { seat } = scene;
    const wasWritten = isReviewWritten(seat);
    void this.#link.ask(`use ${freeSlot()}`);
    const review = await turnedReview(this.#link, scene, line);
    await this.#table.turnBack();
    if ((await this.#edits.edit(scene, [line], extras))?.error) return;
    if (review && wasWritten) review.writtenAt = seat.edits;
    await savedGames.put(Object.assign(seat, { review }));
  }

  /** @param {SavedGame} game One that another has replaced. */
  #tellKept({ id, isOver, hasNotes, isFromFile, drafts }) {
    // To play again is no cause for a notice.
    if (isOver && !hasNotes && !isFromFile && !drafts.length) return;
    this.#leftId = id;
    addNote(say("kept-as-earlier"), { label: say("bring-back"), act: () => this.bringBack(id) });
  }

  /**
   * @param {Scene} scene
   * @param {string} line
   * @param {Extras} [extras]
   */
  async #delete(scene, line, extras) {
    const deletion = await this.#deletions.make(
      scene,
      () => this.#edits.edit(scene, [line], extras),
      Boolean(scene.list.work),
    );
    if (!deletion) return;
    await this.#turns.startClock();
    const gone = scene.listed.find(({ id }) => id === scene.state.node);
    const move = moveName(gone?.move ?? "", gone?.text);
    const offer = { label: say("undelete"), act: () => this.undelete(deletion) };
    notify(say("deleted", { move }), { kind: "note", offer });
  }
}
