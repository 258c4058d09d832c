//! The search beyond the horizon: captures and answers to check, until the position is calm.

use super::exchange;
use super::picker::Picker;
use super::tuning::DELTA_MARGIN;
use super::worker::{NO_EVAL, Worker, is_proven};
use crate::games::xiangqi::rules::square::Move;
use crate::search::score::{DRAW, INFINITY};
use crate::search::simd;
use crate::search::{Bound, Entry, Score};

/// The evaluation, or the hashed score where its bound shows that to be nearer the truth.
#[inline(always)]
pub fn estimate(eval: Score, entry: Option<Entry>) -> Score {
    match entry {
        Some(entry) if !is_proven(entry.score) && entry.settles(entry.score, eval, eval) => {
            entry.score
        }
        _ => eval,
    }
}

impl Worker<'_> {
    #[inline(always)]
    pub fn quiesce(&mut self, alpha: Score, beta: Score) -> Score {
        simd::fastest(
            #[inline(always)]
            || self.quiesce_node(alpha, beta),
        )
    }

    #[inline(always)]
    fn quiesce_node(&mut self, mut alpha: Score, beta: Score) -> Score {
        if self.meter.tick() {
            return DRAW;
        }
        let danger = self.position.danger();
        if let Some(score) = self.verdict(&danger) {
            return score;
        }
        let entry = self.probe();
        if let Some(entry) = entry
            && beta - alpha == 1
            && entry.depth >= 0
            && entry.settles(entry.score, alpha, beta)
        {
            return entry.score;
        }
        let (mut raw, mut standing) = (NO_EVAL, -INFINITY);
        if !danger.in_check {
            raw = self.raw_eval(entry);
            standing = estimate(self.adjust(raw), entry);
            if standing >= beta {
                if entry.is_none() {
                    self.store(None, standing, raw, 0, Bound::Lower);
                }
                return standing;
            }
            alpha = alpha.max(standing);
        }
        let hash_move = entry
            .and_then(|entry| Move::from_code(entry.mv))
            .filter(|mv| danger.in_check || self.position.piece_at(mv.to()).is_some());
        let mut picker = Picker::new(danger, hash_move, None, self.earlier());
        let (best, best_move) = self.try_captures(&mut picker, standing, alpha, beta);
        if best == -INFINITY {
            return self.defeat();
        }
        if !self.meter.is_halted() {
            let bound = if best >= beta { Bound::Lower } else { Bound::Upper };
            self.store(best_move, best, raw, 0, bound);
        }
        best
    }

    /// `standing` is the score of not capturing, or `-INFINITY` in check.
    #[inline(always)]
    fn try_captures(
        &mut self,
        picker: &mut Picker,
        standing: Score,
        mut alpha: Score,
        beta: Score,
    ) -> (Score, Option<Move>) {
        let (mut best, mut best_move) = (standing, None);
        loop {
            // In check, one answer that does not lose is enough to leave the rest to the captures.
            if !is_proven(best) {
                picker.skip_quiets();
                picker.skip_bad_captures();
            }
            let Some(mv) = self.pick(picker) else { break };
            let hope = standing + DELTA_MARGIN + exchange::booty(&self.position, mv);
            if standing != -INFINITY && hope <= alpha && !self.position.gives_check(mv) {
                best = best.max(hope);
                continue;
            }
            let captured = self.make(mv);
            let score = -self.quiesce(-beta, -alpha);
            self.unmake(mv, captured);
            best = best.max(score);
            if score > alpha {
                (alpha, best_move) = (score, Some(mv));
            }
            if score >= beta || self.meter.is_halted() {
                break;
            }
        }
        (best, best_move)
    }
}
