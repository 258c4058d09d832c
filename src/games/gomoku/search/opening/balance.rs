//! Stones that bring a game to a chosen score, for people who compose openings.

use super::planner::{Planner, for_side};
use crate::games::gomoku::rules::game::{Gomoku, Move};
use crate::games::gomoku::rules::point::Point;
use crate::search::{Analysis, Request, Score};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Balance {
    /// Whether the other colour's next stone is chosen too.
    pub is_pair: bool,
    /// The score to leave the side that is now to move.
    pub target: Score,
}

pub fn balance(game: &Gomoku, balance: Balance, request: &mut Request<'_, Move>) -> Analysis<Move> {
    let points: Vec<Point> = request.moves.iter().filter_map(|mv| mv.point()).collect();
    if points.is_empty() {
        return Analysis::of_move(request.moves[0]);
    }
    let target = for_side(game.turn, balance.target);
    let mut planner = Planner::new(request);
    let mut lines = if balance.is_pair {
        planner.even_pairs(game, &points, target, 1.0)
    } else {
        planner.even_moves(game, &points, target, 1.0)
    };
    lines.truncate(1);
    Analysis { lines }
}
