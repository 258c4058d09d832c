//! The games, by name.

use strum::{EnumIter, EnumString, IntoStaticStr, VariantNames};

use super::side::{Colour, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[derive(EnumIter, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum GameKind {
    Snake,
    Gomoku,
    Xiangqi,
}

impl GameKind {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The first and second side's; `None` in a game of one player.
    pub const fn colours(self) -> Option<[Colour; 2]> {
        match self {
            Self::Snake => None,
            Self::Gomoku => Some([Colour::Black, Colour::White]),
            Self::Xiangqi => Some([Colour::Red, Colour::Black]),
        }
    }

    pub const fn has_two_sides(self) -> bool {
        self.colours().is_some()
    }

    pub fn colour(self, side: Side) -> Option<Colour> {
        Some(self.colours()?[side.index()])
    }

    pub fn side(self, colour: Colour) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.colour(side) == Some(colour))
    }
}
