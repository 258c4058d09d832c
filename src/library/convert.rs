//! Working through the games of many files, and writing them in another format.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf, is_separator};

use super::sources::{Library, Place, Slot};
use super::{files, parallel};
use crate::model::{GameKind, Quoted};
use crate::record::{
    Access, AnyRecord, Content, Format, MOST_FILE_BYTES, RecordError, RecordWarning,
};

/// What there is to tell as a conversion goes on.
pub enum Notice<'a, T> {
    Revised(&'a Place, T),
    /// A game has been dealt with, and so has this share of all the work.
    Progress(f64),
    Warning(Option<&'a Place>, RecordWarning),
    Failure(&'a Place, RecordError),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conversion {
    pub read: usize,
    pub converted: usize,
    pub failed: usize,
    pub files_written: usize,
}

/// One game in its new format.
struct Converted {
    format: Format,
    bytes: Vec<u8>,
    warnings: Vec<RecordWarning>,
}

/// A file that is being put together.
struct Draft {
    path: PathBuf,
    format: Format,
    bytes: Vec<u8>,
    games: Vec<Place>,
}

pub struct Batch<'a> {
    pub inputs: &'a [PathBuf],
    /// The games to take, from 0 through all the inputs; `None` for all.
    pub range: Option<Range<usize>>,
    /// A file for all the games, or a folder for a file from each file; `None` to write nothing.
    pub out: Option<&'a Path>,
    pub format: Option<Format>,
}

impl Batch<'_> {
    /// Writes each game as `revise` leaves it, and tells what else that gives.
    pub fn run<T: Send>(
        &self,
        revise: impl Fn(AnyRecord) -> (AnyRecord, T) + Sync,
        tell: &mut dyn FnMut(Notice<T>),
    ) -> Result<Conversion, RecordError> {
        let out = self.out.unwrap_or(Path::new(""));
        let is_named_as_folder =
            out.extension().is_none() || out.to_string_lossy().ends_with(is_separator);
        let is_folder = out.is_dir() || is_named_as_folder && !out.exists();
        let format = if is_folder || self.format.is_some() {
            self.format
        } else {
            Some(Format::of_file(out)?)
        };
        let library = |input: &PathBuf| {
            library(input, out).unwrap_or_else(|error| Library::refused(input, error))
        };
        let libraries: Vec<_> = self.inputs.iter().map(library).collect();
        let sources = || libraries.iter().flat_map(Library::paths);
        let file_count = sources().count().max(1) as f64;
        let mut job = Job {
            out,
            is_folder,
            is_partial: self.range.is_some(),
            taken: sources().filter_map(|path| fs::canonicalize(path).ok()).collect(),
            draft: None,
            done: Conversion::default(),
            tell,
        };

        let range = self.range.clone().unwrap_or(0..usize::MAX);
        let slots = self.inputs.iter().zip(libraries);
        let slots =
            slots.flat_map(|(input, library)| library.slots().map(move |slot| (input, slot)));
        let work = |(input, slot): (_, Slot)| {
            let game = slot.read().map(|reading| {
                let (record, findings) = revise(reading.record);
                (findings, reading.warnings, self.out.map(|_| rewrite(&record, format)))
            });
            (input, slot.place, game)
        };
        let mut share = 0.0;
        parallel::stream(
            slots.skip(range.start).take(range.len()),
            work,
            |(input, place, game)| {
                if place.game == 1 && is_folder {
                    job.finish_file();
                }
                let taken = game.and_then(|(findings, warnings, game)| {
                    (job.tell)(Notice::Revised(&place, findings));
                    job.warn(&place, warnings);
                    job.done.read += 1;
                    game.map_or(Ok(()), |game| job.add(input, &place, game?))
                });
                if let Err(error) = taken {
                    job.fail(&place, error);
                }
                let in_all = if job.is_partial {
                    range.len() as f64
                } else {
                    place.games as f64 * file_count
                };
                share += 1.0 / in_all;
                (job.tell)(Notice::Progress(share));
            },
        );
        job.finish_file();
        Ok(job.done)
    }
}

/// The files at `input`, without what an earlier run has put among them.
fn library(input: &Path, out: &Path) -> Result<Library, RecordError> {
    if !input.is_dir() {
        return Ok(Library::of_path(input));
    }
    let mut library = Library::of_folder(input)?;
    if let (Ok(folder), Ok(out)) = (fs::canonicalize(input), fs::canonicalize(out))
        && let Ok(inner) = out.strip_prefix(&folder)
        && out != folder
    {
        let out = input.join(inner);
        library.retain(|path| !path.starts_with(&out));
    }
    Ok(library)
}

fn rewrite(record: &AnyRecord, format: Option<Format>) -> Result<Converted, RecordError> {
    let record = record.borrowed();
    let format = format.unwrap_or(match record.kind() {
        GameKind::Snake => Format::Native,
        GameKind::Gomoku => Format::Sgf,
        GameKind::Xiangqi => Format::Pgn(Default::default()),
    });
    let output = format.write(record)?;
    Ok(Converted { format, bytes: output.bytes, warnings: output.warnings })
}

struct Job<'a, T> {
    out: &'a Path,
    is_folder: bool,
    /// Whether other jobs may be writing other games of the same files.
    is_partial: bool,
    /// The files that are read or have been written, as absolute paths.
    taken: HashSet<PathBuf>,
    draft: Option<Draft>,
    done: Conversion,
    tell: &'a mut dyn FnMut(Notice<T>),
}

impl<T> Job<'_, T> {
    fn warn(&mut self, place: &Place, warnings: Vec<RecordWarning>) {
        for warning in warnings {
            (self.tell)(Notice::Warning(Some(place), warning));
        }
    }

    fn fail(&mut self, place: &Place, mut error: RecordError) {
        // Only `load` can salvage a game.
        if let RecordError::Damaged { can_salvage, .. } = &mut error {
            *can_salvage = false;
        }
        self.done.failed += 1;
        (self.tell)(Notice::Failure(place, error));
    }

    fn add(&mut self, input: &Path, place: &Place, game: Converted) -> Result<(), RecordError> {
        let refusal = self.draft.as_ref().and_then(|draft| draft.refusal(&game));
        match refusal {
            Some(_) if self.is_folder => self.finish_file(),
            Some(error) => return Err(error),
            None => {}
        }
        let mut draft = match self.draft.take() {
            Some(draft) => draft,
            None => {
                let path = self.destination(input, place, game.format)?;
                Draft { path, format: game.format, bytes: Vec::new(), games: Vec::new() }
            }
        };
        if !draft.games.is_empty() {
            draft.bytes.push(b'\n');
        }
        draft.bytes.extend(game.bytes);
        draft.games.push(place.clone());
        self.draft = Some(draft);
        self.warn(place, game.warnings);
        Ok(())
    }

    /// In a folder: the source's own name and place, with the game's number if it has a file to
    /// itself, and with another if that name is taken.
    fn destination(
        &mut self,
        input: &Path,
        place: &Place,
        format: Format,
    ) -> Result<PathBuf, RecordError> {
        if !self.is_folder {
            return Ok(self.out.to_owned());
        }
        let within = place.file.strip_prefix(input).ok().and_then(Path::parent);
        let folder = self.out.join(within.unwrap_or(Path::new("")));
        let absolute = fs::create_dir_all(&folder).and_then(|()| fs::canonicalize(&folder));
        let absolute = absolute.map_err(|cause| RecordError::io(Access::Write, &folder, &cause))?;
        let mut stem = place.file.file_stem().unwrap_or_default().to_owned();
        if place.games > 1 && (self.is_partial || !format.holds_many_games()) {
            stem.push(format!("-{}", place.game));
        }
        let source = fs::canonicalize(&place.file).ok();
        let mut number = 1_u64;
        loop {
            let mut name = stem.clone();
            if number > 1 {
                name.push(format!("-{number}"));
            }
            name.push(format!(".{}", format.extension()));
            let path = absolute.join(&name);
            let is_in_place = place.game == 1 && source.as_ref() == Some(&path);
            if self.taken.insert(path) || is_in_place {
                return Ok(folder.join(name));
            }
            number += 1;
        }
    }

    fn finish_file(&mut self) {
        let Some(draft) = self.draft.take() else { return };
        match draft.write() {
            Ok(backup) => {
                self.done.converted += draft.games.len();
                self.done.files_written += 1;
                if let Some(backup) = backup {
                    let backup = Quoted::path(&backup);
                    let warning = RecordWarning::BackedUp { backup, had: Content::Unread };
                    (self.tell)(Notice::Warning(None, warning));
                }
            }
            Err(cause) => {
                let error = RecordError::io(Access::Write, &draft.path, &cause);
                draft.games.iter().for_each(|place| self.fail(place, error.clone()));
            }
        }
    }
}

impl Draft {
    /// Why the game cannot join those that it has.
    fn refusal(&self, game: &Converted) -> Option<RecordError> {
        if game.format != self.format || !self.format.holds_many_games() {
            return Some(RecordError::OneGameOnly(self.format.name()));
        }
        let is_full = self.bytes.len() + game.bytes.len() >= MOST_FILE_BYTES;
        is_full.then(|| RecordError::TooLarge(Quoted::path(&self.path)))
    }

    /// Gives the copy of the old file, if there was one with other content.
    fn write(&self) -> io::Result<Option<PathBuf>> {
        match fs::File::create_new(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => {
                let written = created?.write_all(&self.bytes);
                return written.map(|()| None).inspect_err(|_| drop(fs::remove_file(&self.path)));
            }
        }
        files::check_replaceable(&self.path)?;
        let length = fs::metadata(&self.path)?.len();
        if length == self.bytes.len() as u64 && fs::read(&self.path)? == self.bytes {
            return Ok(None);
        }
        let backup = (length > 0).then(|| files::back_up(&self.path)).transpose()?;
        files::replace(&self.path, &self.bytes).map(|()| backup)
    }
}
