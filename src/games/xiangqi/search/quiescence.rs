//! Quiescence search: captures and check evasions, until the position is quiet.

use super::exchange;
use super::picker::MovePicker;
use super::tuning::{QUIESCENCE_MOVES, delta_margin, stand_pat_trust};
use super::worker::{NO_EVAL, Worker, is_win_or_loss};
use crate::games::xiangqi::rules::square::Move;
use crate::model::simd;
use crate::search::score::{DRAW, INFINITY};
use crate::search::{Bound, Entry, Score};

/// The evaluation, or the hashed score where its bound shows that to be nearer the truth.
#[inline(always)]
pub fn estimate(eval: Score, entry: Option<Entry>) -> Score {
    match entry {
        Some(entry) if !is_win_or_loss(entry.score) && entry.settles(entry.score, eval, eval) => {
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
        self.counter.reach(self.ply);
        if self.counter.tick() {
            return DRAW;
        }
        let check_info = self.position.check_info();
        if let Some(score) = self.terminal_score(&check_info) {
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
        let was_pv = entry.is_some_and(|entry| entry.was_pv);
        let mut raw = NO_EVAL;
        let mut stand_pat = -INFINITY;
        if !check_info.in_check {
            raw = self.raw_eval(entry);
            stand_pat = estimate(self.corrected_eval(raw), entry);
            if stand_pat >= beta {
                if !is_win_or_loss(beta) {
                    stand_pat = beta + (stand_pat - beta) * stand_pat_trust() / 64;
                }
                if entry.is_none() {
                    let bound = Bound::Lower;
                    self.store(Entry {
                        mv: 0,
                        score: stand_pat,
                        eval: raw,
                        depth: 0,
                        bound,
                        was_pv,
                    });
                }
                return stand_pat;
            }
            alpha = alpha.max(stand_pat);
        }
        let hash_move = entry
            .and_then(|entry| Move::from_code(entry.mv))
            .filter(|mv| check_info.in_check || self.position.piece_at(mv.to()).is_some());
        let mut picker = MovePicker::new(check_info, hash_move, None, self.previous());
        let (best, best_move) = self.try_captures(&mut picker, stand_pat, alpha, beta);
        if best == -INFINITY {
            return self.mated_score();
        }
        if !self.counter.is_halted() {
            let bound = if best >= beta { Bound::Lower } else { Bound::Upper };
            let mv = best_move.map_or(0, Move::code);
            self.store(Entry { mv, score: best, eval: raw, depth: 0, bound, was_pv });
        }
        best
    }

    /// `stand_pat` is the score of not capturing, or `-INFINITY` in check.
    #[inline(always)]
    fn try_captures(
        &mut self,
        picker: &mut MovePicker,
        stand_pat: Score,
        mut alpha: Score,
        beta: Score,
    ) -> (Score, Option<Move>) {
        let mut best = stand_pat;
        let mut best_move = None;
        let mut move_count = 0;
        loop {
            // In check, one answer that does not lose is enough to leave the rest to the captures.
            if !is_win_or_loss(best) {
                picker.skip_quiets();
                picker.skip_bad_captures();
            }
            let Some(mv) = self.pick(picker) else { break };
            let is_evasion = stand_pat == -INFINITY;
            let futility_bound =
                stand_pat + delta_margin() + exchange::victim_value(&self.position, mv);
            let is_futile = futility_bound <= alpha;
            // Delta and late move pruning.
            if !is_evasion
                && (is_futile || move_count >= QUIESCENCE_MOVES)
                && !self.position.gives_check(mv)
            {
                best = best.max(futility_bound.min(alpha));
                continue;
            }
            move_count += 1;
            let captured = self.make(mv, is_evasion && self.position.gives_check(mv));
            let score = -self.quiesce(-beta, -alpha);
            self.unmake(mv, captured);
            best = best.max(score);
            if score > alpha {
                alpha = score;
                best_move = Some(mv);
            }
            if score >= beta || self.counter.is_halted() {
                break;
            }
        }
        (best, best_move)
    }
}
