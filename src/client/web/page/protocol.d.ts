// Made by `npm run protocol` from `boardline schema`. Do not edit.

/**
 * A line of JSON from boardline 0.2.0.
 */
export type Reply =
  | Readyok
  | Id
  | Games
  | Commands
  | Option
  | Engine
  | Setting
  | Help
  | Warning
  | Game
  | Played
  | Result
  | Declined
  | Stalled
  | At
  | Node
  | Movelist
  | Listed
  | Next
  | Tag
  | State
  | Legal
  | History
  | Fen
  | Opening
  | Board
  | Score
  | Record
  | Merged
  | Export
  | Entry
  | Found
  | Book
  | Analyst
  | Info
  | Bestmove
  | Reviewed
  | Accuracy
  | Solution
  | Guessed
  | Eval
  | Divide
  | Perft
  | Ok
  | Error;

export interface Readyok {
  type: "readyok";
}
export interface Id {
  type: "id";
  name: string;
  version: string;
  protocol: number;
}
export interface Games {
  type: "games";
  names: ("gomoku" | "snake" | "xiangqi")[];
}
export interface Commands {
  type: "commands";
  names: (
    | "auto"
    | "board"
    | "book"
    | "clocks"
    | "comment"
    | "delete"
    | "draw"
    | "eval"
    | "expect"
    | "export"
    | "fen"
    | "find"
    | "forfeit"
    | "go"
    | "goto"
    | "guess"
    | "hello"
    | "help"
    | "history"
    | "import"
    | "isready"
    | "label"
    | "legal"
    | "list"
    | "load"
    | "mark"
    | "merge"
    | "mode"
    | "move"
    | "movelist"
    | "newgame"
    | "next"
    | "opening"
    | "perft"
    | "place"
    | "playon"
    | "position"
    | "promote"
    | "quit"
    | "redo"
    | "resign"
    | "reveal"
    | "review"
    | "save"
    | "scores"
    | "set"
    | "setoption"
    | "settings"
    | "show"
    | "solve"
    | "state"
    | "stop"
    | "tag"
    | "tags"
    | "transform"
    | "tree"
    | "try"
    | "undo"
    | "use"
    | "variation"
  )[];
}
export interface Option {
  type: "option";
  name:
    | "analyst"
    | "book"
    | "color"
    | "flip"
    | "hash"
    | "language"
    | "level"
    | "multipv"
    | "notation"
    | "numbers"
    | "observe"
    | "opponent"
    | "pilot"
    | "show"
    | "style"
    | "threads";
  kind: "choice" | "number" | "switch" | "text";
  default: number | boolean | string | [number, number];
  choices?: string[];
  min?: number;
  max?: number;
  value: (number | boolean | string | [number, number]) | null;
}
export interface Engine {
  type: "engine";
  game: "gomoku" | "snake" | "xiangqi";
  name: string;
}
export interface Setting {
  type: "setting";
  name: string;
  choices: string[];
  about: string | null;
  default: (number | boolean | string | [number, number]) | null;
  min?: number;
  max?: number;
}
export interface Help {
  type: "help";
  lines: string[];
}
export interface Warning {
  type: "warning";
  message: string;
  reason: string;
}
export interface Game {
  type: "game";
  name: "gomoku" | "snake" | "xiangqi";
  size?: string;
  length?: number;
  head?: string | [number, number];
  preset?: "arcade" | "none";
  limit?: number;
  wrap?: boolean;
  obstacles?: number;
  tail?: "free" | "solid";
  difficulty?: "easy" | "hard" | "normal";
  pilot?: "greedy" | "path" | "perfect";
  seed?: number;
  win?: number;
  rule?:
    | ("caro" | "caro-standard" | "freestyle" | "renju" | "standard")
    | ("capture" | "free" | "standard");
  opening?:
    | "longpro"
    | "none"
    | "pro"
    | "rif"
    | "soosorv8"
    | "swap"
    | "swap1"
    | "swap2"
    | "taraguchi10"
    | "yamaguchi";
  opponent?: ("black" | "none" | "white") | ("black" | "none" | "red");
  level?: number;
  clock?: string | [number, number];
  first?: "black" | "red";
  handicap?: "horse" | "nine" | "none" | "two-horses";
}
export interface Played {
  type: "played";
  move: string;
  by?: "black" | "red" | "white";
  /**
   * @minItems 2
   * @maxItems 2
   */
  head?: [number, number];
  food?: [number, number] | null;
  score?: number;
  length?: number;
  number?: number;
  captured?: string;
  check?: boolean;
  text?: string;
}
export interface Result {
  type: "result";
  outcome: "black-wins" | "draw" | "lost" | "red-wins" | "stopped" | "white-wins" | "won";
  reason:
    | "agreement"
    | "checkmate"
    | "forbidden"
    | "full"
    | "general-captured"
    | "line"
    | "material"
    | "move-limit"
    | "no-moves"
    | "obstacle"
    | "passes"
    | "perpetual-chase"
    | "perpetual-check"
    | "repetition"
    | "resignation"
    | "self"
    | "stalemate"
    | "step-limit"
    | "time"
    | "wall";
  score?: number;
  line?: [number, number][];
  dropped?: number;
}
export interface Declined {
  type: "declined";
}
export interface Stalled {
  type: "stalled";
  steps: number;
}
export interface At {
  type: "at";
  node: number;
  ply: number;
  last: string | null;
}
export interface Node {
  type: "node";
  id: number;
  parent: number | null;
  ply: number;
  move: string | null;
  fen?: string;
  mark?: "!" | "!!" | "!?" | "?" | "?!" | "??";
  comment?: string;
  text?: string;
  outcome?: "black-wins" | "draw" | "lost" | "red-wins" | "stopped" | "white-wins" | "won";
  reason?:
    | "agreement"
    | "checkmate"
    | "forbidden"
    | "full"
    | "general-captured"
    | "line"
    | "material"
    | "move-limit"
    | "no-moves"
    | "obstacle"
    | "passes"
    | "perpetual-chase"
    | "perpetual-check"
    | "repetition"
    | "resignation"
    | "self"
    | "stalemate"
    | "step-limit"
    | "time"
    | "wall";
  end?: boolean;
}
export interface Movelist {
  type: "movelist";
  nodes: number;
  plies: number;
  end: number;
  outcome?: "black-wins" | "draw" | "lost" | "red-wins" | "stopped" | "white-wins" | "won";
  reason?:
    | "agreement"
    | "checkmate"
    | "forbidden"
    | "full"
    | "general-captured"
    | "line"
    | "material"
    | "move-limit"
    | "no-moves"
    | "obstacle"
    | "passes"
    | "perpetual-chase"
    | "perpetual-check"
    | "repetition"
    | "resignation"
    | "self"
    | "stalemate"
    | "step-limit"
    | "time"
    | "wall";
  annotated?: boolean;
  setup?: boolean;
  fen: string;
  seats: ("black" | "red" | "white")[];
  line: string[];
  main?: boolean;
  ended?: boolean;
  work?: boolean;
  rivals?: number[];
  mark?: "!" | "!!" | "!?" | "?" | "?!" | "??";
  comment?: string;
  codes?: string;
  resume?: string[];
}
export interface Listed {
  type: "listed";
  id: number;
  parent: number | null;
  ply: number;
  move: string | null;
  depth: number;
  number?: number;
  second?: boolean;
  opens?: boolean;
  folded?: boolean;
  mark?: "!" | "!!" | "!?" | "?" | "?!" | "??";
  comment?: string;
  text?: string;
  outcome?: "black-wins" | "draw" | "lost" | "red-wins" | "stopped" | "white-wins" | "won";
}
export interface Next {
  type: "next";
  move: string;
  node: number;
  lines: number;
  label?: string;
  mark?: "!" | "!!" | "!?" | "?" | "?!" | "??";
  text?: string;
}
export interface Tag {
  type: "tag";
  name: string;
  value: string;
}
export interface State {
  type: "state";
  game: "gomoku" | "snake" | "xiangqi";
  status: "over" | "playing";
  moves: number;
  size: string;
  cells: string;
  turn?: "black" | "red" | "white";
  body?: [number, number][];
  food?: [number, number] | null;
  heading?: "d" | "l" | "r" | "u";
  score?: number;
  length?: number;
  tick?: number;
  last?: string | null;
  forbidden?: [number, number][];
  phase?: "choose" | "declare" | "offer" | "pick" | "stone";
  player?: "first" | "second";
  black?: "first" | "second";
  declared?: number;
  due?: number;
  duty?: boolean;
  offers?: [number, number][];
  check?: boolean;
  node: number;
  next: string[];
  redo: number;
  aid?: "engine" | "going-back" | "record" | "set-up";
  ticking?: boolean;
  clocks?: number[];
  actor: ("black" | "red" | "white") | null;
  engine: ("black" | "red" | "white") | null;
  running: ("black" | "red" | "white") | null;
  mode?: "look" | "play" | "study";
  revision: number;
  labels?: {
    /**
     * @minItems 2
     * @maxItems 2
     */
    cell: [number, number];
    text: string;
  }[];
}
export interface Legal {
  type: "legal";
  moves: string[];
  safe?: string[];
  text?: string[];
  pass?: boolean;
}
export interface History {
  type: "history";
  moves: string[];
  text?: string[];
}
export interface Fen {
  type: "fen";
  fen: string;
}
export interface Opening {
  type: "opening";
  code: string;
  name: string;
  ecco?: string;
}
export interface Board {
  type: "board";
  lines: string[];
}
export interface Score {
  type: "score";
  rank: number;
  score: number;
  steps: number;
  date: string;
  settings: string;
  new?: boolean;
  current?: boolean;
  time?: number;
}
export interface Record {
  type: "record";
  format:
    | "c5"
    | "cbl"
    | "cbr"
    | "dhtmlxq"
    | "fen"
    | "html"
    | "jsonl"
    | "moves"
    | "native"
    | "pgn"
    | "playok"
    | "psq"
    | "renlib"
    | "rif"
    | "sgf"
    | "sheet"
    | "svg"
    | "wxf"
    | "xqf";
  game: number;
  games: number;
  moves: number;
  skipped?: (
    "forbidden-move" | "glyphs" | "labels" | "notes" | "occupied-move" | "passes" | "rule"
  )[];
  encoding: string;
  assumed?: ("encoding" | "rule")[];
}
export interface Merged {
  type: "merged";
  games: number;
  moves: number;
  stopped?: boolean;
}
export interface Export {
  type: "export";
  lines: string[];
}
export interface Entry {
  type: "entry";
  game: number;
  plies?: number;
  result?: ("black-wins" | "draw" | "lost" | "red-wins" | "stopped" | "white-wins" | "won") | null;
  kind?: "gomoku" | "snake" | "xiangqi";
  red?: string;
  black?: string;
  white?: string;
  event?: string;
  date?: string;
  title?: string;
  code?: string;
  encoding?: string;
  assumed?: ("encoding" | "rule")[];
  error?:
    | "bad-option"
    | "bad-position"
    | "bad-record"
    | "encoding"
    | "engine"
    | "exists"
    | "forbidden"
    | "game-over"
    | "illegal-move"
    | "io"
    | "no-game"
    | "no-history"
    | "occupied"
    | "off-board"
    | "stopped"
    | "syntax"
    | "too-long"
    | "unexpected"
    | "unknown-command"
    | "unsupported";
  message?: string;
  reason?: string;
  file?: string;
  ply?: number;
  node?: number;
  turned?: boolean;
}
export interface Found {
  type: "found";
  games: number;
}
export interface Book {
  type: "book";
  move: string;
  games: number;
  wins: number;
  draws: number;
  losses: number;
  text?: string;
}
export interface Analyst {
  type: "analyst";
  kind: "builtin" | "external";
  name?: string;
  why?: "busy" | "level" | "position" | "request" | "rule";
}
export interface Info {
  type: "info";
  depth: number;
  multipv?: number;
  score:
    | {
        cp: number;
      }
    | {
        mate: number;
      };
  nodes: number;
  nps: number;
  time: number;
  chance: number;
  pv: string[];
  text?: string[];
}
export interface Bestmove {
  type: "bestmove";
  move: string;
  text?: string;
}
export interface Reviewed {
  type: "reviewed";
  move: string;
  ply: number;
  by?: "black" | "red" | "white";
  cp?: number;
  mate?: number;
  chance: number;
  loss: number;
  best: string;
  grade: "best" | "blunder" | "good" | "inaccuracy" | "mistake";
  node: number;
  value?: number;
  bestvalue?: number;
  text?: string;
  besttext?: string;
  pv: string[];
  pvtext?: string[];
}
export interface Accuracy {
  type: "accuracy";
  side: "black" | "red" | "white";
  percent?: number;
  inaccuracies: number;
  mistakes: number;
  blunders: number;
  stopped?: boolean;
}
export interface Solution {
  type: "solution";
  verdict: "draw" | "loss" | "none" | "unknown" | "win";
  moves?: number;
  pv?: string[];
  shortest?: boolean;
  text?: string[];
}
export interface Guessed {
  type: "guessed";
  move: string;
  verdict: "right" | "solved" | "wrong";
  longer?: boolean;
  proof: boolean;
  text?: string;
  pv?: string[];
  pvtext?: string[];
}
export interface Eval {
  type: "eval";
  cp: number;
}
export interface Divide {
  type: "divide";
  move: string;
  nodes: number;
}
export interface Perft {
  type: "perft";
  depth: number;
  nodes: number;
  time: number;
  stopped?: boolean;
}
export interface Ok {
  type: "ok";
}
export interface Error {
  type: "error";
  code:
    | "bad-option"
    | "bad-position"
    | "bad-record"
    | "encoding"
    | "engine"
    | "exists"
    | "forbidden"
    | "game-over"
    | "illegal-move"
    | "io"
    | "no-game"
    | "no-history"
    | "occupied"
    | "off-board"
    | "stopped"
    | "syntax"
    | "too-long"
    | "unexpected"
    | "unknown-command"
    | "unsupported";
  message: string;
  reason: string;
  index?: number;
  foul?: "double-four" | "double-three" | "overline";
  square?: [number, number] | string;
  salvage?: boolean;
  lineno?: number;
  games?: number;
}
