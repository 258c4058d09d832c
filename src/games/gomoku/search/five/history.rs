//! What one thread's searches have learnt: which moves cut off, and where the evaluation errs.

use super::position::{MAX_PLY, Position};
use super::tuning;
use crate::games::gomoku::rules::point::{Grid, Point};
use crate::search::{Score, apply_gravity, when};

const HISTORY_LIMIT: i32 = 4096;
const MAX_HISTORY_BONUS: i32 = HISTORY_LIMIT / 3;
const CONTINUATION_BITS: u32 = 16;
const CONTINUATIONS: usize = 1 << CONTINUATION_BITS;

/// Corrections count these parts of a point of score.
const CORRECTION_GRAIN: i32 = 128;
const CORRECTION_LIMIT: i32 = 128 * CORRECTION_GRAIN;
/// Larger errors and deeper searches teach no more than these.
const MAX_ERROR: Score = 200;
const MAX_CORRECTION_DEPTH: i32 = 8 * tuning::PLY;

/// Each table by point has an entry for each side to move.
pub struct History {
    butterfly: Box<Grid<[i16; 2]>>,
    /// By the move answered and the answer, in rows that overlap.
    continuation: Box<[i16; CONTINUATIONS]>,
    /// What cut off after the last move and after the one before: countermoves and follow-ups.
    countermoves: Box<[Grid<[Point; 2]>; 2]>,
    killers: [Point; MAX_PLY],
    /// By the last move, and by the one before.
    corrections: Box<[Grid<[i16; 2]>; 2]>,
}

impl Default for History {
    fn default() -> Self {
        Self {
            butterfly: Box::new(Grid::filled([0; 2])),
            continuation: bytemuck::zeroed_box(),
            countermoves: Box::new([const { Grid::filled([Point::NONE; 2]) }; 2]),
            killers: [Point::NONE; MAX_PLY],
            corrections: Box::new([const { Grid::filled([0; 2]) }; 2]),
        }
    }
}

impl History {
    /// Readies the tables for another search, where the last one's lessons hold only in part.
    pub fn fade(&mut self) {
        let [by_last, by_earlier] = &mut *self.corrections;
        let grids = [&mut *self.butterfly, by_last, by_earlier];
        let tables = grids.map(|grid| grid.values_mut().as_flattened_mut());
        let kept = tuning::history_kept();
        for table in tables.into_iter().chain([&mut self.continuation[..]]) {
            for entry in table.iter_mut() {
                *entry = (i32::from(*entry) * kept / 64) as i16;
            }
        }
        self.killers.fill(Point::NONE);
    }

    /// The logits that history adds to each move of the position.
    #[inline(always)]
    pub fn bonuses(&self, position: &Position) -> impl Fn(Point) -> i32 {
        let side = position.turn().index();
        let [last, earlier] = position.recent_moves();
        let row = continuation_row(position);
        let favourites = [
            (self.countermoves[0][last][side], tuning::countermove_bonus()),
            (self.countermoves[1][earlier][side], tuning::follow_up_bonus()),
            (self.killers[position.ply()], tuning::killer_bonus()),
        ];
        let weights = [tuning::butterfly_weight(), tuning::continuation_weight()];
        #[inline(always)]
        move |point| {
            let history = i32::from(self.butterfly[point][side]) * weights[0]
                + i32::from(self.continuation[continuation_slot(row, point)]) * weights[1];
            let favour = |(favourite, bonus)| when(point == favourite, bonus);
            history / HISTORY_LIMIT + favourites.into_iter().map(favour).sum::<i32>()
        }
    }

    /// Notes that `best` cut off where `failed` did not.
    pub fn update(&mut self, position: &Position, best: Point, failed: &[Point], depth: i32) {
        let side = position.turn().index();
        for (countermoves, recent) in self.countermoves.iter_mut().zip(position.recent_moves()) {
            countermoves[recent][side] = best;
        }
        self.killers[position.ply()] = best;
        let bonus = (depth.max(0) + tuning::PLY) * tuning::history_bonus_per_ply() / tuning::PLY;
        let bonus = bonus.min(MAX_HISTORY_BONUS);
        let row = continuation_row(position);
        let mut add = |point: Point, bonus: i32| {
            let continuation = &mut self.continuation[continuation_slot(row, point)];
            apply_gravity::<HISTORY_LIMIT>(continuation, bonus);
            apply_gravity::<HISTORY_LIMIT>(&mut self.butterfly[point][side], bonus);
        };
        add(best, bonus);
        for &point in failed {
            add(point, -bonus);
        }
    }

    /// By how much searches have beaten the evaluation after either of the last two moves.
    #[inline]
    pub fn correction(&self, position: &Position) -> Score {
        let side = position.turn().index();
        let entries = self.corrections.iter().zip(position.recent_moves());
        let sum: i32 = entries.map(|(table, recent)| i32::from(table[recent][side])).sum();
        sum * tuning::correction_weight() / (64 * CORRECTION_GRAIN)
    }

    /// Notes that a search to `depth` scored `error` above the corrected evaluation.
    pub fn correct(&mut self, position: &Position, error: Score, depth: i32) {
        let side = position.turn().index();
        let depth = (depth.max(0) + tuning::PLY).min(MAX_CORRECTION_DEPTH);
        let bonus = error.clamp(-MAX_ERROR, MAX_ERROR) * depth * tuning::correction_rate()
            / MAX_CORRECTION_DEPTH;
        for (table, recent) in self.corrections.iter_mut().zip(position.recent_moves()) {
            apply_gravity::<CORRECTION_LIMIT>(&mut table[recent][side], bonus);
        }
    }
}

/// Where the answers to the position's last move start. Fibonacci hashing spreads the rows evenly.
#[inline(always)]
fn continuation_row(position: &Position) -> usize {
    let key = u32::from(position.recent_moves()[0].code()) * 2 + position.turn().index() as u32;
    (key.wrapping_mul(0x9E37_79B1) >> (u32::BITS - CONTINUATION_BITS)) as usize
}

#[inline(always)]
fn continuation_slot(row: usize, point: Point) -> usize {
    (row + usize::from(point.code())) % CONTINUATIONS
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::gomoku::eval::Network;
    use crate::games::gomoku::tests::game_after;

    const DEPTH: i32 = 4 * tuning::PLY;

    fn after(moves: &str) -> Position<'static> {
        Position::new(&game_after("size=15", moves), Network::built_in())
    }

    #[test]
    fn a_cutoff_raises_its_move_and_lowers_those_that_failed() {
        let position = after("h8 i9 j8");
        let [best, failed] = after("i8 g7").recent_moves();
        let [untried, _] = after("k7").recent_moves();
        let mut history = History::default();
        history.update(&position, best, &[failed], DEPTH);
        let bonuses = [best, failed, untried].map(history.bonuses(&position));
        assert_eq!(bonuses.map(i32::signum), [1, -1, 0]);
        let elsewhere = history.bonuses(&after("a1 b2 c3"))(best);
        assert!((1..bonuses[0]).contains(&elsewhere));
        assert_eq!(history.bonuses(&after("a1 b2"))(failed), 0, "the other side is to move");
    }

    #[test]
    fn a_correction_follows_the_error_and_fades() {
        let position = after("h8 i9 j8");
        for error in [-60, 60] {
            let mut history = History::default();
            for _ in 0..100 {
                history.correct(&position, error - history.correction(&position), DEPTH);
            }
            let learnt = history.correction(&position);
            assert!((30..=60).contains(&(learnt * error.signum())), "{learnt}");
            assert_eq!(history.correction(&after("a1 b2 c3")), 0);
            history.fade();
            assert!((1..learnt.abs()).contains(&history.correction(&position).abs()));
        }
    }
}
