//! `review annotate`: writing a review into the record, in the place of an earlier one.

use super::{Judgement, Stage};
use crate::games::Hosted;
use crate::model::{NodeId, Side};
use crate::search::{Score, score};
use crate::session::game::Session;
use crate::session::remark::{Commentator, annotated, find_remark, find_score};

/// How much of a better line is written, unless it is a forced win.
const BETTER_LINE_PLIES: usize = 8;

impl<G: Hosted> Session<G> {
    /// Gives each move its score, and each bad one a mark, a remark and a better line.
    pub(super) fn annotate_review(
        &mut self,
        stages: &[Stage<G::Move>],
        judgements: &[Judgement],
        end: &G,
        commentator: &dyn Commentator,
    ) {
        let mut parent = NodeId::ROOT;
        for (stage, judgement) in stages.iter().zip(judgements) {
            let Some(node) = stage.next else { break };
            let side = end.side(stage.seat);
            let for_first = |score: Score| if side == Side::First { score } else { -score };
            let score = for_first(judgement.score);

            let old = self.tree().annotation(node);
            let had_remark = find_remark(&old.comment, score, commentator).is_some();
            let mut old_lines: Vec<NodeId> = self.tree().children(parent).skip(1).collect();
            old_lines.retain(|&first| first != node && self.is_better_line(first));
            let remark = G::KIND.colour(side).and_then(|by| judgement.remark(by));
            self.record.tree.annotate(node, |annotation| {
                if annotation.is_marked_by_review || annotation.mark.is_none() {
                    annotation.mark = judgement.grade.mark();
                    annotation.is_marked_by_review = annotation.mark.is_some();
                }
                annotation.comment = annotated(&annotation.comment, score, remark, commentator);
            });

            let mut better = Vec::new();
            if let Some(line) = stage.other.as_ref().filter(|_| judgement.grade.is_bad()) {
                let is_forced = judgement.best_score >= score::DECISIVE;
                let plies = if is_forced { usize::MAX } else { BETTER_LINE_PLIES };
                better.extend(line.moves.iter().copied().take(plies));
            }
            // Release 0.1 also scored people's lines, so only a sentence shows that one is ours.
            if had_remark {
                for &first in &old_lines {
                    if self.line_from(first) != better {
                        self.record.remove(first);
                    }
                }
            }
            // Any other line that is there already stays as its author left it.
            let tree = &mut self.record.tree;
            if let Some(&mv) = better.first() {
                let known = tree.child_with(parent, &mv);
                if known.is_none() {
                    tree.add_line(parent, better);
                }
                if known.is_none_or(|first| old_lines.contains(&first)) {
                    let (first, score) = (tree.add(parent, mv), for_first(judgement.best_score));
                    tree.annotate(first, |annotation| {
                        annotation.comment =
                            annotated(&annotation.comment, score, None, commentator);
                    });
                }
            }
            parent = node;
        }
    }

    /// Whether a variation is as a review writes it, and nobody has added to it: a score alone at
    /// its first move, and then bare moves.
    fn is_better_line(&self, first: NodeId) -> bool {
        let tree = self.tree();
        let annotation = tree.annotation(first);
        if find_score(&annotation.comment) != Some(0..annotation.comment.len())
            || annotation.mark.is_some()
            || !annotation.properties.is_empty()
            || !tree.labels(first).is_empty()
        {
            return false;
        }
        let rest = tree.path(first, tree.line_end(first));
        let is_bare = |&id: &NodeId| {
            !tree.has_notes(id)
                && tree.annotation(id).ending.is_none()
                && tree.next_sibling(id).is_none()
                && self.play.timed_node() != Some(id)
        };
        let may_be_long = annotation.comment.contains('#');
        !rest.is_empty()
            && (may_be_long || rest.len() < BETTER_LINE_PLIES)
            && rest.iter().all(is_bare)
    }

    fn line_from(&self, first: NodeId) -> Vec<G::Move> {
        let tree = self.tree();
        let nodes = [first].into_iter().chain(tree.path(first, tree.line_end(first)));
        nodes.filter_map(|id| tree.mv(id).copied()).collect()
    }
}
