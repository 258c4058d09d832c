//! Attacks on a general. Few pieces ever line up with one, so these start from those pieces.

use super::attacks;
use super::bitboard::Bitboard;
use super::piece::Kind;
use super::position::Position;
use super::square::{Move, Square};
use crate::game::Side;

/// What threatens one side's general.
#[derive(Clone, Copy, Debug, Default)]
pub struct Danger {
    pub in_check: bool,
    /// Pieces of either side whose every move must be tried: the general, pinned pieces and
    /// cannons' screens.
    pub tied: Bitboard,
    /// Points to which any move must be tried: those where it would screen a cannon, or in check
    /// those where it might help.
    pub doubtful: Bitboard,
}

impl Position {
    /// The danger to the side to move.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn danger(&self) -> Danger {
        self.danger_to(self.turn())
    }

    #[inline(always)]
    pub fn danger_to(&self, side: Side) -> Danger {
        let (general, enemy) = (self.general(side), self.side(!side));
        let mut tied = Bitboard::of(general);
        let mut screens = Bitboard::EMPTY;
        let mut remedies = attacks::soldiers_to(general, !side) & enemy & self.kind(Kind::Soldier);
        for shooter in attacks::cross(general) & enemy & self.shooters() {
            let path = attacks::between(general, shooter);
            let blockers = path & self.occupied();
            let needed = usize::from(self.kind(Kind::Cannon).has(shooter));
            if blockers.len() < needed {
                screens |= path;
            } else if blockers.len() <= needed + 1 {
                tied |= blockers;
            }
            if blockers.len() == needed {
                remedies |= path | Bitboard::of(shooter);
            }
        }
        for horse in attacks::horse_leaps(general) & enemy & self.kind(Kind::Horse) {
            let leg = attacks::horse_leg(horse, general);
            if leg.meets(self.occupied()) {
                tied |= leg;
            } else {
                remedies |= leg | Bitboard::of(horse);
            }
        }
        let in_check = !remedies.is_empty();
        Danger { in_check, tied, doubtful: if in_check { remedies } else { screens } }
    }

    /// The pieces that check along a line. The generals never share a rank, so one that sees the
    /// other faces it on a file.
    #[inline(always)]
    fn shooters(&self) -> Bitboard {
        self.kind(Kind::Chariot) | self.kind(Kind::Cannon) | self.kind(Kind::General)
    }

    /// The pieces of `side` that would check a general on `square` if `occupied` were all that stood.
    #[inline(always)]
    pub fn checkers_with(&self, square: Square, side: Side, occupied: Bitboard) -> Bitboard {
        let pieces = self.side(side) & occupied;
        let mut checkers = attacks::soldiers_to(square, side) & pieces & self.kind(Kind::Soldier);
        for shooter in attacks::cross(square) & pieces & self.shooters() {
            let screens = (attacks::between(square, shooter) & occupied).len();
            if screens == usize::from(self.kind(Kind::Cannon).has(shooter)) {
                checkers |= Bitboard::of(shooter);
            }
        }
        for horse in attacks::horse_leaps(square) & pieces & self.kind(Kind::Horse) {
            if !attacks::horse_leg(horse, square).meets(occupied) {
                checkers |= Bitboard::of(horse);
            }
        }
        checkers
    }

    /// The pieces that attack `side`'s general.
    pub fn checkers(&self, side: Side) -> Bitboard {
        self.checkers_with(self.general(side), !side, self.occupied())
    }

    pub fn is_in_check(&self) -> bool {
        self.has_general(self.turn()) && !self.checkers(self.turn()).is_empty()
    }

    #[inline(always)]
    pub fn occupied_after(&self, mv: Move) -> Bitboard {
        self.occupied() ^ Bitboard::of(mv.from()) | Bitboard::of(mv.to())
    }

    /// The pieces that would attack the mover's general after `mv`.
    #[inline(always)]
    pub fn checkers_after(&self, mv: Move, mover: Side) -> Bitboard {
        let general = self.general(mover);
        let general = if general == mv.from() { mv.to() } else { general };
        self.checkers_with(general, !mover, self.occupied_after(mv)) & !Bitboard::of(mv.to())
    }

    /// Whether a move that its piece can make leaves the mover's general safe.
    #[inline(always)]
    pub fn spares_general(&self, danger: &Danger, mv: Move) -> bool {
        if danger.tied.has(mv.from()) || danger.doubtful.has(mv.to()) {
            self.checkers_after(mv, self.turn()).is_empty()
        } else {
            !danger.in_check
        }
    }

    /// The points from which a piece of the side to move would check as the others stand.
    #[inline(always)]
    pub fn checking_points(&self, kind: Kind) -> Bitboard {
        let general = self.general(!self.turn());
        match kind {
            Kind::Chariot => self.occupancy().slides(general),
            Kind::Cannon => self.occupancy().jumps(general),
            Kind::Horse => self.occupancy().horses_to(general),
            Kind::Soldier => attacks::soldiers_to(general, self.turn()),
            _ => Bitboard::EMPTY,
        }
    }

    /// Whether a legal move checks.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn gives_check(&self, mv: Move) -> bool {
        let (general, to) = (self.general(!self.turn()), mv.to());
        let occupied = self.occupied_after(mv);
        let is_direct = if attacks::cross(general).has(to) {
            let screens = (attacks::between(general, to) & occupied).len();
            match self.mover(mv).kind {
                Kind::Chariot => screens == 0,
                Kind::Cannon => screens == 1,
                Kind::Soldier => attacks::soldiers_to(general, self.turn()).has(to),
                _ => false,
            }
        } else {
            attacks::horse_leaps(general).has(to)
                && self.kind(Kind::Horse).has(mv.from())
                && !attacks::horse_leg(to, general).meets(occupied)
        };
        let ends = Bitboard::of(mv.from()) | Bitboard::of(to);
        is_direct
            || (attacks::cross(general) | attacks::diagonal_neighbours(general)).meets(ends)
                && !self.checkers_with(general, self.turn(), occupied).is_empty()
    }
}
