//! A position with guesses at its worth and its best moves, at any win length.

use crate::games::gomoku::Gomoku;
use crate::games::gomoku::eval::{Evaluator, LOGIT, Network};
use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::rules::point_set::PointSet;
use crate::games::gomoku::rules::variant::FIVE;
use crate::games::gomoku::search::any_length::Windows;
use crate::games::gomoku::search::five::Position;
use crate::search::Score;

/// The worth of a game's position to the side to move.
pub fn evaluate(game: &Gomoku) -> Score {
    if game.board.rules().win == FIVE {
        Evaluator::new(Network::built_in(), &game.board).value(game.turn)
    } else {
        Windows::new(&game.board, game.turn).evaluate()
    }
}

pub struct Guided {
    pub position: Position<'static>,
    /// It stands in for the network at other win lengths.
    windows: Option<Windows>,
}

impl Guided {
    pub fn new(game: &Gomoku) -> Self {
        let is_for_five = game.board.rules().win == FIVE;
        Self {
            position: Position::new(game, Network::built_in()),
            windows: if is_for_five { None } else { Some(Windows::new(&game.board, game.turn)) },
        }
    }

    /// `Point::NONE` is a pass, which only Renju has.
    pub fn play(&mut self, point: Point) {
        if point == Point::NONE {
            return self.position.pass();
        }
        self.position.play(point);
        if let Some(windows) = &mut self.windows {
            windows.play(point);
        }
    }

    pub fn undo(&mut self) {
        let [point, _] = self.position.recent_moves();
        if point == Point::NONE {
            return self.position.undo_pass();
        }
        self.position.undo();
        if let Some(windows) = &mut self.windows {
            windows.undo(point);
        }
    }

    /// For the side to move.
    pub fn evaluate(&mut self) -> Score {
        match &self.windows {
            Some(windows) => windows.evaluate(),
            None => self.position.evaluate(),
        }
    }

    /// For the side to move after these stones.
    pub fn evaluate_after(&mut self, points: &[Point]) -> Score {
        for &point in points {
            self.play(point);
        }
        let score = self.evaluate();
        for _ in points {
            self.undo();
        }
        score
    }

    /// The legal ones of `points`, each with its chance of being the best.
    pub fn chances(&mut self, points: &PointSet) -> Vec<(Point, f32)> {
        let mut rated = Vec::with_capacity(64);
        if let Some(windows) = &self.windows {
            let odds = |point| (windows.move_score(point) as f32 + 1.0).powi(2);
            points.for_each(|point| rated.push((point, odds(point))));
        } else {
            let odds = |logit: i32| (logit as f32 / LOGIT as f32).clamp(-50.0, 50.0).exp2();
            self.position.policy(points, |point, logit| rated.push((point, odds(logit))));
            rated.retain(|&(point, _)| !self.position.is_forbidden(point));
        }
        let sum: f32 = rated.iter().map(|&(_, odds)| odds).sum();
        for (_, odds) in &mut rated {
            *odds /= sum;
        }
        rated
    }
}
