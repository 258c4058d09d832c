//! `list`: a line's worth of each game in a collection.

use std::path::PathBuf;

use encoding_rs::Encoding;

use super::error::FileError;
use super::sources::Library;
use crate::model::words::narrow;
use crate::model::{Colour, Game, GameKind, GameResult};
use crate::records::{Assumed, Record, with_record};

/// Which games to list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// How many games to pass over, whether they match or not.
    pub skip: usize,
    pub count: Option<usize>,
    /// A part of either player's name, in any letter case.
    pub player: Option<String>,
    pub event: Option<String>,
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameFacts {
    pub kind: GameKind,
    /// On the main line.
    pub plies: usize,
    pub result: Option<GameResult>,
    pub players: Vec<(Colour, String)>,
    pub event: Option<String>,
    pub date: Option<String>,
    pub title: Option<String>,
    pub guessed_encoding: Option<&'static str>,
}

impl GameFacts {
    fn of<G: Game>(record: &Record<G>) -> Self {
        let tags = record.tags();
        // PGN writes question marks for what is not known.
        let known = |name| {
            let value = tags.get(name).filter(|value| value.contains(|c| !"?.-".contains(c)));
            value.map(str::to_owned)
        };
        let colours = G::KIND.colours().into_iter().flatten();
        Self {
            kind: G::KIND,
            plies: record.tree.ply(record.end()),
            result: record.result(),
            players: colours.filter_map(|colour| Some((colour, known(colour.name())?))).collect(),
            event: known("Event"),
            date: known("Date"),
            title: known("Title"),
            guessed_encoding: None,
        }
    }
}

impl Selection {
    /// A game that cannot be read has no names to match.
    fn matches(&self, facts: Option<&GameFacts>) -> bool {
        let folded = |text: &str| narrow(text).to_lowercase();
        let has = |text: &String, part: &String| folded(text).contains(&folded(part));
        let mut players = facts.iter().flat_map(|facts| &facts.players);
        let event = facts.and_then(|facts| facts.event.as_ref());
        self.player.as_ref().is_none_or(|part| players.any(|(_, name)| has(name, part)))
            && self.event.as_ref().is_none_or(|part| event.is_some_and(|event| has(event, part)))
    }
}

pub fn list(library: Library, selection: &Selection) -> impl Iterator<Item = Entry> {
    let is_folder = library.is_folder;
    let games = library.games(selection.skip, |reading| {
        let mut facts = with_record!(reading.record.borrowed(), record => GameFacts::of(record));
        if reading.assumed.contains(&Assumed::Encoding) {
            facts.guessed_encoding = Some(reading.encoding.name());
        }
        facts
    });
    games
        .filter(|(_, facts)| selection.matches(facts.as_ref().ok()))
        .take(selection.count.unwrap_or(usize::MAX))
        .map(move |(place, facts)| Entry {
            file: is_folder.then(|| place.file.to_path_buf()),
            game: place.game,
            facts,
        })
}
