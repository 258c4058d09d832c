//! The engine's tree of moves, numbered and laid out for reading.

use std::collections::HashMap;
use std::iter::successors;

use super::ask::Ask;
use crate::games::AnyMove;
use crate::locale::Phrases;
use crate::model::{GameKind, Mark, NodeId};
use crate::protocol::Command;
use crate::session::{Event, Node, Problem, Subtree};

/// Moves that follow each other, up to a place where variations branch off.
#[derive(Debug, PartialEq, Eq)]
pub struct Run {
    /// 0 on the main line, 1 in its variations, and so on.
    pub depth: usize,
    /// Whether it is the start of a variation, and not the rest of an earlier run's line.
    pub is_new_variation: bool,
    pub moves: Vec<NodeId>,
}

struct Entry {
    node: Node,
    children: Vec<NodeId>,
    /// How many turns have been taken, with this one.
    turns: usize,
}

pub struct MoveTree {
    entries: HashMap<NodeId, Entry>,
    /// 1 if the second side has the first move.
    skipped_turns: usize,
    words: Phrases,
}

/// An opening rule's decisions are moves too, but they leave the turn where it is.
fn takes_turn(mv: AnyMove) -> bool {
    !matches!(mv, AnyMove::Gomoku(mv) if !mv.ends_turn())
}

impl MoveTree {
    pub fn read(engine: &mut impl Ask, words: Phrases) -> Result<Self, Problem> {
        Self::read_part(engine, Subtree::default(), words)
    }

    /// Only a part of the tree, and the moves that lead to it.
    pub fn read_part(
        engine: &mut impl Ask,
        part: Subtree,
        words: Phrases,
    ) -> Result<Self, Problem> {
        let mut entries: HashMap<NodeId, Entry> = HashMap::new();
        for event in engine.ask(Command::Tree(Subtree { has_path: true, ..part }))? {
            let Event::Node(node) = event else { continue };
            let mut turns = 0;
            if let Some(parent) = node.parent.and_then(|parent| entries.get_mut(&parent)) {
                parent.children.push(node.id);
                turns = parent.turns
                    + usize::from(node.mv.as_ref().is_some_and(|notated| takes_turn(notated.mv)));
            }
            entries.insert(node.id, Entry { node: *node, children: Vec::new(), turns });
        }
        let state = engine.state()?;
        let mut turns = 0;
        for event in engine.ask(Command::History)? {
            if let Event::History(moves) = event {
                turns = moves.iter().filter(|notated| takes_turn(notated.mv)).count();
            }
        }
        let skipped_turns = (state.view.turn().index() + turns) % 2;
        Ok(Self { entries, skipped_turns, words })
    }

    pub fn contains(&self, id: NodeId) -> bool {
        self.entries.contains_key(&id)
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.entries[&id].node
    }

    pub fn mv(&self, id: NodeId) -> Option<AnyMove> {
        self.node(id).mv.as_ref().map(|notated| notated.mv)
    }

    pub fn children(&self, id: NodeId) -> &[NodeId] {
        &self.entries[&id].children
    }

    /// The node's parent's children.
    pub fn siblings(&self, id: NodeId) -> &[NodeId] {
        match self.node(id).parent {
            Some(parent) => self.children(parent),
            None => &[],
        }
    }

    /// The nodes from the first move to `id`.
    pub fn path(&self, id: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = successors(Some(id), |&id| self.node(id).parent).collect();
        path.pop();
        path.reverse();
        path
    }

    pub fn moves_to(&self, id: NodeId) -> Vec<AnyMove> {
        self.path(id).into_iter().filter_map(|id| self.mv(id)).collect()
    }

    pub fn has_result(&self, id: NodeId) -> bool {
        id != NodeId::ROOT && self.node(id).result().is_some()
    }

    /// Whether a line ends at the node, so that its children are analysis.
    pub fn ends_line(&self, id: NodeId) -> bool {
        self.node(id).annotation.is_last_played || self.has_result(id)
    }

    /// The move that goes on with the node's line.
    fn next(&self, id: NodeId) -> Option<NodeId> {
        if self.ends_line(id) { None } else { self.children(id).first().copied() }
    }

    /// The last node of the line through `id`.
    pub fn line_end(&self, mut id: NodeId) -> NodeId {
        while let Some(next) = self.next(id) {
            id = next;
        }
        id
    }

    pub fn is_on_main_line(&self, id: NodeId) -> bool {
        successors(Some(NodeId::ROOT), |&id| self.next(id)).any(|other| other == id)
    }

    /// Whether the move is one of an opening rule's decisions, which have no number.
    pub fn is_decision(&self, id: NodeId) -> bool {
        !self.mv(id).is_some_and(takes_turn)
    }

    /// Whether the move is the second side's.
    pub fn is_reply(&self, id: NodeId) -> bool {
        (self.entries[&id].turns + self.skipped_turns).is_multiple_of(2)
    }

    /// Stones are numbered one by one, and the moves of pieces in pairs.
    pub fn number(&self, id: NodeId) -> usize {
        let entry = &self.entries[&id];
        match entry.node.game {
            GameKind::Xiangqi => (entry.turns + self.skipped_turns).div_ceil(2),
            GameKind::Gomoku | GameKind::Snake => entry.turns,
        }
    }

    /// The move and its mark.
    pub fn text(&self, id: NodeId) -> String {
        let node = self.node(id);
        let mark = node.annotation.mark.map(Mark::symbol).unwrap_or_default();
        node.mv.as_ref().map(|mv| self.words.listed(mv) + mark).unwrap_or_default()
    }

    /// The move with its number, as it stands alone: `3. h0g2!` or `3… i9h9`.
    pub fn numbered(&self, id: NodeId) -> String {
        if self.is_decision(id) {
            return self.text(id);
        }
        let is_second_half = self.node(id).game == GameKind::Xiangqi && self.is_reply(id);
        let dots = if is_second_half { '…' } else { '.' };
        format!("{}{dots} {}", self.number(id), self.text(id))
    }

    /// The move as it stands after the one before it, where a pair needs one number.
    pub fn continued(&self, id: NodeId) -> String {
        match self.node(id).game {
            GameKind::Xiangqi if self.is_reply(id) => self.text(id),
            GameKind::Snake => self.text(id),
            _ => self.numbered(id),
        }
    }

    /// The whole tree in the order of a printed game: a move, its alternatives, and then the rest.
    pub fn runs(&self) -> Vec<Run> {
        let mut runs = Vec::new();
        let mut waiting = Vec::new();
        if let Some(first) = self.next(NodeId::ROOT) {
            waiting.push(Run { depth: 0, is_new_variation: false, moves: vec![first] });
        } else {
            for &first in self.children(NodeId::ROOT).iter().rev() {
                waiting.push(Run { depth: 1, is_new_variation: true, moves: vec![first] });
            }
        }
        while let Some(mut run) = waiting.pop() {
            let mut id = run.moves[0];
            while self.alternatives(id).is_empty()
                && let Some(next) = self.next(id)
            {
                run.moves.push(next);
                id = next;
            }
            if let Some(next) = self.next(id) {
                waiting.push(Run { depth: run.depth, is_new_variation: false, moves: vec![next] });
            }
            let analysis = if self.ends_line(id) { self.children(id) } else { &[] };
            for &first in self.alternatives(id).iter().chain(analysis).rev() {
                waiting.push(Run {
                    depth: run.depth + 1,
                    is_new_variation: true,
                    moves: vec![first],
                });
            }
            runs.push(run);
        }
        runs
    }

    /// The moves that could have been played instead of one that goes on with a line.
    fn alternatives(&self, id: NodeId) -> &[NodeId] {
        match self.node(id).parent {
            Some(parent) if self.next(parent) == Some(id) => &self.children(parent)[1..],
            _ => &[],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Engine;

    fn outline(script: &str) -> Vec<String> {
        let mut engine = Engine::new();
        for line in script.split(';') {
            engine.run(line).unwrap();
        }
        let tree = MoveTree::read(&mut engine, Phrases::default()).unwrap();
        let write = |run: Run| {
            let rest = run.moves[1..].iter().map(|&id| tree.continued(id));
            let moves: Vec<_> = [tree.numbered(run.moves[0])].into_iter().chain(rest).collect();
            ">".repeat(run.depth) + &moves.join(" ")
        };
        tree.runs().into_iter().map(write).collect()
    }

    #[test]
    fn a_variation_follows_the_move_that_it_replaces() {
        let script =
            "newgame xiangqi; h2e2 h9g7 h0g2 i9h9; goto 1; b9c7 b0c2; mark !; goto -1; h0g2";
        let expected = ["1. h2e2 h9g7", ">1… b9c7 2. b0c2!", ">>2. h0g2", "2. h0g2 i9h9"];
        assert_eq!(outline(script), expected);
    }

    #[test]
    fn moves_after_a_result_are_variations() {
        for result in ["resign", "tag Result 0-1"] {
            let script = format!(
                "newgame xiangqi; h2e2 h9g7; {result}; variation h0g2 i9h9; goto 2; variation b0c2"
            );
            assert_eq!(outline(&script), ["1. h2e2 h9g7", ">2. h0g2 i9h9", ">2. b0c2"]);
        }
    }

    #[test]
    fn moves_that_were_only_tried_are_variations() {
        assert_eq!(
            outline("newgame xiangqi; h2e2; try h9g7 h0g2"),
            ["1. h2e2", ">1… h9g7 2. h0g2"]
        );
        assert_eq!(
            outline("newgame xiangqi; try h2e2; goto 0; try b2e2"),
            [">1. h2e2", ">1. b2e2"]
        );
    }

    #[test]
    fn numbers_follow_the_game_and_the_side_that_opens() {
        assert_eq!(outline("newgame xiangqi first=black; h9g7 h2e2"), ["1… h9g7 2. h2e2"]);
        assert_eq!(outline("newgame gomoku; set notation algebraic; h8 i9"), ["1. h8 2. i9"]);
        let swapped = "newgame gomoku opening=swap1; set notation algebraic; h8 swap i9";
        assert_eq!(outline(swapped), ["1. h8 swap 2. i9"]);
        assert!(outline("newgame gomoku").is_empty());
    }
}
