//! Chooses a move.

use super::Gomoku;
use super::any_length::{self, Windows};
use super::point::Point;
use crate::search::{Choice, Control, Limits, Player, Request, Score, Table, deepen};

/// How many more moves a clock should last.
const MOVES_AHEAD: u32 = 18;

#[derive(Default)]
pub struct Thinker {
    table: Table,
}

impl Player<Gomoku> for Thinker {
    fn choose(&mut self, game: &Gomoku, request: &mut Request<'_, Point>) -> Choice<Point> {
        let limits = request.limits.level.map_or(request.limits, |level| {
            request.limits.within(Limits::MAX_DEPTH, (400 << level) / any_length::NODE_COST)
        });
        let control = Control::new(limits, request.signals, MOVES_AHEAD);
        self.table.prepare(request.hash_mib);
        let position = Windows::new(&game.board, game.turn);
        position.order(&mut request.moves);
        let search = |_| any_length::Search::new(position.clone(), &self.table, control.meter());
        let mut searches: Vec<_> = (0..request.threads).map(search).collect();
        deepen(&mut searches, &control, &request.moves, request.multipv, request.report)[0].choice()
    }

    fn evaluate(&mut self, game: &Gomoku) -> Option<Score> {
        Some(Windows::new(&game.board, game.turn).evaluate())
    }
}
