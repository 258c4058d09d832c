//! The points that one side attacks.

use super::attacks;
use super::bitboard::Bitboard;
use super::piece::{Kind, Piece};
use super::position::Position;
use super::square::Square;
use crate::game::Side;

#[derive(Clone, Copy, Debug, Default)]
pub struct Control {
    /// By soldiers, advisors and elephants.
    pub by_lesser: Bitboard,
    /// By horses and cannons.
    pub by_minor: Bitboard,
    pub all: Bitboard,
    /// By two pieces or more, of which one at most is a soldier.
    pub twice: Bitboard,
}

impl Control {
    /// Also shows `note` each major piece's point and where it slides or leaps, pieces included.
    #[inline(always)]
    pub fn of(
        position: &Position,
        side: Side,
        mut note: impl FnMut(Kind, Square, Bitboard),
    ) -> Self {
        let occupancy = position.occupancy();
        let all = attacks::of_soldiers(position.pieces(side, Kind::Soldier), side);
        let mut control = Self { all, ..Self::default() };
        for from in position.pieces(side, Kind::Advisor) {
            control.add(occupancy.attacks(Piece { side, kind: Kind::Advisor }, from));
        }
        for from in position.pieces(side, Kind::Elephant) {
            control.add(occupancy.attacks(Piece { side, kind: Kind::Elephant }, from));
        }
        control.by_lesser = control.all;
        for from in position.pieces(side, Kind::Horse) {
            let leaps = occupancy.attacks(Piece { side, kind: Kind::Horse }, from);
            control.by_minor = control.add(leaps) | control.by_minor;
            note(Kind::Horse, from, leaps);
        }
        for from in position.pieces(side, Kind::Cannon) {
            control.by_minor = control.add(occupancy.jumps(from)) | control.by_minor;
            note(Kind::Cannon, from, occupancy.slides(from));
        }
        for from in position.pieces(side, Kind::Chariot) {
            note(Kind::Chariot, from, control.add(occupancy.slides(from)));
        }
        control.add(occupancy.attacks(Piece { side, kind: Kind::General }, position.general(side)));
        control
    }

    #[inline(always)]
    fn add(&mut self, attacks: Bitboard) -> Bitboard {
        self.twice |= self.all & attacks;
        self.all |= attacks;
        attacks
    }
}
