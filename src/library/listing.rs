//! `list`: a line's worth of each game in a collection.

use std::path::PathBuf;

use encoding_rs::Encoding;

use super::error::FileError;
use super::facts::{GameFacts, Profile};
use super::filter::Filter;
use super::sources::{Digester, Glance, Library};
use crate::games::Hosted;
use crate::model::NodeId;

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
    /// `None` in the list of one file.
    pub file: Option<PathBuf>,
    /// From 1 in its file.
    pub game: usize,
    pub facts: Result<GameFacts, FileError>,
    /// Only `find` tells it.
    pub reached: Option<Reached>,
}

/// Where a game comes to the position that was looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reached {
    pub ply: usize,
    /// `None` on the main line.
    pub node: Option<NodeId>,
    /// Whether the game has an image of the position: mirrored, or turned round.
    pub is_turned: bool,
}

impl Digester for Filter {
    /// `None` if the game does not match.
    type Digest = Option<GameFacts>;

    fn digest<G: Hosted>(&self, game: Glance<G>) -> Self::Digest {
        if !self.is_empty() && !self.matches(&Profile::of(&game.gist, &game.place.file)) {
            return None;
        }
        Some(GameFacts::of(&game.gist, game.guessed_encoding))
    }
}

pub fn list(library: Library, selection: &Selection) -> impl Iterator<Item = Entry> {
    let is_folder = library.is_folder;
    let filter = &selection.filter;
    let games = library.map_slots(selection.skip, |slot| slot.digest(filter));
    let entries = games.filter_map(move |(place, facts)| {
        // A game that cannot be read has nothing to match.
        let facts = facts.transpose().filter(|facts| facts.is_ok() || filter.is_empty())?;
        let file = if is_folder { Some(place.file.to_path_buf()) } else { None };
        Some(Entry { file, game: place.game, facts, reached: None })
    });
    entries.take(selection.count.unwrap_or(usize::MAX))
}
