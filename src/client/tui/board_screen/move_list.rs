//! The moves: the main line in two columns, and each variation indented under the move that it
//! replaces.

use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::section::Link;
use crate::client::move_tree::{MoveTree, Run};
use crate::client::text;
use crate::client::tui::canvas::{Canvas, FAINT};
use crate::model::NodeId;

/// Where each side's moves start.
const COLUMNS: [u16; 2] = [5, 15];
/// Deeper variations are indented no further, so that room is left for their moves.
const DEEPEST: usize = 4;
/// After a move that has a comment.
const COMMENT_SIGN: &str = "*";

struct Item {
    x: u16,
    text: String,
    /// `None` for a number or a margin.
    node: Option<NodeId>,
}

#[derive(Default)]
pub struct MoveList {
    rows: Vec<Vec<Item>>,
    /// What the rows were laid out for; `None` once the tree has changed.
    width: Option<u16>,
    top: usize,
    /// Whether the person has scrolled away from the cursor.
    is_scrolled: bool,
}

impl MoveList {
    pub fn forget_layout(&mut self) {
        self.width = None;
    }

    pub fn follow_cursor(&mut self) {
        self.is_scrolled = false;
    }

    pub fn scroll(&mut self, rows: isize) {
        self.top = self.top.saturating_add_signed(rows);
        self.is_scrolled = true;
    }

    /// Lays the tree out, if that has not been done.
    pub fn prepare(&mut self, tree: &MoveTree, width: u16) {
        if self.width.replace(width) == Some(width) {
            return;
        }
        self.rows.clear();
        for run in tree.runs() {
            match run.depth {
                0 => self.add_main_line(tree, &run),
                _ => self.add_variation(tree, &run, width),
            }
        }
    }

    fn add_main_line(&mut self, tree: &MoveTree, run: &Run) {
        let is_pair = |&first: &NodeId, &second: &NodeId| {
            !tree.is_decision(first) && !tree.is_decision(second) && tree.is_reply(second)
        };
        for pair in run.moves.chunk_by(is_pair) {
            if tree.is_decision(pair[0]) {
                let text = signed(tree, pair[0], tree.text(pair[0]));
                self.rows.push(vec![Item { x: COLUMNS[0], text, node: Some(pair[0]) }]);
                continue;
            }
            let mut row =
                vec![Item { x: 0, text: format!("{:>3}.", tree.number(pair[0])), node: None }];
            if tree.is_reply(pair[0]) {
                row.push(Item { x: COLUMNS[0], text: "…".into(), node: None });
            }
            let mut free = 0;
            for &id in pair {
                let text = signed(tree, id, tree.text(id));
                let x = COLUMNS[usize::from(tree.is_reply(id))].max(free);
                free = x + text.width() as u16 + 1;
                row.push(Item { x, text, node: Some(id) });
            }
            self.rows.push(row);
        }
    }

    fn add_variation(&mut self, tree: &MoveTree, run: &Run, width: u16) {
        let outer = "│".repeat(run.depth.min(DEEPEST) - 1);
        let mut texts = Vec::new();
        for &id in &run.moves {
            let text = if texts.is_empty() { tree.numbered(id) } else { tree.continued(id) };
            texts.push(signed(tree, id, text));
        }
        let indent = outer.width() + 4;
        let mut moves = run.moves.iter().zip(&texts);
        for (index, count) in
            text::counts_a_line(&texts, " ", usize::from(width) - indent).into_iter().enumerate()
        {
            let joint = if index == 0 && run.is_new_variation { '├' } else { '│' };
            let mut row = vec![Item { x: 2, text: format!("{outer}{joint}"), node: None }];
            let mut x = indent as u16;
            for (&id, text) in moves.by_ref().take(count) {
                row.push(Item { x, text: text.clone(), node: Some(id) });
                x += text.width() as u16 + 1;
            }
            self.rows.push(row);
        }
    }

    /// Draws the rows that are in view, each move in its `style`.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        cursor: NodeId,
        style: impl Fn(NodeId) -> Style,
        links: &mut Vec<(Rect, Link)>,
    ) {
        let height = usize::from(area.height);
        if !self.is_scrolled {
            let has_cursor = |row: &Vec<Item>| row.iter().any(|item| item.node == Some(cursor));
            self.top =
                self.rows.iter().position(has_cursor).unwrap_or(0).saturating_sub(height / 2);
        }
        self.top = self.top.min(self.rows.len().saturating_sub(height));
        for (row, y) in self.rows[self.top..].iter().zip(area.top()..area.bottom()) {
            for item in row {
                let x = area.x + item.x;
                let text = text::cut(&item.text, area.right().saturating_sub(x).into());
                let Some(node) = item.node else {
                    canvas.put(x, y, &text, FAINT);
                    continue;
                };
                let end = canvas.put(x, y, &text, style(node));
                links.push((Rect::new(x, y, end - x, 1), Link::Node(node)));
            }
        }
    }
}

fn signed(tree: &MoveTree, id: NodeId, text: String) -> String {
    if tree.node(id).annotation.comment.is_empty() { text } else { text + COMMENT_SIGN }
}
