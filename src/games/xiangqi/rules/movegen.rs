//! Legal moves. Few moves can expose a general, so only those are tried.

use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::attacks;
use super::bitboard::Bitboard;
use super::check::CheckInfo;
use super::piece::{Kind, Piece};
use super::position::{Position, Rule};
use super::square::{Move, Square};
use crate::model::simd::fastest;

/// Chariots and cannons have 17 moves each at most, horses 8, soldiers 3, the rest 4 or 5.
pub const MAX_MOVES: usize = 128;
pub type Moves = ArrayVec<Move, MAX_MOVES>;

/// Shallower counts finish well within a millisecond, and need not look for a stop.
const STOPPABLE_DEPTH: u32 = 3;

impl Position {
    /// Where `piece` can go from `from`, whatever becomes of its general.
    #[inline(always)]
    pub fn targets(&self, piece: Piece, from: Square) -> Bitboard {
        let mut targets = self.occupancy().attacks(piece, from);
        if piece.kind == Kind::Cannon {
            targets = targets & self.occupied()
                | self.occupancy().chariot_attacks(from) & !self.occupied();
        }
        targets & !self.side(piece.side)
    }

    /// Shows `visit` the pieces of the side to move, each with its moves to the points that `within`
    /// gives for its kind, safe for the general or not. Pieces that have none may be left out.
    /// The order depends on how the position arose.
    #[inline(always)]
    pub fn visit_pseudo_legal(
        &self,
        within: impl Fn(Kind) -> Bitboard,
        visit: impl FnMut(Piece, Square, Bitboard) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.visit_in_order(|kind| self.squares(self.turn(), kind).iter().copied(), within, visit)
    }

    #[inline(always)]
    fn visit_in_order<S: IntoIterator<Item = Square>>(
        &self,
        squares: impl Fn(Kind) -> S,
        within: impl Fn(Kind) -> Bitboard,
        mut visit: impl FnMut(Piece, Square, Bitboard) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let side = self.turn();
        // Spelt out kind by kind, so that each loop is compiled for its own piece.
        macro_rules! visit_kinds {
            ($($kind:ident in $bounds:expr;)*) => {$(
                let piece = Piece { side, kind: Kind::$kind };
                let wanted = within(Kind::$kind);
                if $bounds.is_none_or(|bounds: Bitboard| wanted.meets(bounds)) {
                    for from in squares(piece.kind) {
                        visit(piece, from, self.targets(piece, from) & wanted)?;
                    }
                }
            )*};
        }
        visit_kinds! {
            Chariot in None;
            Cannon in None;
            Horse in None;
            Soldier in Some(attacks::of_soldiers(self.pieces(side, Kind::Soldier), side));
            Elephant in Some(attacks::elephant_points(side));
            Advisor in Some(attacks::palace(side));
            General in Some(attacks::palace(side));
        }
        Continue(())
    }

    /// Those of `targets` that leave the general safe.
    #[inline(always)]
    fn safe_targets(&self, check_info: &CheckInfo, from: Square, targets: Bitboard) -> Bitboard {
        let critical =
            if check_info.pinned.has(from) { targets } else { targets & check_info.critical };
        let sure = if check_info.in_check { Bitboard::EMPTY } else { targets ^ critical };
        if critical.is_empty() { sure } else { sure | self.try_targets(from, critical) }
    }

    #[inline(always)]
    fn try_targets(&self, from: Square, targets: Bitboard) -> Bitboard {
        let mut safe = Bitboard::EMPTY;
        for to in targets {
            if self.checkers_after(Move::new(from, to), self.turn()).is_empty() {
                safe |= Bitboard::of(to);
            }
        }
        safe
    }

    /// Gives `take` each move that leaves the mover's general safe, in an order that depends on
    /// the position alone.
    #[inline(always)]
    pub fn each_safe_move(&self, check_info: &CheckInfo, mut take: impl FnMut(Move)) {
        let _ = self.visit_in_order(
            |kind| self.pieces(self.turn(), kind),
            |_| Bitboard::ALL,
            #[inline(always)]
            |_, from, targets| {
                for to in self.safe_targets(check_info, from, targets) {
                    take(Move::new(from, to));
                }
                Continue(())
            },
        );
    }

    pub fn has_safe_move(&self, check_info: &CheckInfo) -> bool {
        let stop_at_one = |_, from, targets| {
            if self.safe_targets(check_info, from, targets).is_empty() {
                Continue(())
            } else {
                Break(())
            }
        };
        self.visit_pseudo_legal(|_| Bitboard::ALL, stop_at_one).is_break()
    }

    /// Whether any pair of points is a move of the side to move, safe for the general or not.
    #[inline(always)]
    pub fn is_pseudo_legal(&self, mv: Move) -> bool {
        self.piece_at(mv.from()).is_some_and(
            #[inline(always)]
            |piece| piece.side == self.turn() && self.targets(piece, mv.from()).has(mv.to()),
        )
    }

    /// Whether any pair of points is a move that leaves the general safe.
    pub fn is_safe_move(&self, check_info: &CheckInfo, mv: Move) -> bool {
        self.is_pseudo_legal(mv) && self.leaves_general_safe(check_info, mv)
    }

    /// The general's capture of the other along the file, which the casual rules allow when they face.
    pub fn flying_general(&self) -> Option<Move> {
        let own = self.general(self.turn());
        let other = self.general(!self.turn());
        if self.occupancy().general_sight(own).has(other) {
            Some(Move::new(own, other))
        } else {
            None
        }
    }

    /// A move that takes the other general, as only the casual rules allow.
    #[inline(always)]
    pub fn general_capture(&self) -> Option<Move> {
        if self.rule() == Rule::Standard || !self.has_general(self.turn()) {
            return None;
        }
        let other = !self.turn();
        self.checkers(other).first().map(|from| Move::new(from, self.general(other)))
    }

    /// Whether neither side has anything left to win with.
    #[inline(always)]
    pub fn is_dead(&self) -> bool {
        self.attacking_pieces().is_empty() && self.general_capture().is_none()
    }

    /// The moves that leave the general safe: under the standard rules, the legal ones.
    #[inline(always)]
    pub fn safe_moves(&self) -> Moves {
        let mut moves = Moves::new();
        self.each_safe_move(&self.check_info(), |mv| moves.push(mv));
        moves
    }

    /// The moves that the position's rule allows. Those of the free rule are in `free_moves`.
    pub fn legal_moves(&self) -> Moves {
        let mut moves = Moves::new();
        match self.rule() {
            Rule::Standard => self.each_safe_move(&self.check_info(), |m| moves.push(m)),
            Rule::Capture if self.has_general(self.turn()) => {
                self.each_safe_move(&CheckInfo::default(), |mv| moves.push(mv));
                moves.extend(self.flying_general());
            }
            Rule::Capture | Rule::Free => {}
        }
        moves
    }

    /// Each legal move alike. Every piece has as many lots as its kind can have moves, and lots are
    /// drawn until one is a legal move: that takes two or three, and so spares listing them all.
    pub fn random_move(&self, dice: &mut impl Rng) -> Option<Move> {
        /// In the order of the kinds.
        const MAX_TARGETS: [u32; Kind::COUNT] = [3, 4, 4, 8, 17, 17, 4];
        const MAX_DRAWS: usize = 16;
        if self.rule() == Rule::Free {
            return self.free_moves().choose(dice).copied();
        }
        let side = self.turn();
        let drawn = fastest(
            #[inline(always)]
            || {
                // Where each kind's lots begin, and where the last end.
                let mut bounds = [0; Kind::COUNT + 1];
                for (index, kind) in Kind::ALL.into_iter().enumerate() {
                    let pieces = self.pieces(side, kind).len() as u32;
                    bounds[index + 1] = bounds[index] + pieces * MAX_TARGETS[index];
                }
                let draws = if self.rule() == Rule::Standard { MAX_DRAWS } else { 0 };
                for _ in 0..draws {
                    let lot = dice.random_range(0..bounds[Kind::COUNT]);
                    let index = bounds[1..].iter().filter(|&&end| end <= lot).count();
                    let (kind, each, lot) =
                        (Kind::ALL[index], MAX_TARGETS[index], lot - bounds[index]);
                    let from = self.pieces(side, kind).into_iter().nth((lot / each) as usize)?;
                    let targets = self.targets(Piece { side, kind }, from);
                    if let Some(to) = targets.into_iter().nth((lot % each) as usize)
                        && self.checkers_after(Move::new(from, to), side).is_empty()
                    {
                        return Some(Move::new(from, to));
                    }
                }
                None
            },
        );
        drawn.or_else(|| self.legal_moves().choose(dice).copied())
    }

    pub fn has_legal_move(&self) -> bool {
        match self.rule() {
            Rule::Standard => self.has_safe_move(&self.check_info()),
            Rule::Capture => {
                self.has_general(self.turn())
                    && (self.has_safe_move(&CheckInfo::default())
                        || self.flying_general().is_some())
            }
            Rule::Free => !self.free_moves().is_empty(),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn count_legal_moves(&self) -> u64 {
        if self.rule() == Rule::Capture {
            return self.legal_moves().len() as u64;
        }
        self.count_safe_moves(&self.check_info())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn count_safe_moves(&self, check_info: &CheckInfo) -> u64 {
        let mut count = 0;
        let _ = self.visit_pseudo_legal(
            |_| Bitboard::ALL,
            #[inline(always)]
            |_, from, targets| {
                count += self.safe_targets(check_info, from, targets).len();
                Continue(())
            },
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
