//! Suggestions for the prover. It believes none of them: they only order its work.

use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::Move;
use crate::search::{NodeCounter, Score};

/// Long wins with many quiet moves are hard to find by counting replies, but easy to prove once
/// a playing search has pointed them out.
pub trait Guide {
    /// Searches the root for about `nodes` more, which `counter` counts, and gives its score.
    fn think(&mut self, nodes: u64, counter: &mut NodeCounter) -> Option<Score>;

    /// The move with which it expects the side to move to mate, and the score of that mate.
    fn mating_move(&self, position: &Position) -> Option<(Move, Score)>;
}
