//! Guesses from a node's evaluation: that it need not be searched, or not so deeply.

use super::tuning;
use crate::games::gomoku::eval::LOGIT;
use crate::search::score::{self, DECISIVE};
use crate::search::{Entry, Score};

/// What is expected of a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeType {
    Pv,
    /// A move will reach beta.
    Cut,
    /// No move will pass alpha.
    All,
}

impl NodeType {
    pub fn of_first_child(self) -> Self {
        match self {
            Self::Pv => Self::Pv,
            Self::Cut => Self::All,
            Self::All => Self::Cut,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Node {
    pub kind: NodeType,
    pub depth: i32,
    pub alpha: Score,
    pub beta: Score,
    pub eval: Score,
}

impl Node {
    /// How much shallower to try a move other than the first.
    pub fn late_move_reduction(&self, surprisal: i32, extra: i32) -> i32 {
        let doublings = (self.depth.max(tuning::PLY) / tuning::PLY).ilog2() as i32;
        let rate = 16 * tuning::lmr_per_halving() + tuning::lmr_depth_growth() * doublings;
        let deficit = (self.alpha - self.eval).clamp(0, tuning::LMR_MAX_DEFICIT);
        let by_kind = match self.kind {
            NodeType::Pv => -tuning::lmr_pv_offset(),
            NodeType::Cut => tuning::lmr_cut_node(),
            NodeType::All => 0,
        };
        let reduction = surprisal * rate / (16 * LOGIT) + deficit * tuning::lmr_per_deficit() / 256;
        let reduction = (reduction + by_kind + extra - tuning::lmr_offset()).max(0);
        // The network learnt which moves win, not which win soonest.
        if self.alpha >= DECISIVE { reduction / tuning::LMR_MATE_DIVISOR } else { reduction }
    }
}

/// A shallower search's score, where it is known to be nearer the truth than the evaluation.
pub fn tt_adjusted_eval(eval: Score, entry: &Entry) -> Score {
    let is_nearer = !score::is_decisive(entry.score) && entry.settles(entry.score, eval, eval);
    if is_nearer { entry.score } else { eval }
}

/// Whether the node is so far above beta that a search of its depth would hardly bring it down.
pub fn is_reverse_futile(node: &Node) -> bool {
    let margin = tuning::reverse_futility_margin()
        + tuning::reverse_futility_margin_per_ply() * node.depth / tuning::PLY;
    node.kind != NodeType::Pv && node.beta > -DECISIVE && node.eval - margin >= node.beta
}

/// Razoring: whether it is so far below alpha that, with no win by fours, it would hardly recover.
pub fn is_hopeless(node: &Node) -> bool {
    let margin = tuning::razor_margin() + tuning::razor_margin_per_ply() * node.depth / tuning::PLY;
    node.kind != NodeType::Pv && node.alpha < DECISIVE && node.eval + margin <= node.alpha
}

/// The score of a node that is not searched. Above the horizon, a lead over beta is not all trusted.
pub fn unsearched_score(node: &Node) -> Score {
    if node.depth > 0 && node.eval > node.beta && node.beta > -DECISIVE {
        node.eval - (node.eval - node.beta) * tuning::reverse_futility_doubt() / 64
    } else {
        node.eval
    }
}

/// The node's depth in hindsight. The move that led to it turned out to cost its player `loss` of
/// evaluation: the more, the less it deserves a search.
pub fn depth_in_hindsight(node: &Node, loss: Score) -> i32 {
    if node.kind == NodeType::Pv || node.depth <= 0 {
        return node.depth;
    }
    let loss = loss.clamp(-tuning::HINDSIGHT_MAX_GAIN, tuning::HINDSIGHT_MAX_LOSS);
    (node.depth - loss * tuning::hindsight_reduction() / 256).max(1)
}
