//! Files that a client has handed over, and that are kept only in memory.

use std::path::Path;

use encoding_rs::Encoding;

use super::book::Book;
use super::error::{FileError, FileWarning};
use super::listing::{self, Entry, Selection};
use super::sources::{Library, Source};
use crate::records::{Loaded, ReadOptions, pick};
use crate::search::Signals;

/// They are known as `upload/1`, `upload/2` and so on, in the folder `upload`.
#[derive(Default)]
pub struct Uploads(Vec<Upload>);

struct Upload {
    /// To be read again in another encoding.
    bytes: Vec<u8>,
    source: Source,
}

impl Upload {
    fn read_as(&self, encoding: Option<&'static Encoding>) -> Source {
        match encoding {
            Some(_) => Source::of_bytes(&self.source.path, &self.bytes, encoding),
            None => self.source.clone(),
        }
    }
}

impl Uploads {
    pub const FOLDER: &str = "upload";

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// A file that is no record is kept as such, for a list to tell of.
    pub fn add(&mut self, bytes: &[u8]) {
        let path = format!("{}/{}", Self::FOLDER, self.count() + 1);
        let source = Source::of_bytes(Path::new(&path), bytes, None);
        self.0.push(Upload { bytes: bytes.into(), source });
    }

    /// `None` if no file has this path.
    pub fn load(&self, path: &Path, options: &ReadOptions) -> Option<Result<Loaded, FileError>> {
        let upload = self.0.iter().find(|upload| *upload.source.path == *path)?;
        let games = upload.read_as(options.encoding).games;
        Some(games.and_then(|games| Ok(pick(&games, options)?)))
    }

    /// They end early after a stop.
    pub fn list<'a>(
        &self,
        selection: &'a Selection,
        signals: &Signals,
    ) -> impl Iterator<Item = Entry> + use<'a> {
        listing::list(self.library(selection.encoding).heeding(signals), selection)
    }

    pub fn book(&self, signals: &Signals) -> Result<(Book, Option<FileWarning>), FileError> {
        Book::of(self.library(None), signals)
    }

    pub fn library(&self, encoding: Option<&'static Encoding>) -> Library {
        Library::of_sources(self.0.iter().map(|upload| upload.read_as(encoding)).collect())
    }
}
