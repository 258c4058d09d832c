//! Every game of a file or a folder, read on all cores and given in order.

use std::fs;
use std::io;
use std::iter::from_fn;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;
use walkdir::WalkDir;

use super::contents::{read_file, read_regular_file};
use super::error::FileError;
use super::parallel;
use crate::games::Hosted;
use crate::records::{
    Collection, ForeignFormat, Gist, ReadOptions, Reading, Record, RecordError, with_record,
};
use crate::search::Signals;

/// So many files, or games, are read at a time.
const BATCH: usize = 1024;
/// A batch of files ends once it has so many bytes.
const BATCH_BYTES: u64 = 16 << 20;
/// In a folder, a file with one of these is meant as a record even if it has no game.
const RECORD_EXTENSIONS: &[&str] =
    &["pgn", "wxf", "sgf", "psq", "xqf", "cbr", "cbl", "ubb", "lib", "rif", "obk"];

/// A file, and its games.
#[derive(Clone)]
pub struct Source {
    pub path: Arc<Path>,
    pub games: Result<Arc<Collection>, FileError>,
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
    collection: Result<Arc<Collection>, FileError>,
}

/// A game as a [`Digester`] sees it.
pub struct Glance<'a, G: Hosted> {
    pub place: &'a Place,
    pub guessed_encoding: Option<&'static str>,
    pub gist: Gist<'a, G>,
    /// `None` if the game has no more than its gist.
    pub record: Option<&'a Record<G>>,
}

/// Takes what it needs of a game of any kind.
pub trait Digester {
    type Digest;

    fn digest<G: Hosted>(&self, game: Glance<G>) -> Self::Digest;
}

impl Slot {
    pub fn read(&self, options: &ReadOptions) -> Result<Reading, FileError> {
        Ok(self.collection.clone()?.read(self.place.game - 1, options)?)
    }

    /// What `digester` makes of the game's gist, which is often quicker to have than its record.
    pub fn digest<D: Digester>(&self, digester: &D) -> Result<D::Digest, FileError> {
        let collection = self.collection.as_ref().map_err(FileError::clone)?;
        let charset = collection.charset();
        let guessed_encoding =
            if charset.is_guessed { Some(charset.encoding.name()) } else { None };
        let place = &self.place;
        if let Some(gist) = collection.skim(place.game - 1) {
            return Ok(digester.digest(Glance { place, guessed_encoding, gist, record: None }));
        }
        let reading = self.read(&ReadOptions::default())?;
        Ok(with_record!(reading.record.borrowed(), record => {
            let tags = record.tags();
            let gist = Gist::of(record, &tags);
            digester.digest(Glance { place, guessed_encoding, gist, record: Some(record) })
        }))
    }

    /// Whether its file has titles or the like between its games.
    pub fn has_text_outside_games(&self) -> bool {
        let texts = self.collection.as_ref().ok().and_then(|games| games.texts());
        texts.is_some_and(|texts| texts.has_text_outside_games())
    }
}

impl Source {
    fn open(file: &Unread, encoding: Option<&'static Encoding>) -> Self {
        let path = &*file.path;
        // To look a small file up again would cost as much as to read it.
        let bytes = if file.is_regular {
            read_regular_file(path, path, file.length)
        } else {
            read_file(path)
        };
        match bytes {
            Ok(bytes) => Self::of_bytes(path, &bytes, encoding),
            Err(error) => Self { path: path.into(), games: Err(error) },
        }
    }

    pub fn of_bytes(path: &Path, bytes: &[u8], encoding: Option<&'static Encoding>) -> Self {
        let games = Collection::of_bytes(bytes, encoding);
        Self { path: path.into(), games: games.map(Arc::new).map_err(FileError::from) }
    }

    /// Why it gives no game at all.
    pub fn refusal(&self) -> Option<FileError> {
        match &self.games {
            Ok(games) => (games.len() == 0).then_some(RecordError::NoGame.into()),
            Err(error) => Some(error.clone()),
        }
    }

    /// Whether it is one of the other things that lie in a folder of records.
    fn is_bystander(&self) -> bool {
        let extension = self.path.extension().unwrap_or_default().to_ascii_lowercase();
        matches!(
            self.refusal(),
            Some(
                FileError::Record(
                    RecordError::NoGame
                        | RecordError::NotARecord
                        | RecordError::Diagram
                        | RecordError::JsonLines
                        | RecordError::Foreign(ForeignFormat::Obk)
                ) | FileError::TooLarge(_)
            )
        ) && !RECORD_EXTENSIONS.iter().any(|known| extension == *known)
    }
}

#[derive(Clone)]
struct Unread {
    path: PathBuf,
    length: u64,
    /// Whether it has been seen to be a file, and no link to one.
    is_regular: bool,
}

impl Unread {
    fn unseen(path: &Path) -> Self {
        Self { path: path.to_owned(), length: 0, is_regular: false }
    }
}

/// The files that are still to be read.
#[derive(Clone, Default)]
pub struct Library {
    /// These come first.
    opened: Vec<Source>,
    /// The last first.
    waiting: Vec<Unread>,
    pub is_folder: bool,
    /// Of those that are waiting, if the user has named it.
    encoding: Option<&'static Encoding>,
    signals: Signals,
}

impl Library {
    pub fn at(path: &Path) -> Result<Self, FileError> {
        if path.is_dir() {
            Self::of_folder(path)
        } else {
            Self::of_file(Source::open(&Unread::unseen(path), None))
        }
    }

    /// One file, which is not read until its games are wanted.
    pub fn of_path(path: &Path) -> Self {
        Self { waiting: vec![Unread::unseen(path)], ..Self::default() }
    }

    /// A path that counts as one game, which cannot be read.
    pub fn refused(path: &Path, error: FileError) -> Self {
        let source = Source { path: path.into(), games: Err(error) };
        Self { opened: vec![source], ..Self::default() }
    }

    /// A folder's worth of files that have been read.
    pub fn of_sources(opened: Vec<Source>) -> Self {
        Self { opened, is_folder: true, ..Self::default() }
    }

    pub fn of_file(source: Source) -> Result<Self, FileError> {
        source.refusal().map_or(Ok(Self { opened: vec![source], ..Self::default() }), Err)
    }

    /// The files in a folder and below it, by name. Hidden ones, backups, and links to folders are
    /// left out.
    pub fn of_folder(folder: &Path) -> Result<Self, FileError> {
        let mut library = Self { is_folder: true, ..Self::default() };
        let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
        for entry in
            walk.filter_entry(|it| it.depth() == 0 || !it.is_hidden() && !is_backup(it.path()))
        {
            match entry {
                Ok(entry) => {
                    if let Some(file) =
                        fs::metadata(entry.path()).ok().filter(fs::Metadata::is_file)
                    {
                        let is_regular = !entry.path_is_symlink();
                        library.waiting.push(Unread {
                            path: entry.into_path(),
                            length: file.len(),
                            is_regular,
                        });
                    }
                }
                Err(error) => {
                    let path: Arc<Path> = error.path().unwrap_or(folder).into();
                    let cause = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                    let error = FileError::reading(&path)(cause);
                    if *path == *folder {
                        return Err(error);
                    }
                    library.opened.push(Source { path, games: Err(error) });
                }
            }
        }
        library.waiting.reverse();
        Ok(library)
    }

    pub fn in_encoding(self, encoding: Option<&'static Encoding>) -> Self {
        Self { encoding, ..self }
    }

    /// Its games end early once these say to stop.
    pub fn heeding(self, signals: &Signals) -> Self {
        Self { signals: signals.clone(), ..self }
    }

    /// Leaves out the files of which `is_wanted` says no.
    pub fn retain(&mut self, is_wanted: impl Fn(&Path) -> bool) {
        self.waiting.retain(|file| is_wanted(&file.path));
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.waiting.iter().map(|file| file.path.as_path())
    }

    fn next_batch(&mut self) -> Option<Vec<Source>> {
        if !self.opened.is_empty() {
            return Some(std::mem::take(&mut self.opened));
        }
        let mut files = Vec::new();
        let mut bytes = 0;
        while let Some(file) = self.waiting.pop_if(|_| files.len() < BATCH && bytes < BATCH_BYTES) {
            bytes += file.length;
            files.push(file);
        }
        if files.is_empty() {
            return None;
        }
        let encoding = self.encoding;
        let open = move || parallel::map(&files, |file| Source::open(file, encoding));
        let mut sources = parallel::unless_stopped(&self.signals, open).ok()?;
        sources.retain(|source| !(self.is_folder && source.is_bystander()));
        Some(sources)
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
        digest: impl Fn(&Place, Reading) -> T + Sync,
    ) -> impl Iterator<Item = (Place, Result<T, FileError>)> {
        self.map_slots(skip, move |slot| {
            Ok(digest(&slot.place, slot.read(&ReadOptions::default())?))
        })
    }

    /// What `work` makes of each game after the first `skip`.
    pub fn map_slots<T: Send>(
        self,
        skip: usize,
        work: impl Fn(&Slot) -> T + Sync,
    ) -> impl Iterator<Item = (Place, T)> {
        let signals = self.signals.clone();
        let mut games = self.slots().skip(skip);
        // It grows, so that whoever wants only the first few games waits for no more.
        let mut batch_size = 8;
        let batches = from_fn(move || {
            batch_size = BATCH.min(batch_size * 2);
            let batch: Vec<_> = games.by_ref().take(batch_size).collect();
            let read = parallel::map(&batch, |slot| {
                if signals.is_stopped() {
                    return None;
                }
                Some((slot.place.clone(), work(slot)))
            });
            read.into_iter().collect::<Option<Vec<_>>>().filter(|read| !read.is_empty())
        });
        batches.flatten()
    }
}

fn is_backup(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    extension.trim_end_matches(|c: char| c.is_ascii_digit()) == "bak"
}
