//! A point as Gomocup writes it.

use std::fmt;

use crate::games::{AnyMove, gomoku};
use crate::model::Cell;

/// Column first, from 0 at the top left. It may lie on no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Point {
    pub x: i128,
    pub y: i128,
}

impl Point {
    /// Yixin-Board's word for a pass.
    pub const PASS: Self = Self { x: -1, y: -1 };

    /// Where a move puts or offers a stone.
    pub fn of_move(mv: AnyMove) -> Option<Self> {
        let AnyMove::Gomoku(mv) = mv else { return None };
        Some(mv.target()?.cell().into())
    }

    /// For a point that is known to lie on the board.
    pub fn on_board(self) -> gomoku::Point {
        gomoku::Point::new(self.y as usize, self.x as usize)
    }

    /// As Yixin-Board's opening messages have it.
    pub fn spaced(self) -> String {
        format!("{} {}", self.x, self.y)
    }
}

impl From<Cell> for Point {
    fn from(Cell { row, col }: Cell) -> Self {
        Self { x: col.into(), y: row.into() }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}
