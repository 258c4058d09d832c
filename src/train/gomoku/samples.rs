//! The positions of self-play games, with what the network should say of each.

use std::sync::Arc;

use super::played::{PlayedGame, Turn};
use crate::games::gomoku::eval::network::{Network, SCORE_SCALE};
use crate::games::gomoku::rules::point_set::PointSet;
use crate::games::gomoku::search::five::Position;
use crate::games::gomoku::{Gomoku, Point, Rules};
use crate::model::Side;
use crate::search::score::{self, DECISIVE};
use crate::train::floats::sigmoid;

/// How much of a position's target comes from the next position's, and not from its own search.
const TD_LAMBDA: f32 = 0.7;

pub struct Sample {
    game: Arc<PlayedGame>,
    ply: usize,
    /// The chance of winning, for the side to move.
    pub value: f32,
    pub candidates: PointSet,
    /// The best of the candidates, or `Point::NONE` if they all lose.
    pub best: Point,
}

impl Sample {
    pub fn rules(&self) -> Rules {
        self.game.rules
    }

    pub fn turn(&self) -> Side {
        Side::BOTH[self.ply % 2]
    }

    /// The last move and the one before it.
    pub fn recent_moves(&self) -> [Point; 2] {
        let mut moves = self.moves().map(|(point, _)| point);
        std::array::from_fn(|_| moves.next().unwrap_or(Point::NONE))
    }

    /// The moves that led here, the latest first.
    pub fn moves(&self) -> impl Iterator<Item = (Point, Side)> {
        let turns = self.game.turns[..self.ply].iter().enumerate();
        turns.rev().map(|(ply, turn)| (turn.played, Side::BOTH[ply % 2]))
    }
}

/// Adds the positions that a search would ask the network about. `None` if a move is not legal.
pub fn add_game(played: PlayedGame, samples: &mut Vec<Sample>) -> Option<()> {
    let game = Arc::new(played);
    // The position is asked only for its threats, which no weights change.
    let mut position = Position::new(&Gomoku::new(game.rules), Network::blank());
    for (ply, (turn, value)) in game.turns.iter().zip(targets(&game.turns)).enumerate() {
        if turn.best != Point::NONE
            && let Some(candidates) = position.quiet_candidates()
        {
            let has_policy_target = turn.score > -DECISIVE && candidates.contains(turn.best);
            let best = if has_policy_target { turn.best } else { Point::NONE };
            samples.push(Sample { game: Arc::clone(&game), ply, value, candidates, best });
        }
        if !position.lines().board().is_empty(turn.played) {
            return None;
        }
        position.play(turn.played);
    }
    Some(())
}

/// Each position's score blended with those after it, as far as the best moves were played.
fn targets(turns: &[Turn]) -> Vec<f32> {
    let mut targets = vec![0.0; turns.len()];
    let mut next: Option<f32> = None;
    for (target, turn) in targets.iter_mut().zip(turns).rev() {
        let own = sigmoid(turn.score as f32 / SCORE_SCALE);
        *target = own;
        if let Some(later) = next
            && turn.played == turn.best
            && !score::is_decisive(turn.score)
        {
            *target += TD_LAMBDA * (1.0 - later - own);
        }
        next = Some(*target);
    }
    targets
}
