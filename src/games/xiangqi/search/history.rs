//! One thread's history heuristics: butterfly, continuation, capture and correction history.

use super::tuning::*;
use crate::games::xiangqi::rules::bitboard::Bitboard;
use crate::games::xiangqi::rules::piece::{Kind, Piece};
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::{Move, Square};
use crate::model::Side;
use crate::search::Score;

const PIECE_TO_COUNT: usize = Piece::COUNT * Square::COUNT;
const CORRECTION_SLOTS: usize = 1 << 14;

/// A piece and the point that it moves to. The default, Red's soldier on `a0`, is no move.
#[derive(Clone, Copy, Debug, Default)]
pub struct PieceTo(u16);

impl PieceTo {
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
    pub previous: [PieceTo; 2],
    /// The points that the other side attacks.
    pub attacked: Bitboard,
}

pub struct History {
    /// By side and whether each end is attacked, then by the two ends.
    butterfly: Box<[[[i16; Square::COUNT]; Square::COUNT]; 8]>,
    /// By an earlier move, then by this one.
    continuation: Box<[[[i16; Square::COUNT]; Piece::COUNT]; PIECE_TO_COUNT]>,
    capture: Box<[[i16; Kind::COUNT]; PIECE_TO_COUNT]>,
    /// By partial key, then by the side to move.
    correction: Box<[[[i16; 2]; CORRECTION_SLOTS]; 3]>,
}

impl Default for History {
    fn default() -> Self {
        use bytemuck::zeroed_box;
        Self {
            butterfly: zeroed_box(),
            continuation: zeroed_box(),
            capture: zeroed_box(),
            correction: zeroed_box(),
        }
    }
}

/// What a cutoff at `depth` adds to its move, and takes from those tried before.
pub fn bonus(depth: i32) -> i32 {
    (HISTORY_BONUS_SLOPE * depth - HISTORY_BONUS_OFFSET).min(MAX_HISTORY_BONUS)
}

/// Adds `bonus`, less and less as the entry nears its bound.
#[inline(always)]
fn apply_gravity(entry: &mut i16, bonus: i32) {
    let old = i32::from(*entry);
    *entry = (old + bonus - old * bonus.abs() / MAX_HISTORY) as i16;
}

#[inline(always)]
fn threat_bucket(position: &Position, context: &Context, mv: Move) -> usize {
    first_threat_bucket(position.turn(), context, mv.from())
        + usize::from(context.attacked.has(mv.to()))
}

/// The bucket of a move from `from` to a safe point. That of a move to an attacked one is next.
#[inline(always)]
fn first_threat_bucket(side: Side, context: &Context, from: Square) -> usize {
    4 * side.index() + 2 * usize::from(context.attacked.has(from))
}

#[inline(always)]
fn piece_to(position: &Position, mv: Move) -> usize {
    PieceTo::new(position.mover(mv), mv.to()).index()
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
        let threat_bucket = first_threat_bucket(piece.side, context, from);
        let butterfly = &self.butterfly[threat_bucket..][..2];
        let attacked = context.attacked;
        let continuation = |previous: PieceTo| &self.continuation[previous.index()][piece.index()];
        let counter_move = continuation(context.previous[0]);
        let follow_up = continuation(context.previous[1]);
        move |to| {
            let butterfly = butterfly[usize::from(attacked.has(to))][from.index()][to.index()];
            i32::from(butterfly)
                + i32::from(counter_move[to.index()])
                + i32::from(follow_up[to.index()])
        }
    }

    #[inline(always)]
    pub fn quiet(&self, position: &Position, context: &Context, mv: Move) -> i32 {
        self.quiets_of(context, position.mover(mv), mv.from())(mv.to())
    }

    pub fn reward_quiet(&mut self, position: &Position, context: &Context, mv: Move, bonus: i32) {
        let butterfly = &mut self.butterfly[threat_bucket(position, context, mv)];
        apply_gravity(&mut butterfly[mv.from().index()][mv.to().index()], bonus);
        for previous in context.previous {
            apply_gravity(
                &mut self.continuation[previous.index()].as_flattened_mut()[piece_to(position, mv)],
                bonus,
            );
        }
    }

    #[inline(always)]
    pub fn capture(&self, position: &Position, mv: Move) -> i32 {
        let victim = position.piece_at(mv.to()).map_or(0, |piece| piece.kind.index());
        self.capture[piece_to(position, mv)][victim].into()
    }

    pub fn reward_capture(&mut self, position: &Position, mv: Move, bonus: i32) {
        let victim = position.piece_at(mv.to()).map_or(0, |piece| piece.kind.index());
        apply_gravity(&mut self.capture[piece_to(position, mv)][victim], bonus);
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
        let bonus = (error * depth * CORRECTION_RATE).clamp(-MAX_HISTORY / 4, MAX_HISTORY / 4);
        for (table, key) in self.correction.iter_mut().zip(position.partial_keys()) {
            apply_gravity(
                &mut table[key as usize % CORRECTION_SLOTS][position.turn().index()],
                bonus,
            );
        }
    }
}
