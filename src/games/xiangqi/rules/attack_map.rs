//! The points that one side attacks.

use super::attacks;
use super::bitboard::Bitboard;
use super::piece::{Kind, Piece};
use super::position::Position;
use crate::model::Side;

#[derive(Clone, Copy, Debug, Default)]
pub struct AttackMap {
    /// By soldiers, advisors and elephants.
    pub by_lesser: Bitboard,
    /// By horses and cannons.
    pub by_minor: Bitboard,
    pub all: Bitboard,
    /// By two pieces or more, of which one at most is a soldier.
    pub twice: Bitboard,
}

impl AttackMap {
    /// Also shows `note` each major piece's place in its piece list, and where it slides or leaps, pieces included.
    #[inline(always)]
    pub fn of(
        position: &Position,
        side: Side,
        mut note: impl FnMut(Kind, usize, Bitboard),
    ) -> Self {
        let occupancy = position.occupancy();
        let all = attacks::of_soldiers(position.pieces(side, Kind::Soldier), side);
        let mut map = Self { all, ..Self::default() };
        for &from in position.squares(side, Kind::Advisor) {
            map.add(occupancy.attacks(Piece { side, kind: Kind::Advisor }, from));
        }
        for &from in position.squares(side, Kind::Elephant) {
            map.add(occupancy.attacks(Piece { side, kind: Kind::Elephant }, from));
        }
        map.by_lesser = map.all;
        for (slot, &from) in position.squares(side, Kind::Horse).iter().enumerate() {
            let leaps = occupancy.attacks(Piece { side, kind: Kind::Horse }, from);
            map.by_minor = map.add(leaps) | map.by_minor;
            note(Kind::Horse, slot, leaps);
        }
        for (slot, &from) in position.squares(side, Kind::Cannon).iter().enumerate() {
            map.by_minor = map.add(occupancy.cannon_attacks(from)) | map.by_minor;
            note(Kind::Cannon, slot, occupancy.chariot_attacks(from));
        }
        for (slot, &from) in position.squares(side, Kind::Chariot).iter().enumerate() {
            note(Kind::Chariot, slot, map.add(occupancy.chariot_attacks(from)));
        }
        map.add(occupancy.attacks(Piece { side, kind: Kind::General }, position.general(side)));
        map
    }

    #[inline(always)]
    fn add(&mut self, attacks: Bitboard) -> Bitboard {
        self.twice |= self.all & attacks;
        self.all |= attacks;
        attacks
    }
}
