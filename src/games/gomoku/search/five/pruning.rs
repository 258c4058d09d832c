//! Guesses from a node's evaluation: that it need not be searched, or not so deeply.

use super::node::{Node, NodeType};
use super::tuning;
use crate::search::score::{self, DECISIVE};
use crate::search::{Entry, Score};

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
