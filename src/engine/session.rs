//! What the engine asks of a game under way, whichever game it is. Dynamic dispatch ends here.

use super::Sink;
use super::options::Options;
use crate::game::{Error, Look, Notation, Outcome};
use crate::protocol::{Go, Reply};
use crate::scores::Feat;
use crate::search::Signals;

/// What a command that plays or thinks needs from the engine.
pub struct Context<'a> {
    pub options: &'a Options,
    pub signals: &'a Signals,
    pub sink: &'a mut dyn Sink,
}

/// The tags of a record, such as the players and the event, in their order.
pub type Tags = Vec<(String, String)>;

/// A method that fails has changed nothing and replied nothing.
pub trait Session: Send {
    /// The `game` line: the name, and every setting in force.
    fn game_line(&self) -> Reply;
    /// Changes `opponent`, `level` or a setting of the game's own.
    fn set(&mut self, name: &str, value: &str) -> Result<(), Error>;

    /// Whether the words have the form of moves.
    fn reads(&self, words: &[&str]) -> bool;
    fn play(&mut self, words: &[&str], context: &mut Context) -> Result<(), Error>;
    fn place(&mut self, words: &[&str], context: &mut Context) -> Result<(), Error>;
    fn undo(&mut self, plies: Option<usize>) -> Result<(), Error>;
    fn redo(&mut self, plies: Option<usize>) -> Result<(), Error>;
    fn resign(&mut self, side: Option<&str>) -> Result<Reply, Error>;
    /// Starts over from `fen`, or the start, and plays the moves through any ruling. Returns the
    /// `result` line if the game is then over.
    fn set_position(&mut self, fen: Option<&str>, moves: &[&str]) -> Result<Option<Reply>, Error>;
    /// Plays one move of a record in silence, through any ruling.
    fn replay(&mut self, word: &str) -> Result<(), Error>;

    /// Plays the engine's move, if it is an opponent whose turn it is.
    fn answer(&mut self, context: &mut Context);
    fn auto(&mut self, count: Option<u64>, go: &Go, context: &mut Context) -> Result<(), Error>;
    fn go(&mut self, go: &Go, context: &mut Context) -> Result<(), Error>;
    fn perft(&self, depth: u32, divide: bool, context: &mut Context) -> Reply;
    fn eval(&mut self) -> Result<Reply, Error>;
    /// Drops all that the engine has learnt in its searches.
    fn forget(&mut self);

    fn outcome(&self) -> Option<Outcome>;
    fn legal(&self, square: Option<&str>, notation: Notation) -> Result<Reply, Error>;
    fn board(&self, look: &Look) -> Reply;
    fn state(&self) -> Reply;
    fn history(&self, notation: Notation) -> Reply;
    fn fen(&self) -> String;

    /// The position that the history starts from, unless that is the game's own start.
    fn start_fen(&self) -> Option<&str>;
    /// The name of the side that resigned; empty in a game of one player.
    fn resigner(&self) -> Option<&'static str>;
    fn tags(&self) -> &Tags;
    fn set_tags(&mut self, tags: Tags);
    /// The score of a game that a person has played to its end unaided; given once.
    fn claim_score(&mut self) -> Option<Feat>;
}
