//! Gomoku's analyst: hands each request to the search, the opening planner or the solver.

use super::five::History;
use super::ranking::rank_points;
use super::{guided, opening, solver};
use crate::games::gomoku::rules::game::{Gomoku, Move};
use crate::games::gomoku::rules::point::Point;
use crate::search::{Analysis, Analyst, Method, Request, Score, Solution};

#[derive(Default)]
pub struct AlphaBeta {
    /// One for each thread.
    histories: Vec<History>,
}

impl Analyst<Gomoku> for AlphaBeta {
    const SCORE_SCALE: f64 = 180.0;
    /// Blunders are many in Gomoku, and each gets the deepest search.
    const REVIEW_NODES: u64 = 250_000;

    fn analyse(&mut self, game: &Gomoku, request: &mut Request<'_, Move>) -> Analysis<Move> {
        if let Some(step) = game.opening_step() {
            return opening::decide(game, &step, request);
        }
        let points: Vec<Point> = request.moves.iter().filter_map(|mv| mv.point()).collect();
        if points.is_empty() {
            return Analysis::of_move(request.moves[0]);
        }
        let histories = &mut self.histories;
        request
            .narrowed(points, Move::Stone, |request| rank_points(game, histories, request))
            .map(Move::Stone)
    }

    fn solve(
        &mut self,
        game: &Gomoku,
        method: Method,
        request: &mut Request<'_, Move>,
    ) -> Option<Solution<Move>> {
        if method != Method::Checks { Some(solver::solve(game, method, request)) } else { None }
    }

    fn evaluate(&mut self, game: &Gomoku) -> Option<Score> {
        Some(guided::evaluate(game))
    }
}
