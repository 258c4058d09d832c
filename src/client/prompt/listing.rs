//! What is said after the games that `list` and `find` give.

use crate::library::{Entry, Query, Selection};
use crate::locale::Phrases;
use crate::model::{printable, words};

#[derive(Default)]
pub struct Listing {
    /// How many `find` has found, of which it may show only some.
    pub found: usize,
    shown: usize,
    first: Option<Entry>,
}

impl Listing {
    pub fn add(&mut self, entry: Entry) {
        self.shown += 1;
        self.first.get_or_insert(entry);
    }

    pub fn end_of_list(&self, selection: &Selection, words: Phrases) -> Option<String> {
        match (self.shown, selection.filter.is_empty()) {
            (0, true) => Some(words.nothing_listed()),
            (0, false) => Some(words.nothing_matches()),
            (_, true) => None,
            (shown, false) => Some(words.games_listed(shown)),
        }
    }

    /// How to see more of the games that were found, and how to open one.
    pub fn advice(&self, query: &Query, words: Phrases) -> Vec<String> {
        let Some(Entry { file: Some(file), game, reached: Some(reached), .. }) = &self.first else {
            return Vec::new();
        };
        let mut advice = Vec::new();
        let last = query.skip + self.shown;
        if last < self.found {
            advice.push(words.more_found(query.skip + 1, last, last + 1));
        }
        let file = file.to_string_lossy();
        let load = format!("load {} game={game}", words::quote(&printable(&file)));
        let goto = match reached.node {
            Some(node) => format!("goto node={}", node.number()),
            None => format!("goto {}", reached.ply),
        };
        advice.push(words.how_to_open(load, goto));
        advice
    }
}
