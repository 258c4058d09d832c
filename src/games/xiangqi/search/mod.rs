//! Choosing a move: alpha-beta search on the shared deepening, with a worker for each thread.

mod ending;
mod exchange;
mod guide;
mod history;
mod level;
mod mate;
mod move_loop;
mod node;
mod picker;
mod pruning;
mod quiescence;
mod reduction;
mod root;
mod scored_moves;
#[cfg(test)]
mod tests;
mod tuning;
mod worker;

use std::sync::Arc;

use super::endings::Endings;
use super::eval::Evaluator;
use super::eval::network::Network;
use super::rules::game::Xiangqi;
use super::rules::position::Position;
use super::rules::square::Move;
use super::solver;
use crate::model::Game;
use crate::search::{Analysis, Analyst, Control, Method, Request, Score, Solution, Table, deepen};
use guide::SearchGuide;
use history::{Context, History};
use level::Noise;
pub use level::Skill;
use mate::MateSearch;
use root::Root;
#[cfg(feature = "train")]
pub use tuning::TUNABLES;
use worker::Worker;

#[derive(Default)]
pub struct AlphaBeta {
    /// The built-in one unless another is given.
    network: Option<Arc<Network>>,
    /// One for each thread.
    histories: Vec<History>,
    endings: Endings,
}

impl AlphaBeta {
    #[cfg(feature = "train")]
    pub fn with_network(network: Arc<Network>) -> Self {
        Self { network: Some(network), ..Self::default() }
    }

    /// Searches within the request's limits, whatever their level, and without the endings' tables.
    #[cfg(feature = "train")]
    pub fn search(
        &mut self,
        game: &Xiangqi,
        request: &mut Request<'_, Move>,
        skill: Skill,
    ) -> Analysis<Move> {
        let control = Control::new(request.limits, request.signals, tuning::MOVES_AHEAD);
        self.search_under(&control, game, request, skill)
    }

    fn search_under(
        &mut self,
        control: &Control,
        game: &Xiangqi,
        request: &mut Request<'_, Move>,
        skill: Skill,
    ) -> Analysis<Move> {
        request.table.prepare((Xiangqi::KIND, game.position().rule()));
        let table = &*request.table;
        self.histories.resize_with(request.threads.max(1), History::default);
        let mut moves = self.order_root_moves(table, game.position(), &request.moves);
        let network = self.network.get_or_insert_with(Network::built_in);
        let noise = Noise::new(skill, request.seed);
        let root =
            |history| Root::new(Worker::new(game, network, table, history, control.meter()), noise);
        let mut roots: Vec<_> = self.histories.iter_mut().map(root).collect();
        let main = &mut roots[0];
        // A ruling scores above being mated, but any mate comes later, if it comes.
        if main.worker.has_repeated() && !moves.iter().all(|&mv| main.worker.forfeits(mv)) {
            moves.retain(|&mv| !main.worker.forfeits(mv));
        }
        main.mate_search = MateSearch::new(&request.limits, game.position(), &moves);
        let ranking = deepen(&mut roots, control, &moves, request.multipv, request.report);
        Analysis::of_ranking(ranking, request.multipv)
    }

    /// The move that the last search expected here, sound captures, and the rest by their history.
    fn order_root_moves(&self, table: &Table, position: &Position, moves: &[Move]) -> Vec<Move> {
        let expected = table.probe(position.key()).map(|entry| entry.mv);
        let mut moves = moves.to_vec();
        moves.sort_by_cached_key(|&mv| {
            let is_sound = exchange::see_at_least(position, mv, 0);
            let history = self.histories[0].quiet(position, &Context::default(), mv);
            (
                expected != Some(mv.code()),
                !is_sound,
                -exchange::victim_value(position, mv),
                -history,
            )
        });
        moves
    }
}

impl Analyst<Xiangqi> for AlphaBeta {
    const SCORE_SCALE: f64 = 130.0;

    fn analyse(&mut self, game: &Xiangqi, request: &mut Request<'_, Move>) -> Analysis<Move> {
        let (limits, skill) = level::apply(request.limits, game.move_number());
        request.limits = limits;
        let control = Control::new(limits, request.signals, tuning::MOVES_AHEAD);
        ending::analyse(&mut self.endings, game, request, &control)
            .unwrap_or_else(|| self.search_under(&control, game, request, skill))
    }

    fn solve(
        &mut self,
        game: &Xiangqi,
        method: Method,
        request: &mut Request<'_, Move>,
    ) -> Option<Solution<Move>> {
        let mut guide = SearchGuide::new(game, request.table.mib());
        matches!(method, Method::Any | Method::Checks)
            .then(|| solver::solve(game, method, &mut self.endings, &mut guide, request))
    }

    fn evaluate(&mut self, game: &Xiangqi) -> Option<Score> {
        let network = self.network.get_or_insert_with(Network::built_in);
        Some(Evaluator::new(network, game.position()).evaluate(game.position()))
    }
}
