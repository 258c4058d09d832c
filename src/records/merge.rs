//! Adding one record's lines and notes to another's tree.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::iter::successors;

use super::game_record::{AnyRecord, Record, RecordRef, Recorded};
use super::limits::max_nodes;
use super::markup;
use super::review_mark::{merge_mark, outranks};
use super::transcript::add_line;
use super::transpositions::recorded_move;
use crate::games::gomoku::{Move, Opening};
use crate::games::{Gomoku, Hosted};
use crate::model::zobrist::KeyMap;
use crate::model::{Cell, GameKind, GameTree, NodeId, Size, Symmetry};

/// What came of merging one record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Merged {
    /// How many moves were new.
    pub moves: usize,
    /// How many lines break off at a move that this game's rules do not allow.
    pub cut_lines: usize,
}

/// Why a record cannot be merged at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MergeError {
    #[error("it is a game of {}, and the tree is of {}", .found.name(), .wanted.name())]
    OtherGame { found: GameKind, wanted: GameKind },
    #[error("its board is {found}, and the tree's is {wanted}")]
    OtherBoard { found: Size, wanted: Size },
    #[error("it starts from a position that the tree does not have")]
    OtherStart,
    #[error("the tree would have over {} moves, the most that one may have", max_nodes(*.0))]
    TooManyMoves(GameKind),
    #[error("{} has no openings to share, so its games cannot be merged", .0.name())]
    NoOpenings(GameKind),
}

/// The nodes of a tree by their positions, for a run of merges with no other edit between them. It
/// is filled only once a record starts elsewhere than the tree: a folder may have thousands of
/// problems, too many to walk the tree for each.
#[derive(Default)]
pub struct PositionIndex {
    /// The node that came last, for each key.
    latest: KeyMap<NodeId>,
    /// For a node whose position had come before, where that was.
    earlier: BTreeMap<NodeId, NodeId>,
}

impl PositionIndex {
    fn is_filled(&self) -> bool {
        !self.latest.is_empty()
    }

    fn fill<G: Hosted>(&mut self, record: &Record<G>) {
        let mut game = record.start.clone();
        // The key after each ply of the line to where `game` stands.
        let mut keys = vec![game.key_under(Symmetry::IDENTITY)];
        self.add(keys[0], NodeId::ROOT);
        for id in record.tree.preorder(NodeId::ROOT) {
            let (Some(&mv), ply) = (record.tree.mv(id), record.tree.ply(id)) else { continue };
            while keys.len() > ply {
                keys.pop();
                game.undo();
            }
            keys.push(keys[ply - 1] ^ game.key_change(mv, Symmetry::IDENTITY));
            game.play(mv);
            self.add(keys[ply], id);
        }
    }

    fn add(&mut self, key: u64, id: NodeId) {
        if let Some(earlier) = self.latest.insert(key, id) {
            self.earlier.insert(id, earlier);
        }
    }

    fn nodes(&self, key: u64) -> Vec<NodeId> {
        let latest = self.latest.get(&key).copied();
        let mut nodes: Vec<_> = successors(latest, |id| self.earlier.get(id).copied()).collect();
        nodes.sort_unstable();
        nodes
    }
}

/// Where another tree's root goes, and how that tree is turned.
#[derive(Clone, Copy)]
struct Fit {
    node: NodeId,
    symmetry: Symmetry,
}

/// What two trees have in common. More moves outweigh more notes.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Overlap {
    moves: usize,
    notes: usize,
}

impl AnyRecord {
    /// As [`Record::merge`].
    pub fn merge(
        &mut self,
        other: RecordRef<'_>,
        index: &mut PositionIndex,
    ) -> Result<Merged, MergeError> {
        match self {
            Self::Snake(record) => record.merge(other, index),
            Self::Gomoku(record) => record.merge(other, index),
            Self::Xiangqi(record) => record.merge(other, index),
        }
    }
}

impl<G: Recorded> Record<G> {
    /// Adds the other's lines after ours, turned so as to share the most with them. Its comments
    /// follow ours; its marks and labels go where we have none; its tags are left.
    pub fn merge(
        &mut self,
        other: RecordRef<'_>,
        index: &mut PositionIndex,
    ) -> Result<Merged, MergeError> {
        if let (RecordRef::Gomoku(ours), RecordRef::Gomoku(theirs)) = (G::borrowed(self), other)
            && ours.start.opening == Opening::None
            && let Cow::Owned(stones) = stones_only(theirs)
        {
            let mut plain = Record::new(theirs.start.clone());
            plain.tree = stones;
            return self.merge_alike(RecordRef::Gomoku(&plain), index);
        }
        self.merge_alike(other, index)
    }

    fn merge_alike(
        &mut self,
        other: RecordRef<'_>,
        index: &mut PositionIndex,
    ) -> Result<Merged, MergeError> {
        let other_game = MergeError::OtherGame { found: other.kind(), wanted: G::KIND };
        let other = G::of_any(other).ok_or(other_game)?;
        if self.start.symmetries().is_empty() {
            return Err(MergeError::NoOpenings(G::KIND));
        }
        let (found, wanted) = (other.start.size(), self.start.size());
        if found != wanted {
            return Err(MergeError::OtherBoard { found, wanted });
        }
        let mut best: Option<(Fit, Overlap)> = None;
        for fit in self.fits(other, index) {
            let overlap = self.overlap(other, fit);
            if best.is_none_or(|(_, most)| overlap > most) {
                best = Some((fit, overlap));
            }
        }
        let (fit, overlap) = best.ok_or(MergeError::OtherStart)?;
        if self.tree.move_count() + other.tree.move_count() - overlap.moves > max_nodes(G::KIND) {
            return Err(MergeError::TooManyMoves(G::KIND));
        }
        Ok(self.take_lines(other, fit, index))
    }
}

impl<G: Hosted> Record<G> {
    /// The places that have the other's start: the root if that does, and else any node.
    fn fits(&self, other: &Self, index: &mut PositionIndex) -> Vec<Fit> {
        let symmetries = self.start.symmetries().iter().copied();
        let symmetries = symmetries.filter(|&symmetry| self.start.keeps_rules(symmetry));
        let start = self.start.key_under(Symmetry::IDENTITY);
        let at_root = symmetries.clone().filter(|&it| other.start.key_under(it) == start);
        let mut fits: Vec<Fit> =
            at_root.map(|symmetry| Fit { node: NodeId::ROOT, symmetry }).collect();
        if fits.is_empty() {
            if !index.is_filled() {
                index.fill(self);
            }
            for symmetry in symmetries {
                let nodes = index.nodes(other.start.key_under(symmetry));
                fits.extend(nodes.into_iter().map(|node| Fit { node, symmetry }));
            }
        }
        fits
    }

    fn overlap(&self, other: &Self, Fit { node, symmetry }: Fit) -> Overlap {
        let size = self.start.size();
        let mut overlap = Overlap::default();
        let mut shared = vec![(node, NodeId::ROOT)];
        while let Some((ours, theirs)) = shared.pop() {
            // So a record that was merged before is turned the same way again, and adds nothing.
            if other.tree.has_notes(theirs) {
                let news = News::of(&self.tree, ours, &other.tree, theirs, size, symmetry);
                let needs_mark =
                    outranks(other.tree.annotation(theirs), self.tree.annotation(ours));
                overlap.notes += usize::from(news.is_empty() && !needs_mark);
            }
            for child in other.tree.children(theirs) {
                let Some(&mv) = other.tree.mv(child) else { continue };
                if let Some(twin) = self.tree.child_with(ours, &self.start.map_move(mv, symmetry)) {
                    overlap.moves += 1;
                    shared.push((twin, child));
                }
            }
        }
        overlap
    }

    fn take_lines(
        &mut self,
        other: &Self,
        Fit { node, symmetry }: Fit,
        index: &mut PositionIndex,
    ) -> Merged {
        let size = self.start.size();
        let (our_end, their_end) = (self.end(), other.end());
        let moves_before = self.tree.move_count();
        let mut cut_lines = 0;
        let mut game = self.game_at(node);
        // Our nodes for the line of theirs that is being copied. `game` stands at the last.
        let mut path = vec![node];
        let news = News::of(&self.tree, node, &other.tree, NodeId::ROOT, size, symmetry);
        news.add_to(&mut self.tree, node);
        for id in other.tree.preorder(NodeId::ROOT).skip(1) {
            let ply = other.tree.ply(id);
            let Some(&mv) = other.tree.mv(id).filter(|_| ply <= path.len()) else { continue };
            while path.len() > ply {
                path.pop();
                game.undo();
            }
            let Some(mv) = recorded_move(&game, game.map_move(mv, symmetry)) else {
                cut_lines += 1;
                continue;
            };
            let known = self.tree.child_with(path[ply - 1], &mv);
            let twin = known.unwrap_or_else(|| self.tree.push(path[ply - 1], mv));
            game.play(mv);
            path.push(twin);
            if known.is_none() && index.is_filled() {
                index.add(game.key_under(Symmetry::IDENTITY), twin);
            }

            News::of(&self.tree, twin, &other.tree, id, size, symmetry)
                .add_to(&mut self.tree, twin);
            let note = other.tree.annotation(id);
            if outranks(note, self.tree.annotation(twin)) {
                self.tree.annotate(twin, |ours| merge_mark(ours, note));
            }
            // How a variation ends is a part of it. How the game ended must not stop other games.
            if note.ending.is_some() && known.is_none() && id != their_end {
                self.tree.annotate(twin, |ours| ours.ending = note.ending);
            }
            // What was only tried after the end of that game does not prolong this one.
            if path[ply - 1] == our_end
                && other.tree.parent(id) == Some(their_end)
                && other.is_last_played(their_end)
            {
                self.set_last_played(our_end, true);
            }
        }
        Merged { moves: self.tree.move_count() - moves_before, cut_lines }
    }
}

/// What one node says of its position, and another does not.
struct News<'a> {
    comment: &'a str,
    labels: Vec<(Cell, &'a str)>,
    properties: Vec<markup::Property>,
}

impl<'a> News<'a> {
    /// What `theirs` adds to `ours`, once it is turned.
    fn of<M>(
        tree: &GameTree<M>,
        ours: NodeId,
        other: &'a GameTree<M>,
        theirs: NodeId,
        size: Size,
        symmetry: Symmetry,
    ) -> Self {
        let (had, given) = (tree.annotation(ours), other.annotation(theirs));
        let comment = if has_lines(&had.comment, &given.comment) { "" } else { &given.comment };

        let labels = other.labels_unsorted(theirs);
        let mut labels: Vec<_> = labels.map(|(at, text)| (symmetry.cell(at, size), text)).collect();
        labels.retain(|&(cell, _)| tree.label(ours, cell).is_none());

        let mut properties = given.properties.clone();
        for property in &mut properties {
            markup::move_points(property, size, |cell| symmetry.cell(cell, size));
            let (name, values) = property;
            for (_, known) in had.properties.iter().filter(|known| known.0 == *name) {
                values.retain(|value| markup::is_list_of_points(name) && !known.contains(value));
            }
        }
        properties.retain(|(_, values)| !values.is_empty());
        Self { comment, labels, properties }
    }

    fn is_empty(&self) -> bool {
        self.comment.is_empty() && self.labels.is_empty() && self.properties.is_empty()
    }

    fn add_to<M>(self, tree: &mut GameTree<M>, id: NodeId) {
        for (cell, text) in self.labels {
            tree.add_label(id, cell, text);
        }
        if !self.comment.is_empty() || !self.properties.is_empty() {
            tree.annotate(id, |note| {
                add_line(&mut note.comment, self.comment);
                note.properties.extend(self.properties);
            });
        }
    }
}

/// Whether `part` is empty, or is whole lines of the comment.
fn has_lines(comment: &str, part: &str) -> bool {
    part.is_empty()
        || comment.match_indices(part).any(|(start, _)| {
            let (before, after) = (&comment[..start], &comment[start + part.len()..]);
            (before.is_empty() || before.ends_with('\n'))
                && (after.is_empty() || after.starts_with('\n'))
        })
}

/// The tree without an opening rule's decisions, whose notes go to the stone before them.
pub(super) fn stones_only(record: &Record<Gomoku>) -> Cow<'_, GameTree<Move>> {
    let tree = &record.tree;
    if record.start.opening == Opening::None {
        return Cow::Borrowed(tree);
    }
    let size = record.start.board.rules().size();
    let mut stones = GameTree::default();
    // The new node for each ply of the current line.
    let mut path: Vec<NodeId> = Vec::new();
    for id in tree.preorder(NodeId::ROOT) {
        path.truncate(tree.ply(id));
        let mut node = path.last().copied().unwrap_or(NodeId::ROOT);
        if let Some(mv) = tree.mv(id).filter(|mv| mv.ends_turn()) {
            node = stones.add(node, mv.point().map_or(Move::Pass, Move::Stone));
            stones.annotate(node, |note| merge_mark(note, tree.annotation(id)));
        }
        News::of(&stones, node, tree, id, size, Symmetry::IDENTITY).add_to(&mut stones, node);
        path.push(node);
    }
    Cow::Owned(stones)
}
