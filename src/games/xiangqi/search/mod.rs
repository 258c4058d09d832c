//! Choosing a move: alpha-beta search on the shared deepening, with a worker for each thread.

mod exchange;
mod history;
mod level;
mod mate;
mod node;
mod picker;
mod quiescence;
mod ranking;
#[cfg(test)]
mod tests;
mod tuning;
mod worker;

use std::sync::Arc;

use super::Xiangqi;
use super::eval::Evaluator;
use super::eval::network::Network;
use super::rules::position::Position;
use super::rules::square::Move;
use crate::search::{Choice, Control, Player, Request, Score, Table, deepen};
use history::{Context, History};
pub use level::Handicap;
use level::Mood;
use mate::Prover;
use worker::Worker;

#[derive(Default)]
pub struct Thinker {
    /// The built-in one unless another is given.
    network: Option<Arc<Network>>,
    table: Table,
    /// One for each thread.
    histories: Vec<History>,
}

impl Thinker {
    #[cfg(feature = "train")]
    pub fn with_network(network: Arc<Network>) -> Self {
        Self { network: Some(network), ..Self::default() }
    }

    /// Searches within the request's limits, whatever their level.
    pub fn think(
        &mut self,
        game: &Xiangqi,
        request: &mut Request<'_, Move>,
        handicap: Handicap,
    ) -> Choice<Move> {
        let control = Control::new(request.limits, request.signals, tuning::MOVES_AHEAD);
        self.table.prepare(request.hash_mib);
        self.histories.resize_with(request.threads.max(1), History::default);
        let mut moves = self.first_order(game.position(), &request.moves);
        let network = self.network.get_or_insert_with(Network::built_in);
        let mood = Mood::new(handicap, request.seed);
        let worker =
            |history| Worker::new(game, network, &self.table, history, control.meter(), mood);
        let mut workers: Vec<_> = self.histories.iter_mut().map(worker).collect();
        // A ruling scores above being mated, but any mate comes later, if it comes.
        if !moves.iter().all(|&mv| workers[0].forfeits(mv)) {
            moves.retain(|&mv| !workers[0].forfeits(mv));
        }
        workers[0].prover = Prover::new(&request.limits, game.position(), &moves);
        deepen(&mut workers, &control, &moves, request.multipv, request.report)[0].choice()
    }

    /// The move that the last search expected here, sound captures, and the rest by their history.
    fn first_order(&self, position: &Position, moves: &[Move]) -> Vec<Move> {
        let expected = self.table.probe(position.key()).map(|entry| entry.mv);
        let mut moves = moves.to_vec();
        moves.sort_by_cached_key(|&mv| {
            let is_sound = exchange::gains(position, mv, 0);
            let history = self.histories[0].quiet(position, &Context::default(), mv);
            (expected != Some(mv.code()), !is_sound, -exchange::booty(position, mv), -history)
        });
        moves
    }
}

impl Player<Xiangqi> for Thinker {
    fn choose(&mut self, game: &Xiangqi, request: &mut Request<'_, Move>) -> Choice<Move> {
        let handicap;
        (request.limits, handicap) = level::apply(request.limits, game.move_number());
        self.think(game, request, handicap)
    }

    fn evaluate(&mut self, game: &Xiangqi) -> Option<Score> {
        let network = self.network.get_or_insert_with(Network::built_in);
        Some(Evaluator::new(network, game.position()).evaluate(game.position()))
    }
}
