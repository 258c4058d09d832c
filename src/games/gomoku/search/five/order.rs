//! The order of a node's moves: the network's policy, then history, killer and countermove bonuses.

use arrayvec::ArrayVec;

use super::policies::RatedMove;
use super::position::{MAX_PLY, Position};
use super::tuning;
use crate::games::gomoku::eval::LOGIT;
use crate::games::gomoku::rules::point::{Grid, LONGEST_SIDE, Point};
use crate::search::{simd, when};

const HISTORY_LIMIT: i32 = 4096;
const MAX_HISTORY_BONUS: i32 = HISTORY_LIMIT / 3;
/// The precision of odds, which are in fixed point.
const ODDS_BITS: i32 = 16;

/// What has cut off so far in this search.
pub struct History {
    /// By point, then side.
    butterfly: Box<Grid<[i16; 2]>>,
    /// By the move answered, then side.
    countermoves: Box<Grid<[Point; 2]>>,
    killers: [Point; MAX_PLY],
}

impl History {
    pub fn new() -> Self {
        Self {
            butterfly: Box::new(Grid::filled([0; 2])),
            countermoves: Box::new(Grid::filled([Point::NONE; 2])),
            killers: [Point::NONE; MAX_PLY],
        }
    }

    /// Notes that `best` cut off where `failed` did not.
    pub fn update(&mut self, position: &Position, best: Point, failed: &[Point], depth: i32) {
        let side = position.turn().index();
        self.countermoves[position.recent_moves()[0]][side] = best;
        self.killers[position.ply()] = best;
        let bonus = (depth.max(0) + tuning::PLY) * tuning::history_bonus_per_ply() / tuning::PLY;
        let bonus = bonus.min(MAX_HISTORY_BONUS);
        // History gravity: a score moves less as it nears the limit.
        let mut add = |point: Point, change: i32| {
            let butterfly = &mut self.butterfly[point][side];
            *butterfly += (change - i32::from(*butterfly) * bonus / HISTORY_LIMIT) as i16;
        };
        add(best, bonus);
        failed.iter().for_each(|&point| add(point, -bonus));
    }
}

/// Moves that are handed out best first. Few are ever asked for, so they are not sorted.
#[derive(Default)]
pub struct MoveList {
    moves: ArrayVec<RatedMove, { LONGEST_SIDE * LONGEST_SIDE }>,
    /// The softmax's normaliser: the logit that a certain move would have.
    log_sum: i32,
}

impl MoveList {
    pub fn fill(&mut self, policy: &[RatedMove], position: &Position, history: &History) {
        let side = position.turn().index();
        let countermove = history.countermoves[position.recent_moves()[0]][side];
        let killer = history.killers[position.ply()];
        let (weight, for_countermove, for_killer) =
            (tuning::history_weight(), tuning::countermove_bonus(), tuning::killer_bonus());
        simd::fastest(
            #[inline(always)]
            || {
                self.moves.clear();
                let _ = self.moves.try_extend_from_slice(policy);
                for rated in &mut self.moves {
                    let point = rated.point();
                    *rated = rated.raised(
                        i32::from(history.butterfly[point][side]) * weight / HISTORY_LIMIT
                            + when(point == countermove, for_countermove)
                            + when(point == killer, for_killer),
                    );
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
