//! What one record has and another lacks.

use super::error::BackupReason::{self, Had, OtherGame};
use crate::model::{Annotation, ConfigText, GameText, NodeId};
use crate::records::{AnyRecord, Content, Record, RecordRef, SavedGame};

/// The weightiest thing that `old` has and `new` lacks. Where `new` was made from `old`, and that
/// game was unfinished, its last moves may have been taken back.
pub fn lost(old: SavedGame, new: SavedGame, is_made_from_old: bool) -> Option<BackupReason> {
    let lost = match (old.record, new.record) {
        (RecordRef::Snake(old), RecordRef::Snake(new)) => compare(old, new, is_made_from_old),
        (RecordRef::Gomoku(old), RecordRef::Gomoku(new)) => compare(old, new, is_made_from_old),
        (RecordRef::Xiangqi(old), RecordRef::Xiangqi(new)) => compare(old, new, is_made_from_old),
        _ => Some(OtherGame),
    };
    let (old_clock, new_clock) = (old.settings().clock, new.settings().clock);
    if lost != Some(OtherGame) && old_clock.is_some() && old_clock != new_clock {
        return Some(Had(Content::Clocks));
    }
    lost
}

/// Whether the two differ at most in their notes and variations.
pub fn is_same_game(a: &AnyRecord, b: RecordRef<'_>) -> bool {
    fn is_same<G: GameText>(a: &Record<G>, b: &Record<G>) -> bool {
        a.start.fen() == b.start.fen() && a.main_line().eq(b.main_line()) && keeps_tags(a, b)
    }
    match (a.borrowed(), b) {
        (RecordRef::Snake(a), RecordRef::Snake(b)) => is_same(a, b),
        (RecordRef::Gomoku(a), RecordRef::Gomoku(b)) => is_same(a, b),
        (RecordRef::Xiangqi(a), RecordRef::Xiangqi(b)) => is_same(a, b),
        _ => false,
    }
}

fn compare<G: GameText>(
    old: &Record<G>,
    new: &Record<G>,
    is_made_from_old: bool,
) -> Option<BackupReason> {
    let mut moves = old.main_line();
    let has_moves = moves.try_fold(NodeId::ROOT, |at, mv| new.tree.child_with(at, &mv)).is_some();
    let has_tags = keeps_tags(old, new);
    let goes_on = is_made_from_old || has_moves && has_tags;
    if !goes_on || old.start.fen() != new.start.fen() {
        return Some(OtherGame);
    }
    if let Some(result) = old.result() {
        if !has_moves {
            return Some(Had(Content::Moves));
        }
        if new.result() != Some(result) || !old.main_line().eq(new.main_line()) {
            return Some(Had(Content::Result));
        }
    }
    if old.start.config().list() != new.start.config().list() {
        return Some(Had(Content::Rule));
    }
    if !has_tags {
        return Some(Had(Content::Tags));
    }
    lost_from_tree(old, new).map(Had)
}

fn keeps_tags<G: GameText>(old: &Record<G>, new: &Record<G>) -> bool {
    let new_tags = new.tags();
    let is_kept = |(name, value): (&str, &str)| {
        // PGN must give a result, and gives this for none.
        (name, value) == ("Result", "*")
            || new_tags.iter().any(|it| it.1 == value && it.0.eq_ignore_ascii_case(name))
    };
    old.tags().iter().all(is_kept)
}

fn lost_from_tree<G: GameText>(old: &Record<G>, new: &Record<G>) -> Option<Content> {
    let main_plies = old.tree.ply(old.end());
    let blank = Annotation::default();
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
        // In preorder, the main line comes before any other node.
        if twin.is_none() && index > main_plies {
            return Some(Content::Variations);
        }
        let has = twin.map_or(&blank, |twin| new.tree.annotation(twin));
        if let Some(content) = lost_from_note(old.tree.annotation(id), has) {
            return Some(content);
        }
        if old.tree.labels_unsorted(id).next().is_some() {
            let kept = twin.map(|twin| new.tree.labels(twin)).unwrap_or_default();
            let is_kept = |(cell, text)| {
                kept.binary_search_by_key(&cell, |it| it.cell).is_ok_and(|at| kept[at].text == text)
            };
            if !old.tree.labels_unsorted(id).all(is_kept) {
                return Some(Content::Labels);
            }
        }
    }
    None
}

fn lost_from_note(had: &Annotation, has: &Annotation) -> Option<Content> {
    // Every field is named, so that a new one cannot be overlooked.
    let Annotation { comment, mark, ending, properties, is_marked_by_review: _, is_last_played: _ } =
        had;
    if !has.comment.contains(comment.trim()) {
        Some(Content::Comments)
    } else if mark.is_some() && *mark != has.mark {
        Some(Content::Marks)
    } else if ending.is_some() && *ending != has.ending {
        Some(Content::Endings)
    } else if !has.properties.starts_with(properties) {
        Some(Content::Properties)
    } else {
        None
    }
}
