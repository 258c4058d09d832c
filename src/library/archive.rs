//! `load`, `save` and `list`.

use std::path::Path;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::book::Book;
use super::listing::{self, Entry, Selection};
use super::read::{Digest, read_file};
use super::save::{self, Origin, SaveOptions, Saved, Tail};
use super::sources::{Library, Source};
use super::stamp::Stamp;
use crate::model::Settings;
use crate::record::encoding::given_encoding;
use crate::record::{Collection, Loaded, RecordError, RecordRef, RecordWarning, pick};

/// An engine's way to its files.
#[derive(Default)]
pub struct Archive {
    /// So that to load each game of a collection takes one pass in all.
    last_read: Option<OpenFile>,
    /// So that to append many games takes one pass in all.
    last_appended: Option<Tail>,
}

struct OpenFile {
    path: Arc<Path>,
    /// `None` if it was too fresh to show a later change.
    stamp: Option<Stamp>,
    digest: u64,
    /// The one that was given for it.
    encoding: Option<&'static Encoding>,
    collection: Arc<Collection>,
}

impl Archive {
    /// `given` may hold `game`, `salvage`, and settings that override the record's.
    pub fn load(
        &mut self,
        path: &Path,
        given: &Settings,
    ) -> Result<(Loaded, Option<Origin>), RecordError> {
        let file = self.open(path, given_encoding(given)?)?;
        let loaded = pick(&file.collection, given)?;
        let origin = Origin::new(path, loaded.summary.game - 1, file.digest);
        Ok((loaded, origin))
    }

    pub fn save(
        &mut self,
        record: RecordRef<'_>,
        path: &Path,
        options: SaveOptions,
        origin: Option<&Origin>,
    ) -> Result<Saved, RecordError> {
        save::save(record, path, options, origin, &mut self.last_appended)
    }

    /// The games of a file, or of all the files in a folder.
    pub fn list<'a>(
        &mut self,
        path: &Path,
        selection: &'a Selection,
    ) -> Result<impl Iterator<Item = Entry> + use<'a>, RecordError> {
        let library = if path.is_dir() {
            Library::of_folder(path)?
        } else {
            let file = self.open(path, None)?;
            Library::of_file(Source {
                path: file.path.clone(),
                games: Ok(file.collection.clone()),
            })?
        };
        Ok(listing::list(library, selection))
    }

    fn open(
        &mut self,
        path: &Path,
        encoding: Option<&'static Encoding>,
    ) -> Result<&OpenFile, RecordError> {
        let stamp = Stamp::of(path).filter(Stamp::is_settled);
        let file = match self
            .last_read
            .take()
            .filter(|last| *last.path == *path && last.encoding == encoding)
        {
            Some(last) if stamp.is_some() && last.stamp == stamp => last,
            last => {
                let bytes = read_file(path)?;
                let digest = Digest::of(&bytes).number();
                let collection = match last.filter(|last| last.digest == digest) {
                    Some(last) => last.collection,
                    None => Collection::of_bytes(&bytes, encoding)?.into(),
                };
                OpenFile { path: path.into(), stamp, digest, encoding, collection }
            }
        };
        Ok(self.last_read.insert(file))
    }
}

/// Takes the games of a file, or of all the files in a folder.
pub fn read_book(path: &Path) -> Result<(Book, Option<RecordWarning>), RecordError> {
    Book::of(Library::at(path)?)
}
