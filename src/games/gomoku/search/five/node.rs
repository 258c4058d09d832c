//! Principal-variation search below the root.
//!
//! Moves are reduced by how unlikely the policy finds them. Pruning never proves anything: a node
//! claims a loss only when every legal move is known to lose, so a mate score is real.

use arrayvec::ArrayVec;

use super::history::History;
use super::order::MoveList;
use super::policies::Policies;
use super::position::{MAX_PLY, Position, Threat};
use super::pruning::{
    Node, NodeType, depth_in_hindsight, is_hopeless, is_reverse_futile, tt_adjusted_eval,
    unsearched_score,
};
use super::tuning;
use crate::games::gomoku::rules::point::{Grid, Point};
use crate::games::gomoku::rules::point_set::PointSet;
use crate::games::gomoku::search::bound::bound;
use crate::games::gomoku::search::lines::Fives;
use crate::search::score::{self, DECISIVE, DRAW, INFINITY, MATE};
use crate::search::{Bound, Entry, NodeCounter, Score, TranspositionTable, when};

/// The hash table keeps depths in half plies.
const TABLE_GRAIN: i32 = tuning::PLY / 2;
/// A proof outlasts guesses of this much greater depth in the table.
const PROOF_DEPTH: i32 = 3 * tuning::PLY;

/// One thread's search.
pub struct Search<'a> {
    pub position: Position<'a>,
    pub table: &'a TranspositionTable,
    pub counter: NodeCounter<'a>,
    pub history: &'a mut History,
    pub policies: Policies,
    /// The network's evaluation at each ply of the line being searched, where one was needed.
    pub evals: [Option<Score>; MAX_PLY],
    /// The principal variation from each ply.
    pub pv: Vec<Vec<Point>>,
    /// The surprisal of each move at the root.
    pub surprisals: Box<Grid<i32>>,
    /// The root's moves that are proved to lose.
    pub refuted: PointSet,
}

/// The moves of a node so far.
struct MoveLoop {
    score: Score,
    /// The move that last raised alpha.
    best: Point,
    is_threatened: bool,
    has_tried: bool,
    alpha_raises: i32,
    failed: ArrayVec<Point, 16>,
}

impl MoveLoop {
    fn new(is_threatened: bool) -> Self {
        Self {
            score: -INFINITY,
            best: Point::NONE,
            is_threatened,
            has_tried: false,
            alpha_raises: 0,
            failed: ArrayVec::new(),
        }
    }

    /// What these add to the reduction of a later move.
    fn reduction(&self) -> i32 {
        when(self.is_threatened, tuning::lmr_defence())
            + self.failed.len() as i32 * tuning::lmr_per_failure()
            + self.alpha_raises * tuning::lmr_alpha_raise()
    }
}

impl Search<'_> {
    /// Searches the position after `point`. The window and the result are this side's.
    #[inline]
    pub(super) fn search_child(
        &mut self,
        point: Point,
        kind: NodeType,
        depth: i32,
        alpha: Score,
        beta: Score,
    ) -> Score {
        self.table.prefetch(self.position.key_after(point));
        self.position.play(point);
        let score = -self.visit(Node { kind, depth, alpha: -beta, beta: -alpha, eval: 0 });
        self.position.undo();
        score
    }

    /// Asks whether `point` passes alpha: first with the reduction, and if it does, without.
    pub(super) fn zero_window(
        &mut self,
        point: Point,
        node: &Node,
        depth: i32,
        reduction: i32,
    ) -> Score {
        let alpha = node.alpha;
        let score = self.search_child(point, NodeType::Cut, depth - reduction, alpha, alpha + 1);
        if score <= alpha || reduction == 0 || score >= DECISIVE {
            return score;
        }
        let kind = if node.kind == NodeType::Cut { NodeType::All } else { NodeType::Cut };
        self.search_child(point, kind, depth, alpha, alpha + 1)
    }

    /// Deals with fives and forced blocks, which need no evaluation and cost no depth.
    fn visit(&mut self, node: Node) -> Score {
        let ply = self.position.ply();
        let turn = self.position.turn();
        if node.kind == NodeType::Pv {
            self.pv[ply].clear();
        }
        let lines = self.position.lines();
        if self.counter.tick() || lines.board().is_full() || ply >= MAX_PLY {
            return DRAW;
        }
        self.evals[ply] = None;
        if let Some(five) = lines.fives(turn).first() {
            self.set_pv(&node, [five]);
            return score::win_in(ply + 1);
        }
        match lines.fives(!turn) {
            Fives::None => self.search_node(node),
            Fives::One(five) | Fives::Two(five, _) if lines.board().rules().rule.is_caro() => {
                self.block_in_caro(node, five)
            }
            Fives::One(block) if !self.position.is_forbidden(block) => {
                let kind = node.kind.of_first_child();
                let score = self.search_child(block, kind, node.depth, node.alpha, node.beta);
                self.update_pv(&node, block);
                score
            }
            Fives::Two(block, five) if !self.position.is_forbidden(block) => {
                self.set_pv(&node, [block, five]);
                score::loss_in(ply + 2)
            }
            _ if lines.can_move(turn) => score::loss_in(ply + 2),
            _ => DRAW,
        }
    }

    /// Tries each block of a four. If there is none, a stone on `five` loses as any other would.
    fn block_in_caro(&mut self, node: Node, five: Point) -> Score {
        let mut blocks = self.position.lines().blocks(!self.position.turn());
        if blocks.is_empty() {
            blocks.push(five);
        }
        let kind = node.kind.of_first_child();
        let mut best = -INFINITY;
        for block in blocks {
            let score = self.search_child(block, kind, node.depth, node.alpha.max(best), node.beta);
            if score > best {
                best = score;
                self.update_pv(&node, block);
            }
            if best >= node.beta {
                break;
            }
        }
        best
    }

    fn search_node(&mut self, mut node: Node) -> Score {
        let ply = self.position.ply();
        // Mate distance pruning: the quickest win is an open four, and the quickest loss is to one.
        let worst = score::loss_in(ply + 4);
        let best = score::win_in(ply + 3);
        if worst >= node.beta {
            return worst;
        }
        if best <= node.alpha {
            return best;
        }
        let entry = self.probe();
        if let Some(entry) = entry.filter(|entry| is_tt_cutoff(entry, &node)) {
            return entry.score;
        }
        let mut tt_move = entry.map_or(Point::NONE, |entry| Point::from_code(entry.mv));
        // An entry that is no win says that the fours have been tried.
        if entry.is_none_or(|entry| entry.score >= DECISIVE)
            && let Some(win) = self.position.vcf(plies_to_pass(&node, ply), &mut self.counter)
        {
            let score = score::win_in(ply + win.plies());
            if score >= node.beta || score == best || node.depth <= 0 {
                self.set_pv(&node, win.moves());
                return score;
            }
            tt_move = win.moves().next().unwrap_or(tt_move);
        }
        let eval = match entry {
            Some(entry) => entry.eval,
            None => self.position.evaluate(),
        };
        let corrected = eval + self.history.correction(&self.position);
        node.eval = entry.map_or(corrected, |entry| tt_adjusted_eval(corrected, &entry));
        self.evals[ply] = Some(eval);
        if let Some(parent_eval) = self.evals[ply - 1] {
            node.depth = depth_in_hindsight(&node, parent_eval + eval);
        }
        let is_leaf = node.depth <= 0;
        let stands_pat = node.depth <= -tuning::quiescence_depth()
            || is_leaf && node.eval + tuning::stand_pat_margin() <= node.alpha
            || is_hopeless(&node);
        let plies = plies_to_fail(&node, ply);
        let threat = if stands_pat {
            None
        } else {
            self.position.null_move_threat(plies, &mut self.counter)
        };
        if stands_pat || threat.is_none() && (is_leaf || is_reverse_futile(&node)) {
            if entry.is_none() {
                self.store(Point::NONE, corrected, eval, 0, Bound::Exact);
            }
            return unsearched_score(&node);
        }
        if tt_move == Point::NONE && node.depth >= tuning::IIR_DEPTH {
            node.depth -= tuning::iir_reduction();
        }
        let is_singular =
            entry.is_some_and(|entry| self.is_singular(&node, &entry, threat.as_ref()));
        let extension = when(is_singular, tuning::singular_extension());
        let state = self.try_moves(node, tt_move, extension, threat.as_ref());
        let bound = bound(state.score, node.alpha, node.beta);
        let error = state.score - corrected;
        let is_sure = match bound {
            Bound::Exact => true,
            Bound::Lower => error > 0,
            Bound::Upper => error < 0,
        };
        if is_sure && !self.counter.is_halted() {
            self.history.correct(&self.position, error, node.depth);
        }
        self.store(state.best, state.score, eval, node.depth.max(0), bound);
        state.score
    }

    /// Whether a shallower search finds every likely move much worse than the hash move.
    fn is_singular(&mut self, node: &Node, entry: &Entry, threat: Option<&Threat>) -> bool {
        let tt_move = Point::from_code(entry.mv);
        let may_be = node.depth >= tuning::SINGULAR_DEPTH
            && tt_move != Point::NONE
            && entry.bound != Bound::Upper
            && entry.depth * TABLE_GRAIN >= node.depth - tuning::SINGULAR_DEPTH_SLACK
            && !score::is_decisive(entry.score);
        if !may_be {
            return false;
        }
        let beta = entry.score - tuning::singular_margin_per_ply() * node.depth / tuning::PLY;
        let mut rest =
            Node { kind: NodeType::All, depth: node.depth / 2, alpha: beta - 1, beta, ..*node };
        // As if the hash move had been tried, and failed.
        let mut state =
            MoveLoop { score: beta - 1, has_tried: true, ..MoveLoop::new(threat.is_some()) };
        let points = match threat {
            Some(threat) => threat.defences.clone(),
            None => self.position.lines().near_points(),
        };
        self.try_points(&points, tt_move, &mut rest, &mut state);
        state.score < beta
    }

    #[inline(never)]
    fn try_moves(
        &mut self,
        mut node: Node,
        tt_move: Point,
        extension: i32,
        threat: Option<&Threat>,
    ) -> MoveLoop {
        let ply = self.position.ply();
        let mut state = MoveLoop::new(threat.is_some());
        // The hash move often cuts off, and then the network need not rate the rest.
        let is_cut = self.position.lines().board().is_empty(tt_move)
            && threat.is_none_or(|threat| threat.defences.contains(tt_move))
            && self.try_move(tt_move, -extension, &mut node, &mut state);
        if is_cut {
            return state;
        }
        if let Some(threat) = threat {
            self.try_points(&threat.defences, tt_move, &mut node, &mut state);
            state.score = state.score.max(score::loss_in(ply + threat.plies));
        } else {
            let near = self.position.lines().near_points();
            self.try_points(&near, tt_move, &mut node, &mut state);
            if state.score <= -DECISIVE && state.score < node.beta {
                let far = self.position.lines().empty_points().without(&near);
                self.try_points(&far, tt_move, &mut node, &mut state);
            }
        }
        if !state.has_tried && !self.position.lines().can_move(self.position.turn()) {
            state.score = DRAW;
        }
        state
    }

    fn try_points(
        &mut self,
        points: &PointSet,
        tried: Point,
        node: &mut Node,
        state: &mut MoveLoop,
    ) {
        let mut list = MoveList::default();
        list.fill(self.policies.of(&mut self.position, points), &self.position, self.history);
        while let Some((point, surprisal)) = list.next() {
            if point == tried {
                continue;
            }
            let reduction = node.late_move_reduction(surprisal, state.reduction());
            let is_late = node.depth - tuning::PLY - reduction < -tuning::lmp_depth();
            // Late move pruning waits for a move that does not lose.
            if is_late && state.score > -DECISIVE {
                return;
            }
            let share = if state.has_tried { 64 } else { tuning::lmr_first_move().max(0) };
            if self.try_move(point, reduction * share / 64, node, state) {
                return;
            }
        }
    }

    /// Searches one move; `true` if the node is done.
    fn try_move(
        &mut self,
        point: Point,
        reduction: i32,
        node: &mut Node,
        state: &mut MoveLoop,
    ) -> bool {
        if self.position.is_forbidden(point) {
            return false;
        }
        let depth = node.depth - self.cost(point, state.is_threatened);
        let is_first = !state.has_tried;
        state.has_tried = true;
        let mut score =
            if is_first { -INFINITY } else { self.zero_window(point, node, depth, reduction) };
        if is_first || node.kind == NodeType::Pv && score > node.alpha {
            let depth = depth - when(is_first, reduction);
            score =
                self.search_child(point, node.kind.of_first_child(), depth, node.alpha, node.beta);
        }
        state.score = state.score.max(score);
        if score <= node.alpha {
            let _ = state.failed.try_push(point);
            return self.counter.is_halted();
        }
        state.best = point;
        state.alpha_raises += 1;
        node.alpha = score;
        self.update_pv(node, point);
        if score >= node.beta {
            self.history.update(&self.position, point, &state.failed, node.depth);
        }
        score >= node.beta || self.counter.is_halted()
    }

    /// The depth that a move takes: answers to a threat are extended.
    fn cost(&self, point: Point, is_threatened: bool) -> i32 {
        if !is_threatened {
            tuning::move_cost()
        } else if self.position.lines().shape(point, self.position.turn()).is_four() {
            tuning::counter_four_cost()
        } else {
            tuning::defence_cost()
        }
    }

    /// The position's entry, with its score counted from the root.
    fn probe(&self) -> Option<Entry> {
        let entry = self.table.probe(self.position.key())?;
        Some(Entry { score: score::to_root(entry.score, self.position.ply()), ..entry })
    }

    fn store(&self, best: Point, score: Score, eval: Score, depth: i32, bound: Bound) {
        if self.counter.is_halted() {
            return;
        }
        let depth = depth + if is_proof(score, bound) { PROOF_DEPTH } else { 0 };
        let depth = ((depth + TABLE_GRAIN - 1) / TABLE_GRAIN).min(i8::MAX.into());
        let score = score::to_node(score, self.position.ply());
        let entry = Entry { mv: best.code(), score, eval, depth, bound, was_pv: false };
        self.table.store(self.position.key(), entry);
    }

    fn set_pv(&mut self, node: &Node, moves: impl IntoIterator<Item = Point>) {
        if node.kind == NodeType::Pv {
            self.pv[self.position.ply()].extend(moves);
        }
    }

    /// Makes this node's line `point`, and then the line that was found after it.
    fn update_pv(&mut self, node: &Node, point: Point) {
        if node.kind == NodeType::Pv
            && let [line, rest, ..] = &mut self.pv[self.position.ply()..]
        {
            line.clear();
            line.push(point);
            line.extend_from_slice(rest);
        }
    }
}

fn is_proof(score: Score, bound: Bound) -> bool {
    score >= DECISIVE && bound != Bound::Upper || score <= -DECISIVE && bound != Bound::Lower
}

/// Whether an entry makes a search of the node needless. A proof holds at any depth.
fn is_tt_cutoff(entry: &Entry, node: &Node) -> bool {
    let is_outside =
        entry.score >= node.beta.max(DECISIVE) || entry.score <= node.alpha.min(-DECISIVE);
    node.kind != NodeType::Pv
        && entry.settles(entry.score, node.alpha, node.beta)
        && (entry.depth * TABLE_GRAIN >= node.depth
            || is_outside && is_proof(entry.score, entry.bound))
}

/// How long a win from `ply` may be and still pass alpha.
fn plies_to_pass(node: &Node, ply: usize) -> usize {
    (MATE - node.alpha - 1) as usize - ply
}

/// How long a loss from `ply` may be and still stay below beta.
fn plies_to_fail(node: &Node, ply: usize) -> usize {
    (MATE + node.beta - 1) as usize - ply
}
