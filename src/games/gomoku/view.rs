//! A position as a client draws it.

use super::rules::cell::Cell as Content;
use super::rules::game::{Gomoku, Move};
use super::rules::point::Point;
use super::rules::variant::Rule;
use crate::model::{Cell, Cells, Side};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub cells: Cells<Content>,
    pub turn: Side,
    pub last: Option<Move>,
    /// `None` under a rule that never forbids a point.
    pub forbidden: Option<Vec<Cell>>,
}

impl View {
    pub fn of(game: &Gomoku) -> Self {
        let rules = game.board.rules();
        let forbidden = rules.points().filter(|&point| game.is_forbidden(point));
        Self {
            cells: game.board.cells(),
            turn: game.turn,
            last: game.moves.last().copied(),
            forbidden: (rules.rule == Rule::Renju).then(|| forbidden.map(Point::cell).collect()),
        }
    }
}
