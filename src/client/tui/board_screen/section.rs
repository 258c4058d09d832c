//! The parts of the panel under the moves, which share the rows that it has.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::client::tui::canvas::{Canvas, FAINT};
use crate::games::AnyMove;
use crate::model::NodeId;

/// What a click does.
#[derive(Clone, Copy)]
pub enum Link {
    Node(NodeId),
    Move(AnyMove),
}

pub struct PanelRow {
    pub spans: Vec<(String, Style)>,
    /// From the left, each with the columns that it takes.
    pub links: Vec<(u16, Link)>,
}

impl PanelRow {
    pub fn plain(text: String, style: Style) -> Self {
        Self { spans: vec![(text, style)], links: Vec::new() }
    }
}

pub struct Section {
    title: String,
    /// Where rows are short, the longest paragraph loses its last line first.
    paragraphs: Vec<Vec<PanelRow>>,
    /// How many lines of each paragraph are worth more than a row of moves.
    needed: usize,
    /// Stands in the heading once a line is lost.
    pub more: String,
    is_cut: bool,
}

impl Section {
    pub fn new(title: String, paragraphs: Vec<Vec<PanelRow>>, needed: usize) -> Self {
        Self { title, paragraphs, needed, more: String::new(), is_cut: false }
    }

    /// With its heading.
    pub fn height(&self) -> u16 {
        let lines: usize = self.paragraphs.iter().map(Vec::len).sum();
        u16::try_from(lines + 1).unwrap_or(u16::MAX)
    }

    fn spare_lines(&self) -> usize {
        self.paragraphs.iter().map(Vec::len).max().unwrap_or(0).saturating_sub(self.needed)
    }

    fn drop_line(&mut self) {
        if let Some(longest) = self.paragraphs.iter_mut().max_by_key(|lines| lines.len()) {
            longest.pop();
        }
        self.is_cut = true;
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, links: &mut Vec<(Rect, Link)>) {
        canvas.heading(area, 0, &self.title);
        if self.is_cut && !self.more.is_empty() {
            canvas.put_right(area, &format!(" {}", self.more), FAINT);
        }
        for (line, row) in self.paragraphs.iter().flatten().zip(area.rows().skip(1)) {
            canvas.spans(row, &line.spans);
            let mut x = row.x;
            for &(width, link) in &line.links {
                links.push((Rect { x, width, ..row }, link));
                x += width;
            }
        }
    }
}

/// Shortens the sections to `wanted` rows by their spare lines, and to `most` in any case, unless
/// only their headings are left.
pub fn fit(sections: &mut [Section], wanted: u16, most: u16) {
    let total = |sections: &[Section]| sections.iter().map(Section::height).sum::<u16>();
    while total(sections) > wanted
        && let Some(longest) = sections.iter_mut().max_by_key(|section| section.spare_lines())
        && longest.spare_lines() > 0
    {
        longest.drop_line();
    }
    while total(sections) > most
        && let Some(tallest) = sections.iter_mut().max_by_key(|section| section.height())
        && tallest.height() > 1
    {
        tallest.drop_line();
    }
}
