//! As much of a game as a list or an index needs.

use std::borrow::Cow;

use super::game_record::Record;
use super::tags::Tags;
use crate::games::{Hosted, NamedOpening};
use crate::model::GameResult;

/// A record without its notes and variations.
pub struct Gist<'a, G: Hosted> {
    pub start: Cow<'a, G>,
    pub main_line: Vec<G::Move>,
    pub tags: Vec<(&'a str, &'a str)>,
    pub result: Option<GameResult>,
    pub opening: Option<NamedOpening>,
}

impl<'a, G: Hosted> Gist<'a, G> {
    /// `tags` are the record's.
    pub fn of(record: &'a Record<G>, tags: &'a Tags) -> Self {
        Self {
            start: Cow::Borrowed(&record.start),
            main_line: record.main_line().collect(),
            tags: tags.iter().collect(),
            result: record.result(),
            opening: record.opening(),
        }
    }

    pub fn tag(&self, name: &str) -> Option<&'a str> {
        self.tags.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
    }
}
