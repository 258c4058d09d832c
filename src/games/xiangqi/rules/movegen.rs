//! Legal moves. Few moves can expose a general, so only those are tried.

use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;

use super::attacks;
use super::bitboard::Bitboard;
use super::check::Danger;
use super::piece::{Kind, Piece};
use super::position::{Position, Rule};
use super::square::{Move, Square};
use crate::search::simd::fastest;

/// Chariots and cannons have 17 moves each at most, horses 8, soldiers 3, the rest 4 or 5.
pub const MOST_MOVES: usize = 128;
pub type Moves = ArrayVec<Move, MOST_MOVES>;

/// Shallower counts finish well within a millisecond, and need not look for a stop.
const STOPPABLE_DEPTH: u32 = 3;

impl Position {
    /// Where `piece` can go from `from`, whatever becomes of its general.
    #[inline(always)]
    pub fn targets(&self, piece: Piece, from: Square) -> Bitboard {
        let mut targets = self.occupancy().attacks(piece, from);
        if piece.kind == Kind::Cannon {
            targets = targets & self.occupied() | self.occupancy().slides(from) & !self.occupied();
        }
        targets & !self.side(piece.side)
    }

    /// Shows `visit` the pieces of the side to move, each with its moves to the points that `within`
    /// gives for its kind, safe for the general or not. Pieces that have none may be left out.
    /// The order depends on how the position arose.
    #[inline(always)]
    pub fn visit_ranges(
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
                let (piece, wanted) = (Piece { side, kind: Kind::$kind }, within(Kind::$kind));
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
    fn safe_targets(&self, danger: &Danger, from: Square, targets: Bitboard) -> Bitboard {
        let doubtful = if danger.tied.has(from) { targets } else { targets & danger.doubtful };
        let sure = if danger.in_check { Bitboard::EMPTY } else { targets ^ doubtful };
        if doubtful.is_empty() { sure } else { sure | self.try_targets(from, doubtful) }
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
    pub fn each_safe_move(&self, danger: &Danger, mut take: impl FnMut(Move)) {
        let _ = self.visit_in_order(
            |kind| self.pieces(self.turn(), kind),
            |_| Bitboard::ALL,
            #[inline(always)]
            |_, from, targets| {
                for to in self.safe_targets(danger, from, targets) {
                    take(Move::new(from, to));
                }
                Continue(())
            },
        );
    }

    pub fn has_safe_move(&self, danger: &Danger) -> bool {
        let stop_at_one = |_, from, targets| {
            if self.safe_targets(danger, from, targets).is_empty() {
                Continue(())
            } else {
                Break(())
            }
        };
        self.visit_ranges(|_| Bitboard::ALL, stop_at_one).is_break()
    }

    /// Whether any pair of points is a move of the side to move, safe for the general or not.
    #[inline(always)]
    pub fn is_possible(&self, mv: Move) -> bool {
        self.piece_at(mv.from()).is_some_and(
            #[inline(always)]
            |piece| piece.side == self.turn() && self.targets(piece, mv.from()).has(mv.to()),
        )
    }

    /// Whether any pair of points is a move that leaves the general safe.
    pub fn is_safe_move(&self, danger: &Danger, mv: Move) -> bool {
        self.is_possible(mv) && self.spares_general(danger, mv)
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
            Rule::Standard => self.each_safe_move(&self.danger(), |m| moves.push(m)),
            Rule::Capture if self.has_general(self.turn()) => {
                self.each_safe_move(&Danger::default(), |mv| moves.push(mv));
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

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn count_legal_moves(&self) -> u64 {
        if self.rule() == Rule::Capture {
            return self.legal_moves().len() as u64;
        }
        let (danger, mut count) = (self.danger(), 0);
        let _ = self.visit_ranges(
            |_| Bitboard::ALL,
            #[inline(always)]
            |_, from, targets| {
                count += self.safe_targets(&danger, from, targets).len();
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
