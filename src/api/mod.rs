//! What a Rust program can use of the games, besides the protocol.
//!
//! The types are the engine's own. What is added here checks its arguments, where the code below
//! trusts them.

mod game;
pub mod gomoku;
pub mod record;
mod searcher;
pub mod snake;
#[cfg(test)]
mod tests;
pub mod xiangqi;

pub use game::Game;
pub(crate) use game::{resolve_recorded_text, resolve_text};
pub use searcher::{Analysis, Score, Searcher, StopHandle, Variation};

pub use crate::model::{Cell, GameResult, Notation, Outcome, Reason, Seat, Side, Size};
pub use crate::search::{Limits, Method, Progress, Solution, Verdict};
