//! `review`, as a table of the mistakes and a small graph.

use textwrap::core::display_width;

use super::graph::Graph;
use super::paint::{ALARM, BOLD, FAINT, MARKED};
use crate::locale::Phrases;
use crate::model::{DisplayOptions, GameKind, Side};
use crate::session::{Accuracy, Grade, Reviewed};

/// Between the columns of the table.
const GAP: usize = 2;
const GRAPH_ROWS: usize = 5;
/// The labels of the graph's top, middle and bottom rows.
const SCALE: [&str; GRAPH_ROWS] = ["100%", "", "50%", "", "0%"];
const SCALE_WIDTH: usize = 6;

#[derive(Default)]
pub struct Report {
    pub moves: Vec<Reviewed>,
    pub accuracies: Vec<Accuracy>,
}

impl Report {
    pub fn has_mistakes(&self) -> bool {
        self.moves.iter().any(|reviewed| reviewed.grade.is_bad())
    }

    pub fn lines(
        &self,
        game: GameKind,
        look: DisplayOptions,
        words: Phrases,
        columns: usize,
    ) -> Vec<String> {
        let is_stopped = self.accuracies.iter().any(|accuracy| accuracy.is_stopped);
        let mut lines = Vec::new();
        if is_stopped {
            lines.push(words.review_stopped());
        } else if self.moves.is_empty() {
            lines.push(words.nothing_to_review());
        }
        if self.moves.is_empty() {
            return lines;
        }
        lines.extend(self.table(look, words));
        if game.has_two_sides() {
            lines.push(String::new());
            lines.extend(self.graph(game, look, words, columns));
        }
        lines.extend(self.accuracies.iter().map(|accuracy| words.accuracy(accuracy)));
        lines
    }

    fn table(&self, look: DisplayOptions, words: Phrases) -> Vec<String> {
        if !self.has_mistakes() {
            return vec![words.no_mistake()];
        }
        let mut rows = vec![(words.review_columns(), FAINT)];
        for reviewed in self.moves.iter().filter(|reviewed| reviewed.grade.is_bad()) {
            let cells = [
                reviewed.ply.to_string(),
                reviewed.by.map(|colour| words.of(&colour)).unwrap_or_default(),
                reviewed.mv.to_string(),
                words.grade(reviewed.grade),
                words.fall(reviewed),
                reviewed.best.to_string(),
            ];
            let paint = match reviewed.grade {
                Grade::Blunder => ALARM,
                Grade::Mistake => BOLD,
                _ => "0",
            };
            rows.push((cells, paint));
        }
        let mut widths = vec![0; rows[0].0.len()];
        for (cells, _) in &rows {
            for (width, cell) in widths.iter_mut().zip(cells) {
                *width = display_width(cell).max(*width);
            }
        }
        let mut lines = Vec::new();
        for (cells, paint) in rows {
            let mut line = String::new();
            for (cell, width) in cells.iter().zip(&widths) {
                line += cell;
                line += &" ".repeat(width - display_width(cell) + GAP);
            }
            lines.push(look.paint(paint, line.trim_end()));
        }
        lines
    }

    fn graph(
        &self,
        game: GameKind,
        look: DisplayOptions,
        words: Phrases,
        columns: usize,
    ) -> Vec<String> {
        let graph = Graph::new(game, &self.moves, columns.saturating_sub(SCALE_WIDTH));
        let title = words.graph_title(words.side(game, Side::First));
        let mut lines = vec![format!(
            "{}  {}",
            look.paint(BOLD, &title),
            look.paint(FAINT, &words.graph_legend())
        )];
        for (row, label) in graph.rows(GRAPH_ROWS).iter().zip(SCALE) {
            lines.push(look.paint(FAINT, &format!("{label:>4} │")) + &look.paint(MARKED, row));
        }
        let signs: String = (0..graph.columns.len()).map(|column| graph.sign(column)).collect();
        lines.push(" ".repeat(SCALE_WIDTH) + &look.paint(ALARM, signs.trim_end()));
        lines
    }
}
