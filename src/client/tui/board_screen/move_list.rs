//! The moves: the main line in two columns, and each variation indented under the move that it
//! replaces.

use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::section::Link;
use crate::client::tui::canvas::{Canvas, FAINT};
use crate::client::{score_sheet, text};
use crate::locale::Phrases;
use crate::model::NodeId;
use crate::session::Listed;

/// Where each side's moves start.
const COLUMNS: [u16; 2] = [5, 15];
/// Deeper variations are indented no further, so that room is left for their moves.
const DEEPEST: usize = 4;
/// After a move that has a comment.
const COMMENT_SIGN: &str = "*";
/// After a variation that opens when the cursor enters it.
const FOLD_SIGN: &str = "…";

struct Item {
    x: u16,
    text: String,
    /// `None` for a number or a margin.
    node: Option<NodeId>,
}

#[derive(Default)]
pub struct MoveList {
    rows: Vec<Vec<Item>>,
    /// What the rows were laid out for; `None` once the moves have been read again.
    width: Option<u16>,
    top: usize,
    /// Whether the person has scrolled away from the cursor.
    is_scrolled: bool,
}

impl MoveList {
    pub fn start_afresh(&mut self) {
        self.width = None;
        self.is_scrolled = false;
    }

    pub fn scroll(&mut self, rows: isize) {
        self.top = self.top.saturating_add_signed(rows);
        self.is_scrolled = true;
    }

    /// Lays the moves out, if that has not been done.
    pub fn prepare(&mut self, moves: &[Listed], words: Phrases, width: u16) {
        if self.width.replace(width) == Some(width) {
            return;
        }
        self.rows.clear();
        for run in score_sheet::runs(moves) {
            match run[0].depth {
                0 => self.add_main_line(run, words),
                _ => self.add_variation(run, words, width),
            }
        }
    }

    fn add_main_line(&mut self, run: &[Listed], words: Phrases) {
        for pair in run.chunk_by(|first, second| first.number.is_some() && second.is_second_side) {
            let mut row = Vec::new();
            if let Some(number) = pair[0].number {
                row.push(Item { x: 0, text: format!("{number:>3}."), node: None });
            }
            if pair[0].is_second_side {
                row.push(Item { x: COLUMNS[0], text: "…".into(), node: None });
            }
            let mut free = 0;
            for listed in pair {
                let text = signed(listed, score_sheet::text(listed, words));
                let x = COLUMNS[usize::from(listed.is_second_side)].max(free);
                free = x + text.width() as u16 + 1;
                row.push(Item { x, text, node: Some(listed.id) });
            }
            self.rows.push(row);
        }
    }

    fn add_variation(&mut self, run: &[Listed], words: Phrases, width: u16) {
        let outer = "│".repeat(run[0].depth.min(DEEPEST) - 1);
        let mut texts = Vec::new();
        for listed in run {
            let write =
                if texts.is_empty() { score_sheet::numbered } else { score_sheet::continued };
            texts.push(signed(listed, write(listed, words)));
        }
        let indent = outer.width() + 4;
        let mut moves = run.iter().zip(&texts);
        for (index, count) in
            text::counts_a_line(&texts, " ", usize::from(width) - indent).into_iter().enumerate()
        {
            let joint = if index == 0 && run[0].opens { '├' } else { '│' };
            let mut row = vec![Item { x: 2, text: format!("{outer}{joint}"), node: None }];
            let mut x = indent as u16;
            for (listed, text) in moves.by_ref().take(count) {
                row.push(Item { x, text: text.clone(), node: Some(listed.id) });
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

fn signed(listed: &Listed, mut text: String) -> String {
    if !listed.prose.is_empty() {
        text += COMMENT_SIGN;
    }
    if listed.is_folded {
        text += FOLD_SIGN;
    }
    text
}
