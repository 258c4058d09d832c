//! Choosing a move.

use super::Xiangqi;
use super::square::Move;
use crate::search::{Choice, Player, Request};

#[derive(Default)]
pub struct Thinker;

impl Player<Xiangqi> for Thinker {
    /// Mates if it can, and otherwise takes the best piece on offer.
    fn choose(&mut self, game: &Xiangqi, request: &mut Request<'_, Move>) -> Choice<Move> {
        let merit = |mv: &Move| {
            let mut position = game.position().clone();
            let captured = position.make(*mv).map(|piece| piece.kind);
            (!position.has_legal_move(), captured)
        };
        let best = request.moves.iter().copied().max_by_key(merit).unwrap_or(request.moves[0]);
        Choice { best, ponder: None }
    }
}
