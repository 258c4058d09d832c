//! Principal-variation search below the root.
//!
//! Depth is spent by how surprising the network finds each move. Pruning never proves anything:
//! a node claims a loss only when every legal move is known to lose, so a mate score is real.

use arrayvec::ArrayVec;

use super::lines::Fives;
use super::order::MoveList;
use super::point_set::PointSet;
use super::position::Threat;
use super::{MAX_PLY, Search, tuning};
use crate::games::gomoku::eval::LOGIT;
use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::search::any_length::bound;
use crate::search::score::{self, DECISIVE, DRAW, INFINITY, MATE};
use crate::search::{Bound, Entry, Score};

/// The hash table keeps depths in half plies.
const TABLE_GRAIN: i32 = tuning::PLY / 2;
/// A proof outlasts guesses of this much greater depth in the table.
const PROOF_DEPTH: i32 = 3 * tuning::PLY;

/// What is expected of a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Principal,
    /// A move will reach beta.
    Cut,
    /// No move will pass alpha.
    All,
}

impl Kind {
    fn of_first_child(self) -> Self {
        match self {
            Self::Principal => Self::Principal,
            Self::Cut => Self::All,
            Self::All => Self::Cut,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Node {
    pub kind: Kind,
    pub depth: i32,
    pub alpha: Score,
    pub beta: Score,
    pub eval: Score,
}

impl Node {
    /// How much shallower to try a move other than the first.
    pub fn reduction(&self, surprise: i32) -> i32 {
        let doublings = (self.depth.max(tuning::PLY) / tuning::PLY).ilog2() as i32;
        let rate = 16 * tuning::REDUCTION_PER_HALVING + tuning::REDUCTION_GROWTH * doublings;
        let deficit = (self.alpha - self.eval).clamp(0, tuning::LARGEST_DEFICIT);
        let by_kind = match self.kind {
            Kind::Principal => -tuning::PRINCIPAL_RELIEF,
            Kind::Cut => tuning::CUT_NODE_REDUCTION,
            Kind::All => 0,
        };
        let reduction = surprise * rate / (16 * LOGIT) + deficit * tuning::DEFICIT_REDUCTION / 256;
        let reduction = (reduction + by_kind - tuning::REDUCTION_RELIEF).max(0);
        // The network learnt which moves win, not which win soonest.
        if self.alpha >= DECISIVE { reduction / tuning::SHORTER_MATE_DIVISOR } else { reduction }
    }
}

/// The moves of a node so far.
struct Tally {
    score: Score,
    /// The move that last raised alpha.
    best: Point,
    is_threatened: bool,
    has_tried: bool,
    failed: ArrayVec<Point, 16>,
}

impl Search<'_> {
    /// Searches the position after `point`. The window and the result are this side's.
    #[inline]
    pub(super) fn after(
        &mut self,
        point: Point,
        kind: Kind,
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
    pub(super) fn scout(&mut self, point: Point, node: &Node, depth: i32, reduction: i32) -> Score {
        let alpha = node.alpha;
        let score = self.after(point, Kind::Cut, depth - reduction, alpha, alpha + 1);
        if score <= alpha || reduction == 0 || score >= DECISIVE {
            return score;
        }
        let kind = if node.kind == Kind::Cut { Kind::All } else { Kind::Cut };
        self.after(point, kind, depth, alpha, alpha + 1)
    }

    /// Deals with fives and forced blocks, which need no evaluation and cost no depth.
    fn visit(&mut self, node: Node) -> Score {
        let (ply, turn) = (self.position.ply(), self.position.turn());
        if node.kind == Kind::Principal {
            self.lines[ply].clear();
        }
        let lines = self.position.lines();
        if self.meter.tick() || lines.board().is_full() || ply >= MAX_PLY {
            return DRAW;
        }
        if let Fives::One(five) | Fives::Two(five, _) = lines.fives(turn) {
            self.note_line(&node, [five]);
            return score::win_in(ply + 1);
        }
        match lines.fives(!turn) {
            Fives::None => self.free_node(node),
            Fives::One(block) if !self.position.is_forbidden(block) => {
                let kind = node.kind.of_first_child();
                let score = self.after(block, kind, node.depth, node.alpha, node.beta);
                self.extend_line(&node, block);
                score
            }
            Fives::Two(block, five) if !self.position.is_forbidden(block) => {
                self.note_line(&node, [block, five]);
                score::loss_in(ply + 2)
            }
            _ if lines.can_move(turn) => score::loss_in(ply + 2),
            _ => DRAW,
        }
    }

    fn free_node(&mut self, mut node: Node) -> Score {
        let ply = self.position.ply();
        // With no five to make, the quickest win is an open four, and the quickest loss is to one.
        let (worst, best) = (score::loss_in(ply + 4), score::win_in(ply + 3));
        if worst >= node.beta || best <= node.alpha {
            return if worst >= node.beta { worst } else { best };
        }
        let entry = self.probe();
        if let Some(entry) = entry.filter(|entry| is_answer(entry, &node)) {
            return entry.score;
        }
        let mut hint = entry.map_or(Point::NONE, |entry| Point::from_code(entry.mv));
        // An entry that is no win says that the fours have been tried.
        if entry.is_none_or(|entry| entry.score >= DECISIVE)
            && let Some(win) =
                self.position.win_by_fours(plies_to_pass(&node, ply), &mut self.meter)
        {
            let score = score::win_in(ply + win.plies());
            if score >= node.beta || score == best || node.depth <= 0 {
                self.note_line(&node, win.moves());
                return score;
            }
            hint = win.moves().next().unwrap_or(hint);
        }
        let eval = entry.map_or_else(|| self.position.evaluate(), |entry| entry.eval);
        node.eval = entry.map_or(eval, |entry| refined(eval, &entry));
        let is_leaf = node.depth <= 0;
        let may_stand = node.depth <= -tuning::THREAT_HORIZON || is_leaf && node.eval <= node.alpha;
        let plies = plies_to_fail(&node, ply);
        let threat = if may_stand { None } else { self.position.threat(plies, &mut self.meter) };
        if threat.is_none() && (is_leaf || is_futile(&node)) {
            if entry.is_none() {
                self.store(Point::NONE, eval, eval, 0, Bound::Exact);
            }
            return node.eval;
        }
        if hint == Point::NONE && node.depth >= 4 * tuning::PLY {
            node.depth -= tuning::UNKNOWN_NODE_REDUCTION;
        }
        let tally = self.try_moves(node, hint, threat);
        let bound = bound(tally.score, node.alpha, node.beta);
        self.store(tally.best, tally.score, eval, node.depth.max(0), bound);
        tally.score
    }

    #[inline(never)]
    fn try_moves(&mut self, mut node: Node, hint: Point, threat: Option<Threat>) -> Tally {
        let ply = self.position.ply();
        let mut tally = Tally {
            score: -INFINITY,
            best: Point::NONE,
            is_threatened: threat.is_some(),
            has_tried: false,
            failed: ArrayVec::new(),
        };
        // The hint often cuts off, and then the network need not rate the rest.
        let is_cut = self.position.lines().board().is_empty(hint)
            && threat.as_ref().is_none_or(|threat| threat.defences.contains(hint))
            && self.try_move(hint, 0, &mut node, &mut tally);
        if is_cut {
            return tally;
        }
        if let Some(threat) = threat {
            self.try_points(&threat.defences, hint, &mut node, &mut tally);
            tally.score = tally.score.max(score::loss_in(ply + threat.plies));
        } else {
            let near = self.position.lines().near_points();
            self.try_points(&near, hint, &mut node, &mut tally);
            if tally.score <= -DECISIVE && tally.score < node.beta {
                let far = self.position.lines().empty_points().without(&near);
                self.try_points(&far, hint, &mut node, &mut tally);
            }
        }
        if !tally.has_tried && !self.position.lines().can_move(self.position.turn()) {
            tally.score = DRAW;
        }
        tally
    }

    fn try_points(&mut self, points: &PointSet, tried: Point, node: &mut Node, tally: &mut Tally) {
        let mut list = MoveList::default();
        list.fill(&mut self.position, points, &self.history);
        while let Some((point, surprise)) = list.next() {
            if point == tried {
                continue;
            }
            let reduction = node.reduction(surprise);
            let is_hopeless = node.depth - tuning::PLY - reduction < -tuning::PRUNING_DEPTH;
            if is_hopeless && tally.score > -DECISIVE
                || self.try_move(point, reduction, node, tally)
            {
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
        tally: &mut Tally,
    ) -> bool {
        if self.position.is_forbidden(point) {
            return false;
        }
        let depth = node.depth - self.cost(point, tally.is_threatened);
        let is_first = !std::mem::replace(&mut tally.has_tried, true);
        let mut score =
            if is_first { -INFINITY } else { self.scout(point, node, depth, reduction) };
        if is_first || node.kind == Kind::Principal && score > node.alpha {
            score = self.after(point, node.kind.of_first_child(), depth, node.alpha, node.beta);
        }
        tally.score = tally.score.max(score);
        if score <= node.alpha {
            let _ = tally.failed.try_push(point);
            return self.meter.is_halted();
        }
        (tally.best, node.alpha) = (point, score);
        self.extend_line(node, point);
        if score >= node.beta {
            self.history.reward(&self.position, point, &tally.failed, node.depth);
        }
        score >= node.beta || self.meter.is_halted()
    }

    fn cost(&self, point: Point, is_threatened: bool) -> i32 {
        if !is_threatened {
            tuning::PLY
        } else if self.position.lines().shape(point, self.position.turn()).is_four() {
            tuning::DELAY_COST
        } else {
            tuning::DEFENCE_COST
        }
    }

    /// The position's entry, with its score counted from the root.
    fn probe(&self) -> Option<Entry> {
        let entry = self.table.probe(self.position.key())?;
        Some(Entry { score: score::to_root(entry.score, self.position.ply()), ..entry })
    }

    fn store(&self, best: Point, score: Score, eval: Score, depth: i32, bound: Bound) {
        if self.meter.is_halted() {
            return;
        }
        let depth = depth + if is_proof(score, bound) { PROOF_DEPTH } else { 0 };
        let depth = ((depth + TABLE_GRAIN - 1) / TABLE_GRAIN).min(i8::MAX.into());
        let score = score::to_node(score, self.position.ply());
        self.table.store(self.position.key(), Entry { mv: best.code(), score, eval, depth, bound });
    }

    fn note_line(&mut self, node: &Node, moves: impl IntoIterator<Item = Point>) {
        if node.kind == Kind::Principal {
            self.lines[self.position.ply()].extend(moves);
        }
    }

    /// Makes this node's line `point`, and then the line that was found after it.
    fn extend_line(&mut self, node: &Node, point: Point) {
        if node.kind == Kind::Principal
            && let [line, rest, ..] = &mut self.lines[self.position.ply()..]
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
fn is_answer(entry: &Entry, node: &Node) -> bool {
    let is_outside =
        entry.score >= node.beta.max(DECISIVE) || entry.score <= node.alpha.min(-DECISIVE);
    node.kind != Kind::Principal
        && entry.settles(entry.score, node.alpha, node.beta)
        && (entry.depth * TABLE_GRAIN >= node.depth
            || is_outside && is_proof(entry.score, entry.bound))
}

/// A shallower search's score, where it is known to be nearer the truth than the evaluation.
fn refined(eval: Score, entry: &Entry) -> Score {
    let is_nearer = !score::is_decisive(entry.score) && entry.settles(entry.score, eval, eval);
    if is_nearer { entry.score } else { eval }
}

/// Whether the node is so far above beta that a search of its depth would hardly bring it down.
fn is_futile(node: &Node) -> bool {
    let margin =
        tuning::FUTILITY_MARGIN + tuning::FUTILITY_MARGIN_PER_PLY * node.depth / tuning::PLY;
    node.kind != Kind::Principal && node.beta > -DECISIVE && node.eval - margin >= node.beta
}

/// How long a win from `ply` may be and still pass alpha.
fn plies_to_pass(node: &Node, ply: usize) -> usize {
    (MATE - node.alpha - 1) as usize - ply
}

/// How long a loss from `ply` may be and still stay below beta.
fn plies_to_fail(node: &Node, ply: usize) -> usize {
    (MATE + node.beta - 1) as usize - ply
}
