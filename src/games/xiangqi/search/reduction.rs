//! How much shallower or deeper than its node a move is searched.

use std::ops::ControlFlow::{self, Break, Continue};

use super::exchange;
use super::move_loop::Candidate;
use super::node::Node;
use super::tuning::*;
use super::worker::{Worker, is_win_or_loss};
use crate::games::xiangqi::eval::policy::NAT;
use crate::search::{Bound, Score, when};

/// More cutoffs than this among the replies are many.
const FEW_CUTOFFS: i32 = 2;
/// A hash move may be singular if its search was at most this much shallower.
const SINGULAR_DEPTH_SLACK: i32 = 3;

/// The binary logarithm in 16ths, straight between the powers of two. Integers keep it the same
/// on every platform.
#[inline(always)]
fn log2_in_16ths(n: u32) -> i32 {
    let whole = n.ilog2();
    let fraction = ((16 * n) >> whole) - 16;
    (16 * whole + fraction) as i32
}

/// The usual reduction of a move that comes after `move_count` others.
#[inline(always)]
pub fn late_move_reduction(depth: i32, move_count: usize) -> i32 {
    let logarithms = log2_in_16ths(depth as u32) * log2_in_16ths(move_count as u32 + 1);
    lmr_base() + lmr_slope() * logarithms / 256
}

impl Candidate {
    /// What its history and the policy take off its reduction.
    #[inline(always)]
    pub fn credit(&self) -> i32 {
        self.history * lmr_history() / 1024
            + self.gap.map_or(0, |gap| (usual_gap() - gap) * lmr_gap() / NAT)
    }
}

impl Worker<'_> {
    /// In whole plies.
    #[inline(always)]
    pub fn reduction(&self, node: &Node, it: &Candidate) -> i32 {
        if node.depth < 2 || it.move_count <= usize::from(node.is_pv) {
            return 0;
        }
        let in_check = node.check_info.in_check;
        let hash_captures =
            node.hash_move.is_some_and(|mv| self.position.piece_at(mv.to()).is_some());
        let reduction = late_move_reduction(node.depth, it.move_count)
            + when(node.is_cut_node, lmr_cut_node())
            + when(!node.is_improving, lmr_not_improving())
            + when(hash_captures && it.quiet.is_some(), lmr_hash_capture())
            + when(self.frames[self.ply + 1].cutoffs > FEW_CUTOFFS, lmr_cutoffs())
            + it.alpha_raises * lmr_alpha_raise()
            + when(!in_check, ((node.alpha - node.eval) * lmr_deficit()).clamp(0, 3 * PLY / 2))
            - when(node.is_pv, lmr_pv())
            - when(node.was_pv, lmr_was_pv())
            - when(it.checks, lmr_check())
            - when(it.quiet.is_none(), lmr_capture())
            - when(self.frames[self.ply].killer == Some(it.mv), lmr_killer())
            - when(in_check, lmr_evasion())
            - when(!in_check, ((node.eval - node.raw_eval).abs() * lmr_correction()).min(PLY))
            - it.credit();
        (reduction / PLY).max(0)
    }

    /// How many plies deeper to search a move; or a score, if even the other moves reach beta.
    #[inline(always)]
    pub fn extension(&mut self, node: &Node, it: &Candidate) -> ControlFlow<Score, i32> {
        if !self.may_extend() {
            return Continue(0);
        }
        if Some(it.mv) == node.hash_move
            && let Some(entry) = node.entry
            && entry.bound != Bound::Upper
            && entry.depth >= node.depth - SINGULAR_DEPTH_SLACK
            && !is_win_or_loss(entry.score)
        {
            if node.depth >= SINGULAR_DEPTH {
                return self.singular_extension(node, entry.score);
            }
            if node.is_cut_node
                && !node.check_info.in_check
                && node.eval + shallow_singular_margin() <= node.alpha
            {
                return Continue(1);
            }
        }
        // The check extension, near the horizon only: mates come as runs of checks.
        Continue(i32::from(
            it.checks
                && node.depth <= CHECK_EXTENSION_DEPTH
                && exchange::see_at_least(&self.position, it.mv, 0),
        ))
    }

    #[inline(always)]
    pub fn may_extend(&self) -> bool {
        (self.ply as i32) < 2 * self.root_depth
    }

    /// Searches the node without its hash move, to learn whether all hangs on that move.
    fn singular_extension(&mut self, node: &Node, hashed: Score) -> ControlFlow<Score, i32> {
        let beta = hashed - singular_margin() * node.depth / 16;
        let depth = (node.depth - 1) / 2;
        let excluded = node.hash_move;
        let rest = Node { depth, alpha: beta - 1, beta, is_pv: false, excluded, ..*node };
        let (Break(score) | Continue((score, _))) = self.try_moves(&rest);
        if score < beta {
            Continue(1 + i32::from(!node.is_pv && score < beta - double_extension_margin()))
        } else if beta >= node.beta && !node.is_pv {
            Break(beta)
        } else {
            Continue(-when(hashed >= node.beta || node.is_cut_node, 2))
        }
    }
}
