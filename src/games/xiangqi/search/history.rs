//! What one thread has learnt of which moves cut off, and of how the evaluation errs.

use super::tuning::*;
use crate::games::xiangqi::rules::bitboard::Bitboard;
use crate::games::xiangqi::rules::piece::{Kind, Piece};
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::{Move, Square};
use crate::search::Score;

const ARRIVALS: usize = Piece::COUNT * Square::COUNT;
const CORRECTION_SLOTS: usize = 1 << 14;

/// A piece and the point that it moves to. The default, Red's soldier on `a0`, is no move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Arrival(u16);

impl Arrival {
    #[inline(always)]
    pub fn new(piece: Piece, to: Square) -> Self {
        Self((piece.index() * Square::COUNT + to.index()) as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0.into()
    }
}

/// What a quiet move's history depends on, besides the move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context {
    /// The last move and the one before it.
    pub earlier: [Arrival; 2],
    /// The points that the other side attacks.
    pub attacked: Bitboard,
}

pub struct History {
    /// By side and whether each end is attacked, then by the two ends.
    quiet: Box<[[[i16; Square::COUNT]; Square::COUNT]; 8]>,
    /// By an earlier move, then by this one.
    sequel: Box<[[[i16; Square::COUNT]; Piece::COUNT]; ARRIVALS]>,
    capture: Box<[[i16; Kind::COUNT]; ARRIVALS]>,
    /// By partial key, then by the side to move.
    correction: Box<[[[i16; 2]; CORRECTION_SLOTS]; 3]>,
}

impl Default for History {
    fn default() -> Self {
        use bytemuck::zeroed_box;
        Self {
            quiet: zeroed_box(),
            sequel: zeroed_box(),
            capture: zeroed_box(),
            correction: zeroed_box(),
        }
    }
}

/// What a cutoff at `depth` adds to its move, and takes from those tried before.
pub fn bonus(depth: i32) -> i32 {
    (HISTORY_BONUS_SLOPE * depth - HISTORY_BONUS_OFFSET).min(MOST_HISTORY_BONUS)
}

/// Adds `bonus`, less and less as the entry nears its bound.
#[inline(always)]
fn nudge(entry: &mut i16, bonus: i32) {
    let old = i32::from(*entry);
    *entry = (old + bonus - old * bonus.abs() / MOST_HISTORY) as i16;
}

#[inline(always)]
fn situation(position: &Position, context: &Context, mv: Move) -> usize {
    let is_attacked = |square| usize::from(context.attacked.has(square));
    4 * position.turn().index() + 2 * is_attacked(mv.from()) + is_attacked(mv.to())
}

#[inline(always)]
fn arrival(position: &Position, mv: Move) -> usize {
    Arrival::new(position.mover(mv), mv.to()).index()
}

impl History {
    /// The history of each quiet move of `piece` from `from`, by where it ends.
    #[inline(always)]
    pub fn quiets_of(
        &self,
        context: &Context,
        piece: Piece,
        from: Square,
    ) -> impl Fn(Square) -> i32 {
        let situation = 4 * piece.side.index() + 2 * usize::from(context.attacked.has(from));
        let (plain, attacked) = (&self.quiet[situation..][..2], context.attacked);
        let sequel = |earlier: Arrival| &self.sequel[earlier.index()][piece.index()];
        let (answer, follow_up) = (sequel(context.earlier[0]), sequel(context.earlier[1]));
        move |to| {
            let plain = plain[usize::from(attacked.has(to))][from.index()][to.index()];
            i32::from(plain) + i32::from(answer[to.index()]) + i32::from(follow_up[to.index()])
        }
    }

    #[inline(always)]
    pub fn quiet(&self, position: &Position, context: &Context, mv: Move) -> i32 {
        self.quiets_of(context, position.mover(mv), mv.from())(mv.to())
    }

    pub fn reward_quiet(&mut self, position: &Position, context: &Context, mv: Move, bonus: i32) {
        let plain = &mut self.quiet[situation(position, context, mv)];
        nudge(&mut plain[mv.from().index()][mv.to().index()], bonus);
        for earlier in context.earlier {
            nudge(
                &mut self.sequel[earlier.index()].as_flattened_mut()[arrival(position, mv)],
                bonus,
            );
        }
    }

    #[inline(always)]
    pub fn capture(&self, position: &Position, mv: Move) -> i32 {
        let victim = position.piece_at(mv.to()).map_or(0, |piece| piece.kind.index());
        self.capture[arrival(position, mv)][victim].into()
    }

    pub fn reward_capture(&mut self, position: &Position, mv: Move, bonus: i32) {
        let victim = position.piece_at(mv.to()).map_or(0, |piece| piece.kind.index());
        nudge(&mut self.capture[arrival(position, mv)][victim], bonus);
    }

    /// By how much searches have beaten the evaluation in positions that share a part with this.
    #[inline(always)]
    pub fn correction(&self, position: &Position) -> Score {
        let entries = self.correction.iter().zip(position.partial_keys()).map(|(table, key)| {
            i32::from(table[key as usize % CORRECTION_SLOTS][position.turn().index()])
        });
        entries.sum::<i32>() / CORRECTION_DIVISOR
    }

    pub fn correct(&mut self, position: &Position, error: Score, depth: i32) {
        let bonus = (error * depth * CORRECTION_RATE).clamp(-MOST_HISTORY / 4, MOST_HISTORY / 4);
        for (table, key) in self.correction.iter_mut().zip(position.partial_keys()) {
            nudge(&mut table[key as usize % CORRECTION_SLOTS][position.turn().index()], bonus);
        }
    }
}
