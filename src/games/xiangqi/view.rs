//! A position as a client draws it.

use super::rules::game::Xiangqi;
use super::rules::piece::Piece;
use super::rules::square::{Move, Square};
use crate::model::{Cells, Side};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// Row 0 is rank 9, and column 0 is file `a`.
    pub cells: Cells<Option<Piece>>,
    pub turn: Side,
    pub last: Option<Move>,
    pub is_check: bool,
    /// The pieces that give check.
    pub checkers: Vec<Square>,
    /// The position's hash.
    pub key: u64,
}

impl View {
    pub fn of(game: &Xiangqi) -> Self {
        let position = game.position();
        let is_check = position.is_in_check();
        let mut checkers = Vec::new();
        if is_check {
            checkers.extend(position.checkers(position.turn()));
        }
        Self {
            cells: position.cells(),
            turn: position.turn(),
            last: game.last().map(|played| played.mv),
            is_check,
            checkers,
            key: position.key(),
        }
    }
}
