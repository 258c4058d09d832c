//! What stands on a point.

use crate::model::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Black,
    White,
    Empty,
    Margin,
}

impl Cell {
    pub fn stone(side: Side) -> Self {
        match side {
            Side::First => Self::Black,
            Side::Second => Self::White,
        }
    }

    pub fn owner(self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self == Self::stone(side))
    }

    /// The character in `cells` and in a FEN.
    pub fn letter(self) -> char {
        match self {
            Self::Black => 'x',
            Self::White => 'o',
            Self::Empty | Self::Margin => '.',
        }
    }
}
