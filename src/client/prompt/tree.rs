//! `tree`, as a printed game: variations indented under the moves that they replace.

use std::collections::HashSet;

use crate::client::move_tree::{MoveTree, Run};
use crate::client::text;
use crate::locale::Phrases;
use crate::model::{DisplayOptions, GameKind, NodeId, printable};
use crate::screen::paint::{BOLD, FAINT, MARKED};

/// Deeper variations are indented no further, so that room is left for their moves.
const DEEPEST: usize = 8;

pub struct Printer<'a> {
    pub tree: &'a MoveTree,
    pub cursor: NodeId,
    pub look: DisplayOptions,
    pub words: Phrases,
    pub columns: usize,
}

impl Printer<'_> {
    pub fn lines(&self, shown: &HashSet<NodeId>) -> Vec<String> {
        let mut lines = Vec::new();
        if shown.contains(&NodeId::ROOT) {
            lines = self.notes(NodeId::ROOT, "");
        }
        for mut run in self.tree.runs() {
            run.is_new_variation &= shown.contains(&run.moves[0]);
            run.moves.retain(|id| shown.contains(id));
            self.print_run(&run, &mut lines);
        }
        lines
    }

    fn print_run(&self, run: &Run, lines: &mut Vec<String>) {
        let depth = run.depth.min(DEEPEST);
        let margin = "│ ".repeat(depth);
        let gap = if self.tree.node(NodeId::ROOT).game == GameKind::Snake { "" } else { " " };
        let has_notes = |id: &NodeId| !self.notes(*id, "").is_empty();
        for part in run.moves.split_inclusive(has_notes) {
            let is_opening = run.is_new_variation && part[0] == run.moves[0];
            let mut items: Vec<_> =
                part.iter().map(|&id| self.item(id, id == part[0], depth)).collect();
            if is_opening {
                items.push(self.look.paint(FAINT, &format!(" node={}", part[0].number())));
            }
            let room = self.columns.saturating_sub(2 * depth);
            for (index, line) in text::fill(&items, gap, room).into_iter().enumerate() {
                let margin = if is_opening && index == 0 {
                    "│ ".repeat(depth - 1) + "├ "
                } else {
                    margin.clone()
                };
                lines.push(self.look.paint(FAINT, &margin) + &line);
            }
            lines.extend(self.notes(part[part.len() - 1], &margin));
        }
    }

    fn item(&self, id: NodeId, is_first: bool, depth: usize) -> String {
        let text = if is_first { self.tree.numbered(id) } else { self.tree.continued(id) };
        if id == self.cursor {
            self.look.paint(MARKED, &format!("[{text}]"))
        } else if depth == 0 {
            self.look.paint(BOLD, &text)
        } else {
            text
        }
    }

    /// A node's comment, and how the game was ended there.
    pub fn notes(&self, id: NodeId, margin: &str) -> Vec<String> {
        let node = self.tree.node(id);
        let ending = match (node.outcome, node.stated_result) {
            (Some(outcome), _) => Some(self.words.outcome(node.game, outcome)),
            (None, Some(result)) => Some(self.words.sentence(self.words.winner(node.game, result))),
            (None, None) => None,
        };
        let paragraphs = node.annotation.comment.lines().chain(ending.as_deref());
        let room = self.columns.saturating_sub(margin.chars().count() + 4);
        let lines = paragraphs.flat_map(|paragraph| text::wrap(&printable(paragraph), room));
        lines.map(|line| format!("{}    {line}", self.look.paint(FAINT, margin))).collect()
    }
}
