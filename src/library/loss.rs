//! What a save would destroy.

use crate::model::{Annotation, GameText, NodeId};
use crate::record::{AnyRecord, Content, Reading, Record};

/// The first thing found that `old` has and `new` lacks. Where the two `are_one_game`, moves of the
/// main line may have been taken back, and tags changed.
pub fn lost(old: &Reading, new: &AnyRecord, are_one_game: bool) -> Option<Content> {
    let lost = match (&old.record, new) {
        (AnyRecord::Snake(old), AnyRecord::Snake(new)) => compare(old, new, are_one_game),
        (AnyRecord::Gomoku(old), AnyRecord::Gomoku(new)) => compare(old, new, are_one_game),
        (AnyRecord::Xiangqi(old), AnyRecord::Xiangqi(new)) => compare(old, new, are_one_game),
        _ => Some(Content::OtherGames),
    };
    lost.or((!old.is_whole).then_some(Content::Unread))
}

fn compare<G: GameText>(old: &Record<G>, new: &Record<G>, are_one_game: bool) -> Option<Content> {
    if !are_one_game && !continues(old, new) {
        return Some(Content::OtherGames);
    }
    // The new tree's nodes along the path to the old tree's node, where it has them.
    let mut path: Vec<Option<NodeId>> = Vec::new();
    for (index, id) in old.tree.preorder(NodeId::ROOT).enumerate() {
        let ply = old.tree.ply(id);
        path.truncate(ply);
        let twin = match old.tree.mv(id) {
            None => Some(NodeId::ROOT),
            Some(mv) => path[ply - 1].and_then(|parent| new.tree.child_with(parent, mv)),
        };
        path.push(twin);
        let is_main_line = index == ply;
        if twin.is_none() && !is_main_line {
            return Some(Content::Variations);
        }
        let blank = Annotation::default();
        let had = old.tree.annotation(id);
        let has = twin.map_or(&blank, |twin| new.tree.annotation(twin));
        if !has.comment.contains(&had.comment) {
            return Some(Content::Comments);
        }
        if had.mark.is_some() && has.mark.is_none() {
            return Some(Content::Marks);
        }
    }
    None
}

/// Whether `new` has the start, the tags and the main line of `old`.
fn continues<G: GameText>(old: &Record<G>, new: &Record<G>) -> bool {
    let new_tags = new.tags();
    let keeps_tags =
        old.tags().iter().all(|(name, value)| value == "*" || new_tags.get(name) == Some(value));
    let mut moves = old.tree.main_line();
    let end = moves.try_fold(NodeId::ROOT, |parent, mv| new.tree.child_with(parent, mv));
    keeps_tags && end.is_some() && old.start.fen() == new.start.fen()
}
