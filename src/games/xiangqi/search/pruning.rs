//! The rules that leave out a whole node, or one of its moves.

use super::exchange;
use super::move_loop::Candidate;
use super::node::Node;
use super::picker::MovePicker;
use super::quiescence::estimate;
use super::reduction::late_move_reduction;
use super::tuning::*;
use super::worker::{Worker, is_win_or_loss};
use crate::search::score::INFINITY;
use crate::search::{Bound, Score, when};

impl Node {
    /// How many moves are tried before late move pruning begins.
    #[inline(always)]
    fn late_move_limit(&self) -> i32 {
        let square = self.depth * self.depth;
        if self.is_improving {
            (lmp_improving_base() + lmp_improving_slope() * square) / 16
        } else {
            (lmp_base() + lmp_slope() * square) / 16
        }
    }

    /// The most that a quiet move without check could score, if even that is not enough.
    #[inline(always)]
    pub fn futility_bound(&self) -> Option<Score> {
        let ceiling = self.eval + futility_base() + futility_margin() * self.depth;
        let may_prune = !self.is_pv && !self.check_info.in_check && self.depth <= FUTILITY_DEPTH;
        if may_prune && ceiling <= self.alpha && !is_win_or_loss(self.alpha) {
            Some(ceiling)
        } else {
            None
        }
    }

    /// Whether a somewhat shallower search has found a score far above beta.
    #[inline(always)]
    fn has_hashed_probcut(&self) -> bool {
        self.entry.is_some_and(|entry| {
            entry.bound != Bound::Upper
                && entry.depth >= self.depth - PROBCUT_REDUCTION
                && entry.score >= self.beta + hashed_probcut_margin()
                && !is_win_or_loss(entry.score)
        })
    }
}

impl Worker<'_> {
    /// Reverse futility pruning, razoring, null move pruning and ProbCut: a score, if the node is
    /// so far outside its window that its moves need not be tried.
    #[inline(always)]
    pub fn prune_node(&mut self, node: &Node) -> Option<Score> {
        if node.is_pv || is_win_or_loss(node.beta) {
            return None;
        }
        if node.has_hashed_probcut() {
            return Some(node.beta + hashed_probcut_margin());
        }
        if node.check_info.in_check {
            return None;
        }
        if node.entry.is_none() {
            self.store(node.entry(None, -INFINITY, -1, Bound::Lower));
        }
        let depth = node.depth;
        let guess = estimate(node.eval, node.entry);
        let margin = reverse_futility_margin() * depth
            - when(node.is_improving, reverse_futility_improving());
        if depth <= REVERSE_FUTILITY_DEPTH
            && !node.was_pv
            && guess - margin.max(0) >= node.beta
            && !self.risks_zugzwang()
        {
            return Some(node.beta + (guess - node.beta) * reverse_futility_trust() / 64);
        }
        if depth <= RAZOR_DEPTH && guess + razor_margin() * depth < node.alpha {
            let score = self.quiesce(node.alpha, node.beta);
            if score <= node.alpha {
                return Some(score);
            }
        }
        let margin = null_move_margin() - null_move_margin_per_ply() * depth;
        if depth >= NULL_MOVE_DEPTH
            && guess >= node.beta
            && node.eval - margin >= node.beta
            && let Some(score) = self.null_move(node, guess)
        {
            return Some(score);
        }
        if depth >= PROBCUT_DEPTH { self.probcut(node) } else { None }
    }

    /// Without a major piece, having to move may be the whole trouble.
    #[inline(always)]
    fn risks_zugzwang(&self) -> bool {
        !self.position.majors().meets(self.position.side(self.position.turn()))
    }

    /// Null move pruning: a position that holds even after a pass would hold after a move.
    fn null_move(&mut self, node: &Node, guess: Score) -> Option<Score> {
        if self.frame().after_null_move
            || self.ply < self.null_move_min_ply
            || self.risks_zugzwang()
        {
            return None;
        }
        let reduction = null_move_reduction()
            + null_move_reduction_per_ply() * node.depth
            + ((guess - node.beta) * null_move_reduction_per_lead()).min(3 * PLY);
        let depth = node.depth - reduction / PLY;
        self.make_null_move();
        let score = -self.search(depth, -node.beta, -node.alpha, false);
        self.unmake_null_move();
        if score < node.beta {
            return None;
        }
        if node.depth >= NULL_MOVE_VERIFICATION_DEPTH && self.null_move_min_ply == 0 {
            self.null_move_min_ply = self.ply + 1 + depth.max(0) as usize * 3 / 4;
            let verified = self.search(depth, node.alpha, node.beta, false);
            self.null_move_min_ply = 0;
            if verified < node.beta {
                return None;
            }
        }
        Some(if is_win_or_loss(score) { node.beta } else { score })
    }

    /// ProbCut: a capture that passes beta by far in a shallow search would pass it in a deep one.
    fn probcut(&mut self, node: &Node) -> Option<Score> {
        let beta = node.beta + probcut_margin();
        let depth = node.depth - PROBCUT_REDUCTION;
        if node.entry.is_some_and(|entry| entry.depth > depth && entry.score < beta) {
            return None;
        }
        let hash_move = node.hash_move.filter(|mv| self.position.piece_at(mv.to()).is_some());
        let mut picker = MovePicker::new(node.check_info, hash_move, None, self.previous());
        picker.skip_quiets();
        picker.skip_bad_captures();
        while let Some(mv) = self.pick(&mut picker) {
            if !exchange::see_at_least(&self.position, mv, beta - node.eval) {
                continue;
            }
            let captured = self.make(mv, false);
            let mut score = -self.quiesce(-beta, 1 - beta);
            if score >= beta {
                score = -self.search(depth, -beta, 1 - beta, !node.is_cut_node);
            }
            self.unmake(mv, captured);
            if score >= beta && !self.counter.is_halted() {
                self.store(node.entry(Some(mv), score, depth + 1, Bound::Lower));
                return Some(if is_win_or_loss(score) { score } else { score - probcut_margin() });
            }
        }
        None
    }

    /// Late move, futility, policy, history and SEE pruning: whether a move is not worth its search.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn prunes_move(
        &self,
        node: &Node,
        it: &Candidate,
        alpha: Score,
        picker: &mut MovePicker,
    ) -> bool {
        let position = &self.position;
        let depth = node.depth;
        if it.move_count as i32 >= node.late_move_limit() {
            picker.keep_only_checks(position);
        }
        let reduction = late_move_reduction(depth, it.move_count) - it.credit();
        let reduced = (depth - reduction / PLY).max(0);
        let may_be_futile = !node.check_info.in_check && !it.checks && reduced <= FUTILITY_DEPTH;
        if it.quiet.is_none() || it.checks {
            let gain = exchange::victim_value(position, it.mv)
                + capture_futility_base()
                + capture_futility_margin() * reduced;
            return may_be_futile && node.eval + gain <= alpha
                || !exchange::see_at_least(position, it.mv, -see_capture_margin() * depth);
        }
        let widest_gap = gap_pruning_base()
            + gap_pruning_margin() * depth
            + it.history * gap_pruning_history() / 1024;
        may_be_futile && node.eval + futility_base() + futility_margin() * reduced <= alpha
            || !node.is_pv && it.gap.is_some_and(|gap| gap > widest_gap)
            || depth <= HISTORY_PRUNING_DEPTH && it.history < -history_pruning_margin() * depth
            || picker.context(position).attacked.has(it.mv.to())
                && !exchange::see_at_least(position, it.mv, -see_quiet_margin() * reduced * reduced)
    }
}
