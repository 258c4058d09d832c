//! Where a tree has a position, by any order of moves and under any symmetry of the board.
//!
//! Stones stay put and captured pieces stay off, so few of a tree's branches can lead to a given
//! position. To walk only those takes no memory, and no index has to follow the edits.

use std::cmp::Reverse;

use compact_str::CompactString;

use super::game_record::Record;
use crate::games::Hosted;
use crate::model::{Mark, NodeId, Symmetry};

/// A move that the tree has from a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Continuation<M> {
    /// As it lies on that position's board.
    pub mv: M,
    /// Of the nodes that have it, the one with the most lines.
    pub node: NodeId,
    /// The leaves at or below the node.
    pub lines: usize,
    pub label: Option<CompactString>,
    pub mark: Option<Mark>,
}

impl<G: Hosted> Record<G> {
    /// The nodes that have this board and this side to move, in preorder.
    pub fn nodes_with(&self, target: &G) -> Vec<NodeId> {
        let wanted = target.key_under(Symmetry::IDENTITY);
        let mut game = self.start.clone();
        let mut key = game.key_under(Symmetry::IDENTITY);
        let mut found = if key == wanted { vec![NodeId::ROOT] } else { Vec::new() };
        // The nodes that lead to where `game` stands, each with the key before it.
        let mut path = Vec::new();
        let mut next = self.tree.first_child(NodeId::ROOT);
        loop {
            let Some((id, &mv)) = next.and_then(|id| Some((id, self.tree.mv(id)?))) else {
                let Some((left, earlier)) = path.pop() else { return found };
                game.undo();
                key = earlier;
                next = self.tree.next_sibling(left);
                continue;
            };
            if !game.may_lead_to(mv, target) {
                next = self.tree.next_sibling(id);
                continue;
            }
            path.push((id, key));
            key ^= game.key_change(mv, Symmetry::IDENTITY);
            game.play(mv);
            if key == wanted {
                found.push(id);
            }
            next = self.tree.first_child(id);
        }
    }

    /// Each node that has an image of this position, with the symmetry that brings it back. One
    /// that has the position as it lies is taken so.
    fn nodes_with_images(&self, game: &G) -> Vec<(NodeId, Symmetry)> {
        let mut keys = Vec::new();
        let mut found = Vec::new();
        for &symmetry in game.symmetries() {
            let key = game.key_under(symmetry);
            if !keys.contains(&key) {
                keys.push(key);
                let nodes = self.nodes_with(&game.image(symmetry));
                found.extend(nodes.into_iter().map(|id| (id, symmetry.inverse())));
            }
        }
        found
    }

    /// The moves that the tree has from the cursor's position, where `game` is. That with the most
    /// lines comes first.
    pub fn continuations(&mut self, game: &G) -> Vec<Continuation<G::Move>> {
        let mut places = self.nodes_with_images(game);
        places.sort_by_key(|&(id, _)| id != self.cursor);
        let mut found: Vec<Continuation<G::Move>> = Vec::new();
        for (parent, symmetry) in places {
            let labels = self.labels(parent);
            for node in self.tree.children(parent).collect::<Vec<_>>() {
                let Some(&played) = self.tree.mv(node) else { continue };
                let label = labels.iter().find(|label| Some(label.cell) == G::destination(played));
                let new = Continuation {
                    mv: game.map_move(played, symmetry),
                    node,
                    lines: self.tree.count_lines(node),
                    label: label.map(|label| label.text.clone()),
                    mark: self.tree.annotation(node).mark,
                };
                match found.iter_mut().find(|known| known.mv == new.mv) {
                    Some(known) => known.absorb(new),
                    None => found.push(new),
                }
            }
        }
        // Under an opening rule, the same stones may call for a decision here and a stone there.
        found.retain(|next| recorded_move(game, next.mv).is_some());
        found.sort_by_key(|next| Reverse(next.lines));
        found
    }
}

impl<M> Continuation<M> {
    /// Takes in the same move at another node.
    fn absorb(&mut self, other: Self) {
        if other.lines > self.lines {
            (self.node, self.lines) = (other.node, other.lines);
        }
        self.label = self.label.take().or(other.label);
        self.mark = self.mark.or(other.mark);
    }
}

/// What a move from elsewhere is in this position, if a record may hold it here.
pub(super) fn recorded_move<G: Hosted>(game: &G, mv: G::Move) -> Option<G::Move> {
    let written = mv.into();
    match game.resolve_recorded(&written) {
        Ok(mv) => game.outcome_despite_a_move().is_none().then_some(mv),
        Err(_) => game.resolve_foul(&written).filter(|_| game.outcome().is_none()),
    }
}
