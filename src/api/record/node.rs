//! A place in a record's tree.

use std::fmt;

use crate::api::game::Game;
use crate::model::{Cell, Mark, NodeId};
use crate::records;

/// A position of a [`Record`](super::Record), with the move that led to it.
///
/// ```
/// # use boardline::record::{self, AnyRecord, Mark};
/// let file = b"1. h2e2! {Best by test} (1. b2e2) h9g7";
/// let Some(Ok(AnyRecord::Xiangqi(record))) = record::read(file).next() else { panic!() };
/// let first = record.root().children().next().unwrap();
/// assert_eq!((first.mark(), first.comment()), (Some(Mark::Good), "Best by test"));
/// assert_eq!(record.root().children().count(), 2);
/// ```
pub struct Node<'a, G: Game> {
    pub(super) record: &'a records::Record<G::Rules>,
    pub(super) id: NodeId,
}

impl<G: Game> Clone for Node<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Node<'_, G> {}

impl<G: Game> fmt::Debug for Node<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node").field("id", &self.id).field("mv", &self.mv()).finish()
    }
}

impl<'a, G: Game> Node<'a, G> {
    /// What [`Record::go_to`](super::Record::go_to) takes.
    pub fn id(self) -> NodeId {
        self.id
    }

    /// `None` at the root.
    pub fn mv(self) -> Option<G::Move> {
        self.record.tree.mv(self.id).copied()
    }

    /// How many moves lead here.
    pub fn ply(self) -> usize {
        self.record.tree.ply(self.id)
    }

    /// Empty for none.
    pub fn comment(self) -> &'a str {
        &self.record.tree.annotation(self.id).comment
    }

    /// Someone's opinion of the move.
    pub fn mark(self) -> Option<Mark> {
        self.record.tree.annotation(self.id).mark
    }

    /// What is written on the points of this position, in reading order. SGF's shapes are `△`, `□`,
    /// `○` and `×`.
    ///
    /// ```
    /// # use boardline::{Cell, record::{self, AnyRecord}};
    /// let file = b"(;GM[4]SZ[15];B[hh]LB[hg:a])";
    /// let Some(Ok(AnyRecord::Gomoku(record))) = record::read(file).next() else { panic!() };
    /// assert_eq!(record.end().labels(), [(Cell { row: 6, col: 7 }, "a".to_owned())]);
    /// ```
    pub fn labels(self) -> Vec<(Cell, String)> {
        let labels = self.record.labels(self.id);
        labels.into_iter().map(|label| (label.cell, label.text.into())).collect()
    }

    /// `None` at the root.
    pub fn parent(self) -> Option<Self> {
        self.record.tree.parent(self.id).map(|id| Self { id, ..self })
    }

    /// The moves from here. The first goes on with this line, unless the game ended here.
    pub fn children(self) -> impl Iterator<Item = Self> {
        self.record.tree.children(self.id).map(move |id| Self { id, ..self })
    }

    /// This node and all below it: a node, everything below that, then its next sibling.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        self.record.tree.preorder(self.id).map(move |id| Self { id, ..self })
    }

    /// The game as it stands here, which is played out from the start.
    pub fn game(self) -> G {
        G::of(self.record.game_at(self.id))
    }
}
