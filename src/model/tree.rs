//! A game with its variations. Nothing here recurses, so a line may be millions of moves long.

use std::collections::BTreeMap;
use std::iter::successors;

use strum::{EnumString, IntoStaticStr, VariantNames};

use super::geometry::Cell;
use super::label::{Label, LabelStore};
use super::outcome::Ending;

/// Names a node for as long as it is in the tree. A later node may be given the same id, and
/// another record's nodes have the same ones.
///
/// ```
/// assert_eq!(boardline::record::NodeId::ROOT.number(), 0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The start of any record.
    pub const ROOT: Self = Self(0);

    /// As the protocol's `tree` has it.
    pub const fn number(self) -> u32 {
        self.0
    }

    const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A link to a child or a sibling. The root is neither, so its id stands for no link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Link(NodeId);

impl Link {
    const NONE: Self = Self(NodeId::ROOT);

    fn get(self) -> Option<NodeId> {
        (self != Self::NONE).then_some(self.0)
    }
}

#[derive(Clone, Debug)]
struct Node<M> {
    /// `None` at the root, and in a slot that is free.
    mv: Option<M>,
    ply: u32,
    parent: NodeId,
    first_child: Link,
    next_sibling: Link,
}

/// A player's opinion of a move.
///
/// ```
/// assert_eq!(boardline::record::Mark::Dubious.symbol(), "?!");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr, VariantNames)]
pub enum Mark {
    /// `!`
    #[strum(serialize = "!")]
    Good,
    /// `?`
    #[strum(serialize = "?")]
    Mistake,
    /// `!!`
    #[strum(serialize = "!!")]
    Brilliant,
    /// `??`
    #[strum(serialize = "??")]
    Blunder,
    /// `!?`
    #[strum(serialize = "!?")]
    Interesting,
    /// `?!`
    #[strum(serialize = "?!")]
    Dubious,
}

impl Mark {
    /// As it is written after a move.
    pub fn symbol(self) -> &'static str {
        self.into()
    }
}

/// What a node holds besides its move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    /// Empty for none.
    pub comment: String,
    pub mark: Option<Mark>,
    /// Whether a review set the mark, so that another may change it.
    pub is_marked_by_review: bool,
    pub ending: Option<Ending>,
    /// Whether an unfinished game has come as far as this, so that the children are analysis.
    pub is_last_played: bool,
    /// The names and values of SGF properties that we do not know, kept to be written back.
    pub properties: Vec<(String, Vec<String>)>,
}

impl Annotation {
    const EMPTY: &Self = &Self {
        comment: String::new(),
        mark: None,
        is_marked_by_review: false,
        ending: None,
        is_last_played: false,
        properties: Vec::new(),
    };

    /// Whether someone wrote a comment, a mark or the like.
    pub fn has_notes(&self) -> bool {
        !self.comment.is_empty() || self.mark.is_some() || !self.properties.is_empty()
    }
}

/// The main line follows first children from the root.
#[derive(Clone, Debug)]
pub struct GameTree<M> {
    nodes: Vec<Node<M>>,
    free: Vec<NodeId>,
    /// Apart from the nodes, since a Snake game has millions of moves and no comments.
    annotations: BTreeMap<NodeId, Annotation>,
    labels: LabelStore,
    /// The leaves at or below each node, by its number, or 0 where they have yet to be counted. If a
    /// node's are known, so are its children's. It is empty until they are first asked for.
    line_counts: Vec<u32>,
    edits: u64,
    note_edits: u64,
}

impl<M> Default for GameTree<M> {
    fn default() -> Self {
        let root = Node {
            mv: None,
            ply: 0,
            parent: NodeId::ROOT,
            first_child: Link::NONE,
            next_sibling: Link::NONE,
        };
        Self {
            nodes: vec![root],
            free: Vec::new(),
            annotations: BTreeMap::new(),
            labels: LabelStore::default(),
            line_counts: Vec::new(),
            edits: 0,
            note_edits: 0,
        }
    }
}

impl<M> GameTree<M> {
    /// How many moves it holds, in all its lines.
    pub fn move_count(&self) -> usize {
        self.nodes.len() - self.free.len() - 1
    }

    /// A count that grows with each change.
    pub fn edits(&self) -> u64 {
        self.edits
    }

    /// A count that grows with each change of an annotation.
    pub fn note_edits(&self) -> u64 {
        self.note_edits
    }

    /// Makes room for so many more moves.
    pub fn reserve(&mut self, moves: usize) {
        self.nodes.reserve(moves);
    }

    /// The node whose id has this number, if it is in the tree.
    pub fn find(&self, number: u32) -> Option<NodeId> {
        let id = NodeId(number);
        (id == NodeId::ROOT || self.nodes.get(id.index())?.mv.is_some()).then_some(id)
    }

    /// The move that leads to the node; `None` at the root.
    pub fn mv(&self, id: NodeId) -> Option<&M> {
        self.node(id).mv.as_ref()
    }

    /// How many moves lead to the node.
    pub fn ply(&self, id: NodeId) -> usize {
        self.node(id).ply as usize
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        (id != NodeId::ROOT).then(|| self.node(id).parent)
    }

    pub fn first_child(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).first_child.get()
    }

    pub fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).next_sibling.get()
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.first_child(id), |&child| self.next_sibling(child))
    }

    /// The node, its parent, and so on up to the root.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&id| self.parent(id))
    }

    /// The nodes that follow `id` by first children.
    pub fn continuation(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.first_child(id), |&id| self.first_child(id))
    }

    /// The last node of the line that follows `id` by first children.
    pub fn line_end(&self, id: NodeId) -> NodeId {
        self.continuation(id).last().unwrap_or(id)
    }

    pub fn main_line(&self) -> impl Iterator<Item = &M> {
        self.continuation(NodeId::ROOT).filter_map(|id| self.mv(id))
    }

    /// The nodes from below `ancestor` down to `id`, in the order of play.
    pub fn path(&self, ancestor: NodeId, id: NodeId) -> Vec<NodeId> {
        let mut path: Vec<NodeId> = self.ancestors(id).take_while(|&id| id != ancestor).collect();
        path.reverse();
        path
    }

    /// The last node that the lines to `a` and to `b` share.
    pub fn common_ancestor(&self, mut a: NodeId, mut b: NodeId) -> NodeId {
        while a != b {
            if self.ply(a) > self.ply(b) {
                a = self.node(a).parent;
            } else {
                b = self.node(b).parent;
            }
        }
        a
    }

    /// `top` and all below it: a node, everything below it, then its next sibling.
    pub fn preorder(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        self.preorder_to_ply(top, usize::MAX)
    }

    /// As `preorder`, but it goes no deeper than this ply.
    pub fn preorder_to_ply(&self, top: NodeId, ply: usize) -> impl Iterator<Item = NodeId> {
        successors(Some(top), move |&id| {
            let mut way_up = self.ancestors(id).take_while(|&id| id != top);
            self.first_child(id)
                .filter(|_| self.ply(id) < ply)
                .or_else(|| way_up.find_map(|id| self.next_sibling(id)))
        })
    }

    /// Whether it holds more than the main line.
    pub fn has_variations(&self) -> bool {
        self.ply(self.line_end(NodeId::ROOT)) < self.move_count()
    }

    pub fn annotation(&self, id: NodeId) -> &Annotation {
        self.annotations.get(&id).unwrap_or(Annotation::EMPTY)
    }

    /// The nodes that have an annotation, in no useful order.
    pub fn annotations(&self) -> impl Iterator<Item = (NodeId, &Annotation)> {
        self.annotations.iter().map(|(&id, annotation)| (id, annotation))
    }

    pub fn annotate(&mut self, id: NodeId, change: impl FnOnce(&mut Annotation)) {
        let annotation = self.annotations.entry(id).or_default();
        change(annotation);
        self.note_edits += 1;
        self.edits += 1;
        if annotation == Annotation::EMPTY {
            self.annotations.remove(&id);
        }
    }

    /// Whether someone wrote a comment, a mark, a label or the like at the node.
    pub fn has_notes(&self, id: NodeId) -> bool {
        self.annotation(id).has_notes() || self.labels_unsorted(id).next().is_some()
    }

    /// Whether any node has a label.
    pub fn has_labels(&self) -> bool {
        !self.labels.is_empty()
    }

    /// Those on the node's position, in reading order.
    pub fn labels(&self, id: NodeId) -> Vec<Label> {
        let labels = self.labels_unsorted(id);
        let mut labels: Vec<_> =
            labels.map(|(cell, text)| Label { cell, text: text.into() }).collect();
        labels.sort_unstable_by_key(|label| label.cell);
        labels
    }

    pub fn labels_unsorted(&self, id: NodeId) -> impl Iterator<Item = (Cell, &str)> {
        self.labels.of(id.index())
    }

    pub fn label(&self, id: NodeId, cell: Cell) -> Option<&str> {
        self.labels.at(id.index(), cell)
    }

    /// The text is made one line, with no space around it. A blank one clears the label.
    pub fn set_label(&mut self, id: NodeId, cell: Cell, text: &str) {
        if self.label(id, cell).unwrap_or_default() != text {
            self.labels.relocate(id.index(), |other| (other != cell).then_some(other));
            self.add_label(id, cell, text);
        }
    }

    /// As `set_label`, in constant time, for a point that has none.
    pub fn add_label(&mut self, id: NodeId, cell: Cell, text: &str) {
        self.labels.add(id.index(), cell, text);
        self.edits += 1;
    }

    /// Gives each label the cell that `change` names, or removes it.
    pub fn relocate_labels(&mut self, change: impl Fn(Cell) -> Option<Cell>) {
        self.labels.relocate_all(change);
        self.edits += 1;
    }

    /// Gives a node other than the root another move.
    pub fn replace_move(&mut self, id: NodeId, mv: M) {
        self.node_mut(id).mv = Some(mv);
    }

    pub fn map_moves(&mut self, image: impl Fn(&M) -> M) {
        for node in &mut self.nodes {
            node.mv = node.mv.as_ref().map(&image);
        }
        self.edits += 1;
    }

    /// How many leaves lie at or below a node. Only what has changed is counted again.
    pub fn count_lines(&mut self, top: NodeId) -> usize {
        self.line_counts.resize(self.nodes.len(), 0);
        // The nodes from `top` down whose children are being added up, each with its sum so far.
        let mut open: Vec<(NodeId, u32)> = Vec::new();
        let mut id = top;
        loop {
            let known = self.line_counts[id.index()];
            if known == 0
                && let Some(child) = self.first_child(id)
            {
                open.push((id, 0));
                id = child;
                continue;
            }
            let mut count = known.max(1);
            loop {
                self.line_counts[id.index()] = count;
                let Some((parent, sum)) = open.last_mut() else { return count as usize };
                *sum += count;
                if let Some(sibling) = self.next_sibling(id) {
                    id = sibling;
                    break;
                }
                (id, count) = (*parent, *sum);
                open.pop();
            }
        }
    }

    /// For a node whose children change.
    fn forget_line_counts(&mut self, mut id: NodeId) {
        while let Some(count @ 1..) = self.line_counts.get_mut(id.index()) {
            *count = 0;
            id = self.node(id).parent;
        }
    }

    /// Gives `parent` a new last child, even if it has one with this move.
    pub fn push(&mut self, parent: NodeId, mv: M) -> NodeId {
        match self.children(parent).last() {
            Some(last) => self.push_after(last, mv),
            None => {
                let id = self.allocate(parent, mv, Link::NONE);
                self.node_mut(parent).first_child = Link(id);
                id
            }
        }
    }

    /// Adds the next sibling of a node other than the root, in constant time.
    pub fn push_after(&mut self, sibling: NodeId, mv: M) -> NodeId {
        let &Node { parent, next_sibling, .. } = self.node(sibling);
        let id = self.allocate(parent, mv, next_sibling);
        self.node_mut(sibling).next_sibling = Link(id);
        id
    }

    /// Makes the line through the node the main line.
    pub fn promote(&mut self, mut id: NodeId) {
        while let Some(parent) = self.parent(id) {
            if self.first_child(parent) != Some(id) {
                self.unlink(id);
                self.node_mut(id).next_sibling = self.node(parent).first_child;
                self.node_mut(parent).first_child = Link(id);
            }
            id = parent;
        }
    }

    /// Moves the children of a node other than the root to a new sibling with the same move.
    pub fn split_off_children(&mut self, id: NodeId)
    where
        M: Copy,
    {
        let Some(&mv) = self.mv(id) else { return };
        let twin = self.push_after(id, mv);
        self.forget_line_counts(id);
        for child in self.children(id).collect::<Vec<_>>() {
            self.node_mut(child).parent = twin;
        }
        self.node_mut(twin).first_child = self.node(id).first_child;
        self.node_mut(id).first_child = Link::NONE;
    }

    /// Removes a node other than the root, and all below it.
    pub fn remove(&mut self, id: NodeId) {
        self.forget_line_counts(self.node(id).parent);
        self.unlink(id);
        let mut next = self.free.len();
        self.free.push(id);
        while let Some(&gone) = self.free.get(next) {
            let mut child = self.first_child(gone);
            while let Some(id) = child {
                self.free.push(id);
                child = self.next_sibling(id);
            }
            self.node_mut(gone).mv = None;
            self.annotations.remove(&gone);
            self.labels.relocate(gone.index(), |_| None);
            if let Some(count) = self.line_counts.get_mut(gone.index()) {
                *count = 0;
            }
            next += 1;
        }
    }

    fn allocate(&mut self, parent: NodeId, mv: M, next_sibling: Link) -> NodeId {
        self.forget_line_counts(parent);
        let ply = self.node(parent).ply + 1;
        let node = Node { mv: Some(mv), ply, parent, first_child: Link::NONE, next_sibling };
        if let Some(id) = self.free.pop() {
            *self.node_mut(id) = node;
            return id;
        }
        self.nodes.push(node);
        NodeId(self.nodes.len() as u32 - 1)
    }

    fn unlink(&mut self, id: NodeId) {
        let &Node { parent, next_sibling, .. } = self.node(id);
        match self.children(parent).take_while(|&child| child != id).last() {
            Some(previous) => self.node_mut(previous).next_sibling = next_sibling,
            None => self.node_mut(parent).first_child = next_sibling,
        }
    }

    fn node(&self, id: NodeId) -> &Node<M> {
        &self.nodes[id.index()]
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node<M> {
        self.edits += 1;
        &mut self.nodes[id.index()]
    }
}

impl<M: PartialEq> GameTree<M> {
    pub fn child_with(&self, parent: NodeId, mv: &M) -> Option<NodeId> {
        self.children(parent).find(|&child| self.mv(child) == Some(mv))
    }

    /// The child of `parent` with this move, which is added as the last if it is new.
    pub fn add(&mut self, parent: NodeId, mv: M) -> NodeId {
        self.child_with(parent, &mv).unwrap_or_else(|| self.push(parent, mv))
    }

    /// Adds a line below `parent`, and returns its last node.
    pub fn add_line(&mut self, parent: NodeId, moves: impl IntoIterator<Item = M>) -> NodeId {
        moves.into_iter().fold(parent, |parent, mv| self.add(parent, mv))
    }
}

impl<M: Copy + PartialEq> GameTree<M> {
    /// Adds the lines of `other` below `parent`, after those that are there.
    pub fn graft(&mut self, parent: NodeId, other: &Self) {
        // Our node for each ply of the line that is being copied.
        let mut line = vec![parent];
        for id in other.preorder(NodeId::ROOT) {
            if let Some(&mv) = other.mv(id) {
                line.truncate(other.ply(id));
                line.push(self.add(line[line.len() - 1], mv));
            }
        }
    }
}

/// Trees are equal if they have the same moves, order, annotations and labels, whatever their ids.
impl<M: PartialEq> PartialEq for GameTree<M> {
    fn eq(&self, other: &Self) -> bool {
        let ours = self.preorder(NodeId::ROOT);
        let theirs = other.preorder(NodeId::ROOT);
        let ours = ours.map(|id| (self.ply(id), self.mv(id), self.annotation(id), self.labels(id)));
        ours.eq(
            theirs.map(|id| (other.ply(id), other.mv(id), other.annotation(id), other.labels(id)))
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tree_of(lines: &[&str]) -> GameTree<char> {
        let mut tree = GameTree::default();
        for line in lines {
            tree.add_line(NodeId::ROOT, line.chars());
        }
        tree
    }

    fn moves(tree: &GameTree<char>) -> String {
        tree.preorder(NodeId::ROOT).filter_map(|id| tree.mv(id)).collect()
    }

    #[test]
    fn lines_share_their_common_start() {
        let tree = tree_of(&["abc", "abd", "ae", "f"]);
        assert_eq!(moves(&tree), "abcdef");
        assert_eq!(tree.main_line().collect::<String>(), "abc");
        assert!(tree.has_variations() && !tree_of(&["abc", "ab"]).has_variations());
    }

    #[test]
    fn a_graft_comes_after_the_lines_that_are_there() {
        let mut tree = tree_of(&["abc"]);
        tree.graft(tree.first_child(NodeId::ROOT).unwrap(), &tree_of(&["xy", "bd", "xz"]));
        assert_eq!(tree, tree_of(&["abc", "abd", "axy", "axz"]));
    }

    #[test]
    fn promotion_keeps_the_order_of_the_other_lines() {
        let mut tree = tree_of(&["a", "b", "cd", "ce", "f"]);
        let e = tree.add_line(NodeId::ROOT, "ce".chars());
        tree.promote(e);
        assert_eq!(moves(&tree), "cedabf");
    }

    #[test]
    fn removal_frees_a_branch_and_its_notes_for_reuse() {
        let mut tree = tree_of(&["abc", "abd", "ae"]);
        let d = tree.add_line(NodeId::ROOT, "abd".chars());
        tree.annotate(d, |note| note.mark = Some(Mark::Good));
        tree.set_label(d, Cell::new(1, 2), "a");
        tree.remove(tree.parent(d).unwrap());
        assert_eq!(tree, tree_of(&["ae"]));
        assert_eq!(tree.find(d.number()), None);

        tree.add_line(NodeId::ROOT, "xyz".chars());
        assert_eq!(tree.nodes.len(), 6);
        assert_eq!(tree.annotations().count(), 0);
        assert!(!tree.has_labels());
    }

    #[test]
    fn a_million_moves_deep_needs_no_stack() {
        let mut tree = GameTree::default();
        let end = tree.add_line(NodeId::ROOT, 0..1_000_000);
        tree.promote(end);
        assert_eq!(tree.preorder(NodeId::ROOT).count(), 1_000_001);
        assert!(tree == tree.clone());
        assert_eq!(tree.count_lines(NodeId::ROOT), 1);
        tree.remove(tree.first_child(NodeId::ROOT).unwrap());
        assert_eq!(tree.move_count(), 0);
    }
}
