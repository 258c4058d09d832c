//! Turns games into positions to learn from, each with its inputs and the score to aim for.

use arrayvec::ArrayVec;

use super::played::PlayedGame;
use crate::games::xiangqi::Position;
use crate::games::xiangqi::eval::extract::each_motif;
use crate::games::xiangqi::eval::inputs;
use crate::games::xiangqi::eval::network::{self, FULL_PHASE, LOGIT};
use crate::model::Side;
use crate::train::fit::share;
use crate::train::floats::sigmoid;

/// Far more than a position of a real game has; any beyond are left out.
const MAX_MOTIFS: usize = 56;

/// How a position's target is made of what came after it.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Blend {
    /// The weight of each later position against the one before: TD(lambda)
    #[arg(long, default_value_t = Self::USUAL.lambda, value_parser = share)]
    pub lambda: f32,
    /// The share of the weights being fitted in a later position's worth; the rest is its search's
    #[arg(long, default_value_t = Self::USUAL.fresh, value_parser = share)]
    pub fresh: f32,
    /// The share of the game's result in each target
    #[arg(long, default_value_t = Self::USUAL.result, value_parser = share)]
    pub result: f32,
    /// The same with no major piece left, where a search cannot tell a dead draw from a slow win
    #[arg(long, default_value_t = Self::USUAL.ending_result, value_parser = share)]
    pub ending_result: f32,
}

impl Blend {
    pub const USUAL: Self = Self { lambda: 0.7, fresh: 0.5, result: 0.04, ending_result: 0.25 };
}

/// A position, seen by the side to move.
#[derive(Clone, Debug)]
pub struct Sample {
    /// In the mover's plain view; the other views follow from it.
    pub placements: ArrayVec<u16, 32>,
    /// Their rows as the mover sees them.
    pub motifs: ArrayVec<u16, MAX_MOTIFS>,
    /// The first row of each view's bucket: the mover's two, then the other side's.
    pub buckets: [[u16; 2]; 2],
    pub phase: u8,
    mover: Side,
    /// The points to expect, from 0 to 1.
    pub target: f32,
}

impl Sample {
    pub fn new(position: &Position, score: i16) -> Self {
        let mover = position.turn();
        let placement = |(square, piece)| inputs::placements(piece, square, mover)[0] as u16;
        let mut motifs = ArrayVec::new();
        each_motif(position, |owner, input| {
            let seen = if mover == Side::First { owner } else { !owner };
            let _ = motifs.try_push(inputs::motif_row(seen, input) as u16);
        });
        Self {
            placements: position.placed().map(placement).collect(),
            motifs,
            buckets: [mover, !mover]
                .map(|side| inputs::buckets(position, side).map(|row| row as u16)),
            phase: network::phase(position) as u8,
            mover,
            target: sigmoid(f32::from(score) / LOGIT as f32),
        }
    }

    /// 1 in the opening, 0 with no major piece left.
    #[inline(always)]
    pub fn opening_share(&self) -> f32 {
        f32::from(self.phase) / FULL_PHASE as f32
    }

    /// Turns the mover's points into Red's, or back.
    fn switch(&self, points: f32) -> f32 {
        if self.mover == Side::First { points } else { 1.0 - points }
    }
}

/// Adds a game's quiet positions, each with its own search's score as its target: the search, not
/// the evaluation, deals with the rest. `None` if a move is not legal.
pub fn add_quiet_positions(played: &PlayedGame, samples: &mut Vec<Sample>) -> Option<()> {
    let mut position = played.start.position().clone();
    for &(mv, score) in &played.plies {
        position.check_move(mv).ok()?;
        if position.piece_at(mv.to()).is_none() && !position.is_in_check() {
            samples.push(Sample::new(&position, score));
        }
        position.make(mv);
    }
    Some(())
}

/// Blends the targets of one game's samples. The positions that follow one see further than its
/// own search, and are far less noisy than the result. Judging them partly by the weights being
/// fitted, which `prediction` gives, carries what is learnt late in a game back to its start
/// without more games.
pub fn blend_targets(
    samples: &mut [Sample],
    red_result: f32,
    blend: Blend,
    prediction: impl Fn(&Sample) -> f32,
) {
    let mix = |base: f32, other: f32, share: f32| base + share * (other - base);
    let mut ahead = red_result;
    for sample in samples.iter_mut().rev() {
        let searched = sample.target;
        let later = sample.switch(ahead);
        let result_share =
            mix(blend.result, blend.ending_result, (1.0 - sample.opening_share()).powi(3));
        sample.target =
            mix(mix(searched, later, blend.lambda), sample.switch(red_result), result_share);
        let worth = if blend.fresh > 0.0 {
            mix(searched, prediction(sample), blend.fresh)
        } else {
            searched
        };
        ahead = sample.switch(mix(worth, later, blend.lambda));
    }
}
