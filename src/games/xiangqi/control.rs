//! The points that one side attacks.

use super::attacks;
use super::bitboard::Bitboard;
use super::piece::{Kind, Piece};
use super::position::Position;
use crate::game::Side;

#[derive(Clone, Copy, Debug, Default)]
pub struct Control {
    /// By soldiers, advisors and elephants.
    pub by_lesser: Bitboard,
    /// By horses and cannons.
    pub by_minor: Bitboard,
    pub all: Bitboard,
    /// By two pieces or more.
    pub twice: Bitboard,
    /// The points of the far palace that the general sees.
    pub general_file: Bitboard,
}

impl Control {
    #[inline(always)]
    pub fn of(position: &Position, side: Side) -> Self {
        let mut control = Self::default();
        control.add(position, side, Kind::Soldier);
        control.add(position, side, Kind::Advisor);
        control.add(position, side, Kind::Elephant);
        control.by_lesser = control.all;
        control.by_minor =
            control.add(position, side, Kind::Horse) | control.add(position, side, Kind::Cannon);
        control.add(position, side, Kind::Chariot);
        control.add(position, side, Kind::General);
        control.general_file =
            position.occupancy().slides(position.general(side)) & attacks::palace(!side);
        control
    }

    /// Adds the attacks of one kind of piece, and returns them.
    #[inline(always)]
    fn add(&mut self, position: &Position, side: Side, kind: Kind) -> Bitboard {
        let mut by_kind = Bitboard::EMPTY;
        for from in position.pieces(side, kind) {
            let attacks = position.occupancy().attacks(Piece { side, kind }, from);
            self.twice |= self.all & attacks;
            self.all |= attacks;
            by_kind |= attacks;
        }
        by_kind
    }
}
