//! Attacks on a general. Few pieces ever line up with one, so these start from those pieces.

use super::attacks;
use super::bitboard::Bitboard;
use super::piece::Kind;
use super::position::{Position, Rule};
use super::square::{Move, Square};
use crate::model::{Side, simd};

/// What threatens one side's general.
#[derive(Clone, Copy, Debug, Default)]
pub struct CheckInfo {
    pub in_check: bool,
    /// Pieces of either side whose every move must be tried: the general, pinned pieces and
    /// cannons' screens.
    pub pinned: Bitboard,
    /// Points to which any move must be tried: those where it would screen a cannon, or in check
    /// those where it might help.
    pub critical: Bitboard,
}

impl Position {
    /// What threatens the general of the side to move.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn check_info(&self) -> CheckInfo {
        self.check_info_for(self.turn())
    }

    #[inline(always)]
    pub fn check_info_for(&self, side: Side) -> CheckInfo {
        let general = self.general(side);
        let enemy = self.side(!side);
        let mut pinned = Bitboard::of(general);
        let mut screens = Bitboard::EMPTY;
        let mut evasions = attacks::soldiers_to(general, !side) & enemy & self.kind(Kind::Soldier);
        for slider in attacks::cross(general) & enemy & self.sliders() {
            let path = attacks::between(general, slider);
            let blockers = path & self.occupied();
            let needed = usize::from(self.kind(Kind::Cannon).has(slider));
            if blockers.len() < needed {
                screens |= path;
            } else if blockers.len() <= needed + 1 {
                pinned |= blockers;
            }
            if blockers.len() == needed {
                evasions |= path | Bitboard::of(slider);
            }
        }
        for horse in attacks::horse_leaps(general) & enemy & self.kind(Kind::Horse) {
            let leg = attacks::horse_leg(horse, general);
            if leg.meets(self.occupied()) {
                pinned |= leg;
            } else {
                evasions |= leg | Bitboard::of(horse);
            }
        }
        let in_check = !evasions.is_empty();
        CheckInfo { in_check, pinned, critical: if in_check { evasions } else { screens } }
    }

    /// The pieces that check along a line. The generals never share a rank, so one that sees the
    /// other faces it on a file.
    #[inline(always)]
    fn sliders(&self) -> Bitboard {
        self.kind(Kind::Chariot) | self.kind(Kind::Cannon) | self.kind(Kind::General)
    }

    /// The pieces of `side` that would check a general on `square` if `occupied` were all that stood.
    #[inline(always)]
    pub fn checkers_with(&self, square: Square, side: Side, occupied: Bitboard) -> Bitboard {
        let pieces = self.side(side) & occupied;
        let mut checkers = attacks::soldiers_to(square, side) & pieces & self.kind(Kind::Soldier);
        for slider in attacks::cross(square) & pieces & self.sliders() {
            let screens = (attacks::between(square, slider) & occupied).len();
            if screens == usize::from(self.kind(Kind::Cannon).has(slider)) {
                checkers |= Bitboard::of(slider);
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
        simd::fastest(
            #[inline(always)]
            || self.checkers_with(self.general(side), !side, self.occupied()),
        )
    }

    pub fn is_in_check(&self) -> bool {
        self.rule() != Rule::Free
            && self.has_general(self.turn())
            && !self.checkers(self.turn()).is_empty()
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
    pub fn leaves_general_safe(&self, check_info: &CheckInfo, mv: Move) -> bool {
        if check_info.pinned.has(mv.from()) || check_info.critical.has(mv.to()) {
            self.checkers_after(mv, self.turn()).is_empty()
        } else {
            !check_info.in_check
        }
    }

    /// The points from which a piece of the side to move would check as the others stand.
    #[inline(always)]
    pub fn checking_points(&self, kind: Kind) -> Bitboard {
        let general = self.general(!self.turn());
        match kind {
            Kind::Chariot => self.occupancy().chariot_attacks(general),
            Kind::Cannon => self.occupancy().cannon_attacks(general),
            Kind::Horse => self.occupancy().horses_to(general),
            Kind::Soldier => attacks::soldiers_to(general, self.turn()),
            _ => Bitboard::EMPTY,
        }
    }

    /// Whether a legal move checks.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn gives_check(&self, mv: Move) -> bool {
        let general = self.general(!self.turn());
        let to = mv.to();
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
