//! What searches share: limits, the clock, the hash table, threads, deepening and scores.

mod clock;
mod deepen;
mod limits;
mod memory;
mod meter;
pub mod score;
mod signals;
pub mod simd;
mod table;
pub mod zobrist;

use std::time::Duration;

pub use deepen::{Searcher, deepen};
pub use limits::{Limits, TimeLeft};
pub use meter::{Control, Meter};
pub use score::Score;
pub use signals::Signals;
pub use table::{Bound, Entry, Table};

use crate::game::Game;

/// Chooses moves in a game: a search or a pilot. It lives as long as the game, and is cheap to
/// make: tables wait until the first `choose`.
pub trait Player<G: Game>: Default + Send {
    /// Picks one of `request.moves`, in a game that has not ended.
    fn choose(&mut self, game: &G, request: &mut Request<'_, G::Move>) -> Choice<G::Move>;

    /// The static evaluation for the side to move, if the game has one.
    fn evaluate(&mut self, _game: &G) -> Option<Score> {
        None
    }
}

/// One call for a move.
pub struct Request<'a, M> {
    /// The moves to choose from: the legal ones, less any that a GUI banned. Never empty.
    pub moves: Vec<M>,
    pub limits: Limits,
    pub threads: usize,
    pub hash_mib: usize,
    pub multipv: usize,
    /// For a player's own chance, such as a low level's mistakes. It differs with each ply.
    pub seed: u64,
    pub signals: &'a Signals,
    pub report: &'a mut dyn FnMut(Info<'_, M>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice<M> {
    pub best: M,
    /// The answer that the player expects.
    pub ponder: Option<M>,
}

/// A line of play that a search has settled on.
#[derive(Clone, Copy, Debug)]
pub struct Info<'a, M> {
    pub depth: i32,
    /// 1 for the best line.
    pub rank: usize,
    pub score: Score,
    pub nodes: u64,
    pub time: Duration,
    pub line: &'a [M],
}
