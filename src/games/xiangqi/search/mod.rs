//! Choosing a move: alpha-beta search on the shared deepening, with a worker for each thread.

mod alpha_beta;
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

use super::eval::Evaluator;
use super::eval::network::Network;
use super::rules::game::Xiangqi;
use super::rules::square::Move;
use super::solver;
use crate::search::{Analysis, Analyst, Control, Method, Request, Score, Solution};
pub use alpha_beta::AlphaBeta;
use guide::SearchGuide;
#[cfg(feature = "train")]
pub use {level::Skill, tuning::TUNABLES};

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
        if !matches!(method, Method::Any | Method::Checks) {
            return None;
        }
        let mut guide = SearchGuide::new(game, request.table.mib());
        Some(solver::solve(game, method, &mut self.endings, &mut guide, request))
    }

    fn evaluate(&mut self, game: &Xiangqi) -> Option<Score> {
        let network = self.network.get_or_insert_with(Network::built_in);
        Some(Evaluator::new(network, game.position()).evaluate(game.position()))
    }
}
