//! `load`, `save` and `list`.

use std::collections::HashMap;
use std::path::{self, Path, PathBuf};

use super::backups::History;
use super::book::Book;
use super::error::{FileError, FileWarning};
use super::facts::title_from_file;
use super::listing::{self, Entry, Selection};
use super::lock::Lock;
use super::open_file::OpenFile;
use super::origin::Origin;
use super::parallel::unless_stopped;
use super::save::{Save, SaveOptions, Saved};
use super::sources::{Library, Source};
use crate::records::{Format, Loaded, ReadOptions, RecordRef, SavedGame, pick};
use crate::search::Signals;

/// An engine's way to its files.
#[derive(Default)]
pub struct Archive {
    last_read: Option<OpenFile>,
    /// By each file's absolute path.
    histories: HashMap<PathBuf, History>,
}

impl Archive {
    pub fn load(
        &mut self,
        path: &Path,
        options: &ReadOptions,
    ) -> Result<(Loaded, Option<Origin>), FileError> {
        let file = OpenFile::read(path, options.encoding, self.last_read.take())?;
        let file = &self.last_read.insert(file).contents;
        let loaded = pick(&file.collection, options)?;
        let origin = Origin::of(path, file, loaded.summary.game - 1);
        Ok((loaded, origin))
    }

    /// A game that only its own file names takes that name along into a collection. The result then
    /// has that `Title`, for the caller's own record, unless the format is no copy of the game.
    pub fn save(
        &mut self,
        game: SavedGame<'_>,
        path: &Path,
        options: SaveOptions,
        origin: Option<&Origin>,
    ) -> Result<(Saved, Option<String>), FileError> {
        let format = options.format.map_or_else(|| Format::of_file(path), Ok)?;
        if options.append && !format.holds_many_games() {
            return Err(FileError::OneGameOnly(format.name()));
        }
        let title = match origin {
            Some(origin) if options.append => title_to_keep(game.record, origin, path),
            _ => None,
        };
        let titled = title.as_ref().map(|title| {
            let mut record = game.record.cloned();
            record.set_tag("Title", title);
            record
        });
        let game = match &titled {
            Some(titled) => SavedGame { record: titled.borrowed(), ..game },
            None => game,
        };
        let lock = Lock::take(path).map_err(FileError::writing(path))?;
        let absolute = path::absolute(path).map_err(FileError::writing(path))?;
        let history = self.histories.entry(absolute).or_default();
        let origin = origin.filter(|origin| origin.is_in(path));
        let last_read = &mut self.last_read;
        let saved = Save { game, path, format, options, origin, lock, history, last_read }.run()?;
        Ok((saved, title.filter(|_| format.is_copy_of_game())))
    }

    /// The games of a file, or of all the files in a folder. They end early after a stop.
    pub fn list<'a>(
        &mut self,
        path: &Path,
        selection: &'a Selection,
        signals: &Signals,
    ) -> Result<impl Iterator<Item = Entry> + use<'a>, FileError> {
        let (path, encoding) = (path.to_owned(), selection.encoding);
        let library = if path.is_dir() {
            unless_stopped(signals, move || Library::of_folder(&path))??
        } else {
            let last = self.last_read.take();
            let file = unless_stopped(signals, move || OpenFile::read(&path, encoding, last))??;
            let file = self.last_read.insert(file);
            let games = Ok(file.contents.collection.clone());
            Library::of_file(Source { path: file.path.clone(), games })?
        };
        Ok(listing::list(library.in_encoding(encoding).heeding(signals), selection))
    }
}

/// The `Title` that a game needs when it is added to `path`, if only its own file names it.
fn title_to_keep(record: RecordRef<'_>, origin: &Origin, path: &Path) -> Option<String> {
    let title = title_from_file(record, origin.path()).filter(|_| !origin.is_in(path))?;
    let file = OpenFile::read(origin.path(), origin.encoding(), None).ok()?;
    if file.contents.collection.len() == 1 { Some(title) } else { None }
}

/// Takes the games of a file, or of all the files in a folder.
pub fn read_book(path: &Path, signals: &Signals) -> Result<(Book, Option<FileWarning>), FileError> {
    Book::of(open_library(path, signals)?, signals)
}

/// The games of a file, or of all the files in a folder.
pub fn open_library(path: &Path, signals: &Signals) -> Result<Library, FileError> {
    let path = path.to_owned();
    unless_stopped(signals, move || Library::at(&path))?
}
