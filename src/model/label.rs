//! Short texts on the points of a position.

use std::iter::successors;
use std::num::NonZeroU32;

use compact_str::CompactString;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::geometry::Cell;
use super::quoted::printable;

/// Stands in a picture for a label that is only in its legend.
const SEE_LEGEND: &str = "*";
/// A line of a legend takes no more labels once it has so many bytes.
const LEGEND_BYTES: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub cell: Cell,
    /// One line, and not empty.
    pub text: CompactString,
}

impl Label {
    /// What a picture of text shows on the label's point, if that is empty. It has so many
    /// `columns` there, and the label must not pass for one of its `signs`, such as a stone.
    pub fn inset(&self, columns: usize, signs: &[char]) -> &str {
        // A stone may have its number after it.
        let stem = self.text.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_sign = stem.parse().is_ok_and(|c| signs.contains(&c));
        let has_marks = self.text.chars().any(|c| c.width().is_none_or(|width| width == 0));
        if is_sign || has_marks || self.text.width() > columns { SEE_LEGEND } else { &self.text }
    }
}

/// The lines below a picture, for the labels that it cannot show. Each comes with its point's name.
pub fn legend<'a>(labels: impl IntoIterator<Item = (String, &'a Label)>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for (point, label) in labels {
        let entry = format!("   {point}: {}", label.text);
        match lines.last_mut() {
            Some(line) if line.len() < LEGEND_BYTES => *line += &entry,
            _ => lines.push(entry),
        }
    }
    lines
}

/// The labels of a tree's nodes. A library of theory may have one for each of millions of moves, so
/// a label takes no allocation of its own.
#[derive(Clone, Debug, Default)]
pub(super) struct LabelStore {
    /// The latest entry of each node, by its number. It ends with the last node that has had one.
    latest: Vec<Link>,
    entries: Vec<Entry>,
    /// Those of the entries, one after another.
    texts: String,
    count: usize,
}

/// An entry's place, from 1.
type Link = Option<NonZeroU32>;

#[derive(Clone, Copy, Debug)]
struct Entry {
    cell: Cell,
    /// The one before it at the same node.
    earlier: Link,
    text_start: usize,
}

impl LabelStore {
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    fn places(&self, node: usize) -> impl Iterator<Item = usize> {
        let place = |link: Link| Some(link?.get() as usize - 1);
        let latest = self.latest.get(node).copied().flatten();
        successors(place(latest), move |&index| place(self.entries[index].earlier))
    }

    /// The latest first.
    pub fn of(&self, node: usize) -> impl Iterator<Item = (Cell, &str)> {
        self.places(node).map(|index| (self.entries[index].cell, self.text(index)))
    }

    pub fn at(&self, node: usize, cell: Cell) -> Option<&str> {
        let index = self.places(node).find(|&index| self.entries[index].cell == cell)?;
        Some(self.text(index))
    }

    fn text(&self, index: usize) -> &str {
        let end = self.entries.get(index + 1).map_or(self.texts.len(), |next| next.text_start);
        &self.texts[self.entries[index].text_start..end]
    }

    /// For a cell that has no label at this node. A blank text adds none.
    pub fn add(&mut self, node: usize, cell: Cell, text: &str) {
        let text = printable(text);
        let text = text.trim();
        if text.is_empty() {
            return;
        }
        if self.latest.len() <= node {
            self.latest.resize(node + 1, None);
        }
        self.entries.push(Entry { cell, earlier: self.latest[node], text_start: self.texts.len() });
        self.latest[node] = NonZeroU32::new(self.entries.len() as u32);
        self.texts.push_str(text);
        self.count += 1;
    }

    /// Gives each label of a node the cell that `change` names, or removes it.
    pub fn relocate(&mut self, node: usize, change: impl Fn(Cell) -> Option<Cell>) {
        let mut link = self.latest.get(node).copied().flatten();
        let mut later: Option<usize> = None;
        while let Some(place) = link {
            let index = place.get() as usize - 1;
            link = self.entries[index].earlier;
            if let Some(cell) = change(self.entries[index].cell) {
                self.entries[index].cell = cell;
                later = Some(index);
                continue;
            }
            self.count -= 1;
            match later {
                Some(later) => self.entries[later].earlier = link,
                None => self.latest[node] = link,
            }
        }
    }

    /// As `relocate`, at every node.
    pub fn relocate_all(&mut self, change: impl Fn(Cell) -> Option<Cell>) {
        for node in 0..self.latest.len() {
            self.relocate(node, &change);
        }
    }
}
