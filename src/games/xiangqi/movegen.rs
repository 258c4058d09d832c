//! Legal moves. Few moves can expose a general, so only those are tried.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::attacks;
use super::bitboard::Bitboard;
use super::piece::{Kind, Piece};
use super::position::{Position, Rule};
use super::simd::fastest;
use super::square::{Move, Square};

/// Chariots and cannons have 17 moves each at most, horses 8, soldiers 3, the rest 4 or 5.
pub const MOST_MOVES: usize = 128;
pub type Moves = ArrayVec<Move, MOST_MOVES>;

/// Shallower counts finish well within a millisecond, and need not look for a stop.
const STOPPABLE_DEPTH: u32 = 3;

/// What threatens the general of the side to move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Danger {
    pub in_check: bool,
    /// Pieces whose every move must be tried: the general, pinned pieces and cannons' screens.
    tied: Bitboard,
    /// Points to which any move must be tried: those where it would screen a cannon, or in check
    /// those where it might help.
    doubtful: Bitboard,
}

impl Position {
    #[inline]
    pub fn danger(&self) -> Danger {
        let (general, enemy) = (self.general(self.turn()), self.side(!self.turn()));
        let mut tied = Bitboard::of(general);
        let mut screens = Bitboard::EMPTY;
        let mut remedies =
            attacks::soldiers_to(general, !self.turn()) & enemy & self.kind(Kind::Soldier);
        let cannons = self.kind(Kind::Cannon);
        let shooters = self.kind(Kind::Chariot) | self.kind(Kind::General) | cannons;
        for shooter in attacks::cross(general) & enemy & shooters {
            let path = attacks::between(general, shooter);
            let mut blockers = path & self.occupied();
            if cannons.has(shooter) {
                if blockers.is_empty() {
                    screens |= path;
                    continue;
                }
                blockers = blockers.rest();
            }
            if blockers.is_empty() {
                remedies |= path | Bitboard::of(shooter);
            }
            if blockers.rest().is_empty() {
                tied |= path & self.occupied();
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

    /// Where `piece` can go from `from`, whatever becomes of its general.
    #[inline(always)]
    pub fn targets(&self, piece: Piece, from: Square) -> Bitboard {
        let mut targets = self.occupancy().attacks(piece, from);
        if piece.kind == Kind::Cannon {
            targets = targets & self.occupied() | self.occupancy().slides(from) & !self.occupied();
        }
        targets & !self.side(piece.side)
    }

    /// Those of `targets` that leave the general safe.
    #[inline(always)]
    fn safe_targets(&self, danger: &Danger, from: Square, targets: Bitboard) -> Bitboard {
        let doubtful = if danger.tied.has(from) { targets } else { targets & danger.doubtful };
        let sure = if danger.in_check { Bitboard::EMPTY } else { targets ^ doubtful };
        if doubtful.is_empty() { sure } else { sure | self.try_targets(from, doubtful) }
    }

    fn try_targets(&self, from: Square, targets: Bitboard) -> Bitboard {
        let mut safe = Bitboard::EMPTY;
        for to in targets {
            if self.checkers_after(Move::new(from, to), self.turn()).is_empty() {
                safe |= Bitboard::of(to);
            }
        }
        safe
    }

    /// [`Self::each_mover`], until `visit` has seen enough.
    #[inline(always)]
    fn visit_safe(
        &self,
        danger: &Danger,
        within: Bitboard,
        mut visit: impl FnMut(Piece, Square, Bitboard) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // Spelt out kind by kind, so that each loop is compiled for its own piece.
        macro_rules! visit_kinds {
            ($($kind:ident)*) => {$(
                let piece = Piece { side: self.turn(), kind: Kind::$kind };
                for from in self.pieces(piece.side, piece.kind) {
                    let targets = self.targets(piece, from) & within;
                    visit(piece, from, self.safe_targets(danger, from, targets))?;
                }
            )*};
        }
        visit_kinds!(Chariot Cannon Horse Soldier Elephant Advisor General);
        ControlFlow::Continue(())
    }

    /// Gives `take` each piece of the side to move, with its safe moves to points of `within`.
    #[inline(always)]
    pub fn each_mover(
        &self,
        danger: &Danger,
        within: Bitboard,
        mut take: impl FnMut(Piece, Square, Bitboard),
    ) {
        let _ = self.visit_safe(
            danger,
            within,
            #[inline(always)]
            |piece, from, targets| {
                take(piece, from, targets);
                ControlFlow::Continue(())
            },
        );
    }

    /// Gives `take` each move to a point of `within` that leaves the mover's general safe.
    #[inline(always)]
    pub fn each_safe_move(&self, danger: &Danger, within: Bitboard, mut take: impl FnMut(Move)) {
        self.each_mover(
            danger,
            within,
            #[inline(always)]
            |_, from, targets| {
                for to in targets {
                    take(Move::new(from, to));
                }
            },
        );
    }

    pub fn has_safe_move(&self, danger: &Danger) -> bool {
        let stop_at_one = |_, _, targets: Bitboard| {
            if targets.is_empty() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        self.visit_safe(danger, Bitboard::ALL, stop_at_one).is_break()
    }

    /// Whether any pair of points is a move that leaves the general safe.
    #[inline]
    pub fn is_safe_move(&self, danger: &Danger, mv: Move) -> bool {
        self.piece_at(mv.from()).is_some_and(|piece| {
            piece.side == self.turn()
                && self.targets(piece, mv.from()).has(mv.to())
                && !self.safe_targets(danger, mv.from(), Bitboard::of(mv.to())).is_empty()
        })
    }

    /// The general's flight at the other, which the casual rules allow when they face.
    pub fn flight(&self) -> Option<Move> {
        let (own, other) = (self.general(self.turn()), self.general(!self.turn()));
        self.occupancy().gaze(own).has(other).then(|| Move::new(own, other))
    }

    /// The moves that the position's rule allows.
    pub fn legal_moves(&self) -> Moves {
        let mut moves = Moves::new();
        match self.rule() {
            Rule::Standard => self.each_safe_move(&self.danger(), Bitboard::ALL, |m| moves.push(m)),
            Rule::Capture if self.has_general(self.turn()) => {
                self.each_safe_move(&Danger::default(), Bitboard::ALL, |mv| moves.push(mv));
                moves.extend(self.flight());
            }
            Rule::Capture => {}
        }
        moves
    }

    pub fn has_legal_move(&self) -> bool {
        match self.rule() {
            Rule::Standard => self.has_safe_move(&self.danger()),
            Rule::Capture => {
                self.has_general(self.turn())
                    && (self.has_safe_move(&Danger::default()) || self.flight().is_some())
            }
        }
    }

    #[inline(always)]
    fn count_legal_moves(&self) -> u64 {
        if self.rule() == Rule::Capture {
            return self.legal_moves().len() as u64;
        }
        let mut count = 0;
        self.each_mover(
            &self.danger(),
            Bitboard::ALL,
            #[inline(always)]
            |_, _, targets| count += targets.len(),
        );
        count as u64
    }

    /// Nearly all of `perft`'s time, so this part gets the processor's bit counting.
    #[inline(always)]
    fn count_two_plies(&mut self) -> u64 {
        let mut nodes = 0;
        for &mv in &self.legal_moves() {
            let captured = self.make(mv);
            nodes += self.count_legal_moves();
            self.unmake(mv, captured);
        }
        nodes
    }

    /// Counts the lines of `depth` moves.
    pub fn perft(&mut self, depth: u32, stopped: &dyn Fn() -> bool) -> u64 {
        match depth {
            0 => return 1,
            1 => return self.count_legal_moves(),
            2 => {
                return fastest(
                    #[inline(always)]
                    || self.count_two_plies(),
                );
            }
            STOPPABLE_DEPTH.. if stopped() => return 0,
            _ => {}
        }
        let mut nodes = 0;
        for &mv in &self.legal_moves() {
            let captured = self.make(mv);
            nodes += self.perft(depth - 1, stopped);
            self.unmake(mv, captured);
        }
        nodes
    }
}
