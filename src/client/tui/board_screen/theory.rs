//! Where the tree and the book go from here, and the labels: on the board, and in the panel.

use std::collections::HashSet;

use unicode_width::UnicodeWidthStr;

use super::game::BoardScreen;
use super::section::{Link, PanelRow, Section};
use crate::client::text;
use crate::client::tui::board::{Sign, points};
use crate::client::tui::canvas::{BOLD, FAINT, PLAIN};
use crate::games::{AnyMove, View};
use crate::locale::Phrases;
use crate::model::{Cell, Label, Mark, printable};

const MOVE_WIDTH: usize = 8;
const MIN_MOVES: usize = 3;
const MAX_MOVES: usize = 8;

impl BoardScreen {
    /// A game that is being played gets no advice from its own tree.
    pub(super) fn signs(&self) -> Vec<(Cell, Sign)> {
        let landing = |mv: AnyMove| points::of(mv).pop();
        let mut signs = Vec::new();
        for (notated, _) in self.facts.book.iter().flatten() {
            signs.extend(landing(notated.mv).map(|cell| (cell, Sign::Book)));
        }
        if !self.is_studied() {
            return signs;
        }
        for next in &self.facts.next {
            let Some(cell) = landing(next.mv.mv) else { continue };
            signs.push(match next.label.as_deref().or(next.mark.map(Mark::symbol)) {
                Some(text) => (cell, Sign::Label(Label { cell, text: text.into() })),
                None => (cell, Sign::Tree),
            });
        }
        for label in &self.facts.snapshot.state.labels {
            signs.push((label.cell, Sign::Label(label.clone())));
        }
        // Of two signs on a point, the longer would show beside the one that covers it.
        let mut seen = HashSet::new();
        signs.reverse();
        signs.retain(|&(cell, _)| seen.insert(cell));
        signs
    }

    pub(super) fn theory_sections(&self, words: Phrases, width: u16) -> Vec<Section> {
        let mut sections = Vec::new();
        if self.is_studied() {
            sections.extend(self.label_section(words, width));
            sections.extend(self.next_section(words, width));
        }
        sections.extend(self.book_section(words, width));
        sections
    }

    /// The labels that the board cannot show whole.
    fn label_section(&self, words: Phrases, width: u16) -> Option<Section> {
        let mut items = Vec::new();
        for label in &self.facts.snapshot.state.labels {
            let (room, is_under_stone) = match self.view() {
                View::Gomoku(view) => (2, view.cells.at(label.cell).owner().is_some()),
                View::Xiangqi(view) if view.cells.at(label.cell).is_some() => (1, false),
                _ => (2, false),
            };
            if is_under_stone || Sign::Label(label.clone()).face(room).0 != label.text {
                let point = points::name(label.cell, self.view());
                items.push(format!("{point} {}", printable(&label.text)));
            }
        }
        if items.is_empty() {
            return None;
        }
        let rows = text::fill(&items, "  ", width.into()).into_iter();
        let rows = rows.map(|row| PanelRow::plain(row, PLAIN)).collect();
        Some(Section::new(words.labels_heading(), vec![rows], 1))
    }

    /// The moves that the tree has here by another order, or turned, which its list does not show.
    fn next_section(&self, words: Phrases, width: u16) -> Option<Section> {
        let mut rows = Vec::new();
        for next in &self.facts.next {
            if self.facts.snapshot.state.next.contains(&next.mv.mv) || rows.len() == MAX_MOVES {
                continue;
            }
            let mv = words.listed(&next.mv) + next.mark.map_or("", Mark::symbol);
            let mut spans = vec![(text::pad(&mv, MOVE_WIDTH.max(mv.width() + 1)), PLAIN)];
            spans.extend(next.label.as_ref().map(|label| (format!("{} ", printable(label)), BOLD)));
            spans.push((words.lines(next.lines as u64), FAINT));
            rows.push(PanelRow { spans, links: vec![(width, Link::Node(next.node))] });
        }
        if rows.is_empty() {
            return None;
        }
        Some(Section::new(words.elsewhere_heading(), vec![rows], MIN_MOVES))
    }

    fn book_section(&self, words: Phrases, width: u16) -> Option<Section> {
        let mut rows = Vec::new();
        for (mv, tally) in self.facts.book.as_ref()?.iter().take(MAX_MOVES) {
            rows.push(PanelRow {
                spans: vec![
                    (text::pad(&words.listed(mv), MOVE_WIDTH), PLAIN),
                    (words.short_tally(*tally), FAINT),
                ],
                links: vec![(width, Link::Move(mv.mv))],
            });
        }
        if rows.is_empty() {
            rows.push(PanelRow::plain(words.not_in_book(), FAINT));
        }
        Some(Section::new(words.book_heading(), vec![rows], MIN_MOVES))
    }
}
