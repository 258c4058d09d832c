//! Commands, typed, and the table that names and explains them.

use std::path::PathBuf;
use std::time::Duration;

use super::words::Word;
use crate::game::Settings;
use crate::search::{Limits, TimeLeft};

/// A parsed line. Moves and positions are still text: only a game can read them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Hello,
    IsReady,
    Help(Option<Word>),
    NewGame {
        game: Word,
        settings: Settings,
    },
    Settings(Option<Word>),
    Move(Vec<Word>),
    Place(Vec<Word>),
    /// A line that starts with no command's name: moves, or a mistake.
    Bare(Vec<Word>),
    /// `count` is `None` for `all`.
    Auto {
        count: Option<u64>,
        go: Box<Go>,
    },
    Go(Box<Go>),
    Stop,
    Quit,
    Undo(Option<usize>),
    Redo(Option<usize>),
    Resign(Option<Word>),
    Legal(Option<String>),
    Board,
    State,
    History,
    Fen,
    /// `fen` is `None` for `startpos`.
    Position {
        fen: Option<String>,
        moves: Vec<Word>,
    },
    Perft {
        depth: u32,
        divide: bool,
    },
    Eval,
    Set {
        name: Word,
        value: Word,
    },
    Save(PathBuf),
    Load {
        path: PathBuf,
        settings: Settings,
    },
    Export(Word),
    Import {
        text: String,
        settings: Settings,
    },
    Scores,
}

/// How long to think.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    pub limits: Limits,
    /// `wtime` and `winc`: Red's in Xiangqi, White's in Gomoku.
    pub white: Option<TimeLeft>,
    pub black: Option<TimeLeft>,
    pub infinite: bool,
    /// Set by the other protocols, where the GUI is the judge: answer whenever a legal move
    /// exists, choose none of these unless no other is left, and name the move to ponder on.
    pub gui_bans: Option<Vec<Word>>,
}

impl Go {
    /// Some weeks, which keeps every sum of times far from overflow.
    pub const MOST_TIME: Duration = Duration::from_millis(u32::MAX as u64);
    pub const MOST_PERFT_DEPTH: u32 = 64;
}

/// A command's entry in `help`.
#[derive(Clone, Copy, Debug)]
pub struct Manual {
    pub name: &'static str,
    pub arguments: &'static str,
    pub summary: &'static str,
    pub example: &'static str,
}

impl Manual {
    pub fn find(name: &str) -> Option<&'static Self> {
        COMMANDS.iter().find(|manual| manual.name.eq_ignore_ascii_case(name))
    }

    pub fn usage(&self) -> String {
        format!("{} {}", self.name, self.arguments).trim_end().to_owned()
    }
}

const fn manual(
    name: &'static str,
    arguments: &'static str,
    summary: &'static str,
    example: &'static str,
) -> Manual {
    Manual { name, arguments, summary, example }
}

#[rustfmt::skip]
pub const COMMANDS: &[Manual] = &[
    manual("newgame", "<game> [key=value...]", "Start a game", "newgame gomoku opponent=white level=3"),
    manual("move", "<move>...", "Play moves; the word \"move\" may be left out", "move h2e2"),
    manual("place", "<row> <col>", "Place a Gomoku stone", "place 7 8"),
    manual("auto", "[n|all] [limits]", "Let the engine play n moves", "auto 2 movetime 100"),
    manual("go", "[limits]", "Ask for the best move, without playing it", "go depth 8"),
    manual("stop", "", "End all thinking asked for so far", "stop"),
    manual("undo", "[n]", "Take back n plies, or your last move", "undo 2"),
    manual("redo", "[n]", "Play again what was taken back", "redo"),
    manual("resign", "[side]", "Give up the game", "resign"),
    manual("legal", "[square]", "List the legal moves", "legal h2"),
    manual("board", "", "Draw the board", "board"),
    manual("show", "", "The same as board", "show"),
    manual("state", "", "Give all that a GUI needs to draw", "state"),
    manual("history", "", "List the moves played", "history"),
    manual("fen", "", "Give the position on one line", "fen"),
    manual("position", "startpos|fen <text> [moves <move>...]", "Set up a position", "position startpos moves h2e2"),
    manual("perft", "<depth> [divide]", "Count the lines of play of a given length", "perft 4"),
    manual("eval", "", "Judge the position without searching", "eval"),
    manual("set", "<name> <value>", "Change an option", "set threads 2"),
    manual("setoption", "name <name> value <value>", "The same as set", "setoption name hash value 64"),
    manual("settings", "[game]", "Give this game's settings, or those a game takes", "settings snake"),
    manual("save", "<file>", "Save the game, in the format of the extension", "save game.pgn"),
    manual("load", "<file> [key=value...]", "Open a saved game or another program's record", "load games.pgn game=2"),
    manual("export", "<format>", "Give the game's record as text", "export native"),
    manual("import", "<JSON string> [key=value...]", "Open a record from its text", "import \"h8 i9 h9\""),
    manual("scores", "", "List the best Snake scores", "scores"),
    manual("hello", "", "List the games, commands and options", "hello"),
    manual("isready", "", "Answer readyok once earlier commands are done", "isready"),
    manual("help", "[command|game]", "Explain a command or a game", "help gomoku"),
    manual("quit", "", "Leave", "quit"),
];
