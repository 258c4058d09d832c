//! Looking in the book, and playing from it.

use super::context::Context;
use super::event::Event;
use super::game::{Session, notate};
use super::problem::{Feature, Problem};
use crate::games::Hosted;
use crate::library::{Book, BookMove, Filter, Query};
use crate::model::GameResult;
use crate::search::zobrist;

impl<G: Hosted> Session<G> {
    pub fn list_book(&self, filter: &Filter, context: &mut Context) -> Result<(), Problem> {
        let Some(book) = self.book(context)? else { return Ok(()) };
        for BookMove { mv, tally } in book.moves(&self.game, &self.filter_here(filter)) {
            context.sink.send(Event::Book(notate(&self.game, mv, context.notation), tally));
        }
        Ok(())
    }

    pub fn find_games(&self, query: &Query, context: &mut Context) -> Result<(), Problem> {
        let mut query = query.clone();
        if !query.is_by_material {
            query.filter = self.filter_here(&query.filter);
        }
        let (games, entries) = match self.book(context)? {
            Some(book) => book.find(&self.game, &query),
            None => (0, Vec::new()),
        };
        context.sink.send(Event::Found(games));
        for entry in entries {
            context.sink.send(Event::Entry(entry.into()));
        }
        Ok(())
    }

    /// The code that `opening` gives at the cursor takes in every game that comes there.
    fn filter_here(&self, filter: &Filter) -> Filter {
        filter.within(self.record.opening_at(self.record.cursor))
    }

    fn book<'a>(&self, context: &Context<'a>) -> Result<Option<&'a Book>, Problem> {
        if self.game.position_key().is_none() {
            return Err(Problem::Lacks(G::KIND, Feature::Book));
        }
        Ok(context.book)
    }

    /// One of `allowed`, drawn by the results that it has had; `None` if the book has none that has
    /// ever scored.
    pub(super) fn book_move(&self, allowed: &[G::Move], context: &Context) -> Option<G::Move> {
        let mut moves = context.book?.moves(&self.game, &Filter::default());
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
