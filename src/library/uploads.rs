//! Files that a client has handed over, and that are kept only in memory.

use std::path::Path;

use encoding_rs::Encoding;

use super::book::Book;
use super::error::{FileError, FileWarning};
use super::listing::{self, Entry, Selection};
use super::sources::{Library, Source};
use crate::model::Quoted;
use crate::records::{Loaded, ReadOptions, pick};
use crate::search::Signals;

/// They are known as `upload/1`, `upload/2` and so on, in the folder `upload`.
#[derive(Default)]
pub struct Uploads(Vec<Upload>);

struct Upload {
    /// What the person calls it.
    name: Option<String>,
    /// To be read again in another encoding.
    bytes: Vec<u8>,
    source: Source,
}

impl Upload {
    fn name(&self) -> &Path {
        self.name.as_ref().map_or(&self.source.path, Path::new)
    }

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
    pub fn add(&mut self, name: Option<&str>, bytes: &[u8]) {
        let path = format!("{}/{}", Self::FOLDER, self.count() + 1);
        let source = Source::of_bytes(Path::new(&path), bytes, None);
        self.0.push(Upload { name: name.map(Into::into), bytes: bytes.into(), source });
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
        let (book, mut warning) = Book::of(self.library(None), signals)?;
        if let Some(FileWarning::GamesLeftOut { file, .. }) = &mut warning
            && let Some(upload) = self.0.iter().find(|it| Quoted::path(&it.source.path) == *file)
        {
            *file = Quoted::path(upload.name());
        }
        Ok((book, warning))
    }

    /// As [`Self::library`], under the person's names, for work that gives no game's place.
    pub fn named_library(&self, encoding: Option<&'static Encoding>) -> Library {
        let named = |it: &Upload| Source { path: it.name().into(), ..it.read_as(encoding) };
        Library::of_sources(self.0.iter().map(named).collect())
    }

    pub fn library(&self, encoding: Option<&'static Encoding>) -> Library {
        Library::of_sources(self.0.iter().map(|upload| upload.read_as(encoding)).collect())
    }
}
