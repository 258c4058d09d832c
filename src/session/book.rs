//! Playing from an opening book.

use super::context::Context;
use super::event::Event;
use super::game::{Session, notate};
use super::problem::{Feature, Problem};
use crate::games::Hosted;
use crate::library::BookMove;
use crate::model::GameResult;
use crate::search::zobrist;

impl<G: Hosted> Session<G> {
    pub fn list_book(&self, context: &mut Context) -> Result<(), Problem> {
        if self.game.position_key().is_none() {
            return Err(Problem::Lacks(G::KIND, Feature::Book));
        }
        for BookMove { mv, tally } in context.book.iter().flat_map(|book| book.moves(&self.game)) {
            context.sink.send(Event::Book(notate(&self.game, mv, context.notation), tally));
        }
        Ok(())
    }

    /// One of `allowed`, drawn by the results that it has had; `None` if the book has none that has
    /// ever scored.
    pub(super) fn book_move(&self, allowed: &[G::Move], context: &Context) -> Option<G::Move> {
        let mut moves = context.book?.moves(&self.game);
        moves.retain(|BookMove { mv, tally }| {
            tally.weight() > 0.0 && allowed.contains(mv) && !self.loses_by_ruling(*mv)
        });
        let total: f64 = moves.iter().map(|mv| mv.tally.weight()).sum();
        let mut left = total * (zobrist::key(self.ply_seed()) as f64 / u64::MAX as f64);
        let drawn = moves.iter().find(|mv| {
            left -= mv.tally.weight();
            left < 0.0
        });
        drawn.or(moves.last()).map(|drawn| drawn.mv)
    }

    /// A book knows positions, and not how often this game has been in them.
    fn loses_by_ruling(&self, mv: G::Move) -> bool {
        let mut game = self.game.clone();
        game.play(mv);
        game.ruling().is_some_and(|ruling| ruling.result == GameResult::Win(!self.game.turn()))
    }
}
