//! What every game is. The traits here serve the session; searches use each game's own types.

mod error;
mod facts;
mod look;
mod outcome;
mod settings;
pub mod token;

use std::fmt::{Debug, Display};

pub use error::{Error, ErrorCode, Fault, Quoted, one_of, suggest};
pub use facts::{Facts, Form, Value};
pub use look::{Look, Notation, Style};
pub use outcome::{Outcome, Side};
pub use settings::{Setting, SettingError, Settings, read_choice, read_number, read_switch};

/// The rules of a game, and one game under way with all that `undo` needs.
pub trait Game: Clone + Send + 'static {
    /// A legal move. It displays in the one form that replies use.
    type Move: Copy + Eq + Debug + Display + Send;
    /// A move as it was written, before it meets a position.
    type Written;

    const NAME: &'static str;
    /// The names of the first and second side; `None` for a game of one player.
    const SIDES: Option<[&'static str; 2]>;
    /// The keys of `newgame`, but for `seed`, `opponent` and `level`, which the session reads.
    const SETTINGS: &'static [Setting];
    /// The rules and move forms in a few lines, ending with an example, for `help`.
    const HELP: &'static str;
    /// Whether moves that follow the end in one command are dropped rather than refused.
    const DROPS_LATE_MOVES: bool = false;

    /// Starts a game. Every key in `settings` is known, and appears once.
    fn start(settings: &Settings, seed: u64) -> Result<Self, Error>;

    /// A game with the same settings and no history, from `fen` or else from the start.
    fn set_up(&self, fen: Option<&str>) -> Result<Self, Error>;

    /// Adds every setting in force, such that `start` would make the same game of them.
    fn settings(&self, facts: &mut Facts);

    /// Changes a setting that may change during a game; `None` if `key` is not one.
    fn adjust(&mut self, _key: &str, _value: &str) -> Option<Result<(), Error>> {
        None
    }

    /// Reads the words of a `move` command, in any letter case, without looking at a position.
    /// There may be no words. Only `syntax` errors arise here.
    fn parse_moves(words: &[&str], moves: &mut Vec<Self::Written>) -> Result<(), Error>;

    /// Finds the legal move meant, or says why there is none. The game has not `ended`.
    fn resolve(&self, written: &Self::Written) -> Result<Self::Move, Error>;

    /// The move in a notation for people, before it is played; `None` for another game's notation.
    fn write_move(&self, _mv: Self::Move, _notation: Notation) -> Option<String> {
        None
    }

    /// Plays a legal move.
    fn play(&mut self, mv: Self::Move);

    /// Takes back the last move, without replaying the game. There is one.
    fn undo(&mut self);

    /// Adds the keys of the `played` line for the move just played.
    fn describe_move(&self, facts: &mut Facts);

    fn turn(&self) -> Side;

    /// The ending on the board, after which no move exists.
    fn ended(&self) -> Option<Outcome>;

    /// A referee's reason to stop a game that has not `ended`. Records may play on through it.
    fn ruling(&self) -> Option<Outcome> {
        None
    }

    /// What comes of the side to move, or `side`, giving up.
    fn resignation(&self, side: Side) -> Outcome;

    /// Every legal move, whatever the `ruling`; none once the game has `ended`.
    fn legal(&self) -> Vec<Self::Move>;

    /// The legal moves that `legal <square>` lists.
    fn legal_at(&self, _square: &str) -> Result<Vec<Self::Move>, Error> {
        let message = format!("{} has no squares to pick: say just \"legal\"", Self::NAME);
        Err(Error::new(ErrorCode::Unsupported, message))
    }

    /// Adds the keys of the `legal` line.
    fn describe_legal(&self, _facts: &mut Facts) {}

    /// Adds the keys of the `state` line, from `size` and `cells` on.
    fn describe(&self, facts: &mut Facts);

    fn fen(&self) -> String;

    /// The rows of the picture. The session adds the `caption` or the result below it.
    fn picture(&self, look: &Look) -> Vec<String>;

    /// One line: whose turn it is, or the score.
    fn caption(&self) -> String;

    /// For a game that could go on for ever: a number that changes with progress, and how many
    /// moves `auto all` may play without it changing.
    fn progress(&self) -> Option<(u64, u64)> {
        None
    }

    /// Counts the lines of `depth` moves. Gives up soon after `stopped` says so.
    fn perft(&mut self, depth: u32, stopped: &dyn Fn() -> bool) -> u64 {
        if depth == 0 {
            return 1;
        }
        let moves = self.legal();
        if depth == 1 {
            return moves.len() as u64;
        }
        let mut nodes = 0;
        for mv in moves.into_iter().take_while(|_| !stopped()) {
            self.play(mv);
            nodes += self.perft(depth - 1, stopped);
            self.undo();
        }
        nodes
    }
}
