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
    /// By two pieces or more, of which one at most is a soldier.
    pub twice: Bitboard,
}

impl Control {
    /// Also shows `note` each major piece's place in its roster, and where it slides or leaps, pieces included.
    #[inline(always)]
    pub fn of(
        position: &Position,
        side: Side,
        mut note: impl FnMut(Kind, usize, Bitboard),
    ) -> Self {
        let occupancy = position.occupancy();
        let all = attacks::of_soldiers(position.pieces(side, Kind::Soldier), side);
        let mut control = Self { all, ..Self::default() };
        for &from in position.squares(side, Kind::Advisor) {
            control.add(occupancy.attacks(Piece { side, kind: Kind::Advisor }, from));
        }
        for &from in position.squares(side, Kind::Elephant) {
            control.add(occupancy.attacks(Piece { side, kind: Kind::Elephant }, from));
        }
        control.by_lesser = control.all;
        for (slot, &from) in position.squares(side, Kind::Horse).iter().enumerate() {
            let leaps = occupancy.attacks(Piece { side, kind: Kind::Horse }, from);
            control.by_minor = control.add(leaps) | control.by_minor;
            note(Kind::Horse, slot, leaps);
        }
        for (slot, &from) in position.squares(side, Kind::Cannon).iter().enumerate() {
            control.by_minor = control.add(occupancy.jumps(from)) | control.by_minor;
            note(Kind::Cannon, slot, occupancy.slides(from));
        }
        for (slot, &from) in position.squares(side, Kind::Chariot).iter().enumerate() {
            note(Kind::Chariot, slot, control.add(occupancy.slides(from)));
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
