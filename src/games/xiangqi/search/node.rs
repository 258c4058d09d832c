//! Principal-variation search of one node.

use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;

use super::picker::MovePicker;
use super::quiescence::estimate;
use super::tuning::*;
use super::worker::{NO_EVAL, Worker, is_win_or_loss};
use super::{exchange, history};
use crate::games::xiangqi::rules::check::CheckInfo;
use crate::games::xiangqi::rules::square::Move;
use crate::search::score::{self, DRAW, INFINITY};
use crate::search::simd;
use crate::search::{Bound, Entry, Score};

/// Only so many of the moves that failed get a history penalty.
const MAX_PENALISED: usize = 32;

/// What is known of a node before its moves are tried.
#[derive(Clone, Copy)]
struct Node {
    depth: i32,
    alpha: Score,
    beta: Score,
    is_pv: bool,
    is_cut_node: bool,
    check_info: CheckInfo,
    entry: Option<Entry>,
    hash_move: Option<Move>,
    /// The move left out, to see whether it is the only good one.
    excluded: Option<Move>,
    /// `-INFINITY` in check.
    eval: Score,
    /// Whether the evaluation has risen since the mover's last turn.
    is_improving: bool,
}

impl Node {
    /// How many moves are tried before late move pruning begins.
    #[inline(always)]
    fn late_move_limit(&self) -> i32 {
        let limit = LMP_BASE + self.depth * self.depth;
        if self.is_improving { limit } else { limit / 2 }
    }

    /// The most that a quiet move without check could score, if even that is not enough.
    #[inline(always)]
    fn futility_bound(&self) -> Option<Score> {
        let ceiling = self.eval + FUTILITY_BASE + FUTILITY_MARGIN * self.depth;
        let may_prune = !self.is_pv && !self.check_info.in_check && self.depth <= FUTILITY_DEPTH;
        (may_prune && ceiling <= self.alpha && !is_win_or_loss(self.alpha)).then_some(ceiling)
    }
}

/// A move about to be searched.
#[derive(Clone, Copy)]
struct Candidate {
    mv: Move,
    /// How many came before it.
    move_count: usize,
    is_quiet: bool,
    checks: bool,
    history: i32,
}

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
    LMR_BASE + LMR_SLOPE * log2_in_16ths(depth as u32) * log2_in_16ths(move_count as u32 + 1) / 256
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
        if self.meter.tick() {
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
        let raw = if check_info.in_check { NO_EVAL } else { self.raw_eval(entry) };
        let eval = (!check_info.in_check).then(|| self.corrected_eval(raw));
        let before = self.ply.checked_sub(2).and_then(|ply| self.frames[ply].eval);
        self.frame().eval = eval;
        self.frames[self.ply + 1].killer = None;
        let mut node = Node {
            depth,
            alpha,
            beta,
            is_pv,
            is_cut_node,
            check_info,
            entry,
            hash_move: entry.and_then(|entry| Move::from_code(entry.mv)),
            excluded: None,
            eval: eval.unwrap_or(-INFINITY),
            is_improving: eval > before,
        };
        if let Some(score) = self.prune_node(&node, raw) {
            return score;
        }
        // Internal iterative reduction: a node without a hash move is unlikely to matter.
        if node.hash_move.is_none() && depth >= IIR_DEPTH && (is_pv || is_cut_node) {
            node.depth -= 1;
        }
        let (best, best_move) = match self.try_moves(&node) {
            Continue(found) => found,
            Break(score) => return score,
        };
        self.record(&node, raw, best, best_move);
        best
    }

    /// Reverse futility pruning, razoring and null move pruning: a score, if the node is so far
    /// outside its window that its moves need not be tried.
    #[inline(always)]
    fn prune_node(&mut self, node: &Node, raw: Score) -> Option<Score> {
        if node.is_pv || node.check_info.in_check || is_win_or_loss(node.beta) {
            return None;
        }
        if node.entry.is_none() {
            self.store(None, -INFINITY, raw, -1, Bound::Lower);
        }
        let depth = node.depth;
        let guess = estimate(node.eval, node.entry);
        let margin = REVERSE_FUTILITY_MARGIN * (2 * depth - i32::from(node.is_improving)) / 2;
        if depth <= REVERSE_FUTILITY_DEPTH && guess - margin >= node.beta && !self.risks_zugzwang()
        {
            return Some((guess + node.beta) / 2);
        }
        if depth <= RAZOR_DEPTH && guess + RAZOR_MARGIN * depth < node.alpha {
            let score = self.quiesce(node.alpha, node.beta);
            if score <= node.alpha {
                return Some(score);
            }
        }
        if depth >= NULL_MOVE_DEPTH && guess >= node.beta {
            self.null_move(node, guess)
        } else {
            None
        }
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
        let lead = ((guess - node.beta) / NULL_MOVE_EVAL_DIVISOR).min(3);
        let depth = node.depth - NULL_MOVE_REDUCTION - node.depth / 4 - lead;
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

    /// The best score, and the move if it raised alpha; or a score that is not to be recorded.
    #[inline(always)]
    fn try_moves(&mut self, node: &Node) -> ControlFlow<Score, (Score, Option<Move>)> {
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
        if let Some(ceiling) = node.futility_bound() {
            picker.keep_only_checks(&self.position);
            best = ceiling;
        }
        while let Some(mv) = self.pick(&mut picker) {
            if Some(mv) == node.excluded {
                continue;
            }
            let candidate = self.candidate(&mut picker, mv, move_count);
            move_count += 1;
            // Moves are pruned only once one is known not to lose outright.
            if !is_win_or_loss(best.min(0))
                && self.prunes_move(node, &candidate, alpha, &mut picker)
            {
                continue;
            }
            let depth = node.depth - 1 + self.extension(node, &candidate)?;
            let score = self.search_candidate(node, &candidate, depth, alpha, best);
            if self.meter.is_halted() {
                return Break(DRAW);
            }
            best = best.max(score);
            if score > alpha {
                alpha = score;
                best_move = Some(mv);
                if node.is_pv {
                    self.update_pv(mv);
                }
                if score >= node.beta {
                    self.update_histories(node, &mut picker, mv, &failed);
                    break;
                }
            }
            let _ = failed.try_push(mv);
        }
        if best == -INFINITY {
            return Break(if node.excluded.is_some() { node.alpha } else { self.mated_score() });
        }
        Continue((best, best_move))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn candidate(&self, picker: &mut MovePicker, mv: Move, move_count: usize) -> Candidate {
        let position = &self.position;
        let is_quiet = position.piece_at(mv.to()).is_none();
        let history = match (move_count, is_quiet) {
            (0, _) => 0,
            (_, true) => self.history.quiet(position, &picker.context(position), mv),
            (_, false) => self.history.capture(position, mv),
        };
        Candidate { mv, move_count, is_quiet, checks: position.gives_check(mv), history }
    }

    /// Late move, futility, history and SEE pruning: whether a move is not worth its search.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn prunes_move(
        &self,
        node: &Node,
        it: &Candidate,
        alpha: Score,
        picker: &mut MovePicker,
    ) -> bool {
        let depth = node.depth;
        if it.move_count as i32 >= node.late_move_limit() {
            picker.keep_only_checks(&self.position);
        }
        if !it.is_quiet || it.checks {
            return !exchange::see_at_least(&self.position, it.mv, -SEE_CAPTURE_MARGIN * depth);
        }
        let reduction =
            late_move_reduction(depth, it.move_count) - it.history * PLY / LMR_HISTORY_DIVISOR;
        let reduced = (depth - reduction / PLY).max(0);
        let is_futile = !node.check_info.in_check
            && reduced <= FUTILITY_DEPTH
            && node.eval + FUTILITY_BASE + FUTILITY_MARGIN * reduced <= alpha;
        is_futile
            || depth <= HISTORY_PRUNING_DEPTH && it.history < HISTORY_PRUNING_MARGIN * depth
            || picker.context(&self.position).attacked.has(it.mv.to())
                && !exchange::see_at_least(
                    &self.position,
                    it.mv,
                    -SEE_QUIET_MARGIN * reduced * reduced,
                )
    }

    /// How many plies deeper to search a move; or a score, if even the other moves reach beta.
    #[inline(always)]
    fn extension(&mut self, node: &Node, it: &Candidate) -> ControlFlow<Score, i32> {
        if self.ply as i32 >= 2 * self.root_depth {
            return Continue(0);
        }
        if Some(it.mv) == node.hash_move
            && node.depth >= SINGULAR_DEPTH
            && let Some(entry) = node.entry
            && entry.bound != Bound::Upper
            && entry.depth >= node.depth - 3
            && !is_win_or_loss(entry.score)
        {
            return self.singular_extension(node, entry.score);
        }
        // The check extension, near the horizon only: mates come as runs of checks.
        Continue(i32::from(
            it.checks && node.depth <= 2 && exchange::see_at_least(&self.position, it.mv, 0),
        ))
    }

    /// Searches the node without its hash move, to learn whether all hangs on that move.
    fn singular_extension(&mut self, node: &Node, hashed: Score) -> ControlFlow<Score, i32> {
        let beta = hashed - SINGULAR_MARGIN * node.depth;
        let depth = (node.depth - 1) / 2;
        let excluded = node.hash_move;
        let rest = Node { depth, alpha: beta - 1, beta, is_pv: false, excluded, ..*node };
        let (Break(score) | Continue((score, _))) = self.try_moves(&rest);
        if score < beta {
            Continue(1 + i32::from(!node.is_pv && score < beta - DOUBLE_EXTENSION_MARGIN))
        } else if beta >= node.beta && !node.is_pv {
            Break(beta)
        } else {
            Continue(-i32::from(hashed >= node.beta || node.is_cut_node))
        }
    }

    #[inline(always)]
    fn reduction(&self, node: &Node, it: &Candidate) -> i32 {
        if node.depth < 2 || it.move_count <= usize::from(node.is_pv) {
            return 0;
        }
        let when = |condition: bool, amount: i32| if condition { amount } else { 0 };
        let hash_captures =
            node.hash_move.is_some_and(|mv| self.position.piece_at(mv.to()).is_some());
        let is_killer = self.frames[self.ply].killer == Some(it.mv);
        let reduction = late_move_reduction(node.depth, it.move_count)
            + when(node.is_cut_node, LMR_CUT_NODE)
            + when(!node.is_improving, LMR_NOT_IMPROVING)
            + when(hash_captures && it.is_quiet, LMR_HASH_CAPTURE)
            - when(node.is_pv, PLY)
            - when(it.checks, PLY)
            - when(!it.is_quiet || is_killer || node.check_info.in_check, PLY)
            - it.history * PLY / LMR_HISTORY_DIVISOR;
        (reduction / PLY).max(0)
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
        let mut score = alpha + 1;
        if reduced < depth {
            score = -self.search(reduced, -alpha - 1, -alpha, true);
            depth += i32::from(
                score > best + LMR_DEEPER_MARGIN && (self.ply as i32) < 2 * self.root_depth,
            );
        }
        if score > alpha && (!node.is_pv || it.move_count > 0) {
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
        mv: Move,
        failed: &[Move],
    ) {
        let position = &self.position;
        let bonus = history::bonus(node.depth);
        let is_quiet = |mv: Move| position.piece_at(mv.to()).is_none();
        let blamed = failed.iter().map(|&other| (other, -bonus));
        for (other, bonus) in blamed.chain([(mv, bonus)]) {
            if !is_quiet(other) {
                self.history.reward_capture(position, other, bonus);
            } else if is_quiet(mv) {
                self.history.reward_quiet(position, &picker.context(position), other, bonus);
            }
        }
        if is_quiet(mv) {
            self.frame().killer = Some(mv);
        }
    }

    /// Stores the result in the hash table, and updates the correction history.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn record(&mut self, node: &Node, raw: Score, best: Score, best_move: Option<Move>) {
        let bound = match best_move {
            None => Bound::Upper,
            Some(_) if best >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        self.store(best_move, best, raw, node.depth, bound);
        let is_quiet_position = !node.check_info.in_check
            && best_move.is_none_or(|mv| self.position.piece_at(mv.to()).is_none());
        let shows_error = bound != if best > node.eval { Bound::Upper } else { Bound::Lower };
        if is_quiet_position && shows_error && !is_win_or_loss(best) {
            self.history.correct(&self.position, best - node.eval, node.depth);
        }
    }
}
