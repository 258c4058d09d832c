//! `list`: a line's worth of each game in a collection.

use std::path::PathBuf;

use encoding_rs::Encoding;

use super::error::FileError;
use super::facts::{GameFacts, Profile};
use super::filter::Filter;
use super::sources::Library;
use crate::records::{Assumed, with_record};

/// Which games to list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// How many games to pass over, whether they match or not.
    pub skip: usize,
    pub count: Option<usize>,
    pub filter: Filter,
    /// In place of a guess, or of what the files declare.
    pub encoding: Option<&'static Encoding>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// `None` unless a folder is listed.
    pub file: Option<PathBuf>,
    /// From 1 in its file.
    pub game: usize,
    pub facts: Result<GameFacts, FileError>,
}

pub fn list(library: Library, selection: &Selection) -> impl Iterator<Item = Entry> {
    let is_folder = library.is_folder;
    let filter = &selection.filter;
    let games = library.games(selection.skip, |place, reading| {
        let (mut facts, tags) = with_record!(reading.record.borrowed(), record => {
            let tags = record.tags();
            (GameFacts::of(record, &tags), tags)
        });
        if reading.assumed.contains(&Assumed::Encoding) {
            facts.guessed_encoding = Some(reading.encoding.name());
        }
        let is_wanted = filter.is_empty() || filter.matches(&Profile::new(&facts, &tags, &place.file));
        if is_wanted { Some(facts) } else { None }
    });
    let entries = games.filter_map(move |(place, facts)| {
        // A game that cannot be read has nothing to match.
        let facts = facts.transpose().filter(|facts| facts.is_ok() || filter.is_empty())?;
        Some(Entry { file: is_folder.then(|| place.file.to_path_buf()), game: place.game, facts })
    });
    entries.take(selection.count.unwrap_or(usize::MAX))
}
