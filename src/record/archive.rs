//! `load`, `save`, `import` and `export`.

use std::path::Path;
use std::sync::Arc;

use super::book::Book;
use super::collection::{self, Collection, Digest};
use super::error::{RecordError, RecordWarning, Skipped};
use super::formats::{Format, MOST_COMMAND_BYTES};
use super::game_record::{AnyRecord, RecordRef, with_record};
use super::library::{Library, Source};
use super::listing::{self, Entry, Selection};
use super::replay::Reading;
use super::save::{self, Origin, SaveOptions, Saved, Tail};
use super::stamp::Stamp;
use crate::model::Settings;

pub struct Loaded {
    /// With its cursor set.
    pub record: AnyRecord,
    pub summary: Summary,
    pub warnings: Vec<RecordWarning>,
    pub origin: Option<Origin>,
}

/// What was read: the facts of the `record` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub format: &'static str,
    /// From 1.
    pub game: usize,
    pub games: usize,
    /// On the main line.
    pub moves: usize,
    pub skipped: Vec<Skipped>,
}

#[derive(Debug)]
pub struct Exported {
    pub text: String,
    pub warnings: Vec<RecordWarning>,
}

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
    collection: Arc<Collection>,
}

impl Archive {
    /// `given` may hold `game`, `salvage`, and settings that override the record's.
    pub fn load(&mut self, path: &Path, given: &Settings) -> Result<Loaded, RecordError> {
        let file = self.open(path)?;
        let mut loaded = pick(&file.collection, given)?;
        loaded.origin = Origin::new(path, loaded.summary.game - 1, file.digest);
        Ok(loaded)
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
            let file = self.open(path)?;
            Library::of_file(Source {
                path: file.path.clone(),
                games: Ok(file.collection.clone()),
            })?
        };
        Ok(listing::list(library, selection))
    }

    fn open(&mut self, path: &Path) -> Result<&OpenFile, RecordError> {
        let stamp = Stamp::of(path).filter(Stamp::is_settled);
        let file = match self.last_read.take().filter(|last| *last.path == *path) {
            Some(last) if stamp.is_some() && last.stamp == stamp => last,
            last => {
                let bytes = collection::read_file(path)?;
                let digest = Digest::of(&bytes).number();
                let collection = match last.filter(|last| last.digest == digest) {
                    Some(last) => last.collection,
                    None => Collection::of_bytes(&bytes)?.into(),
                };
                OpenFile { path: path.into(), stamp, digest, collection }
            }
        };
        Ok(self.last_read.insert(file))
    }
}

/// Takes the games of a file, or of all the files in a folder.
pub fn read_book(path: &Path) -> Result<(Book, Option<RecordWarning>), RecordError> {
    Book::of(Library::at(path)?)
}

pub fn import(text: &str, given: &Settings) -> Result<Loaded, RecordError> {
    pick(&Collection::of_text(text)?, given)
}

/// As `import`, from the bytes of a file.
pub fn import_file(bytes: &[u8], given: &Settings) -> Result<Loaded, RecordError> {
    pick(&Collection::of_bytes(bytes)?, given)
}

/// The bytes that `save` would write to a new file.
#[cfg(feature = "clients")]
pub fn written(
    record: RecordRef<'_>,
    format: Format,
) -> Result<(Vec<u8>, Vec<RecordWarning>), RecordError> {
    format.write(record).map(|output| (output.bytes, output.warnings))
}

pub fn export(record: RecordRef<'_>, format: Format) -> Result<Exported, RecordError> {
    let output = format.write(record)?;
    let text = String::from_utf8(output.bytes).ok().filter(|_| !format.is_binary());
    let text = text.ok_or(RecordError::Binary(format.name()))?;
    // `import` takes it as one line of JSON, in which other programs escape all but ASCII.
    let escaped_bytes = |c: char| match c {
        '"' | '\\' | '\n' => 2,
        ' '..='~' => 1,
        _ => 6 * c.len_utf16(),
    };
    if text.chars().map(escaped_bytes).sum::<usize>() > MOST_COMMAND_BYTES {
        return Err(RecordError::TooLong);
    }
    Ok(Exported { text, warnings: output.warnings })
}

pub(super) fn pick(collection: &Collection, given: &Settings) -> Result<Loaded, RecordError> {
    let game = given.number("game", 1..=u32::MAX as usize)?.unwrap_or(1);
    let Reading { record, format, skipped, warnings, .. } = collection.read(game - 1, given)?;
    let moves = with_record!(record.borrowed(), record => record.tree.ply(record.end()));
    let summary = Summary { format, game, games: collection.len(), moves, skipped };
    Ok(Loaded { record, summary, warnings, origin: None })
}
