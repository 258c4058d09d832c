// The replies that the page reads, as `--json` writes them. Only the type checker uses this file.

import type { Branch, Tree } from "./tree.js";

export type Cell = [row: number, col: number];
export type GameName = "snake" | "gomoku" | "xiangqi";
export type Direction = "u" | "d" | "l" | "r";
export type Language = "en" | "zh";
export type Score = { cp?: number; mate?: number };

export interface State {
  game: GameName;
  status: "playing" | "over";
  moves: number;
  size: string;
  cells: string;
  node: number;
  redo: number;
  clocks?: [number, number];
  /** Changes whenever the game, its tree, its notes or its tags do. */
  revision: number;
  /** The present colours of the player to act, of the engine, and of the clock that runs. */
  actor?: string;
  engine?: string | null;
  running?: string | null;
  turn?: string;
  last?: string | null;
  check?: boolean;
  forbidden?: Cell[];
  duty?: boolean;
  phase?: "stone" | "choose" | "declare" | "offer" | "pick";
  player?: string;
  black?: string;
  declared?: number;
  offers?: Cell[];
  body?: Cell[];
  food?: Cell | null;
  heading?: Direction;
  score?: number;
  length?: number;
  tick?: number;
  aid?: string;
}

export interface Replies {
  session: { id: string; resumed: boolean };
  record: {
    format: string;
    game: number;
    games: number;
    skipped?: string[];
    encoding?: string;
    assumed?: string[];
  };
  game: {
    name: GameName;
    seed: number;
    opponent?: string;
    level?: number;
    rule?: string;
    opening?: string;
    win?: number;
    clock?: string;
    pilot?: string;
  };
  setting: { name: string; choices: string[]; about: string; default: unknown };
  state: State;
  result: { outcome: string; reason: string; score?: number; line?: Cell[] };
  played: { move: string; by?: string; check?: boolean; text?: string };
  declined: object;
  legal: { moves: string[]; pass?: boolean };
  fen: { fen: string };
  node: {
    id: number;
    parent: number | null;
    ply: number;
    move: string | null;
    text?: string;
    fen?: string;
    mark?: string;
    comment?: string;
    outcome?: string;
    reason?: string;
    end?: boolean;
  };
  tag: { name: string; value: string };
  info: {
    depth: number;
    multipv?: number;
    score: Score;
    chance: number;
    pv: string[];
    text?: string[];
  };
  bestmove: { move: string; text?: string };
  progress: { done: number; total: number };
  reviewed: Score & {
    move: string;
    ply: number;
    by?: string;
    chance: number;
    loss: number;
    best: string;
    grade: string;
    text?: string;
    besttext?: string;
  };
  accuracy: {
    side: string;
    percent: number;
    inaccuracies: number;
    mistakes: number;
    blunders: number;
    stopped?: boolean;
  };
  solution: { verdict: string; moves?: number; pv?: string[]; text?: string[]; shortest?: boolean };
  entry: {
    game: number;
    file?: string;
    plies?: number;
    result?: string | null;
    red?: string;
    black?: string;
    white?: string;
    event?: string;
    date?: string;
    title?: string;
    encoding?: string;
    assumed?: string[];
    error?: string;
    message?: string;
  };
  book: { move: string; text?: string; games: number; wins: number; draws: number; losses: number };
  score: {
    rank: number;
    score: number;
    steps: number;
    date: string;
    time?: number;
    settings: string;
    new?: boolean;
  };
  export: { lines: string[] };
  download: { hex: string };
  warning: { message: string };
  error: { code: string; message: string; games?: number };
  ok: object;
}

/** A reply, with its text form as `source`. */
export type Reply<Type extends keyof Replies = keyof Replies> = {
  [Each in Type]: Replies[Each] & { type: Each; source: string };
}[Type];

/** What the engine last said of the game on the table. */
export interface Scene {
  seat: SavedGame;
  game: Reply<"game">;
  state: State;
  /** When the state was read, by `performance.now`. */
  seenAt: number;
  result?: Reply<"result">;
  /** How the game has ended, wherever the cursor is. */
  ending?: { outcome: string; reason?: string };
  legal: string[];
  mayPass: boolean;
  tree: Tree;
  /** The cursor. */
  node: Branch;
  tags: Record<string, string | undefined>;
  book: Reply<"book">[];
  /** The engine's own advice: in Snake, or after a typed `go`. */
  hint?: { move: string; text?: string };
  scores: Reply<"score">[];
}

/** A move that is pointed out on the board. The first is the best. */
export interface Pointer {
  move: string;
  label?: string;
}

/** All that a board of two sides draws. */
export interface Picture {
  state: State;
  result?: Reply<"result">;
  legal: string[];
  /** The moves that led here. */
  path: string[];
  pointers: Pointer[];
  isFlipped: boolean;
}

/** What a board does with the person's hand. */
export interface Hands {
  /** Whether a move may be made now. If not, and if `explains`, it says why. */
  mayMove(explains: boolean): boolean;
  play(move: string): void;
  /** Changes a point in the editor, and says whether that is open. */
  edit(cell: Cell): boolean;
}

/** The person's choices about how things look. */
export interface Display {
  numbers: boolean;
  evaluation: boolean;
  letters: boolean;
  notation: Record<GameName, string>;
}

/** What the browser keeps of a game beside its record. On a tab's table it is called a seat. */
export interface SavedGame {
  id: string;
  name: GameName;
  /** When it was last changed or left, by `Date.now`. */
  time: number;
  /** Whether a tab has it, or had it when it was closed. */
  isOnTable: boolean;
  /** The engine's session that has the game, and the revision that it has there. */
  session?: string;
  revision?: number;
  /** How often the revision has changed. */
  edits: number;
  isFromFile: boolean;
  /** Which game of which file it is, if it came from one. */
  source?: string;
  isBeforeDeletion?: boolean;
  /** Whether the record holds more than one line of moves. */
  hasNotes: boolean;
  isOver: boolean;
  /** What tells the game from others in a list. A game in which nothing has happened has none. */
  summary?: { plies?: number; players: string[] };
  /** The command that starts it again, if that is as good as its record. */
  restart?: string;

  /** Comments that were typed, and that the record may lack. */
  drafts: { path: string[]; text: string }[];
  /** The moves to the cursor. */
  path?: string[];
  /** The moves to where play stands. */
  live?: string[];
  /** Each player's milliseconds at a moment of `Date.now`, and whose were running. */
  clocks?: { left: number[]; running?: number; at: number };
  isStudy: boolean;
  /** Whether the engine is to move, as soon as it is its turn. */
  isOwed: boolean;
  /** Whether it has been asked to, and its move is not in the record. */
  isThinking: boolean;
  /** Whether the last ply that `redo` has is a resignation or a draw. */
  redoEnds: boolean;
  /** The side at the bottom of the board, and the opponent that it was chosen against. */
  bottom?: { side: string; opponent?: string };
}
