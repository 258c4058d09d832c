//! The order of a node's moves: the network's policy, then history, killer and countermove bonuses.

use arrayvec::ArrayVec;

use super::point_set::PointSet;
use super::position::Position;
use super::{MAX_PLY, tuning};
use crate::games::gomoku::eval::LOGIT;
use crate::games::gomoku::rules::point::{Grid, LONGEST_SIDE, Point};

const HISTORY_LIMIT: i32 = 4096;
const MAX_HISTORY_BONUS: i32 = HISTORY_LIMIT / 3;
const LARGEST_LOGIT: i32 = 30_000;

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
        let step = (depth.max(0) + tuning::PLY) * tuning::HISTORY_BONUS_PER_PLY / tuning::PLY;
        let step = step.min(MAX_HISTORY_BONUS);
        let mut nudge = |point: Point, change: i32| {
            let butterfly = &mut self.butterfly[point][side];
            *butterfly += (change - i32::from(*butterfly) * step / HISTORY_LIMIT) as i16;
        };
        nudge(best, step);
        failed.iter().for_each(|&point| nudge(point, -step));
    }
}

/// Moves that are handed out best first. Few are ever asked for, so they are not sorted.
#[derive(Default)]
pub struct MoveList {
    /// A logit in the high half, and the point in the low half.
    moves: ArrayVec<i32, { LONGEST_SIDE * LONGEST_SIDE }>,
    /// The logit of a move that is certain.
    log_sum: i32,
}

impl MoveList {
    pub fn fill(&mut self, position: &mut Position, points: &PointSet, history: &History) {
        let side = position.turn().index();
        let countermove = history.countermoves[position.recent_moves()[0]][side];
        let killer = history.killers[position.ply()];
        self.moves.clear();
        position.policy(
            points,
            #[inline(always)]
            |point, logit| {
                let logit = logit
                    + i32::from(history.butterfly[point][side]) * tuning::HISTORY_WEIGHT
                        / HISTORY_LIMIT
                    + i32::from(point == countermove) * tuning::COUNTERMOVE_BONUS
                    + i32::from(point == killer) * tuning::KILLER_BONUS;
                let logit = logit.clamp(-LARGEST_LOGIT, LARGEST_LOGIT);
                self.moves.push(logit << 16 | i32::from(point.code()));
            },
        );
        self.log_sum = self.log_sum_exp();
    }

    /// The bits of a float are nearly its logarithm, which is near enough both ways.
    fn log_sum_exp(&self) -> i32 {
        const ONE: i32 = 1.0_f32.to_bits() as i32;
        const BITS_PER_LOGIT: i32 = (1 << 23) / LOGIT;
        const UNITS: f32 = 65_536.0;
        let best = self.moves.iter().fold(i32::MIN, |best, &entry| best.max(entry)) >> 16;
        let chance = |entry: &i32| {
            let below = (best - (entry >> 16)).min(16 * LOGIT);
            let exponent = UNITS.to_bits() as i32 - below * BITS_PER_LOGIT;
            (exponent & 0x7f_ffff | 0x80_0000) >> (150 - (exponent >> 23))
        };
        let sum = self.moves.iter().map(chance).sum::<i32>().max(1) as f32 / UNITS;
        best + (sum.to_bits() as i32 - ONE) / BITS_PER_LOGIT
    }

    /// The best move left, and its surprisal.
    #[inline]
    pub fn next(&mut self) -> Option<(Point, i32)> {
        let best = self.moves.iter().copied().reduce(i32::max)?;
        let index = self.moves.iter().position(|&entry| entry == best)?;
        self.moves.swap_remove(index);
        Some((Point::from_code(best as u16), self.log_sum - (best >> 16)))
    }
}
