//! Every game of a file or a folder, read on all cores and given in order.

use std::fs;
use std::iter::from_fn;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::parallel;
use super::read::read_file;
use crate::model::Settings;
use crate::record::{Access, Collection, Reading, RecordError};

/// So many files, or games, are read at a time.
const BATCH: usize = 1024;
/// A batch of files ends once it has so many bytes.
const BATCH_BYTES: u64 = 16 << 20;
/// In a folder, a file with one of these is meant as a record even if it has no game.
const RECORD_EXTENSIONS: &[&str] =
    &["pgn", "wxf", "sgf", "psq", "xqf", "cbr", "cbl", "ubb", "lib", "rif"];

/// A file, and its games.
#[derive(Clone)]
pub struct Source {
    pub path: Arc<Path>,
    pub games: Result<Arc<Collection>, RecordError>,
}

/// Where a game is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: Arc<Path>,
    /// From 1.
    pub game: usize,
    /// How many the file has. One that cannot be read counts as a game.
    pub games: usize,
}

/// A game that is still to be read.
pub struct Slot {
    pub place: Place,
    collection: Result<Arc<Collection>, RecordError>,
}

impl Slot {
    pub fn read(&self) -> Result<Reading, RecordError> {
        self.collection.clone()?.read(self.place.game - 1, &Settings::default())
    }
}

impl Source {
    pub fn open(path: &Path) -> Self {
        let games = read_file(path).and_then(|bytes| Collection::of_bytes(&bytes, None));
        Self { path: path.into(), games: games.map(Arc::new) }
    }

    /// Why it gives no game at all.
    pub fn refusal(&self) -> Option<RecordError> {
        match &self.games {
            Ok(games) => (games.len() == 0).then_some(RecordError::NoGame),
            Err(error) => Some(error.clone()),
        }
    }

    /// Whether it is one of the other things that lie in a folder of records.
    fn is_bystander(&self) -> bool {
        let extension = self.path.extension().unwrap_or_default().to_ascii_lowercase();
        matches!(
            self.refusal(),
            Some(
                RecordError::NoGame
                    | RecordError::NotARecord
                    | RecordError::Diagram
                    | RecordError::TooLarge(_)
            )
        ) && !RECORD_EXTENSIONS.iter().any(|known| extension == *known)
    }
}

/// The files that are still to be read.
pub struct Library {
    /// These come first.
    opened: Vec<Source>,
    /// The last first, each with its length.
    waiting: Vec<(PathBuf, u64)>,
    pub is_folder: bool,
}

impl Library {
    pub fn at(path: &Path) -> Result<Self, RecordError> {
        if path.is_dir() { Self::of_folder(path) } else { Self::of_file(Source::open(path)) }
    }

    /// One file, which is not read until its games are wanted.
    #[cfg(feature = "clients")]
    pub fn of_path(path: &Path) -> Self {
        Self { opened: Vec::new(), waiting: vec![(path.to_owned(), 0)], is_folder: false }
    }

    /// A path that counts as one game, which cannot be read.
    #[cfg(feature = "clients")]
    pub fn refused(path: &Path, error: RecordError) -> Self {
        let source = Source { path: path.into(), games: Err(error) };
        Self { opened: vec![source], waiting: Vec::new(), is_folder: false }
    }

    /// A folder's worth of files that have been read.
    #[cfg(feature = "clients")]
    pub fn of_sources(opened: Vec<Source>) -> Self {
        Self { opened, waiting: Vec::new(), is_folder: true }
    }

    pub fn of_file(source: Source) -> Result<Self, RecordError> {
        source
            .refusal()
            .map_or(Ok(Self { opened: vec![source], waiting: Vec::new(), is_folder: false }), Err)
    }

    /// The files in a folder and below it, by name. Hidden ones, backups, and links to folders are
    /// left out.
    pub fn of_folder(folder: &Path) -> Result<Self, RecordError> {
        let mut library = Self { opened: Vec::new(), waiting: Vec::new(), is_folder: true };
        let mut folders = library.scan(folder)?;
        while let Some(folder) = folders.pop() {
            match library.scan(&folder) {
                Ok(below) => folders.extend(below),
                Err(error) => {
                    library.opened.push(Source { path: folder.into(), games: Err(error) })
                }
            }
        }
        library.waiting.sort_unstable_by(|a, b| b.0.cmp(&a.0));
        Ok(library)
    }

    /// Notes the folder's files, and returns its folders.
    fn scan(&mut self, folder: &Path) -> Result<Vec<PathBuf>, RecordError> {
        let failed = |cause| RecordError::io(Access::Read, folder, &cause);
        let mut folders = Vec::new();
        for entry in fs::read_dir(folder).map_err(failed)? {
            let entry = entry.map_err(failed)?;
            let path = entry.path();
            let extension = path.extension().unwrap_or_default().to_string_lossy();
            let is_backup = extension.trim_end_matches(|c: char| c.is_ascii_digit()) == "bak";
            if is_backup || entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            }
            if entry.file_type().map_err(failed)?.is_dir() {
                folders.push(path);
            } else if let Some(file) = fs::metadata(&path).ok().filter(fs::Metadata::is_file) {
                self.waiting.push((path, file.len()));
            }
        }
        Ok(folders)
    }

    /// Leaves out the files of which `is_wanted` says no.
    #[cfg(feature = "clients")]
    pub fn retain(&mut self, is_wanted: impl Fn(&Path) -> bool) {
        self.waiting.retain(|(path, _)| is_wanted(path));
    }

    #[cfg(feature = "clients")]
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.waiting.iter().map(|(path, _)| path.as_path())
    }

    fn next_batch(&mut self) -> Option<Vec<Source>> {
        if !self.opened.is_empty() {
            return Some(std::mem::take(&mut self.opened));
        }
        let mut paths = Vec::new();
        let mut bytes = 0;
        while let Some((path, length)) =
            self.waiting.pop_if(|_| paths.len() < BATCH && bytes < BATCH_BYTES)
        {
            paths.push(path);
            bytes += length;
        }
        let mut sources = parallel::map(&paths, |path| Source::open(path));
        sources.retain(|source| !(self.is_folder && source.is_bystander()));
        (!paths.is_empty()).then_some(sources)
    }

    /// Each game, still unread.
    pub fn slots(mut self) -> impl Iterator<Item = Slot> {
        from_fn(move || self.next_batch()).flatten().flat_map(|Source { path, games }| {
            let count = games.as_ref().map_or(0, |games| games.len()).max(1);
            (1..=count).map(move |game| Slot {
                place: Place { file: path.clone(), game, games: count },
                collection: games.clone(),
            })
        })
    }

    /// What `digest` makes of each game after the first `skip`, or why the game cannot be read.
    pub fn games<T: Send>(
        self,
        skip: usize,
        digest: impl Fn(Reading) -> Result<T, RecordError> + Sync,
    ) -> impl Iterator<Item = (Place, Result<T, RecordError>)> {
        let mut games = self.slots().skip(skip);
        // It grows, so that whoever wants only the first few games waits for no more.
        let mut batch_size = 8;
        let batches = from_fn(move || {
            batch_size = BATCH.min(batch_size * 2);
            let batch: Vec<_> = games.by_ref().take(batch_size).collect();
            let read =
                parallel::map(&batch, |slot| (slot.place.clone(), slot.read().and_then(&digest)));
            (!read.is_empty()).then_some(read)
        });
        batches.flatten()
    }
}
