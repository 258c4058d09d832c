//! Turns a game into the positions to learn from, each with its inputs.

use arrayvec::ArrayVec;

use super::played::PlayedGame;
use crate::games::xiangqi::eval::extract::{MotifRows, motif_rows};
use crate::games::xiangqi::eval::inputs;
use crate::games::xiangqi::eval::lines::Lines;
use crate::games::xiangqi::eval::network::{self, FULL_PHASE, LOGIT};
use crate::games::xiangqi::rules::bitboard::Bitboard;
use crate::games::xiangqi::{Move, Position};
use crate::model::Side;
use crate::train::floats::sigmoid;

/// Pieces' rows in one side's views, plain and mirrored.
type Placements = ArrayVec<[u16; 2], 32>;

/// A quiet position.
pub struct Sample {
    /// By viewer.
    pub changes: [Change; 2],
    /// By owner.
    pub motifs: [MotifRows; 2],
    pub phase: usize,
    pub mover: Side,
    /// The points that the mover's search expected, from 0 to 1.
    pub searched: f32,
}

/// How one side's views differ from those of the game's last sample.
pub struct Change {
    /// They start from nothing: in the first sample, and in a new bucket.
    pub is_fresh: bool,
    pub placed: Placements,
    pub lifted: Placements,
}

impl Sample {
    /// 1 in the opening, 0 with no major piece left.
    #[inline(always)]
    pub fn opening_share(&self) -> f32 {
        self.phase as f32 / FULL_PHASE as f32
    }
}

/// Whether a position, where `mv` was played, is one to learn. The search, not the evaluation, deals
/// with the rest.
#[inline(always)]
pub fn is_quiet(position: &Position, mv: Move) -> bool {
    position.piece_at(mv.to()).is_none() && !position.is_in_check()
}

/// Replaces `samples` by the game's, whose moves must be legal.
#[inline(always)]
pub fn extract(played: &PlayedGame, samples: &mut Vec<Sample>) {
    samples.clear();
    let mut position = played.start.position().clone();
    let mut last = None;
    for &(mv, score) in &played.plies {
        if is_quiet(&position, mv) {
            samples.push(Sample {
                changes: Side::BOTH.map(|side| Change::of(last.as_ref(), &position, side)),
                motifs: motif_rows(&position, &Lines::of(&position)),
                phase: network::phase(&position),
                mover: position.turn(),
                searched: sigmoid(f32::from(score) / LOGIT as f32),
            });
            last = Some(position.clone());
        }
        position.make(mv);
    }
}

impl Change {
    #[inline(always)]
    fn of(last: Option<&Position>, now: &Position, viewer: Side) -> Self {
        let buckets = inputs::buckets(now, viewer);
        let rows = |position: &Position, points: Bitboard| -> Placements {
            let row = |square| {
                let placements = inputs::placements(position.piece_at(square)?, square, viewer);
                Some([0, 1].map(|view| (buckets[view] + placements[view]) as u16))
            };
            points.into_iter().filter_map(row).collect()
        };
        match last.filter(|last| inputs::buckets(last, viewer) == buckets) {
            Some(last) => {
                let changed = last.differences(now);
                Self { is_fresh: false, placed: rows(now, changed), lifted: rows(last, changed) }
            }
            None => {
                Self { is_fresh: true, placed: rows(now, now.occupied()), lifted: ArrayVec::new() }
            }
        }
    }
}
