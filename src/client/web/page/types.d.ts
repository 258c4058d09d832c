// The page's own types. Only the type checker uses this file, and `protocol.d.ts` beside it.

import type { Reply as EngineReply } from "./protocol.js";

/** What the page's server says for itself, beside the engine's replies. */
type ServerReply =
  | { type: "session"; id: string; resumed: boolean }
  | { type: "progress"; done: number; total: number }
  | { type: "download"; hex: string };

/** Why the page could not get a command as far as the engine. */
export type PageFailure = "offline" | "crashed" | "gone" | "io" | "too-long";
type Failure = Omit<Extract<EngineReply, { type: "error" }>, "code"> & { code: PageFailure };

type AnyReply = EngineReply | ServerReply | Failure;
export type Keyword = AnyReply["type"];
export type Reply<Type extends Keyword = Keyword> = Extract<AnyReply, { type: Type }>;

export type State = Reply<"state">;
export type GameName = State["game"];
export type Colour = NonNullable<State["turn"]>;
export type Cell = [row: number, col: number];
export type Direction = "u" | "d" | "l" | "r";
export type Language = "en" | "zh";
export type Score = Reply<"info">["score"];

/** What the engine last said of a game. */
export interface Scene {
  seat: SavedGame;
  game: Reply<"game">;
  state: State;
  /** Snake is always played. */
  mode: NonNullable<State["mode"]>;
  /** When the state was read, by `performance.now`. */
  seenAt: number;
  result?: Reply<"result">;
  list: Reply<"movelist">;
  listed: Reply<"listed">[];
  /** The moves to the cursor. */
  path: string[];
  legal: string[];
  mayPass: boolean;
  next: Reply<"next">[];
  tags: Record<string, string | undefined>;
  /** The engine's own advice: in Snake, or after a typed `go`. */
  hint?: { move: string; text?: string };
  /** The point that stood in the way of a move that was refused. */
  fault?: Cell | string;
  scores: Reply<"score">[];
}

/** Moves that the engine proposes, and those that lead to where they start. */
export interface Line {
  path: string[];
  moves: string[];
  texts?: string[];
}

/** A move that is pointed out on the board. Of two on one point, the earlier is drawn. */
export interface Pointer {
  move: string;
  kind: "hint" | "hint lesser" | "better" | "wrong" | "next" | "branch" | "book";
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
  /** Points to draw the eye to, by the reason. */
  rings: Record<string, Cell | undefined | "">;
  isFlipped: boolean;
}

/** What a board does with the person's hand. */
export interface Hands {
  /** Whether a move may be made now. If not, and if `explains`, it says why. */
  mayMove(explains: boolean): boolean;
  play(move: string): void;
  editor: { isOpen(): boolean; tap(cell: Cell): void; move(from: Cell, to?: Cell): void };
  labels: { isArmed: boolean; write(cell: Cell): void };
}

/** The person's choices about how things look. */
export interface Display {
  numbers: boolean;
  evaluation: boolean;
  letters: boolean;
  /** Whether Study marks the next moves on the board. It does unless this is false. */
  marks?: boolean;
  notation: Record<GameName, string>;
}

/** How to read a file, as the settings of `load`. */
export type Reading = { encoding?: string; rule?: string; salvage?: string };

/** A file of one game, and the settings with which `load` has read it. */
export interface Original {
  file: Blob;
  reading: Reading;
}

/** A position in the editor. */
export interface Draft {
  game: Reply<"game">;
  state: State;
}

export interface Heading {
  players: (string | undefined)[];
  title?: string;
  event?: string;
  date?: string;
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
  /** Those two and its settings, when its record was last brought up to date. */
  version?: string;
  /** If its record is the file that it came from, the settings with which `load` reads that. */
  reading?: Reading;
  /** Commands that bring the record of a large tree up to date. */
  journal?: string[];
  /** How often the revision has changed. */
  edits: number;
  isFromFile: boolean;
  /** Which game of which file it is, if it came from one; and that file's name. */
  source?: string;
  fileName?: string;
  isBeforeDeletion?: boolean;
  /** Whether the record holds more than one line of moves. */
  hasNotes: boolean;
  isOver: boolean;
  /** What tells the game from others in a list. A game in which nothing has happened has none. */
  summary?: Heading & { plies?: number; rule?: string; outcome?: string; isAnnotated?: boolean };
  /** The command that starts it again, if that is as good as its record. */
  restart?: string;

  /** Comments that were typed, and that the record may lack: whole, and as the box has them. */
  drafts: { path: string[]; text: string; prose?: string }[];
  /** The engine's commands for its mode, its cursor and its clocks. */
  resume?: string[];
  /** While the person's clock runs: the milliseconds that have gone since, up to a moment. */
  clock?: { spent: number; at: number };
  /** The last review, with the line that it is of. */
  review?: {
    time: number;
    path: string[];
    moves: Reply<"reviewed">[];
    accuracies: Reply<"accuracy">[];
    /** The game's `edits`, when the review had been written into it. */
    writtenAt?: number;
  };
  /** Whether the clocks were stopped only because they were out of sight. */
  isHeld?: boolean;
  /** The steps of a position that is being set up in front of the game. */
  setUp?: Draft[];
  /** The side at the bottom of the board, and the opponent that it was chosen against. */
  bottom?: { side: string; opponent?: string };
}
