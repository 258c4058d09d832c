//! Files that a client has handed over, and that are kept only in memory.

use std::path::Path;

use super::book::Book;
use super::listing::{self, Entry, Selection};
use super::sources::{Library, Source};
use crate::model::Settings;
use crate::record::{Collection, Loaded, RecordError, RecordWarning, pick};

/// They are known as `upload/1`, `upload/2` and so on, in the folder `upload`.
#[derive(Default)]
pub struct Uploads(Vec<Source>);

impl Uploads {
    pub const FOLDER: &str = "upload";

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// A file that is no record is kept as such, for a list to tell of.
    pub fn add(&mut self, bytes: &[u8]) {
        let path = format!("{}/{}", Self::FOLDER, self.count() + 1);
        let games = Collection::of_bytes(bytes, None).map(Into::into);
        self.0.push(Source { path: Path::new(&path).into(), games });
    }

    /// `None` if no file has this path.
    pub fn load(&self, path: &Path, given: &Settings) -> Option<Result<Loaded, RecordError>> {
        let source = self.0.iter().find(|source| *source.path == *path)?;
        Some(source.games.clone().and_then(|games| pick(&games, given)))
    }

    pub fn list<'a>(&self, selection: &'a Selection) -> impl Iterator<Item = Entry> + use<'a> {
        listing::list(Library::of_sources(self.0.clone()), selection)
    }

    pub fn book(&self) -> Result<(Book, Option<RecordWarning>), RecordError> {
        Book::of(Library::of_sources(self.0.clone()))
    }
}
