//! `tree`, as a printed game: variations indented under the moves that they replace.

use std::collections::HashMap;

use crate::client::{score_sheet, text};
use crate::locale::Phrases;
use crate::model::{DisplayOptions, GameKind, NodeId, Outcome, printable};
use crate::screen::paint::{BOLD, FAINT, MARKED};
use crate::session::Listed;

/// Deeper variations are indented no further, so that room is left for their moves.
const DEEPEST: usize = 8;

pub struct Printer<'a> {
    /// How the lines that have ended did so.
    pub outcomes: &'a HashMap<NodeId, Outcome>,
    pub cursor: NodeId,
    pub look: DisplayOptions,
    pub words: Phrases,
    pub columns: usize,
}

impl Printer<'_> {
    pub fn lines(&self, moves: &[Listed]) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(start) = moves.first().filter(|first| first.mv.is_none()) {
            lines = self.notes(start, "");
        }
        for run in score_sheet::runs(moves) {
            self.print_run(run, &mut lines);
        }
        lines
    }

    fn print_run(&self, run: &[Listed], lines: &mut Vec<String>) {
        let depth = run[0].depth.min(DEEPEST);
        let margin = "│ ".repeat(depth);
        let gap = if run[0].game == GameKind::Snake { "" } else { " " };
        for part in run.split_inclusive(|listed| !self.notes(listed, "").is_empty()) {
            let first = &part[0];
            let mut items: Vec<_> =
                part.iter().map(|it| self.item(it, it.id == first.id)).collect();
            if first.opens {
                items.push(self.look.paint(FAINT, &format!(" node={}", first.id.number())));
            }
            let room = self.columns.saturating_sub(2 * depth);
            for (index, line) in text::fill(&items, gap, room).into_iter().enumerate() {
                let margin = if first.opens && index == 0 {
                    "│ ".repeat(depth - 1) + "├ "
                } else {
                    margin.clone()
                };
                lines.push(self.look.paint(FAINT, &margin) + &line);
            }
            lines.extend(self.notes(&part[part.len() - 1], &margin));
        }
    }

    fn item(&self, listed: &Listed, is_first: bool) -> String {
        let write = if is_first { score_sheet::numbered } else { score_sheet::continued };
        let text = write(listed, self.words);
        if listed.id == self.cursor {
            self.look.paint(MARKED, &format!("[{text}]"))
        } else if listed.depth == 0 {
            self.look.paint(BOLD, &text)
        } else {
            text
        }
    }

    /// A node's comment, and how the game was ended there.
    pub fn notes(&self, listed: &Listed, margin: &str) -> Vec<String> {
        let words = self.words;
        let ending = match (self.outcomes.get(&listed.id), listed.result) {
            (Some(&outcome), _) => Some(words.outcome(listed.game, outcome)),
            (None, Some(result)) => Some(words.sentence(words.winner(listed.game, result))),
            (None, None) => None,
        };
        let paragraphs = listed.prose.lines().chain(ending.as_deref());
        let room = self.columns.saturating_sub(margin.chars().count() + 4);
        let lines = paragraphs.flat_map(|paragraph| text::wrap(&printable(paragraph), room));
        lines.map(|line| format!("{}    {line}", self.look.paint(FAINT, margin))).collect()
    }
}
