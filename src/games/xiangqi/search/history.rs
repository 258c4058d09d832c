//! One thread's history heuristics: butterfly, continuation, capture and correction history.

use super::tuning::*;
use crate::games::xiangqi::rules::bitboard::Bitboard;
use crate::games::xiangqi::rules::piece::{Kind, Piece};
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::{Move, Square};
use crate::model::Side;
use crate::search::{Score, apply_gravity};

const PIECE_TO_COUNT: usize = Piece::COUNT * Square::COUNT;
const CORRECTION_SLOTS: usize = 1 << 14;
/// One for each partial key of the position, and one for the last two moves.
const CORRECTIONS: usize = 4;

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

/// The moves made one, two and four plies ago.
pub type Previous = [PieceTo; 3];

/// What a quiet move's history depends on, besides the move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context {
    pub previous: Previous,
    /// The points that the other side attacks.
    pub attacked: Bitboard,
}

/// Where a quiet move's history is kept, so that it can be rewarded from further down the line.
#[derive(Clone, Copy, Debug)]
pub struct QuietMove {
    mv: Move,
    threat_bucket: u8,
    piece_to: PieceTo,
    previous: Previous,
}

impl QuietMove {
    #[inline(always)]
    pub fn new(position: &Position, context: &Context, mv: Move) -> Self {
        let threat_bucket = first_threat_bucket(position.turn(), context, mv.from())
            + usize::from(context.attacked.has(mv.to()));
        Self {
            mv,
            threat_bucket: threat_bucket as u8,
            piece_to: PieceTo::new(position.mover(mv), mv.to()),
            previous: context.previous,
        }
    }
}

/// The history of the moves that follow one move, by their piece and where it goes.
type Continuation = [[i16; Square::COUNT]; Piece::COUNT];

static NO_CONTINUATION: Continuation = [[0; Square::COUNT]; Piece::COUNT];

pub struct History {
    /// By side and whether each end is attacked, then by the two ends.
    butterfly: Box<[[[i16; Square::COUNT]; Square::COUNT]; 8]>,
    /// By the earlier move. Each is made at its first reward: clearing all 3 MiB would take longer
    /// than a small search does.
    continuation: Box<[Option<Box<Continuation>>; PIECE_TO_COUNT]>,
    capture: Box<[[i16; Kind::COUNT]; PIECE_TO_COUNT]>,
    /// By partial key, then by the side to move.
    correction: Box<[[[i16; 2]; CORRECTION_SLOTS]; CORRECTIONS]>,
}

impl Default for History {
    fn default() -> Self {
        use bytemuck::zeroed_box;
        Self {
            butterfly: zeroed_box(),
            continuation: Box::new([const { None }; PIECE_TO_COUNT]),
            capture: zeroed_box(),
            correction: zeroed_box(),
        }
    }
}

/// What a search to `depth` adds to its best move.
pub fn bonus(depth: i32) -> i32 {
    (history_bonus_slope() * depth - history_bonus_offset()).min(max_history_bonus())
}

/// What it takes from the moves that were tried before.
pub fn malus(depth: i32) -> i32 {
    (history_malus_slope() * depth - history_malus_offset()).min(max_history_malus())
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
        let continuation = |previous: PieceTo| {
            &self.continuation[previous.index()].as_deref().unwrap_or(&NO_CONTINUATION)
                [piece.index()]
        };
        let counter_move = continuation(context.previous[0]);
        let follow_up = continuation(context.previous[1]);
        let plan = continuation(context.previous[2]);
        move |to| {
            let butterfly = butterfly[usize::from(attacked.has(to))][from.index()][to.index()];
            i32::from(butterfly)
                + i32::from(counter_move[to.index()])
                + i32::from(follow_up[to.index()])
                + i32::from(plan[to.index()]) / 2
        }
    }

    #[inline(always)]
    pub fn quiet(&self, position: &Position, context: &Context, mv: Move) -> i32 {
        self.quiets_of(context, position.mover(mv), mv.from())(mv.to())
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, quiet: QuietMove, bonus: i32) {
        self.reward_butterfly(quiet, bonus);
        self.reward_continuations(quiet, bonus);
    }

    #[inline(always)]
    pub fn reward_butterfly(&mut self, quiet: QuietMove, bonus: i32) {
        let butterfly = &mut self.butterfly[usize::from(quiet.threat_bucket)];
        apply_gravity::<MAX_HISTORY>(
            &mut butterfly[quiet.mv.from().index()][quiet.mv.to().index()],
            bonus,
        );
    }

    #[inline(always)]
    pub fn reward_continuations(&mut self, quiet: QuietMove, bonus: i32) {
        for (previous, bonus) in quiet.previous.into_iter().zip([bonus, bonus, bonus / 2]) {
            let continuation = self.continuation[previous.index()]
                .get_or_insert_with(bytemuck::zeroed_box)
                .as_flattened_mut();
            apply_gravity::<MAX_HISTORY>(&mut continuation[quiet.piece_to.index()], bonus);
        }
    }

    #[inline(always)]
    pub fn capture(&self, position: &Position, mv: Move) -> i32 {
        let victim = position.piece_at(mv.to()).map_or(0, |piece| piece.kind.index());
        self.capture[piece_to(position, mv)][victim].into()
    }

    pub fn reward_capture(&mut self, position: &Position, mv: Move, bonus: i32) {
        let victim = position.piece_at(mv.to()).map_or(0, |piece| piece.kind.index());
        apply_gravity::<MAX_HISTORY>(&mut self.capture[piece_to(position, mv)][victim], bonus);
    }

    /// By how much searches have beaten the evaluation in positions that share a part with this.
    #[inline(always)]
    pub fn correction(&self, position: &Position, previous: Previous) -> Score {
        let slots = correction_slots(position, previous);
        let [red, black, rest, moves] = std::array::from_fn(|table| {
            i32::from(self.correction[table][slots[table]][position.turn().index()])
        });
        let sum = (red + black) * major_correction_weight()
            + rest * minor_correction_weight()
            + moves * move_correction_weight();
        sum / 16_384
    }

    pub fn correct(&mut self, position: &Position, previous: Previous, error: Score, depth: i32) {
        let bonus = error * depth * correction_rate() / 16;
        let bonus = bonus.clamp(-MAX_HISTORY / 4, MAX_HISTORY / 4);
        for (table, slot) in self.correction.iter_mut().zip(correction_slots(position, previous)) {
            apply_gravity::<MAX_HISTORY>(&mut table[slot][position.turn().index()], bonus);
        }
    }
}

#[inline(always)]
fn correction_slots(position: &Position, previous: Previous) -> [usize; CORRECTIONS] {
    let [red, black, rest] = position.partial_keys();
    let moves = previous[0].index() * PIECE_TO_COUNT + previous[1].index();
    [red as usize, black as usize, rest as usize, moves].map(|key| key % CORRECTION_SLOTS)
}
