//! The order of a node's moves: the network's policy, adjusted by history.

use arrayvec::ArrayVec;

use super::history::History;
use super::policies::RatedMove;
use super::position::Position;
use crate::games::gomoku::eval::LOGIT;
use crate::games::gomoku::rules::point::{LONGEST_SIDE, Point};
use crate::model::simd;

/// The precision of odds, which are in fixed point.
const ODDS_BITS: i32 = 16;

/// Moves that are handed out best first. Few are ever asked for, so they are not sorted.
#[derive(Default)]
pub struct MoveList {
    moves: ArrayVec<RatedMove, { LONGEST_SIDE * LONGEST_SIDE }>,
    /// The softmax's normaliser: the logit that a certain move would have.
    log_sum: i32,
}

impl MoveList {
    pub fn fill(&mut self, policy: &[RatedMove], position: &Position, history: &History) {
        let bonus = history.bonuses(position);
        simd::fastest(
            #[inline(always)]
            || {
                self.moves.clear();
                let _ = self.moves.try_extend_from_slice(policy);
                for rated in &mut self.moves {
                    *rated = rated.raised(bonus(rated.point()));
                }
                self.log_sum = self.log_sum_exp();
            },
        );
    }

    #[inline(always)]
    fn log_sum_exp(&self) -> i32 {
        let Some(best) = RatedMove::best_of(&self.moves) else { return 0 };
        let odds = |rated: &RatedMove| odds_at(best.logit() - rated.logit());
        best.logit() + logit_of(self.moves.iter().map(odds).sum())
    }

    /// The best move left, and its surprisal.
    #[inline]
    pub fn next(&mut self) -> Option<(Point, i32)> {
        simd::fastest(
            #[inline(always)]
            || {
                let best = RatedMove::best_of(&self.moves)?;
                let index = self.moves.iter().position(|&rated| rated == best)?;
                self.moves.swap_remove(index);
                Some((best.point(), self.log_sum - best.logit()))
            },
        )
    }
}

/// The odds of a move whose logit is `below` the best one's, where the best has `1 << ODDS_BITS`.
/// It follows straight lines between the powers of two, which is near enough.
#[inline(always)]
fn odds_at(below: i32) -> i32 {
    let above_least = (ODDS_BITS * LOGIT - below).max(0);
    let doublings = above_least / LOGIT;
    let fraction = above_least % LOGIT;
    ((LOGIT + fraction) << doublings) / LOGIT
}

/// The logit, beside the best move's, of odds on the scale of `odds_at`, along the same lines.
fn logit_of(odds: i32) -> i32 {
    let doublings = odds.ilog2() as i32;
    let fraction = ((i64::from(odds) * i64::from(LOGIT)) >> doublings) as i32 - LOGIT;
    (doublings - ODDS_BITS) * LOGIT + fraction
}
