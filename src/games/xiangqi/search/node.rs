//! Principal-variation search of one node.

use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;

use super::picker::Picker;
use super::quiescence::estimate;
use super::tuning::*;
use super::worker::{NO_EVAL, Worker, is_proven};
use super::{exchange, history};
use crate::games::xiangqi::rules::check::Danger;
use crate::games::xiangqi::rules::square::Move;
use crate::search::score::{self, DRAW, INFINITY};
use crate::search::simd;
use crate::search::{Bound, Entry, Score};

/// Only so many of the moves that failed are marked down for it.
const MOST_BLAMED: usize = 32;

/// What is known of a node before its moves are tried.
#[derive(Clone, Copy)]
struct Node {
    depth: i32,
    alpha: Score,
    beta: Score,
    is_pv: bool,
    expects_cut: bool,
    danger: Danger,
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
    /// The most that a quiet move without check could score, if even that is not enough.
    #[inline(always)]
    fn futile_ceiling(&self) -> Option<Score> {
        let ceiling = self.eval + FUTILITY_BASE + FUTILITY_MARGIN * self.depth;
        let may_prune = !self.is_pv && !self.danger.in_check && self.depth <= FUTILITY_DEPTH;
        (may_prune && ceiling <= self.alpha && !is_proven(self.alpha)).then_some(ceiling)
    }
}

/// A move about to be searched.
#[derive(Clone, Copy)]
struct Candidate {
    mv: Move,
    /// How many came before it.
    rank: usize,
    is_quiet: bool,
    checks: bool,
    history: i32,
}

/// The usual reduction of a node's `rank`-th move. Integers keep it the same on every platform.
#[inline(always)]
pub fn lateness(depth: i32, rank: usize) -> i32 {
    // The binary logarithm in 16ths, straight between the powers of two.
    let log = |n: u32| (16 * n.ilog2() + ((16 * n) >> n.ilog2()) - 16) as i32;
    REDUCTION_BASE + REDUCTION_SLOPE * log(depth as u32) * log(rank as u32 + 1) / 256
}

impl Worker<'_> {
    #[inline(always)]
    pub fn search(&mut self, depth: i32, alpha: Score, beta: Score, expects_cut: bool) -> Score {
        if depth <= 0 {
            return self.quiesce(alpha, beta);
        }
        simd::fastest(
            #[inline(always)]
            || self.search_node(depth, alpha, beta, expects_cut),
        )
    }

    #[inline(always)]
    fn search_node(&mut self, depth: i32, alpha: Score, beta: Score, expects_cut: bool) -> Score {
        if self.meter.tick() {
            return DRAW;
        }
        let (is_pv, danger) = (beta - alpha > 1, self.position.danger());
        if let Some(score) = self.verdict(&danger) {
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
        let raw = if danger.in_check { NO_EVAL } else { self.raw_eval(entry) };
        let eval = (!danger.in_check).then(|| self.adjust(raw));
        let before = self.ply.checked_sub(2).and_then(|ply| self.frames[ply].eval);
        self.frame().eval = eval;
        self.frames[self.ply + 1].killer = None;
        let mut node = Node {
            depth,
            alpha,
            beta,
            is_pv,
            expects_cut,
            danger,
            entry,
            hash_move: entry.and_then(|entry| Move::from_code(entry.mv)),
            excluded: None,
            eval: eval.unwrap_or(-INFINITY),
            is_improving: eval > before,
        };
        if let Some(score) = self.cut_early(&node, raw) {
            return score;
        }
        // A node that no earlier search found a move for is unlikely to matter.
        if node.hash_move.is_none() && depth >= UNGUIDED_DEPTH && (is_pv || expects_cut) {
            node.depth -= 1;
        }
        let (best, best_move) = match self.try_moves(&node) {
            Continue(found) => found,
            Break(score) => return score,
        };
        self.record(&node, raw, best, best_move);
        best
    }

    /// A score, if the node is so far outside its window that its moves need not be tried.
    #[inline(always)]
    fn cut_early(&mut self, node: &Node, raw: Score) -> Option<Score> {
        if node.is_pv || node.danger.in_check || is_proven(node.beta) {
            return None;
        }
        if node.entry.is_none() {
            self.store(None, -INFINITY, raw, -1, Bound::Lower);
        }
        let (depth, guess) = (node.depth, estimate(node.eval, node.entry));
        let margin = STATIC_CUT_MARGIN * (2 * depth - i32::from(node.is_improving)) / 2;
        if depth <= STATIC_CUT_DEPTH && guess - margin >= node.beta && !self.may_be_stuck() {
            return Some((guess + node.beta) / 2);
        }
        if depth <= RAZOR_DEPTH && guess + RAZOR_MARGIN * depth < node.alpha {
            let score = self.quiesce(node.alpha, node.beta);
            if score <= node.alpha {
                return Some(score);
            }
        }
        if depth >= NULL_DEPTH && guess >= node.beta { self.try_pass(node, guess) } else { None }
    }

    /// Without a major piece, having to move may be the whole trouble.
    #[inline(always)]
    fn may_be_stuck(&self) -> bool {
        !self.position.majors().meets(self.position.side(self.position.turn()))
    }

    /// The null move: a position that holds even after a pass would hold after a move.
    fn try_pass(&mut self, node: &Node, guess: Score) -> Option<Score> {
        if self.frame().after_pass || self.ply < self.first_pass_ply || self.may_be_stuck() {
            return None;
        }
        let lead = ((guess - node.beta) / NULL_LEAD).min(3);
        let depth = node.depth - NULL_REDUCTION - node.depth / 4 - lead;
        self.make_pass();
        let score = -self.search(depth, -node.beta, -node.alpha, false);
        self.unmake_pass();
        if score < node.beta {
            return None;
        }
        if node.depth >= NULL_VERIFY_DEPTH && self.first_pass_ply == 0 {
            self.first_pass_ply = self.ply + 1 + depth.max(0) as usize * 3 / 4;
            let verified = self.search(depth, node.alpha, node.beta, false);
            self.first_pass_ply = 0;
            if verified < node.beta {
                return None;
            }
        }
        Some(if is_proven(score) { node.beta } else { score })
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
            Picker::new(node.danger, node.hash_move, self.frame().killer, self.earlier());
        let (mut best, mut best_move, mut alpha) = (-INFINITY, None, node.alpha);
        let mut failed = ArrayVec::<Move, MOST_BLAMED>::new();
        let mut rank = 0;
        if let Some(ceiling) = node.futile_ceiling() {
            picker.keep_only_checks(&self.position);
            best = ceiling;
        }
        while let Some(mv) = self.pick(&mut picker) {
            if Some(mv) == node.excluded {
                continue;
            }
            let candidate = self.candidate(&mut picker, mv, rank);
            rank += 1;
            // Moves are passed over only once one is known not to lose outright.
            if !is_proven(best.min(0)) && self.is_hopeless(node, &candidate, alpha, &mut picker) {
                continue;
            }
            let depth = node.depth - 1 + self.extension(node, &candidate)?;
            let score = self.search_candidate(node, &candidate, depth, alpha, best);
            if self.meter.is_halted() {
                return Break(DRAW);
            }
            best = best.max(score);
            if score > alpha {
                (alpha, best_move) = (score, Some(mv));
                if node.is_pv {
                    self.extend_line(mv);
                }
                if score >= node.beta {
                    self.learn_cutoff(node, &mut picker, mv, &failed);
                    break;
                }
            }
            let _ = failed.try_push(mv);
        }
        if best == -INFINITY {
            return Break(if node.excluded.is_some() { node.alpha } else { self.defeat() });
        }
        Continue((best, best_move))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn candidate(&self, picker: &mut Picker, mv: Move, rank: usize) -> Candidate {
        let position = &self.position;
        let is_quiet = position.piece_at(mv.to()).is_none();
        let history = match (rank, is_quiet) {
            (0, _) => 0,
            (_, true) => self.history.quiet(position, &picker.context(position), mv),
            (_, false) => self.history.capture(position, mv),
        };
        Candidate { mv, rank, is_quiet, checks: position.gives_check(mv), history }
    }

    /// Whether a move is too late, too slow or too costly to be worth its search at this depth.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_hopeless(&self, node: &Node, it: &Candidate, alpha: Score, picker: &mut Picker) -> bool {
        let depth = node.depth;
        if it.rank as i32 >= (LATE_MOVE_BASE + depth * depth) / (2 - i32::from(node.is_improving)) {
            picker.keep_only_checks(&self.position);
        }
        if !it.is_quiet || it.checks {
            return !exchange::gains(&self.position, it.mv, -CAPTURE_LOSS * depth);
        }
        let reduction = lateness(depth, it.rank) - it.history * PLY / HISTORY_PER_PLY;
        let reduced = (depth - reduction / PLY).max(0);
        let is_futile = !node.danger.in_check
            && reduced <= FUTILITY_DEPTH
            && node.eval + FUTILITY_BASE + FUTILITY_MARGIN * reduced <= alpha;
        is_futile
            || depth <= HISTORY_PRUNE_DEPTH && it.history < HISTORY_PRUNE_MARGIN * depth
            || picker.context(&self.position).attacked.has(it.mv.to())
                && !exchange::gains(&self.position, it.mv, -QUIET_LOSS * reduced * reduced)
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
            && !is_proven(entry.score)
        {
            return self.singular_extension(node, entry.score);
        }
        // A check at the horizon is followed up, since mates come as runs of them.
        Continue(i32::from(
            it.checks && node.depth <= 2 && exchange::gains(&self.position, it.mv, 0),
        ))
    }

    /// Searches the node without its hash move, to learn whether all hangs on that move.
    fn singular_extension(&mut self, node: &Node, hashed: Score) -> ControlFlow<Score, i32> {
        let beta = hashed - SINGULAR_MARGIN * node.depth;
        let (depth, excluded) = ((node.depth - 1) / 2, node.hash_move);
        let rest = Node { depth, alpha: beta - 1, beta, is_pv: false, excluded, ..*node };
        let (Break(score) | Continue((score, _))) = self.try_moves(&rest);
        if score < beta {
            Continue(1 + i32::from(!node.is_pv && score < beta - DOUBLE_EXTENSION_MARGIN))
        } else if beta >= node.beta && !node.is_pv {
            Break(beta)
        } else {
            Continue(-i32::from(hashed >= node.beta || node.expects_cut))
        }
    }

    #[inline(always)]
    fn reduction(&self, node: &Node, it: &Candidate) -> i32 {
        if node.depth < 2 || it.rank <= usize::from(node.is_pv) {
            return 0;
        }
        let when = |condition: bool, amount: i32| if condition { amount } else { 0 };
        let hash_captures =
            node.hash_move.is_some_and(|mv| self.position.piece_at(mv.to()).is_some());
        let is_killer = self.frames[self.ply].killer == Some(it.mv);
        let reduction = lateness(node.depth, it.rank)
            + when(node.expects_cut, CUT_NODE_REDUCTION)
            + when(!node.is_improving, WORSENING_REDUCTION)
            + when(hash_captures && it.is_quiet, HASH_CAPTURE_REDUCTION)
            - when(node.is_pv, PLY)
            - when(it.checks, PLY)
            - when(!it.is_quiet || is_killer || node.danger.in_check, PLY)
            - it.history * PLY / HISTORY_PER_PLY;
        (reduction / PLY).max(0)
    }

    /// Searches a later move first with a closed window and reduced, and fully only if it surprises.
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
        let captured = self.make(it.mv);
        let mut score = alpha + 1;
        if reduced < depth {
            score = -self.search(reduced, -alpha - 1, -alpha, true);
            depth +=
                i32::from(score > best + DEEPER_MARGIN && (self.ply as i32) < 2 * self.root_depth);
        }
        if score > alpha && (!node.is_pv || it.rank > 0) {
            score = -self.search(depth, -alpha - 1, -alpha, !node.expects_cut);
        }
        if score > alpha && node.is_pv {
            score = -self.search(depth, -node.beta, -alpha, false);
        }
        self.unmake(it.mv, captured);
        score
    }

    fn learn_cutoff(&mut self, node: &Node, picker: &mut Picker, mv: Move, failed: &[Move]) {
        let (position, bonus) = (&self.position, history::bonus(node.depth));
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

    /// Stores the result, and learns from how far the evaluation was from it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn record(&mut self, node: &Node, raw: Score, best: Score, best_move: Option<Move>) {
        let bound = match best_move {
            None => Bound::Upper,
            Some(_) if best >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        self.store(best_move, best, raw, node.depth, bound);
        let is_calm = !node.danger.in_check
            && best_move.is_none_or(|mv| self.position.piece_at(mv.to()).is_none());
        let shows_error = bound != if best > node.eval { Bound::Upper } else { Bound::Lower };
        if is_calm && shows_error && !is_proven(best) {
            self.history.correct(&self.position, best - node.eval, node.depth);
        }
    }
}
