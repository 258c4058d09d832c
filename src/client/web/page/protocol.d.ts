// The replies that the page reads, as `--json` writes them. Only the type checker uses this file.

export type Cell = [row: number, col: number];
export type GameName = "snake" | "gomoku" | "xiangqi";
export type Direction = "u" | "d" | "l" | "r";

export interface State {
  game: GameName;
  status: "playing" | "over";
  moves: number;
  size: string;
  cells: string;
  turn?: string;
  last?: string | null;
  check?: boolean;
  forbidden?: Cell[];
  body?: Cell[];
  food?: Cell | null;
  heading?: Direction;
  score?: number;
  length?: number;
  tick?: number;
}

export interface Replies {
  session: { id: string; resumed: boolean };
  record: { game: number; games: number; skipped?: string[] };
  game: {
    name: GameName;
    seed: number;
    opponent?: string;
    level?: number;
    rule?: string;
    win?: number;
  };
  setting: { name: string; choices: string[]; about: string };
  state: State;
  result: { outcome: string; reason: string; score?: number; line?: Cell[] };
  played: { move: string; by?: string; check?: boolean; text?: string };
  legal: { moves: string[] };
  history: { moves: string[]; text?: string[] };
  info: { depth: number; multipv?: number; score: { cp?: number; mate?: number } };
  bestmove: { move: string; text?: string };
  score: {
    rank: number;
    score: number;
    steps: number;
    date: string;
    settings: string;
    new?: boolean;
  };
  export: { lines: string[] };
  warning: { message: string };
  error: { code: string; message: string };
  ok: object;
}

/** A reply, with its text form as `source`. */
export type Reply<Type extends keyof Replies = keyof Replies> = {
  [Each in Type]: Replies[Each] & { type: Each; source: string };
}[Type];

/** All that is drawn. */
export interface Scene {
  game: Reply<"game">;
  state: State;
  result?: Reply<"result">;
  legal: string[];
  /** The moves played, then those that `redo` would play. */
  line: { move: string; text: string }[];
  hint?: Reply<"bestmove">;
  /** A search's score, and the side that it is for. */
  verdict?: Reply<"info">["score"] & { side: string };
  scores: Reply<"score">[];
}

/** The person's choices about how things look. */
export interface Display {
  numbers: boolean;
  evaluation: boolean;
  letters: boolean;
  notation: Record<GameName, string>;
}
