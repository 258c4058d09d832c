//! A list that gives up its moves best first. Few are ever taken, so it is never sorted.

use arrayvec::ArrayVec;

use crate::games::xiangqi::rules::movegen::MAX_MOVES;
use crate::games::xiangqi::rules::square::Move;

/// Entries are compared a vector at a time.
const LANES: usize = 8;

/// A number that orders moves by `score`, which fits in 18 bits and loses the last two.
#[inline(always)]
fn pack(mv: Move, score: i32) -> u32 {
    let unsigned = (score / 4 + (1 << 15)) as u32;
    unsigned << 16 | u32::from(mv.code())
}

pub struct ScoredMoves {
    /// Each move's score above its code, so that the best is the greatest and no two are equal.
    entries: ArrayVec<u32, { MAX_MOVES + LANES }>,
    /// The greatest entry that may not have been taken.
    ceiling: u32,
}

impl ScoredMoves {
    #[inline(always)]
    pub fn new() -> Self {
        Self { entries: ArrayVec::new(), ceiling: u32::MAX }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.entries.clear();
        self.ceiling = u32::MAX;
    }

    #[inline(always)]
    pub fn add(&mut self, mv: Move, score: i32) {
        self.entries.push(pack(mv, score));
    }

    /// Ends the adding: fills the last vector with entries that are no move.
    #[inline(always)]
    pub fn close(&mut self) {
        let length = self.entries.len().next_multiple_of(LANES);
        let _ = self.entries.try_extend_from_slice(&[0; LANES]);
        self.entries.truncate(length);
    }

    #[inline(always)]
    pub fn take_best(&mut self) -> Option<Move> {
        // An entry above the ceiling wraps round, to a gap wider than any other.
        let mut gaps = [self.ceiling; LANES];
        for entries in self.entries.as_chunks::<LANES>().0 {
            for lane in 0..LANES {
                gaps[lane] = gaps[lane].min(self.ceiling.wrapping_sub(entries[lane]));
            }
        }
        let mut gap = u32::MAX;
        for lane in gaps {
            gap = gap.min(lane);
        }
        let best = self.ceiling - gap;
        self.ceiling = best.saturating_sub(1);
        Move::from_code(best as u16)
    }

    /// Drops all but `moves`.
    pub fn keep(&mut self, moves: &[Move]) {
        let find = |mv: &Move| self.entries.iter().copied().find(|&it| it as u16 == mv.code());
        let kept: ArrayVec<u32, MAX_MOVES> = moves.iter().filter_map(find).collect();
        self.entries.clear();
        self.entries.extend(kept.iter().copied());
        self.close();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::xiangqi::rules::square::Square;

    #[test]
    fn moves_come_best_first_and_once_even_with_equal_scores() {
        let mv = |to| Move::new(Square::from_index(0), Square::from_index(to));
        let scores = [0, -130_000, 8, 130_000, 8, -4, 40, 0, 400, 12];
        let mut scored = ScoredMoves::new();
        for (to, score) in scores.into_iter().enumerate() {
            scored.add(mv(to), score);
        }
        scored.close();
        let taken: Vec<_> = std::iter::from_fn(|| scored.take_best()).collect();
        assert_eq!(taken, [3, 8, 6, 9, 4, 2, 7, 0, 5, 1].map(mv));
        assert_eq!(scored.take_best(), None);
    }
}
