//! Tries a node's moves in turn.

use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;

use super::history::{self, QuietMove};
use super::node::Node;
use super::picker::MovePicker;
use super::tuning::*;
use super::worker::{Worker, is_win_or_loss};
use crate::games::xiangqi::rules::square::Move;
use crate::model::simd;
use crate::search::Score;
use crate::search::score::{DRAW, INFINITY};

/// Only so many of the moves that failed get a history penalty.
const MAX_PENALISED: usize = 32;

/// A move about to be searched.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub mv: Move,
    /// How many came before it.
    pub move_count: usize,
    /// How many of those raised alpha.
    pub alpha_raises: i32,
    /// `None` for a capture.
    pub quiet: Option<QuietMove>,
    pub checks: bool,
    pub history: i32,
    /// How far its logit is below the best, if the policy has ordered it.
    pub gap: Option<i32>,
}

impl Worker<'_> {
    /// The best score, and the move if it raised alpha; or a score that is not to be recorded.
    #[inline(always)]
    pub fn try_moves(&mut self, node: &Node) -> ControlFlow<Score, (Score, Option<Move>)> {
        simd::fastest(
            #[inline(always)]
            || self.move_loop(node),
        )
    }

    #[inline(always)]
    fn move_loop(&mut self, node: &Node) -> ControlFlow<Score, (Score, Option<Move>)> {
        let mut picker =
            MovePicker::new(node.check_info, node.hash_move, self.frame().killer, self.previous());
        let mut best = -INFINITY;
        let mut best_move = None;
        let mut alpha = node.alpha;
        let mut failed = ArrayVec::<Move, MAX_PENALISED>::new();
        let mut move_count = 0;
        let mut alpha_raises = 0;
        let policy_depth = (self.root_depth / ROOT_PLIES_PER_POLICY_PLY).min(POLICY_DEPTH);
        // The policy's games end once one side is winning, so it knows nothing of the quickest mate.
        if node.depth >= policy_depth && !node.check_info.in_check && !is_win_or_loss(alpha) {
            picker.ask_policy();
        }
        if let Some(ceiling) = node.futility_bound() {
            picker.keep_only_checks(&self.position);
            best = ceiling;
        }
        while let Some(mv) = self.pick(&mut picker) {
            if Some(mv) == node.excluded {
                continue;
            }
            let candidate = self.candidate(&mut picker, mv, move_count, alpha_raises);
            move_count += 1;
            // Moves are pruned only once one is known not to lose outright.
            if !is_win_or_loss(best.min(0))
                && self.prunes_move(node, &candidate, alpha, &mut picker)
            {
                continue;
            }
            let depth = node.depth - 1 + self.extension(node, &candidate)?;
            let score = self.search_candidate(node, &candidate, depth, alpha, best);
            if self.counter.is_halted() {
                return Break(DRAW);
            }
            best = best.max(score);
            if score <= alpha {
                let _ = failed.try_push(mv);
                continue;
            }
            alpha = score;
            alpha_raises += 1;
            best_move = Some(mv);
            if node.is_pv {
                self.update_pv(mv);
            }
            if score >= node.beta {
                self.frame().cutoffs += 1;
                break;
            }
        }
        if best == -INFINITY {
            return Break(if node.excluded.is_some() { node.alpha } else { self.mated_score() });
        }
        if let Some(mv) = best_move {
            self.update_histories(node, &mut picker, mv, &failed);
        }
        Continue((best, best_move))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn candidate(
        &self,
        picker: &mut MovePicker,
        mv: Move,
        move_count: usize,
        alpha_raises: i32,
    ) -> Candidate {
        let position = &self.position;
        let checks = position.gives_check(mv);
        if position.piece_at(mv.to()).is_some() {
            let history = self.history.capture(position, mv);
            return Candidate {
                mv,
                move_count,
                alpha_raises,
                quiet: None,
                checks,
                history,
                gap: None,
            };
        }
        let context = picker.context(position);
        let quiet = Some(QuietMove::new(position, &context, mv));
        let history = self.history.quiet(position, &context, mv);
        let gap = picker.logits.gap(mv);
        Candidate { mv, move_count, alpha_raises, quiet, checks, history, gap }
    }

    /// Searches a later move first reduced and with a null window, and fully only if it fails high.
    #[inline(always)]
    fn search_candidate(
        &mut self,
        node: &Node,
        it: &Candidate,
        mut depth: i32,
        alpha: Score,
        best: Score,
    ) -> Score {
        let reduced = (depth - self.reduction(node, it)).max(1);
        let captured = self.make(it.mv, it.checks);
        self.frame().quiet_move = it.quiet;
        let mut score = alpha + 1;
        if reduced < depth {
            self.frame().reduction = depth - reduced;
            score = -self.search(reduced, -alpha - 1, -alpha, true);
            self.frame().reduction = 0;
            depth += i32::from(score > best + lmr_deeper_margin() && self.may_extend());
            depth -= i32::from(score < best + lmr_shallower_margin());
            if score > alpha && reduced < depth {
                score = -self.search(depth, -alpha - 1, -alpha, !node.is_cut_node);
            }
            if let Some(quiet) = it.quiet.filter(|_| score > alpha) {
                let bonus = history::bonus(node.depth) * research_bonus() / 64;
                self.history.reward_continuations(quiet, bonus);
            }
        } else if !node.is_pv || it.move_count > 0 {
            score = -self.search(depth, -alpha - 1, -alpha, !node.is_cut_node);
        }
        if score > alpha && node.is_pv {
            score = -self.search(depth, -node.beta, -alpha, false);
        }
        self.unmake(it.mv, captured);
        score
    }

    fn update_histories(
        &mut self,
        node: &Node,
        picker: &mut MovePicker,
        best: Move,
        failed: &[Move],
    ) {
        let position = &self.position;
        let is_quiet = |mv: Move| position.piece_at(mv.to()).is_none();
        let malus = history::malus(node.depth);
        let blamed = failed.iter().map(|&mv| (mv, -malus));
        for (mv, bonus) in blamed.chain([(best, history::bonus(node.depth))]) {
            if !is_quiet(mv) {
                self.history.reward_capture(position, mv, bonus);
            } else if is_quiet(best) {
                let quiet = QuietMove::new(position, &picker.context(position), mv);
                self.history.reward_quiet(quiet, bonus);
            }
        }
        if is_quiet(best) {
            self.frame().killer = Some(best);
        }
    }
}
