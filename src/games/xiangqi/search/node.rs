//! Principal-variation search of one node: what is known before its moves, and what is kept after.

use std::ops::ControlFlow::{Break, Continue};

use super::history;
use super::tuning::*;
use super::worker::{NO_EVAL, Worker, is_win_or_loss};
use crate::games::xiangqi::rules::check::CheckInfo;
use crate::games::xiangqi::rules::square::Move;
use crate::model::simd;
use crate::search::score::{self, DRAW, INFINITY};
use crate::search::{Bound, Entry, Score};

/// A move that was reduced by this many plies gets one back if it raised the evaluation.
const HINDSIGHT_REDUCTION: i32 = 3;

/// What is known of a node before its moves are tried.
#[derive(Clone, Copy)]
pub struct Node {
    pub depth: i32,
    pub alpha: Score,
    pub beta: Score,
    pub is_pv: bool,
    /// Whether it is on the principal variation, or once was.
    pub was_pv: bool,
    pub is_cut_node: bool,
    pub check_info: CheckInfo,
    pub entry: Option<Entry>,
    pub hash_move: Option<Move>,
    /// The move left out, to see whether it is the only good one.
    pub excluded: Option<Move>,
    /// The network's own score; `NO_EVAL` in check.
    pub raw_eval: Score,
    /// With its corrections; `-INFINITY` in check.
    pub eval: Score,
    /// Whether the evaluation has risen since the mover's last turn.
    pub is_improving: bool,
}

impl Node {
    /// What the hash table is to keep of it.
    #[inline(always)]
    pub fn entry(&self, mv: Option<Move>, score: Score, depth: i32, bound: Bound) -> Entry {
        let mv = mv.map_or(0, Move::code);
        Entry { mv, score, eval: self.raw_eval, depth, bound, was_pv: self.was_pv }
    }
}

impl Worker<'_> {
    #[inline(always)]
    pub fn search(&mut self, depth: i32, alpha: Score, beta: Score, is_cut_node: bool) -> Score {
        if depth <= 0 {
            return self.quiesce(alpha, beta);
        }
        simd::fastest(
            #[inline(always)]
            || self.search_node(depth, alpha, beta, is_cut_node),
        )
    }

    #[inline(always)]
    fn search_node(&mut self, depth: i32, alpha: Score, beta: Score, is_cut_node: bool) -> Score {
        if self.counter.tick() {
            return DRAW;
        }
        let is_pv = beta - alpha > 1;
        let check_info = self.position.check_info();
        if let Some(score) = self.terminal_score(&check_info) {
            return score;
        }
        // No line from here beats a mate that is already nearer the root.
        let alpha = alpha.max(score::loss_in(self.ply) - 1);
        let beta = beta.min(score::win_in(self.ply + 1) + 1);
        if alpha >= beta {
            return alpha;
        }
        let entry = self.probe();
        if let Some(entry) = entry
            && !is_pv
            && entry.depth >= depth
            && entry.settles(entry.score, alpha, beta)
        {
            return entry.score;
        }
        let raw_eval = if check_info.in_check { NO_EVAL } else { self.raw_eval(entry) };
        let eval = if check_info.in_check { None } else { Some(self.corrected_eval(raw_eval)) };
        self.frame().eval = eval;
        self.frames[self.ply + 1].killer = None;
        self.frames[self.ply + 2].cutoffs = 0;
        let mut node = Node {
            depth: self.judge_last_move(depth),
            alpha,
            beta,
            is_pv,
            was_pv: is_pv || entry.is_some_and(|entry| entry.was_pv),
            is_cut_node,
            check_info,
            entry,
            hash_move: entry.and_then(|entry| Move::from_code(entry.mv)),
            excluded: None,
            raw_eval,
            eval: eval.unwrap_or(-INFINITY),
            is_improving: eval > self.earlier_eval(2).or(self.earlier_eval(4)),
        };
        if let Some(score) = self.prune_node(&node) {
            return score;
        }
        // Internal iterative reduction: a node without a hash move is unlikely to matter.
        if node.hash_move.is_none() && node.depth >= IIR_DEPTH && (is_pv || is_cut_node) {
            node.depth -= 1;
        }
        let (best, best_move) = match self.try_moves(&node) {
            Continue(found) => found,
            Break(score) => return score,
        };
        self.record(&node, best, best_move);
        best
    }

    /// Learns from what the last move did to the evaluation: moves its history, and returns the
    /// depth with its reduction corrected in hindsight.
    #[inline(always)]
    fn judge_last_move(&mut self, depth: i32) -> i32 {
        let reduction = std::mem::take(&mut self.frame().reduction);
        let (Some(after), Some(before)) = (self.earlier_eval(0), self.earlier_eval(1)) else {
            return depth;
        };
        let gain = -after - before;
        if let Some(quiet) = self.frame().quiet_move {
            let most = max_eval_gain_bonus();
            self.history.reward_butterfly(quiet, (gain * eval_gain_bonus()).clamp(-most, most));
        }
        if reduction >= HINDSIGHT_REDUCTION && gain > 0 {
            depth + 1
        } else if reduction > 0 && depth > 1 && gain < -hindsight_margin() {
            depth - 1
        } else {
            depth
        }
    }

    /// Stores the result in the hash table, and lets the histories learn from it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn record(&mut self, node: &Node, best: Score, best_move: Option<Move>) {
        let bound = match best_move {
            None => Bound::Upper,
            Some(_) if best >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        self.store(node.entry(best_move, best, node.depth, bound));
        if bound == Bound::Upper
            && let Some(quiet) = self.frame().quiet_move
        {
            let is_surprise = node.is_pv || node.is_cut_node;
            let share = if is_surprise { surprise_fail_low_bonus() } else { fail_low_bonus() };
            self.history.reward_quiet(quiet, history::bonus(node.depth) * share / 64);
        }
        let is_quiet_position = !node.check_info.in_check
            && best_move.is_none_or(|mv| self.position.piece_at(mv.to()).is_none());
        let shows_error = bound != if best > node.eval { Bound::Upper } else { Bound::Lower };
        if is_quiet_position && shows_error && !is_win_or_loss(best) {
            self.history.correct(&self.position, self.previous(), best - node.eval, node.depth);
        }
    }
}
